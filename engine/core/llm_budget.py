"""A cap on the tokens that a run may spend, shared by its processes and by every time that it is resumed."""

import json
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from simgen.core import atomic
from simgen.core.errors import InputError, SimgenError


class BudgetSpent(SimgenError):
    """The next call might pass the cap."""


class Budget(NamedTuple):
    """A call is charged the most that it could cost before it is made, so that not even a kill takes it past `cap`."""

    cap: int
    folder: Path

    @property
    def spent(self) -> int:
        try:
            return int(json.loads(self._file.read_bytes())["tokens"])
        except FileNotFoundError:
            return 0
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{self._file} is damaged. Delete it, and the count starts again.") from None

    def reserve(self, tokens: int) -> None:
        with self._lock():
            if (spent := self.spent) + tokens > self.cap:
                raise BudgetSpent(
                    f"The model has used {spent:,} tokens, and its next call might pass the cap of {self.cap:,}. "
                    "Run the same command with a higher llm_budget. The replies so far are kept, and cost nothing more."
                )
            atomic.write_json(self._file, {"tokens": spent + tokens})

    def refund(self, tokens: int) -> None:
        with self._lock():
            atomic.write_json(self._file, {"tokens": self.spent - tokens})

    @property
    def _file(self) -> Path:
        return self.folder / "spent.json"

    def _lock(self) -> FileLock:
        self.folder.mkdir(parents=True, exist_ok=True)
        return FileLock(self.folder / "spent.lock")
