"""Several tasks, and several variants of each, as one vector environment with one observation layout."""

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn, Self

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simgen.core import splits
from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError
from simgen.envs.backends import vector_env_class
from simgen.envs.options import Viewing, prepare
from simgen.envs.seeds import checked_count, worlds_to_reset
from simgen.envs.shared_layout import SharedLayout
from simgen.envs.vector_env import TaskVectorEnv
from simgen.tasks.build import build_blueprint
from simgen.tasks.library import TaskSource, designed_members
from simgen.tasks.spec import Task
from simgen.world.blueprint import CONTROL_HZ, VARIANTS, Blueprint
from simgen.world.step import UNSTABLE_SPEED


class MultiTaskVectorEnv(VectorEnv):
    """The worlds are shared out evenly among the tasks, in order, and a task's among its variants. Each has a batch.

    Args:
        task: Anything that names one task, a suite or a folder, or a list of those.
        variants: Of each task's objects, as far as there are worlds for them.
        layout: To lay observations out as another environment's `layout` does. By default, the narrowest that fits.
        keywords: Those of one task's vector environment, but for `variant` and the cameras.

    Attributes:
        batches: The environment of each task and variant.
        tasks: Their names.
        task_of: Each world's index in `tasks`.
        layout: It names each number of an observation, and `observation_layout` has its three slices.
    """

    KIND = "multi_task_vector_env"
    metadata = {"render_modes": [], "render_fps": CONTROL_HZ, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        task: TaskSource | Sequence[TaskSource] | None = None,
        variants: int = VARIANTS,
        layout: SharedLayout | None = None,
        backend: str = "mujoco",
        threads: int | None = None,
        device: str | None = None,
        **keywords: Any,
    ) -> None:
        if unfit := sorted(
            {"variant", *Viewing.model_fields} & {key for key, value in keywords.items() if value not in (None, [], ())}
        ):
            raise InputError(f"An environment of many tasks gives states of several variants. Leave out {unfit[0]}.")
        num_envs, variants = checked_count("num_envs", num_envs), checked_count("variants", variants)
        kind, sources = vector_env_class(backend), tasks_in(task)
        if num_envs < len(sources):
            raise InputError(f"{len(sources)} tasks need at least as many worlds, not {num_envs}.")
        where = kind.placed(threads, device)
        batches, numbers = [], []
        for n, (source, worlds) in enumerate(zip(sources.values(), _shares(num_envs, len(sources)), strict=True)):
            spec, first, viewing = prepare(source, keywords)
            settings = first.settings
            own = splits.numbers(min(variants, worlds) if settings.varies("assets") else 1, settings.split_of("assets"))
            for variant, count in zip(own, _shares(worlds, len(own)), strict=True):
                blueprint = build_blueprint(spec, settings, variant)
                batches.append(
                    kind.from_blueprint(spec.model_dump(mode="json"), blueprint, viewing, count=count, **where)
                )
                numbers.append(n)
        self._join(batches, list(sources), numbers, layout)

    @classmethod
    def of(cls, scenes: Sequence[tuple[Task, Blueprint]], num_envs: int, layout: SharedLayout) -> Self:
        """On one thread, round scenes that are compiled already, each with settings of its own."""
        batches = [
            TaskVectorEnv.from_blueprint(task.model_dump(mode="json"), blueprint, Viewing(), count=count, threads=1)
            for (task, blueprint), count in zip(scenes, _shares(num_envs, len(scenes)), strict=True)
        ]
        env = cls.__new__(cls)
        env._join(batches, [task.instruction for task, _ in scenes], list(range(len(scenes))), layout)
        return env

    def _join(
        self, batches: list[TaskVectorEnv], tasks: list[str], numbers: list[int], layout: SharedLayout | None
    ) -> None:
        if len({(each.blueprint.scene.robot.name, *each.action_names) for each in batches}) > 1:
            raise InputError("These tasks are for different robots. Name one for them all with robot=.")
        self.batches, self.tasks, self._numbers = batches, tasks, numbers
        self.layout = layout or SharedLayout.fitting(self.blueprints)
        self.observation_layout, self.action_names = self.layout.slices, batches[0].action_names
        self._sources = [self.layout.sources(each.blueprint) for each in batches]
        counts = [each.num_envs for each in batches]
        self.rows = [slice(end - count, end) for count, end in zip(counts, np.cumsum(counts).tolist(), strict=True)]
        self.num_envs, self.task_of, self._started = sum(counts), np.repeat(numbers, counts), False
        self.single_observation_space = spaces.Box(-UNSTABLE_SPEED, UNSTABLE_SPEED, (len(self.layout.names),))
        self.single_action_space = batches[0].single_action_space
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    @property
    def blueprints(self) -> list[Blueprint]:
        return [each.blueprint for each in self.batches]

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """World `i` has the episodes that a single environment of its task and variant has from seed `seed + i`."""
        chosen, infos = dict(worlds_to_reset(self, seed, options, started=self._started)), []
        for batch, rows in zip(self.batches, self.rows, strict=True):
            own = range(rows.start, rows.stop)
            mask = np.array([world in chosen for world in own])
            infos.append(batch.reset(seed=[chosen.get(world) for world in own], options={"reset_mask": mask})[1])
        self._started = True
        return self.observe(), self._infos(infos)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        first = self.batches[0]
        actions = first._checked(actions, (self.num_envs, len(self.action_names)))  # so that none steps, or all do
        _, *results, infos = zip(
            *(batch.step(actions[rows]) for batch, rows in zip(self.batches, self.rows, strict=True)), strict=True
        )
        rewards, terminated, truncated = map(first.joined, results)
        return self.observe(), rewards, terminated, truncated, self._infos(infos)

    def observe(self) -> Any:
        pairs = zip(self.batches, self._sources, strict=True)
        return self.batches[0].joined([batch.observe_as(sources) for batch, sources in pairs])

    def _infos(self, infos: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
        def merged(parts: Sequence[Any]) -> Any:
            if isinstance(parts[0], Mapping):
                return {key: merged([each[key] for each in parts]) for key in parts[0]}
            return np.concatenate(parts) if isinstance(parts[0], np.ndarray) else self.batches[0].joined(parts)

        return dict(merged(infos), task=self.task_of.copy(), _task=np.ones(self.num_envs, bool))

    def checkpoint(self) -> Checkpoint:
        """This moment of every batch."""
        saved = [each.checkpoint() for each in self.batches]
        meta = {"tasks": self.tasks, "numbers": self._numbers, "layout": self.layout.model_dump(mode="json")}
        arrays = {f"{n}/{name}": array for n, each in enumerate(saved) for name, array in each.arrays.items()}
        # Each holds a whole scene, and a suite's would not fit in a checkpoint's JSON.
        arrays |= {f"{n}.json": np.frombuffer(json.dumps(each.meta).encode(), np.uint8) for n, each in enumerate(saved)}
        return Checkpoint(self.KIND, meta | {"kinds": [each.kind for each in saved]}, arrays)

    def restore(self, saved: Checkpoint | str | os.PathLike[str]) -> Any:
        """Go back to a checkpoint of this environment, or to its file. Returns the observation there."""
        saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
        parts = batches_of(saved) if saved.kind == self.KIND else []
        theirs = [(each.kind, each.meta.get("blueprint"), len(each.meta.get("keys", ()))) for each in parts]
        if theirs != [(each.KIND, each._stored_blueprint, each.num_envs) for each in self.batches]:
            raise InputError("That checkpoint is of other tasks, or of other settings. Open it with simgen.resume.")
        for batch, part in zip(self.batches, parts, strict=True):
            batch.restore(part)
        self._started = True
        return self.observe()

    @classmethod
    def resumed(cls, saved: Checkpoint, batches: list[TaskVectorEnv]) -> Self:
        """Round the `batches_of` a checkpoint, once those have been resumed."""
        env, layout = cls.__new__(cls), SharedLayout.parse(saved.meta["layout"], "The checkpoint's layout")
        env._join(batches, saved.meta["tasks"], saved.meta["numbers"], layout)
        env._started = True
        return env

    def close_extras(self, **_: Any) -> None:
        for batch in self.batches:
            batch.close()


def refuse_single(**_: Any) -> NoReturn:
    raise InputError("Many tasks need many worlds. Use gym.make_vec for simgen/MultiTask-v0.")


def batches_of(saved: Checkpoint) -> list[Checkpoint]:
    def arrays(prefix: str) -> dict[str, np.ndarray]:
        return {name.removeprefix(prefix): each for name, each in saved.arrays.items() if name.startswith(prefix)}

    metas = (json.loads(saved.arrays[f"{n}.json"].tobytes()) for n in range(len(saved.meta["kinds"])))
    pairs = enumerate(zip(saved.meta["kinds"], metas, strict=True))
    return [Checkpoint(kind, meta, arrays(f"{n}/"), saved.versions) for n, (kind, meta) in pairs]


def tasks_in(task: TaskSource | Sequence[TaskSource] | None) -> dict[str, TaskSource]:
    """Each task of a suite, a folder or a list, by a name of its own."""
    if not task:
        raise InputError('Say which tasks: gym.make_vec("simgen/MultiTask-v0", 64, task=["reach", "lift"]).')
    sources: dict[str, TaskSource] = {}
    listed: Sequence[Any] = task if isinstance(task, list | tuple) else [task]
    for each in listed:
        for name, source in (designed_members(each) or {getattr(each, "instruction", str(each)): each}).items():
            sources[name if name not in sources else f"{name} ({len(sources) + 1})"] = source
    return sources


def _shares(total: int, parts: int) -> list[int]:
    return [total // parts + (n < total % parts) for n in range(parts)]
