"""A batch of episodes of one blueprint. A single environment is a batch of one."""

from collections.abc import Mapping
from typing import NoReturn

import numpy as np

from simgen.core.errors import CheckFailed, InputError
from simgen.physics.batch import Batch
from simgen.physics.native import address_of
from simgen.robostress.wear import Wear, repair
from simgen.robots.action_space import ACTION_MODES, action_bounds
from simgen.robots.arm import arm_table
from simgen.scenes.compile import load_model
from simgen.scenes.layout import LayoutError
from simgen.scenes.resize import Resizer
from simgen.world import tables
from simgen.world.blueprint import CONTROL_HZ, Blueprint
from simgen.world.flexes import flex_table
from simgen.world.liquid import Liquids
from simgen.world.observation import observation_layout
from simgen.world.records import EPISODE, HEADER, TOOL_FIELDS, UNSTABLE, WORKSPACE
from simgen.world.start import Start, Starter
from simgen.world.step import step_world

HOLD_SECONDS = 1.0  # for which the goal must hold
MAX_REDRAWS = 200
MAX_OVERLAP = 0.0005  # m
_UNSTABLE_MESSAGE = np.frombuffer(b"the world went unstable\0", np.uint8)


class Worlds:
    """Steps every world with one call, and owns all their state. Every array has a row for each world.

    Attributes:
        arm: An `ARM` record for each arm, which the worlds share.
        episodes: `EPISODE` records: step count, outcome, reward and progress.
        entities: `ENTITY` records, in the order of `names`.
        touching: Which entities are in contact.
        scales: Each object's size in this episode, as a factor.
        wear: The arm's faults, and their state.
        keys: The seed and the count of resets since, which together decide each world's episode.
        memories: Named arrays that policies keep here, so that they are cleared at a reset and saved with the rest.
    """

    def __init__(self, blueprint: Blueprint, count: int = 1, threads: int = 1, visuals: bool = False) -> None:
        scene = blueprint.scene
        self.blueprint, self.count, self.threads = blueprint, count, threads
        self.nominal = model = load_model(scene.mjcf, visuals)
        self.shapes = tables.entity_shapes(scene)
        self.names = list(self.shapes)
        self.layout = observation_layout(scene)
        self.arm = arm_table(scene.robot, model, blueprint.settings.action_mode)
        self.action_bounds = np.array(list(action_bounds(scene.robot, blueprint.settings.action_mode).values()))
        self._blank = tables.entity_table(scene, model)
        self.geom_owner = tables.geom_owners(scene, model, self._blank)
        self.conditions = tables.condition_table(blueprint)
        self._flexes = flex_table(scene, model)
        self._starter = Starter(blueprint, model, self.arm)
        self.resizer = Resizer(model, [item.id for item in scene.objects])

        self.batch = Batch(model, count, threads)
        self._liquids = Liquids(blueprint, self.batch, self.geom_owner) if scene.liquid else None
        self.episodes = np.zeros(count, EPISODE)
        self.entities = np.zeros((count, len(self.names)), self._blank.dtype)
        self.touching = np.zeros((count, len(self.names), len(self.names)), np.bool_)
        self.observations = np.zeros((count, self.layout["state"].stop), np.float32)
        self.scales = np.ones((count, len(scene.objects)))
        self.wear = Wear(blueprint.settings.stress, scene.robot, count)
        self.keys = [(0, -1)] * count
        self.memories: dict[str, np.ndarray] = {}
        self._actions = np.zeros((count, len(self.action_bounds)))
        self._workspaces = np.zeros(count, WORKSPACE)
        self._headers = self._make_headers()
        self.header = self._headers[:1]
        self._stepping, self._starting = address_of(self._headers), address_of(self._headers[1:])

    def __reduce__(self) -> NoReturn:
        raise TypeError("Worlds hold addresses, which a copy would share. Copy the environment, or use `snapshot`.")

    def _make_headers(self) -> np.ndarray:
        """The kernel's argument for a step, and for a look at a world that was just reset."""
        blueprint = self.blueprint
        arrays = {
            "arm": self.arm,
            "conditions": self.conditions,
            "geom_owner": self.geom_owner,
            "action_bounds": self.action_bounds,
            "unstable_message": _UNSTABLE_MESSAGE,
            "episodes": self.episodes,
            "entities": self.entities,
            "touching": self.touching,
            "actions": self._actions,
            "observations": self.observations,
            "workspaces": self._workspaces,
            "wear": self.wear.table,
            "nominal": self.nominal,
            "flexes": self._flexes,
        }
        values = {name: address_of(array) for name, array in arrays.items()} | {
            "worlds": self.count,
            "n_arms": len(self.arm),
            "n_entities": len(self.names),
            "n_objects": len(blueprint.scene.objects),
            "n_geoms": len(self.geom_owner),
            "n_flexes": len(self._flexes),
            "marks_at": self.layout["progress"].stop,
            "n_goal": len(blueprint.goal),
            "n_order": len(blueprint.order),
            "n_keep": len(blueprint.keep),
            "n_milestones": len(blueprint.milestones),
            "n_action": len(self.action_bounds),
            "n_observation": self.observations.shape[1],
            "mode": ACTION_MODES.index(blueprint.settings.action_mode),
            "substeps": round(1 / (CONTROL_HZ * self.nominal.opt.timestep)),
            "max_steps": blueprint.max_steps,
            "hold_steps": round(HOLD_SECONDS * CONTROL_HZ),
            "dense": blueprint.settings.reward == "dense",
        }
        headers = np.zeros(2, HEADER)
        for name, value in values.items():
            headers[name] = value
        headers["starting"] = (False, True)
        return headers

    def reset(self, world: int, seed: int | None = None, scales: np.ndarray | None = None) -> Start:
        """Begin the first episode of `seed`, or without one the world's next. `scales` overrides the drawn sizes."""
        key = (self.keys[world][0], self.keys[world][1] + 1) if seed is None else (seed, 0)
        for attempt in range(MAX_REDRAWS):
            start = self._starter.draw(*key, attempt, scales)
            self.begin(world, start, key)
            # Outlines miss what overhangs its host, so the contacts have the last word.
            crowded = self.entities["handled"][world] | (self.entities["sunk"][world] > MAX_OVERLAP)
            if not (self.episodes["solved_by_chance"][world] or crowded.any()):
                self.keys[world] = key
                return start
        if crowded.any():
            name = self.names[crowded.argmax()]
            raise LayoutError(f"There is no room for {name} clear of the arm and the rest. Move its region.", name)
        raise CheckFailed(
            f"There is nothing to do: the goal held from the start in {MAX_REDRAWS} layouts in a row. "
            "Change the goal, or the scene's relations or regions."
        )

    def begin(self, world: int, start: Start, key: tuple[int, int] = (0, 0)) -> None:
        """Begin an episode from a start that was drawn, here or anywhere else. Its `key` decides faults that vary."""
        self.wear.begin(world, *key)
        self.scales[world] = start.scales
        self.resizer.apply(self.batch.models[world], self.scales[world])
        self.batch.state[world] = start.state
        self.entities[world] = self._blank
        self.entities["scale"][world, 1:] = np.append(1.0, start.scales)[self._blank["owner"][1:]]
        for array in (self.episodes, *self.memories.values()):
            array[world : world + 1].view(np.uint8)[:] = 0
        self.episodes["armed"][world] = True
        self._count_liquid(world)
        self._run(self._starting, np.array([world], np.int32))

    def step(self, actions: np.ndarray, worlds: np.ndarray | None = None) -> None:
        """Take one control step in `worlds` (ascending int32 indices), or in all. `actions` has a row for each."""
        self._actions[:] = actions
        if self._liquids is None:
            self._run(self._stepping, worlds)
            return
        before = self.batch.state.copy()
        self._run(self._stepping, worlds)
        for world in range(self.count) if worlds is None else worlds.tolist():
            if not self._liquids.flow(world, before[world]):
                self.episodes["outcome"][world] = UNSTABLE
            self._count_liquid(world)

    def _count_liquid(self, world: int) -> None:
        """The kernel judges by these counts at its next call."""
        if self._liquids:
            self.observations[world, self.layout["liquid"]] = self._liquids.count(world, self.entities[world])

    def look(self, world: int) -> None:
        """Measure and observe a world again after its state was edited. No time passes, and nothing is judged."""
        episode, entities = self.episodes[world].copy(), self.entities[world].copy()
        progress = self.observations[world, self.layout["progress"]].copy()
        self._run(self._starting, np.array([world], np.int32))
        for field in set(EPISODE.names or ()) - {name for pose in TOOL_FIELDS for name in pose}:
            self.episodes[field][world] = episode[field]
        for field in ("start_pos", "start_quat", "start_bottom"):
            self.entities[field][world] = entities[field]
        self.observations[world, self.layout["progress"]] = progress

    def _run(self, header: int, worlds: np.ndarray | None) -> None:
        before = self.wear.table.copy() if self.wear.in_use else None
        for world in self.batch.apply(step_world, header, worlds):
            if before is not None and before["active"][world]:
                self.wear.table[world] = before[world]
                dofs = self.arm["joints"]["dof"][:, : self.arm["n"][0]].ravel()
                repair(self.batch.models[world], dofs, self._workspaces["gears"][world])
            # Its state and observation are still the last good ones.
            self.episodes["outcome"][world] = UNSTABLE
            self.episodes["reward"][world] = self.episodes["terms"][world] = 0

    def memory(self, name: str, dtype: np.dtype) -> np.ndarray:
        """A record for each world, zero at the start of every episode. One saved in another layout starts afresh."""
        if name not in self.memories or self.memories[name].dtype != dtype:
            self.memories[name] = np.zeros(self.count, dtype)
        return self.memories[name]

    def _saved(self) -> dict[str, np.ndarray]:
        return {
            "state": self.batch.state,
            "scales": self.scales,
            "episodes": self.episodes,
            "entities": self.entities,
            "touching": self.touching,
            "observations": self.observations,
        }

    def snapshot(self) -> dict[str, np.ndarray]:
        """Copies of every array that changes. With `keys` and the blueprint, they are the whole moment."""
        arrays = self._saved() | self.wear.saved() | {f"memory.{name}": array for name, array in self.memories.items()}
        return {name: _copy(array) for name, array in arrays.items()}

    def load(self, arrays: Mapping[str, np.ndarray]) -> None:
        """Return to a `snapshot`. If it does not fit, nothing is changed."""
        for name, array in self._saved().items():
            if name not in arrays or arrays[name].shape != array.shape:
                raise InputError(f"The saved {name} do not fit this environment's {self.count} worlds.")
        self.wear.check_saved(arrays)
        self.wear.load(arrays)
        for name, array in self._saved().items():
            # Records go field by field, so that a file still opens after a record has gained one.
            for field in set(array.dtype.names or ()) & set(arrays[name].dtype.names or ()) or (...,):
                array[field] = arrays[name][field]
        self.memories = {
            name.removeprefix("memory."): _copy(array) for name, array in arrays.items() if name.startswith("memory.")
        }
        for model, scales in zip(self.batch.models, self.scales, strict=True):
            self.resizer.apply(model, scales)


def _copy(array: np.ndarray) -> np.ndarray:
    """A copy whose padding between fields is zero, so that equal states are saved as equal bytes."""
    result = np.zeros(array.shape, array.dtype)
    result[...] = array
    return result
