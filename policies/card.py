"""``policy.yaml``: all that it takes to build a trained policy's network again, and to know what it can drive."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from simgen.core.specs import Document, Spec
from simgen.envs.options import Viewing
from simgen.envs.shared_layout import SharedLayout
from simgen.robots.action_space import ActionMode, action_bounds, action_slots
from simgen.robots.spec import MAX_ARMS
from simgen.world.blueprint import Blueprint

CARD, WEIGHTS = "policy.yaml", "policy.safetensors"

Algorithm = Literal["ppo", "bc"]
Width = Annotated[int, Field(ge=1, le=8192)]
Depth = Annotated[int, Field(ge=1, le=32)]
Horizon = Annotated[int, Field(ge=1, le=200)]


class Body(Spec):
    """The robot that a policy drives, and what it sees.

    Attributes:
        joint_step, position_step: The controller's strides, which are the units of a move in the absolute modes.
        viewing: With cameras, the policy sees those and `proprio`, and nothing of the objects' state.
        side: The pixels to which it shrinks an image's longer side.
        vocabulary: The terms of an instruction that it takes notice of.
        moves: Where each arm's numbers begin in an action.
        outlines: Whether it is also told each object's extents as the tool meets them.
    """

    robot: str
    action_mode: ActionMode
    actions: Width
    joint_step: float = Field(gt=0)
    position_step: float = Field(gt=0)
    layout: SharedLayout
    viewing: Viewing = Viewing()
    side: int = Field(64, ge=8, le=1024)
    vocabulary: tuple[str, ...] = ()
    moves: tuple[int, ...] = Field((0,), min_length=1, max_length=MAX_ARMS)
    outlines: bool = False

    @model_validator(mode="after")
    def _has_a_tool(self) -> Self:
        fields = {name.partition(".")[0] for name in self.layout.proprio}
        if missing := {"joint_pos", "tool_pos", "tool_quat"} - fields:
            raise ValueError(f"its layout lacks {min(missing)}")
        return self

    @classmethod
    def of(cls, blueprint: Blueprint, layout: SharedLayout) -> Self:
        robot, mode = blueprint.scene.robot, blueprint.settings.action_mode
        strides = {"joint_step": robot.control.joint_step, "position_step": robot.control.position_step}
        sizes = {"actions": len(action_bounds(robot, mode)), "moves": [s.move.start for s in action_slots(robot, mode)]}
        return cls.parse({"robot": robot.name, "action_mode": mode, "layout": layout} | sizes | strides)


class Card(Document):
    """A policy with no `body` manages a company, of any number of products.

    Attributes:
        width, depth: Of the network's hidden layers.
        horizon, chunk: How many actions it gives at once, and how many of them are meant to be taken.
        modes: How many chunks it weighs against each other.
        trained_on: For people to read.
    """

    format: Literal["simgen.policy/1"] = "simgen.policy/1"
    algo: Algorithm
    width: Width
    depth: Depth
    horizon: Horizon = 1
    chunk: Horizon = 1
    modes: Depth = 1
    body: Body | None = None
    trained_on: str = ""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.algo == "bc" and self.body is None:
            raise ValueError("an imitation policy needs a body")
        if self.chunk > self.horizon:
            raise ValueError("chunk cannot be longer than horizon")
        return self
