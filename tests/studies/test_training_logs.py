from contextlib import closing

import pytest
from tensorboard.backend.event_processing import event_accumulator, plugin_event_accumulator
from torch.utils.tensorboard import SummaryWriter

from simgen.studies.training import logs


def points(folder):
    """As a script reads them, and the steps as TensorBoard's own server does."""
    scalars = event_accumulator.EventAccumulator(str(folder)).Reload().Scalars("train/loss")
    served = plugin_event_accumulator.EventAccumulator(str(folder)).Reload().Tensors("train/loss")
    assert [each.step for each in served] == [each.step for each in scalars]
    return [(each.step, each.value) for each in scalars]


@pytest.mark.parametrize("tick", [0, -100], ids=["in one second", "with a clock that runs back"])
def test_each_resumed_run_replaces_only_what_was_not_saved(tmp_path, monkeypatch, tick):
    for run in range(1, 13):
        monkeypatch.setattr(logs.time, "time", lambda run=run: 2e9 + tick * run)
        with closing(logs.Log(tmp_path, first_step=run)) as log:
            log.add("train", {"loss": run}, run)
            log.add("train", {"loss": -1}, run + 1)
    assert points(tmp_path) == [*((run, run) for run in range(1, 13)), (13, -1)]


def test_it_follows_another_writers_file_and_can_be_read_while_open(tmp_path):
    with SummaryWriter(str(tmp_path), purge_step=1) as other:
        other.add_scalar("train/loss", 1, 1)
        other.add_scalar("train/loss", -1, 2)
    with closing(logs.Log(tmp_path, first_step=2)) as log:
        log.add("train", {"loss": 2}, 2)
        assert points(tmp_path) == [(1, 1), (2, 2)]
