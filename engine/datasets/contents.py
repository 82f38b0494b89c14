"""What all the episodes of one dataset have in common, and the columns that follow from it."""

from typing import Self

import numpy as np

from simgen.core.specs import Spec
from simgen.datasets.columns import Feature
from simgen.datasets.recipe import Recipe
from simgen.datasets.recording import Recording
from simgen.envs.cameras import segment_names
from simgen.envs.padding import Padding, Slots
from simgen.robots.action_space import action_bounds
from simgen.tasks.language.wording import in_words
from simgen.tasks.spec import Task
from simgen.world.blueprint import Blueprint, Milestone
from simgen.world.observation import component_names, proprio_fields, state_fields

ONLY_TASK = "task"  # the name of the task of a dataset that was not made from a suite or a folder
STATE = "observation.environment_state"

_VERBS = {"push": "push", "slide": "slide"}  # of skills that reach a goal which would otherwise read "put"


class Subtask(Spec):
    skill: str
    text: str


_FINISH = Subtask(skill="finish", text="hold still")  # Every step of the plan is met, and the goal must now hold.


class TaskNotes(Spec):
    """What one task's numbers stand for.

    Attributes:
        subtasks: By `plan_step`.
        segments: By the values of a segmentation.
        slots: What is in each slot of the padded state.
    """

    instruction: str
    subtasks: tuple[Subtask, ...]
    segments: tuple[str, ...]
    slots: Slots

    @classmethod
    def of(cls, task: Task, blueprint: Blueprint) -> Self:
        subtasks = (*(_subtask(task, step) for step in blueprint.milestones), _FINISH)
        segments = tuple(segment_names(blueprint.scene))
        return cls(instruction=task.instruction, subtasks=subtasks, segments=segments, slots=Slots.of(blueprint))


class Contents(Spec):
    """One robot's dataset. There is `padding` if it was made from a suite or a folder."""

    robot: str
    tasks: dict[str, TaskNotes]
    padding: Padding | None = None
    recipe: Recipe

    @property
    def title(self) -> str:
        first, *others = self.tasks.values()
        return f"{len(self.tasks)} tasks" if others else first.instruction

    def features(self, blueprint: Blueprint) -> dict[str, Feature]:
        """The columns, with the name of each of their numbers. `blueprint` is any of the dataset's."""
        scene = blueprint.scene
        state = self.padding.names if self.padding else component_names(state_fields(scene))
        action = Feature("float32", tuple(action_bounds(scene.robot, blueprint.settings.action_mode)))
        features = {
            "observation.state": Feature("float32", tuple(component_names(proprio_fields(scene)))),
            STATE: Feature("float32", tuple(state)),
            "action": action,
            "next.reward": Feature("float32"),
            **dict.fromkeys(("next.done", "next.truncated", "next.success"), Feature("bool")),
            "plan_step": Feature("int64"),
            **dict.fromkeys(("skill", "subtask"), Feature("string")),
        }
        if self.recipe.noisy_starts:
            features |= {"clean_action": action, "noisy": Feature("bool")}
        return features | self.recipe.sensors.features()

    def dressed(self, task: str, blueprint: Blueprint, recording: Recording) -> Recording:
        """The recording as the dataset has it: labelled, and with its state padded."""
        subtasks = np.array([(each.skill, each.text) for each in self.tasks[task].subtasks], object)
        skills, texts = subtasks[recording.columns["plan_step"]].T
        columns, last = recording.columns | {"skill": skills, "subtask": texts}, dict(recording.last)
        if self.padding:
            for values in (columns, last):
                values[STATE] = self.padding.pad(blueprint, values[STATE])
        return Recording(recording.start, columns, recording.states, last)


def _subtask(task: Task, step: Milestone) -> Subtask:
    # Not validated, since a step such as a grasp need not make sense as a whole task's goal.
    text = in_words(task.model_copy(update={"goal": (step.condition,), "order": (), "keep": ()}))
    verb, _, rest = text.partition(" ")
    return Subtask(skill=step.skill, text=f"{_VERBS.get(step.skill, verb) if verb == 'put' else verb} {rest}")
