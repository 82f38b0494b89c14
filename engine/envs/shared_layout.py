"""One observation vector for many tasks: ``proprio``, the padded ``state``, and flags that spell the ``goal``."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import Field

from simgen.core.errors import InputError
from simgen.core.specs import Spec
from simgen.envs.padding import ONE, ZERO, Padding, Slots
from simgen.scenes.naming import owner_of
from simgen.world.blueprint import Blueprint
from simgen.world.observation import component_names, proprio_fields


class SharedLayout(Spec):
    """Plain data, so that a policy can be given the same layout on tasks that it was not trained on.

    Attributes:
        proprio: The name of each of its numbers.
        goal: What each flag stands for. See `goal_words`.
    """

    proprio: tuple[str, ...] = Field(max_length=1000)
    padding: Padding
    goal: tuple[str, ...] = Field((), max_length=100_000)

    @classmethod
    def fitting(cls, blueprints: Sequence[Blueprint]) -> Self:
        """The narrowest that tells these tasks apart. A word that is true of them all gets no flag."""
        words = [goal_words(each) for each in blueprints]
        return cls(
            proprio=tuple(component_names(proprio_fields(blueprints[0].scene))),
            padding=Padding.fitting(map(Slots.of, blueprints)),
            goal=tuple(sorted(set.union(*words) - set.intersection(*words))),
        )

    @property
    def names(self) -> list[str]:
        return [*self.proprio, *self.padding.names, *self.goal]

    @property
    def slices(self) -> dict[str, slice]:
        first, second = len(self.proprio), len(self.proprio) + len(self.padding.names)
        return {"proprio": slice(0, first), "state": slice(first, second), "goal": slice(second, len(self.names))}

    def sources(self, blueprint: Blueprint) -> np.ndarray:
        """What `simgen.envs.padding.gathered` takes to turn that blueprint's observations into this layout."""
        own, words = component_names(proprio_fields(blueprint.scene)), goal_words(blueprint)
        if tuple(own) != self.proprio:
            raise InputError(f"The robot {blueprint.scene.robot.name} has other joints than the layout was made for.")
        state = [index if index < 0 else len(own) + index for index in self.padding.sources(blueprint)]
        return np.array([*range(len(own)), *state, *(ONE if word in words else ZERO for word in self.goal)])


def goal_words(blueprint: Blueprint) -> set[str]:
    """A task in terms of its slots, as in ``goal0.inside``, ``goal0.arg1.object1`` and ``object1.is.basket``."""
    slots = Slots.of(blueprint)
    slot_of = {name: f"object{n}" for n, name in enumerate(slots.objects)}
    slot_of |= {name: f"part{n}" for n, name in enumerate(slots.parts)}
    words = {f"{slot_of[item.id]}.is.{item.category}" for item in blueprint.scene.objects}
    for kind, conditions in (("goal", blueprint.goal), ("order", blueprint.order), ("keep", blueprint.keep)):
        for n, condition in enumerate(conditions):
            words.add(f"{kind}{n}.{condition.predicate}")
            for k, name in enumerate(condition.args):
                owner = owner_of(name)
                slot = slot_of.get(name) or slot_of.get(owner, owner) + name.removeprefix(owner)
                words.add(f"{kind}{n}.arg{k}.{slot}")
    return words
