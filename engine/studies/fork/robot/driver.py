"""Who acts in a branch, with all that it remembers of the episode."""

from typing import NamedTuple

import numpy as np

from simgen.datasets.actors import BUILT_IN, Actor, make_actor
from simgen.studies.fork.robot.chance import with_seeded_globals
from simgen.world.worlds import Worlds

HELD = ""  # in place of a policy's name: the recorded actions

_EXPERT_MEMORY = "expert"


class Turn(NamedTuple):
    """One policy's time at the controls.

    Attributes:
        tag: The step at which an intervention gave it them, or -1 if none did.
        since: The step from which it has acted.
        seed: What it began with.
    """

    policy: str
    tag: int
    since: int
    seed: int


class Driver:
    """A policy's memory is not saved, but built again by showing it what it has `seen`. The expert's is in the world.

    Attributes:
        drew: Whether a policy has drawn a random number since `resume`.
    """

    def __init__(self, worlds: Worlds) -> None:
        self._worlds = worlds
        self._actors: dict[str, Actor] = {}
        self._sight = np.dtype([("future", np.int64), ("observation", np.float32, worlds.observations.shape[1:])])
        self.resume(Turn(HELD, -1, 0, 0))

    def resume(self, turn: Turn, seen: np.ndarray | None = None) -> None:
        self.turn, self._awake, self.drew = turn, False, False
        self._seen = [] if seen is None else [(int(row["future"]), row["observation"]) for row in seen]

    def seen(self) -> np.ndarray:
        """Each observation of this turn, and the future under which the policy answered it."""
        return np.array(self._seen, self._sight)

    def hand_to(self, turn: Turn) -> None:
        """Unless it is that policy's turn already, it starts with no memory."""
        if turn[:2] != self.turn[:2]:
            self.turn, self._seen, self._awake = turn, [], False
            self._worlds.memories.pop(_EXPERT_MEMORY, None)

    def redraw(self, future: int, step: int) -> None:
        """From here on, chance is that of another future. The random policy has no memory but its generator."""
        if self.turn.policy == "random" or not self._seen:
            self.resume(self.turn._replace(since=step, seed=future))

    def cheer_up(self) -> None:
        """The world has changed, so an expert that had found no motion looks again."""
        if (memory := self._worlds.memories.get(_EXPERT_MEMORY)) is not None:
            memory["dead_ends"] = memory["rest_until"] = 0

    def gave_up(self, excused: int) -> bool:
        return self.turn.policy == "expert" and bool((expert := self._actor().expert) and expert.gave_up(0, excused))

    def setbacks(self) -> int:
        return expert.setbacks(0) if self.turn.policy == "expert" and (expert := self._actor().expert) else 0

    def watch(self, future: int) -> None:
        """Let a step pass whose action is known. No code of the user's is run for it."""
        if self.turn.policy == "expert":
            self._actor().act()
        elif self.turn.policy != HELD:
            self._seen.append((future, self._worlds.observations[0].copy()))

    def act(self, future: int, step: int) -> np.ndarray:
        actor, policy = self._actor(), self.turn.policy
        if policy == "expert":
            plans = self._plans()
            action = actor.act()
            self.drew |= self._plans() != plans  # It samples its grasps and places.
            return action
        if not self._awake:
            self._wake(actor)
        if policy in BUILT_IN:
            action, drew = actor.act(), policy == "random"
        else:
            action, drew = with_seeded_globals(actor.act, future, step)
        self.drew |= drew
        return np.asarray(action)

    def _wake(self, actor: Actor) -> None:
        observation, (policy, _, since, seed) = self._worlds.observations[0], self.turn
        present = observation.copy()
        observation[:] = self._seen[0][1] if self._seen else present
        if policy in BUILT_IN:
            actor.begin(seed)
        else:
            # What it draws as it starts is part of the past, unless it starts now.
            self.drew |= with_seeded_globals(lambda: actor.begin(seed), seed, -1)[1] and not self._seen
        for step, (future, seen) in enumerate(self._seen, since):
            observation[:] = seen
            if policy in BUILT_IN:
                actor.act()
            else:
                with_seeded_globals(actor.act, future, step)
        observation[:] = present
        self._awake = True

    def _plans(self) -> int:
        memory = self._worlds.memories.get(_EXPERT_MEMORY)
        return 0 if memory is None else int(memory["plans"][0])

    def _actor(self) -> Actor:
        if self.turn.policy not in self._actors:
            self._actors[self.turn.policy] = make_actor(self.turn.policy, self._worlds, seeds=False)
        return self._actors[self.turn.policy]
