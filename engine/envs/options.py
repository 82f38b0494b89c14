"""The keywords of a robot environment, and the blueprint that they lead to."""

import warnings
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from simgen.assets.shelf import offering
from simgen.core import splits
from simgen.core.errors import InputError
from simgen.core.specs import Spec
from simgen.robostress import load_stress
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.library import TaskSource, load_task
from simgen.tasks.refinement import Refinement, has_evidence, refine
from simgen.tasks.spec import MAX_STEPS, Task
from simgen.world.blueprint import Blueprint, Settings

Side = Annotated[int, Field(ge=1, le=4096)]


def _pair(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else (value, value)


def _listed(value: Any) -> Any:
    return (value,) if isinstance(value, str) else () if value is None else value


class Viewing(Spec):
    """How an environment is seen. It has no bearing on what happens in it."""

    cameras: Annotated[tuple[str, ...], BeforeValidator(_listed)] = ()
    resolution: Annotated[tuple[Side, Side], BeforeValidator(_pair)] = (256, 256)
    quality: Literal["fast", "balanced", "high"] = "fast"
    render_mode: Literal["rgb_array", "human"] | None = None


class Options(Settings, Viewing):
    """Every keyword but `task`. docs/environments.md describes them."""

    robot: Annotated[str | None, BeforeValidator(lambda value: value and str(value))] = None
    assets: Path | None = None
    variant: int | None = Field(None, ge=0)
    max_steps: int | None = Field(None, ge=1, le=MAX_STEPS)
    refine: bool = True
    severity: float = 1.0
    persist: bool | None = None

    @model_validator(mode="before")
    @classmethod
    def _find_the_scenario(cls, keywords: Any) -> Any:
        if not isinstance(keywords, Mapping):
            return keywords
        stress = load_stress(keywords.get("stress"), keywords.get("severity", 1.0))
        if stress and keywords.get("persist") is not None:
            stress = stress.replace(persist=keywords["persist"])
        return {**keywords, "stress": stress}


def prepare(task: TaskSource | None, keywords: dict[str, Any]) -> tuple[Task, Blueprint, Viewing]:
    options = Options.parse(keywords, "The environment's keywords")
    if task is None:
        raise InputError('Say which task: gym.make("simgen/Task-v0", task="put the can in the basket").')
    with offering(options.assets):
        spec = load_task(task, options.robot)
    if options.refine and not has_evidence(spec):
        refinement = _refined(spec, frozenset(spec.scene.model_fields_set))
        spec = refinement.task
        if not refinement.accepted:
            warnings.warn(f"This task is not verified. {refinement.verdict}", stacklevel=2)
    spec = complete(spec.replace(max_steps=options.max_steps or spec.max_steps))
    settings, viewing = ({name: getattr(options, name) for name in kind.model_fields} for kind in (Settings, Viewing))
    variant = splits.numbers(1, options.split_of("assets"))[0] if options.variant is None else options.variant
    return spec, build_blueprint(spec, Settings(**settings), variant), Viewing(**viewing)


@lru_cache(maxsize=64)
def _refined(task: Task, _stated: frozenset[str]) -> Refinement:
    """Equal tasks may differ in which fields were stated, and so locked, which is why those are part of the key."""
    return refine(task)
