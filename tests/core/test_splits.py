import numpy as np
import pytest

from simgen.core import splits

DRAWS = np.linspace(0, 1, 2400, endpoint=False).tolist()


def test_every_number_belongs_to_exactly_one_split():
    assert all(splits.belongs(n, "train") != splits.belongs(n, "test") for n in range(-20, 20))
    assert splits.numbers(4, "train") == [0, 2, 3, 4]
    assert splits.numbers(3, "test") == [1, 5, 9]
    assert splits.numbers(3, None) == [0, 1, 2]


@pytest.mark.parametrize("count", [2, 3, 12])
def test_the_splits_share_out_all_options_and_neither_is_empty(count):
    train, test, every = ({splits.choose(range(count), u, split) for u in DRAWS} for split in ("train", "test", None))
    assert train
    assert test
    assert not train & test
    assert train | test == every == set(range(count))


def test_the_splits_fill_their_own_bands_of_a_range_evenly():
    def histogram(split):
        return np.histogram([splits.signed(u + 1e-9, split) for u in DRAWS], 8, (-1, 1))[0].tolist()

    assert histogram("test") == [0, 1200, 0, 0, 0, 1200, 0, 0]
    assert histogram("train") == [400, 0, 400, 400, 400, 0, 400, 400]
    assert histogram(None) == [300] * 8


def test_a_quarter_of_the_squares_are_held_out_and_none_shares_an_edge_with_another():
    centers = np.arange(-8, 8) + 0.5
    held = np.array([[splits.belongs(splits.cell(x, y, 1.0), "test") for x in centers] for y in centers])
    assert held.mean() == 0.25
    assert not (held[1:] & held[:-1]).any()
    assert not (held[:, 1:] & held[:, :-1]).any()
