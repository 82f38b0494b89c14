"""All that it takes to run a task's episodes. Checkpoints and datasets store it, so they stand alone."""

from typing import Literal

from pydantic import Field

from simgen.core.specs import Document, Spec
from simgen.robots.actions import ActionMode
from simgen.scenes.compile import CompiledScene
from simgen.scenes.spec import Condition

CONTROL_HZ = 20

Reward = Literal["dense", "sparse"]
# `assets` varies the objects' sizes, and in a job their variants. `layout` varies their poses and the arm's start.
Level = Literal["assets", "layout"]
LEVELS: tuple[Level, ...] = ("assets", "layout")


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
    """How a task is run."""

    action_mode: ActionMode = "ee_delta"
    reward: Reward = "dense"
    randomize: tuple[Level, ...] = LEVELS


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
