"""All that it takes to run a task's episodes. Checkpoints and datasets store it, so they stand alone."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_serializer, model_validator

from simgen.core import splits
from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.core.specs import ONE_OR_MORE, Document, Spec
from simgen.robostress import Stress
from simgen.robots.action_space import ActionMode
from simgen.scenes.appearance import Appearance
from simgen.scenes.compile import CompiledScene
from simgen.scenes.spec import Condition

CONTROL_HZ = 20
VARIANTS = 8  # of a task. Each is a scene to compile and store. Sizes and poses vary within every one of them.

Reward = Literal["dense", "sparse"]
# `assets` varies the objects' sizes, and in a job their variants. `layout` varies their poses and the arm's start,
# `appearance` the cameras, light and textures, and `language` the wording of the instruction.
Level = Literal["assets", "layout", "appearance", "language"]


Levels = Annotated[tuple[Level, ...], ONE_OR_MORE, AfterValidator(lambda names: tuple(sorted(set(names))))]


class Milestone(Spec):
    """One step of the plan: a skill, and the condition that it brings about. Rewards and the expert follow these.

    Attributes:
        until: It serves the milestones after it up to this index, and is not needed once those are met.
        stage: It is this entry of the task's `order`, and stays met once that has happened.
        latch: It stays met once passed, because a later milestone undoes it.
    """

    skill: str
    condition: Condition
    until: int | None = None
    stage: int | None = None
    latch: bool = False


class Settings(Spec):
    """How a task is run. A level in `hold_out` varies too, but only over the options that belong to `split`."""

    action_mode: ActionMode = "ee_delta"
    reward: Reward = "dense"
    randomize: Levels = ("assets", "layout")
    hold_out: Levels = ()
    split: splits.Split = "train"
    stress: Stress | None = None

    @model_serializer(mode="wrap")
    def _silent_when_healthy(self, dump: Callable[[Self], dict[str, Any]]):  # type: ignore[no-untyped-def]
        """A healthy arm's stored settings name no stress. A return type here would replace their JSON schema."""
        return {key: value for key, value in dump(self).items() if key != "stress" or value is not None}

    @model_validator(mode="after")
    def _has_a_test_split(self) -> Self:
        if self.split == "test" and not self.hold_out:
            raise ValueError("split=test needs a level to hold out, as in hold_out=[layout]")
        return self

    def varies(self, level: Level) -> bool:
        return level in self.randomize or level in self.hold_out

    def split_of(self, level: Level) -> splits.Split | None:
        """The split that a level draws from, or None if it draws from everything."""
        return self.split if level in self.hold_out else None


class Blueprint(Document):
    format: Literal["simgen.blueprint/1"] = "simgen.blueprint/1"
    instruction: str
    scene: CompiledScene
    variant: int
    goal: tuple[Condition, ...]
    order: tuple[Condition, ...]
    keep: tuple[Condition, ...]
    milestones: tuple[Milestone, ...]
    max_steps: int = Field(ge=1)
    settings: Settings
    paraphrases: tuple[str, ...] = ()

    @property
    def wordings(self) -> list[str]:
        return list(dict.fromkeys((self.instruction, *self.paraphrases)))

    def instruction_of(self, seed: int, episode: int) -> str:
        """What the robot is told in the episode that is this many resets after a seed."""
        if not self.settings.varies("language"):
            return self.instruction
        return splits.choose(self.wordings, rng(seed, "language", episode).random(), self.settings.split_of("language"))

    def appearance_of(self, seed: int, episode: int) -> Appearance | None:
        """How that episode looks, or None if it is as the scene was compiled."""
        if not self.settings.varies("appearance"):
            return None
        return Appearance.draw(rng(seed, "appearance", episode), self.settings.split_of("appearance"))

    def check_splits(self) -> None:
        """Raise an `InputError` unless it can keep to the split that its settings name."""
        if not splits.belongs(self.variant, split := self.settings.split_of("assets")):
            own = ", ".join(map(str, splits.numbers(4, split)))
            raise InputError(f"Variant {self.variant} is not of the {split} split, which has {own} and so on.")
        if self.settings.split_of("language") and len(self.wordings) < 2:
            raise InputError("No wording can be held out, since this task has only one. Give it some `paraphrases`.")
