import hashlib

import numpy as np
import pytest

from simgen.core.errors import InputError
from simgen.core.seeding import derive, rng, seed_globals


def test_derive_follows_its_documented_encoding():
    one = b"\x01" + bytes(7)
    digest = hashlib.blake2b(b"i" + one + b"\x07" + b"s" + one + b"a" + b"i" + one + b"\x03", digest_size=16).digest()
    assert derive(7, "a", 3) == int.from_bytes(digest, "little") % 2**63


def test_streams_stay_what_stored_data_was_made_with():
    assert derive(0) == 6233625963406515222
    assert rng(7, "a", 3).integers(1000, size=3).tolist() == [328, 272, 797]


def test_keys_that_read_alike_give_different_seeds():
    lists = [(), ("",), (0,), (1, 23), (12, 3), ("1", 23), ("ab", "c"), ("a", "bc"), (-1,), (255,), (2**64,)]
    assert len({derive(0, *keys) for keys in lists}) == len(lists)


def test_any_whole_number_is_a_seed():
    assert derive(np.int64(5), np.uint8(2)) == derive(5, 2)
    assert derive(2**200) != derive(0)
    assert 0 <= derive(10**5000) < 2**63


@pytest.mark.parametrize("seed", [-1, 1.5, "3", None, True])
def test_anything_else_is_refused(seed):
    with pytest.raises(InputError, match="whole number"):
        rng(seed)


def test_torch_is_seeded_as_by_its_own_call():
    torch = pytest.importorskip("torch")
    torch.manual_seed(7)
    expected = torch.rand(3)
    seed_globals(7)
    assert torch.equal(torch.rand(3), expected)
