"""How the firm runs an agent."""

import ctypes
import threading
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from simgen.core.errors import quoted
from simgen.minicorp.firm.desk import Desk
from simgen.minicorp.firm.turn import Turn, TurnLost


class Agent:
    """One of simgen's own, which runs with no limit on time, so that its runs repeat on any machine.

    Attributes:
        name: As the record and checkpoints give it.
    """

    name = ""

    def act(self, desk: Desk) -> None:
        raise NotImplementedError

    def take(self, turn: Turn, handbook: dict[str, Any], seed: int) -> None:
        """Raises `TurnLost` if the turn is to come to nothing."""
        self.act(Desk(turn, handbook, seed, copies=False))


class _Stop(BaseException):
    """Raised inside a user's agent whose time is up. ``except Exception`` does not catch it."""


class UsersAgent(Agent):
    """A user's code. It works on copies, in a thread, and whatever goes wrong in it costs only its turn."""

    def __init__(self, name: str, act: Callable[[Desk], Any], seconds: float) -> None:
        self.name, self._act, self._seconds = name, act, seconds
        self._thread: threading.Thread | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, self._act, self._seconds)

    def take(self, turn: Turn, handbook: dict[str, Any], seed: int) -> None:
        if self._thread is not None:
            self._thread.join(self._seconds)
            if self._thread.is_alive():
                raise TurnLost("It is still busy with an earlier turn.")
        desk, faults = Desk(turn, handbook, seed), list[str]()

        def work() -> None:
            try:
                if (returned := self._act(desk)) is not None:
                    faults.append(f"It returned {quoted(returned)}. An agent acts through its desk, and returns None.")
            except TurnLost as lost:
                faults.append(str(lost))
            except BaseException as error:  # noqa: BLE001 - even `sys.exit` must not end the run
                faults.append(f"It raised {type(error).__name__}: {error}{_place(error)}")

        self._thread = threading.Thread(target=work, daemon=True)
        self._thread.start()
        self._thread.join(self._seconds)
        if self._thread.is_alive():
            turn.over = True
            # Python has no public way to stop a thread. This one acts at its next bytecode, so not inside a C call.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(_Stop))
            raise TurnLost(f"It took more than {self._seconds:g} s.")
        if faults:
            raise TurnLost(faults[0])


def _place(error: BaseException) -> str:
    """The last line of the agent's own file that led to an error."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
