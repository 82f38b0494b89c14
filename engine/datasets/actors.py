"""Who chooses the actions of an episode: the expert, a baseline, a trained policy, or a user's own function.

A ``module:callable`` policy is called with the observation of ``gym.make(task)``, and returns one action or a chunk of
them. If it has a ``reset`` method, that is called with a mask of one True before each attempt, and then ``instruct``
with the instruction. The global generators are seeded before each call. The module is looked for on Python's path and
then in the current folder. The data is the same at any number of workers only if the policy's action depends on that
episode alone.

A policy with a ``driving`` method, as a trained one has, is first given the blueprint. What that returns is called in
its place, and says which cameras it needs (``viewing``) and how many actions of a chunk to take (``chunk``).
"""

import sys
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from simgen.core.errors import InputError, SimgenError, quoted
from simgen.core.seeding import derive, rng, seed_globals
from simgen.core.user_code import imported
from simgen.envs.cameras import Cameras
from simgen.envs.options import Viewing
from simgen.robots.action_space import action_bounds, still_action
from simgen.tasks.expert import Expert
from simgen.world.worlds import Worlds

CHUNK = 5  # actions of a chunk that are taken, unless the policy or the user says otherwise

_carried: dict[str, Any] = {}  # policies that were handed over, or that another process sent, by name


class Actor:
    """Acts in the first of `worlds`.

    Attributes:
        expert: The expert, if that is who acts. It knows when to give up, and why.
    """

    expert: Expert | None = None

    def __init__(self, worlds: Worlds) -> None:
        self.worlds = worlds

    def begin(self, seed: int) -> None:
        """Get ready for the episode that has just been reset."""

    def act(self) -> np.ndarray:
        """The next action: finite, and within the action space."""
        raise NotImplementedError

    def close(self) -> None:
        """Free its renderer, if it has one."""


class _ExpertActor(Actor):
    expert: Expert

    def __init__(self, worlds: Worlds) -> None:
        super().__init__(worlds)
        self.expert = Expert(worlds)

    def act(self) -> np.ndarray:
        return self.expert.act(0)


class _RandomActor(Actor):
    def begin(self, seed: int) -> None:
        self._random = rng(seed, "random policy")

    def act(self) -> np.ndarray:
        return self._random.uniform(*self.worlds.action_bounds.T)


class _IdleActor(Actor):
    """Stays where it started, with the gripper open. In the absolute action modes, zeros would be a move."""

    def begin(self, seed: int) -> None:
        worlds, blueprint = self.worlds, self.worlds.blueprint
        mode = blueprint.settings.action_mode
        self._action = still_action(blueprint.scene.robot, mode, worlds.layout, worlds.observations[0])

    def act(self) -> np.ndarray:
        return self._action


class PolicyActor(Actor):
    """Shows a policy what an environment would, and takes the first `chunk` of the actions that it returns at once.

    Args:
        seeds: Whether to seed the global generators before each call.
    """

    def __init__(
        self,
        worlds: Worlds,
        name: str,
        policy: Any,
        viewing: Viewing | None = None,
        chunk: int | None = None,
        seeds: bool = True,
    ) -> None:
        super().__init__(worlds)
        if hasattr(policy, "driving"):
            policy, seeds = policy.driving(worlds.blueprint), False
            viewing, chunk = policy.viewing, chunk or policy.chunk
        self.name, self.policy, self._seeds = name, policy, seeds
        self._viewing, self._chunk = viewing or Viewing(), chunk or CHUNK
        self._cameras: Cameras | None = None
        self._planned: deque[np.ndarray] = deque()

    def begin(self, seed: int) -> None:
        self._future = future_of(seed, 0)
        self._planned.clear()
        if self._seeds:
            seed_policy(seed, -1)
        instruction = self.worlds.blueprint.instruction_of(*self.worlds.keys[0])
        for method, argument in (("reset", np.ones(1, np.bool_)), ("instruct", instruction)):
            if callable(function := getattr(self.policy, method, None)):
                self._call(function, argument)

    def act(self) -> np.ndarray:
        if not self._planned:
            if self._seeds:
                seed_policy(self._future, int(self.worlds.episodes["steps"][0]))
            answer = self._call(self.policy, self.observation())
            try:
                self._planned.extend(actions_in(answer, self.worlds)[: self._chunk])
            except InputError as fault:
                raise self.blame(str(fault)) from None
        return self._planned.popleft()

    def close(self) -> None:
        if self._cameras:
            self._cameras.close()
            self._cameras = None

    def observation(self) -> Any:
        worlds, viewing = self.worlds, self._viewing
        if not viewing.cameras:
            return self.halves() if getattr(self.policy, "wants_halves", False) else worlds.observations[0].copy()
        self._cameras = self._cameras or Cameras(worlds.blueprint.scene, viewing.resolution, viewing.quality)
        self._cameras.show(worlds.scales[0], worlds.batch.state[0], worlds.blueprint.appearance_of(*worlds.keys[0]))
        return self.halves() | {name: self._cameras.render(name) for name in viewing.cameras}

    def halves(self) -> dict[str, np.ndarray]:
        return {half: self.worlds.observations[0, self.worlds.layout[half]].copy() for half in ("proprio", "state")}

    def blame(self, fault: str) -> Exception:
        return InputError(f"The policy {self.name} {fault}")

    def _call(self, function: Callable[[Any], Any], argument: Any) -> Any:
        try:
            return function(argument)
        except SimgenError:
            raise
        except Exception as error:
            numbers = f"a float32 array of shape {self.worlds.observations[0].shape}"
            raise InputError(
                f"The policy {self.name} raised {type(error).__name__}: {error}. "
                f"It is called with one observation, {'a dictionary' if self._viewing.cameras else numbers}."
            ) from error


def future_of(seed: int, resets: int) -> int:
    """What keys the chance in an episode's steps. A fork's replicates have other futures."""
    return derive(seed, "future", resets)


def seed_policy(future: int, step: int) -> None:
    seed_globals(derive(future, "policy", step))


def actions_in(answer: Any, worlds: Worlds) -> np.ndarray:
    """A policy's answer as rows of actions within the action space. Raises `InputError`."""
    try:
        actions = np.atleast_2d(answer)
    except (TypeError, ValueError, RuntimeError):
        actions = np.asarray(None)
    if actions.dtype.kind not in "fiub":
        fault = quoted(answer)
    elif actions.shape[1:] != (len(worlds.action_bounds),) or not actions.size:
        fault = f"an array of shape {np.shape(answer)}"
    elif not np.isfinite(actions).all():
        fault = f"NaN or infinity at step {worlds.episodes['steps'][0]}"
    else:
        return np.asarray(np.clip(actions, *worlds.action_bounds.T))
    names = action_bounds(worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode)
    raise InputError(f"returned {fault}. It must return {len(names)} finite numbers: {', '.join(names)}.")


BUILT_IN: dict[str, type[Actor]] = {"expert": _ExpertActor, "random": _RandomActor, "idle": _IdleActor}


def make_actor(policy: str, worlds: Worlds, seeds: bool = True) -> Actor:
    """For a `BUILT_IN`, one handed over, or ``module:callable``. Without `seeds`, the caller does `seed_policy`."""
    return (
        BUILT_IN[policy](worlds) if policy in BUILT_IN else PolicyActor(worlds, policy, _imported(policy), seeds=seeds)
    )


def hand_over(name: str, policy: Any) -> None:
    """Let a name stand for a policy that was opened elsewhere, or with None, no longer."""
    if policy is None:
        _carried.pop(name, None)
    else:
        _carried[name] = policy


def check_policy(policy: str) -> None:
    """Raise an `InputError` unless `policy` is built in, or names something that can be imported and called."""
    if policy not in BUILT_IN:
        _imported(policy)


class CarriedPolicy:
    """A policy's name. With `afar`, a policy from the current folder goes along whole when this is pickled.

    So it runs on a machine that lacks its file. What it imports, and any file that it opens, must be there. One
    that was handed over always goes along.
    """

    def __init__(self, name: str, afar: bool = False) -> None:
        self.name, self._packed = name, cloudpickle.dumps(_carried[name]) if name in _carried else b""
        if self._packed or not afar or name in BUILT_IN:
            return
        policy, module = _imported(name), sys.modules[name.partition(":")[0]]
        file = Path(getattr(module, "__file__", None) or "/").resolve()
        if file.is_relative_to(Path.cwd().resolve()) and "site-packages" not in file.parts:
            cloudpickle.register_pickle_by_value(module)
            try:
                self._packed = cloudpickle.dumps(policy)
            except Exception as error:
                raise InputError(
                    f"The policy {name} cannot be sent to the cluster ({type(error).__name__}: {error}). "
                    "Install its module as a package on every machine."
                ) from error
            finally:
                cloudpickle.unregister_pickle_by_value(module)

    def load(self) -> Callable[[np.ndarray], Any]:
        return _imported(self.name)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if self._packed:
            _carried[self.name] = cloudpickle.loads(self._packed)


def _imported(name: str) -> Any:
    if name in _carried:
        return _carried[name]
    policy = imported(name, "policy", BUILT_IN)
    if not callable(policy) or isinstance(policy, type):
        raise InputError(f"The policy {name} is {quoted(policy)}. Name a function, or an instance that can be called.")
    return policy
