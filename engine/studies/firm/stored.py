"""Open a stored run: read its record, go back to any week of it, and check that it replays.

It replays the calls that the record holds, so it imports no agent and contacts no model.
"""

import os
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.errors import InputError
from simgen.core.formats import check_format
from simgen.core.json_file import read_json
from simgen.datasets.checksums import fault_of
from simgen.datasets.damage import read_footer
from simgen.minicorp.firm import entries
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.agents.recorded import Recorded
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import load_organisation
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.market.presets import load_market
from simgen.minicorp.market.records import FORMAT
from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.studies.firm import exports

_NEEDED = {"checksums", "agents", "results", "situation", "memo", "horizon_weeks"}  # of a summary


def is_run(path: str | os.PathLike[str]) -> bool:
    return Path(os.path.expanduser(path), exports.FOLDER, "sales.parquet").exists()


class StoredRun:
    """The folder of a ``company run``.

    Attributes:
        agents: The name of each role's. `built_in` says whether they can all be had from their names.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.root = Path(os.path.expanduser(path))
        summary = self.root / "summary.json"
        try:
            self.summary = read_json(summary)
            check_format(self.summary.get("format"), FORMAT, str(path))
            if lacking := _NEEDED - self.summary.keys():
                raise ValueError(f"it lacks {min(lacking)}")
            written = {name: (digest, int(size)) for name, (digest, size) in self.summary["checksums"].items()}
        except OSError:
            raise InputError(f"{path} is no finished company run: it has no summary.json.") from None
        except InputError:
            raise
        except (ValueError, TypeError, AttributeError) as error:
            raise InputError(f"{summary} is truncated or damaged ({error}). Copy it again.") from None
        for name, listed in written.items():
            if fault := fault_of(self.root / name, listed):
                raise InputError(f"{self.root / name} {fault}. Copy the run again.")
        self.spec, self.organisation = load_market(self.root), load_organisation(self.root)
        self.agents: dict[str, str] = staff.by_role(self.summary["agents"], self.organisation)
        self.built_in = set(self.agents.values()) <= set(staff.BUILT_IN)

    def weeks(self, world: int) -> int:
        if not 0 <= world < (count := len(self.summary["results"])):
            raise InputError(f"{self.root} has the worlds 0 to {count - 1}, and no world {world}.")
        return int(self.summary["results"][world]["weeks"])

    def table(self, name: str, world: int) -> pa.Table:
        read_footer(path := self.root / exports.FOLDER / f"{name}.parquet")  # which refuses one that is too large
        with path.open("rb") as file:
            return pq.read_table(file, filters=[("world", "=", world)])

    def entries(self, table: str, world: int) -> list[entries.Entry]:
        """One of the firm's tables, such as ``decisions``."""
        return entries.from_rows(self.table(table, world).to_pylist(), entries.TABLES[table])

    def open(self, world: int, week: int, agents: Any = None) -> Firm:
        """The firm as it was before the turns of a week.

        Args:
            agents: Who is to go on. A role that it does not name keeps its own, which must then be built in.
        """
        if not 0 <= week <= self.weeks(world):
            raise InputError(f"World {world} ran {self.weeks(world)} weeks, so it cannot be opened at week {week}.")
        if self.summary["situation"] and week < START and set(self.agents.values()) != {"rules"}:
            raise InputError(f"This run's agents took over in week {START}, so it opens from that week on.")
        given = {} if agents is None else staff.by_role(agents, self.organisation, rest=None)
        staff.check_can_go_on(self.agents, given)
        firm = self.opening(world)
        while firm.week < week:
            firm.step()
        firm.assign(self.agents | given)
        return firm

    def first_difference(self, world: int) -> str | None:
        """Replay a world, and name the earliest row of any table that is not as it was stored."""
        firm, end = self.opening(world), self.weeks(world)
        stored, done = {name: self.table(name, world) for name in exports.TABLES}, dict.fromkeys(exports.TABLES, 0)
        while firm.week < end and not firm.insolvent:
            weeks = [firm.step() for _ in range(min(WEEKS_A_YEAR, end - firm.week)) if not firm.insolvent]
            faults = []
            for name, table in stored.items():
                again = exports.to_arrow(weeks, name, world)
                last = firm.week == end or firm.insolvent
                before = table.slice(done[name], None if last else len(again))
                done[name] += len(again)
                if not again.equals(before):
                    pairs = zip([*again.to_pylist(), None], [*before.to_pylist(), None], strict=False)
                    week = next(
                        (min(r["occurred_at"] for r in pair if r) for pair in pairs if pair[0] != pair[1]), None
                    )
                    faults += [] if week is None else [(week, name)]
            if faults:
                return "{1} differs in week {0}".format(*min(faults))
        return None

    def opening(self, world: int) -> Firm:
        """The firm at week 0, with every role taken by its recording."""
        return Firm(
            self.spec,
            self.summary["results"][world]["seed"],
            agents=Recorded(self.entries("turns", world), self.entries("queries", world)),
            organisation=self.organisation,
            memo={"text": self.summary["memo"], "horizon_weeks": self.summary["horizon_weeks"]},
            situation=self.summary["situation"],
        )
