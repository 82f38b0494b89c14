"""A task: a scene, what must become true in it, and the evidence that it can be done."""

from typing import Literal, Self

from pydantic import Field, model_validator

from simgen.core.specs import Document, Spec
from simgen.scenes.spec import Condition, Scene
from simgen.tasks.checks import check_conditions

MAX_CONDITIONS = 64
MAX_STEPS = 100_000


class PlanStep(Spec):
    skill: str
    args: tuple[str, ...]


class Evidence(Spec):
    """The expert's record in the last round of trials. `fingerprint` ties it to the task that was tried.

    `chosen` lists what `design` and not the user decided, such as `mug.size`, which a later edit may decide again.
    """

    trials: int
    successes: int
    low: float
    high: float
    rounds: int
    seed: int
    fingerprint: str
    chosen: tuple[str, ...] = ()


class Task(Document):
    """A person writes the instruction, the scene and the goal. `design` fills in the rest.

    Attributes:
        robot: A built-in robot's name, or the path of a robot file.
        goal: What must hold at the end, together, for a second.
        order: What must come true on the way, one after another.
        keep: What must hold throughout. Breaking it ends the episode.
        detours: What the plan brings about first, to clear the way. Success does not depend on it.
        notes: What was assumed in reading the instruction, such as which family stands in for a product.
        paraphrases: Other ways to say the instruction.
        max_steps: The time limit, in control steps. By default it follows from the plan.
        plan: The skills that the planner chose. It is a record: the plan always follows from the goal.
    """

    format: Literal["simgen.task/1"] = "simgen.task/1"
    # The sentence. It is shown to a policy, and the goal alone decides success
    instruction: str = Field(min_length=1, max_length=2000)
    robot: str = "panda"
    scene: Scene  # the objects and the room
    goal: tuple[Condition, ...] = Field(min_length=1, max_length=MAX_CONDITIONS)
    order: tuple[Condition, ...] = Field((), max_length=MAX_CONDITIONS)
    keep: tuple[Condition, ...] = Field((), max_length=MAX_CONDITIONS)
    detours: tuple[Condition, ...] = Field((), max_length=MAX_CONDITIONS)
    notes: tuple[str, ...] = Field((), max_length=4 * MAX_CONDITIONS)
    paraphrases: tuple[str, ...] = Field((), max_length=MAX_CONDITIONS)
    max_steps: int | None = Field(None, ge=1, le=MAX_STEPS)
    plan: tuple[PlanStep, ...] = ()
    evidence: Evidence | None = None  # the expert's record, which `design` adds

    @model_validator(mode="after")
    def _conditions_make_sense(self) -> Self:
        check_conditions(self.scene, goal=self.goal, order=self.order, keep=self.keep, detours=self.detours)
        return self
