"""A company run and its checkpoint, as an earlier simgen wrote them, must keep opening. See make.py."""

import json
import shutil
from pathlib import Path

import pytest

import simgen
from simgen.studies.firm.stored import StoredRun

RUNS = sorted(Path(__file__).parent.glob("*/company_run"))
pytestmark = pytest.mark.parametrize("run", RUNS, ids=lambda path: path.parent.name)


def test_a_stored_run_replays_and_its_checkpoint_goes_on(run):
    stored, resumed = StoredRun(run), simgen.resume(run / "checkpoints" / "world-0000.simgen")
    again = stored.open(0, 5)
    assert resumed.profit(closed=True) / 100 == stored.summary["profit"]
    # To a tolerance, since another processor may change a shopper's choice.
    assert again.market.revenue() == pytest.approx(resumed.market.revenue(), rel=0.2)
    assert len(stored.entries("decisions", 0)) == stored.summary["decisions"] > 0
    for firm in (again, resumed):
        assert [week.rows("turns")[0]["lost"] for week in (firm.step() for _ in range(4))] == [None] * 4


def test_damage_and_a_newer_format_are_named(run, tmp_path):
    root = shutil.copytree(run, tmp_path / "run")
    whole = (path := root / "tables" / "turns.parquet").read_bytes()
    for data, words in [(whole[:-9], "is truncated"), (whole[:99] + bytes([whole[99] ^ 1]) + whole[100:], "altered")]:
        path.write_bytes(data)
        with pytest.raises(simgen.SimgenError, match=f"turns.parquet.*{words}"):
            simgen.replay(root)
    summary = json.loads((root / "summary.json").read_text())
    (root / "summary.json").write_text(json.dumps(summary | {"format": "simgen.company_run/2"}))
    with pytest.raises(simgen.InputError, match="Upgrade simgen"):
        simgen.replay(root)
