"""The arms file: ``arms: {NAME: [intervention, ...]}``, with an optional `metric` and `horizon`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from simgen.core.specs import Document
from simgen.studies.fork.intervention import MAX_TIME

MAX_ARMS = 256
MAX_INTERVENTIONS = 1000  # in one arm
MAX_NAME = 100


def _listed(value: Any) -> Any:
    """A name with nothing after it is an empty arm, and a lone intervention needs no brackets."""
    return [] if value is None else [value] if isinstance(value, Mapping) else value


Arm = Annotated[list[Any], BeforeValidator(_listed), Field(max_length=MAX_INTERVENTIONS)]


class Arms(Document):
    """The interventions stay plain data here, since only the world that is forked knows what they mean."""

    format: Literal["simgen.arms/1"] = "simgen.arms/1"
    arms: dict[str, Arm] = Field(min_length=1, max_length=MAX_ARMS)  # each arm's interventions, by its name
    metric: str | None = None  # what is compared, as `fork` takes it
    # The most steps or weeks that a branch runs. The default is to the end
    horizon: int | None = Field(None, ge=1, le=MAX_TIME)

    @field_validator("arms", mode="before")
    @classmethod
    def _named_by_text(cls, arms: Any) -> Any:
        """YAML reads a name such as ``10`` or ``null`` as something other than text."""
        if not isinstance(arms, Mapping):
            return arms
        spelled = {None: "null", True: "true", False: "false"}
        names = [spelled[key] if key is None or isinstance(key, bool) else str(key).strip() for key in arms]
        if len(set(names)) < len(names):
            raise ValueError("Two arms have the same name. Give each its own.")
        if not all(0 < len(name) <= MAX_NAME and name.isprintable() for name in names):
            raise ValueError(f"An arm's name is one line of 1 to {MAX_NAME} characters.")
        return dict(zip(names, arms.values(), strict=True))


def load_arms(given: Path | Mapping[str, Any]) -> Arms:
    """From a file, from what a file would hold, or from the mapping of names to lists alone."""
    if not isinstance(given, Mapping):
        return Arms.load(given)
    return Arms.parse(given if isinstance(given.get("arms"), Mapping) else {"arms": given}, "arms")
