"""What every intervention has, and how one is read from an arm's list."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeVar

from pydantic import Field

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.specs import Spec

MAX_TIME = 1_000_000  # steps or weeks


class Intervention(Spec):
    """One change. A subclass declares ``kind: Literal["mass"] = "mass"``, and is listed in its world's table.

    Attributes:
        CHOICE: It changes what an actor does, and not the world, so a branch with it can be preferred to one without.
        after: How many steps or weeks after the fork it begins.
    """

    CHOICE: ClassVar[bool] = False

    kind: str
    after: int = Field(0, ge=0, le=MAX_TIME)

    def plain(self) -> dict[str, Any]:
        """As an arms file would have it."""
        return {"kind": self.kind} | self.model_dump(mode="json", exclude_defaults=True)


Kind = TypeVar("Kind", bound=Intervention)


def table_of(*kinds: type[Kind]) -> dict[str, type[Kind]]:
    return {kind.model_fields["kind"].default: kind for kind in kinds}


def parse_intervention(data: Any, table: Mapping[str, type[Kind]], source: str) -> Kind:
    """`source` names the file and the arm, for a message."""
    if not isinstance(data, Mapping) or not isinstance(data.get("kind"), str):
        raise InputError(f"{source}: {quoted(data)} needs a `kind`, which is one of: {', '.join(table)}.")
    if data["kind"] not in table:
        raise InputError(f"{source}: {unknown('kind', data['kind'], table)}")
    return table[data["kind"]].parse(data, source)
