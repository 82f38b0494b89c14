"""A suite: many tasks under one name."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from simgen import configs
from simgen.core.errors import quoted
from simgen.core.specs import Document

MAX_TASKS = 2000  # A design's summary and report list every one.
MAX_NAME = 80


def _numbers_as_text(tasks: Any) -> Any:
    return {str(name): entry for name, entry in tasks.items()} if isinstance(tasks, dict) else tasks


class Suite(Document):
    """Each task is a sentence, a built-in task's name, or a task file's path from the suite's own file.

    `robot` replaces each task's own.
    """

    format: Literal["simgen.suite/1"] = "simgen.suite/1"
    robot: str | None = None
    # up to 2,000, by name
    tasks: Annotated[dict[str, str], BeforeValidator(_numbers_as_text)] = Field(min_length=1, max_length=MAX_TASKS)

    @field_validator("tasks")
    @classmethod
    def _names_suit_files(cls, tasks: dict[str, str]) -> dict[str, str]:
        seen: dict[str, str] = {}
        for name in tasks:
            if not name.replace("_", "").replace("-", "").isalnum() or len(name.encode()) > MAX_NAME:
                raise ValueError(f"{quoted(name)} names a file, so use up to {MAX_NAME} letters, digits, - and _")
            if seen.setdefault(name.casefold(), name) != name:
                raise ValueError(f"{seen[name.casefold()]!r} and {name!r} would be one file on some systems")
        return tasks


def built_in_suites() -> list[str]:
    return configs.names("suite")


def built_in_suite(name: str) -> Suite:
    return Suite.load(configs.file("suite", name))
