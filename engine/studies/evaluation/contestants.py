"""The policies under test, whatever kind each is, as actors."""

import contextlib
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from simgen.core.errors import InputError, SimgenError, quoted
from simgen.core.seeding import derive, seed_globals
from simgen.core.user_code import fingerprint, name_of
from simgen.datasets.actors import BUILT_IN, Actor, CarriedPolicy, actions_in, make_actor
from simgen.envs.cameras import Cameras
from simgen.envs.options import Viewing
from simgen.policies.remote import RemotePolicy, is_address
from simgen.scenes.layout import LayoutError
from simgen.world.worlds import Worlds


class Contestant:
    """It pickles, so that it can go to a worker.

    Attributes:
        source: Its `fingerprint`, if it is a user's code.
    """

    def __init__(
        self, given: Any, viewing: Viewing, chunk: int, remote: Callable[[str], RemotePolicy], afar: bool
    ) -> None:
        self.viewing, self._chunk, self.source = viewing, chunk, ""
        self.name: str = name_of(given)
        self.built_in = isinstance(given, str) and given in BUILT_IN
        self._policy: Any = None if isinstance(given, str) else given
        self._carried: CarriedPolicy | None = None
        if is_address(given):
            self._policy = remote(given)
        elif isinstance(given, str) and not self.built_in:
            self._carried = CarriedPolicy(given, afar)
        if isinstance(self._policy, RemotePolicy):
            self.name, self.viewing = self._policy.address, viewing.replace(cameras=self._policy.cameras)
        elif not self.built_in:
            policy = self.policy  # which refuses a bad one
            self.source = fingerprint(given if self._carried else policy)

    @property
    def policy(self) -> Any:
        policy = self._carried.load() if self._carried else self._policy
        if not self.built_in and (not callable(policy) or isinstance(policy, type)):
            raise InputError(f"A policy is a name, an address, or something to call, not {quoted(policy)}.")
        return policy

    def actor(self, worlds: Worlds) -> Actor:
        return make_actor(self.name, worlds) if self.built_in else PolicyActor(worlds, self, self._chunk)

    def try_once(self, worlds: Worlds) -> None:
        """Ask a policy of the user's for one action, which shows most faults."""
        with contextlib.suppress(LayoutError), contextlib.closing(PolicyActor(worlds, self, 1)) as actor:
            worlds.reset(0, 0)
            actor.begin(0)
            actor.act()


def named(contestants: Sequence[Contestant]) -> dict[str, Contestant]:
    """Two of one name are told apart by a number."""
    names = [each.name for each in contestants]
    return {
        f"{each.name} ({names[: n + 1].count(each.name)})" if names.count(each.name) > 1 else each.name: each
        for n, each in enumerate(contestants)
    }


class PolicyActor(Actor):
    """Shows a policy what an environment would, and takes the first `chunk` of the actions that it returns at once."""

    def __init__(self, worlds: Worlds, contestant: Contestant, chunk: int) -> None:
        super().__init__(worlds)
        self._name, self._policy, self._viewing, self._chunk = (
            contestant.name,
            contestant.policy,
            contestant.viewing,
            chunk,
        )
        self._remote = isinstance(self._policy, RemotePolicy)
        self._cameras: Cameras | None = None
        self._planned: deque[np.ndarray] = deque()

    def begin(self, seed: int) -> None:
        self._planned.clear()
        seed_globals(derive(seed, "policy"))
        for method, argument in (
            ("reset", np.ones(1, np.bool_)),
            ("instruct", self.worlds.blueprint.instruction_of(seed, 0)),
        ):
            if callable(function := getattr(self._policy, method, None)):
                self._call(function, argument)

    def act(self) -> np.ndarray:
        if not self._planned:
            self._planned.extend(self._checked(self._call(self._policy, self._observation()))[: self._chunk])
        return self._planned.popleft()

    def close(self) -> None:
        if self._cameras:
            self._cameras.close()
            self._cameras = None

    def _observation(self) -> np.ndarray | Mapping[str, np.ndarray]:
        worlds, viewing, numbers = self.worlds, self._viewing, self.worlds.observations[0].copy()
        if not (viewing.cameras or self._remote):
            return numbers
        seen = {half: numbers[worlds.layout[half]] for half in ("proprio", "state")}
        if viewing.cameras:
            self._cameras = self._cameras or Cameras(worlds.blueprint.scene, viewing.resolution, viewing.quality)
            self._cameras.show(worlds.scales[0], worlds.batch.state[0], worlds.blueprint.appearance_of(*worlds.keys[0]))
            seen |= {name: self._cameras.render(name) for name in viewing.cameras}
        return seen

    def _call(self, function: Callable[[Any], Any], argument: Any) -> Any:
        try:
            return function(argument)
        except SimgenError:
            raise
        except Exception as error:
            raise InputError(f"The policy {self._name} raised {type(error).__name__}: {error}.") from error

    def _checked(self, answer: Any) -> np.ndarray:
        try:
            return actions_in(answer, self.worlds, chunks=True)
        except InputError as fault:
            error = self._policy.fault(str(fault)) if self._remote else InputError(f"The policy {self._name} {fault}")
            raise error from None
