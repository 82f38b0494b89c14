"""One layout of the ``state`` half of the observation for many tasks, whose own layouts differ in width.

It is `objects` slots, then `parts` slots for drawers, doors, lids and knobs, then the two numbers of progress. A slot
is a `present` flag and the numbers that the environment has for such a thing. An empty slot is all zeros. Slots are
filled in the order in which the plan first names things, and then in the scene's, so the first object to be handled
and its target are at the front in every task. Stored datasets rely on this, so it must never change.
"""

from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from pydantic import Field

from simgen.core.errors import InputError
from simgen.core.specs import Spec
from simgen.scenes.naming import owner_of
from simgen.world.blueprint import Blueprint
from simgen.world.observation import component_names, state_fields

ZERO, ONE = -2, -1

_XYZ = ("x", "y", "z")
OBJECT = component_names(
    {"pos": _XYZ, "quat": ("w", *_XYZ), "offset": _XYZ, "size": _XYZ, "gripped": ("flag",)},
)
PART = component_names({"opening": ("share",), "handle": _XYZ, "offset": _XYZ, "gripped": ("flag",)})
_PROGRESS = ("progress.order", "progress.hold")


class Slots(Spec):
    """What fills one task's slots, by name."""

    objects: tuple[str, ...]
    parts: tuple[str, ...]

    @classmethod
    def of(cls, blueprint: Blueprint) -> Self:
        items = blueprint.scene.objects
        named = [name for step in blueprint.milestones for name in step.condition.args]
        objects = [item.id for item in items]
        parts = [f"{item.id}.{name}" for item in items for name, part in item.parts.items() if part.joint]
        return cls(objects=_first(map(owner_of, named), objects), parts=_first(named, parts))


class Padding(Spec):
    """How many slots there are of each kind."""

    objects: int = Field(ge=0, le=10_000)
    parts: int = Field(ge=0, le=10_000)

    @classmethod
    def fitting(cls, tasks: Iterable[Slots]) -> Self:
        """The narrowest that holds each of `tasks`."""
        objects, parts = np.max([(len(slots.objects), len(slots.parts)) for slots in tasks], axis=0).tolist()
        return cls(objects=objects, parts=parts)

    @property
    def names(self) -> list[str]:
        """The name of each number, as in ``object0.pos.x``."""
        kinds = (("object", self.objects, OBJECT), ("part", self.parts, PART))
        slots = [(f"{kind}{n}", fields) for kind, count, fields in kinds for n in range(count)]
        return [*(f"{slot}.{name}" for slot, fields in slots for name in ("present", *fields)), *_PROGRESS]

    def pad(self, blueprint: Blueprint, state: np.ndarray) -> np.ndarray:
        """Lay out the ``state`` half of that blueprint's observations, which is the last axis of `state`."""
        slots, width = Slots.of(blueprint), len(component_names(state_fields(blueprint.scene)))
        if len(slots.objects) > self.objects or len(slots.parts) > self.parts:
            raise InputError(
                f"This task has {len(slots.objects)} objects and {len(slots.parts)} moving parts, "
                f"and the layout has room for {self.objects} and {self.parts}."
            )
        if state.shape[-1] != width:
            raise InputError(f"The state of this task has {width} numbers, not {state.shape[-1]}.")
        return gathered(state, self.sources(blueprint))

    def sources(self, blueprint: Blueprint) -> list[int]:
        """For each number, its index in that blueprint's own ``state``, or `ZERO` or `ONE`.

        Things for which there is no slot are left out. They are those that the plan names last, or never.
        """
        slots = Slots.of(blueprint)
        own = {name: index for index, name in enumerate(component_names(state_fields(blueprint.scene)))}
        sources: list[int] = []
        for names, count, fields in ((slots.objects, self.objects, OBJECT), (slots.parts, self.parts, PART)):
            for name in names[:count]:
                sources += [ONE, *(own[f"{name}.{field}"] for field in fields)]
            sources += [ZERO] * (count - len(names)) * (1 + len(fields))
        return [*sources, *(own[name] for name in _PROGRESS)]


def gathered(numbers: np.ndarray, sources: Sequence[int] | np.ndarray) -> np.ndarray:
    """The entries of the last axis at `sources`, among which `ZERO` and `ONE` stand for those constants."""
    constants = np.broadcast_to(np.array([0, 1], numbers.dtype), (*numbers.shape[:-1], 2))
    return np.concatenate([numbers, constants], axis=-1).take(sources, -1)


def _first(named: Iterable[str], names: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*(name for name in named if name in names), *names]))
