"""The numbers that shape a round."""

from typing import Self

from pydantic import Field, model_validator

from simgen.core.specs import Spec
from simgen.policies.learner import defaults


class FlywheelSettings(Spec):
    """``configs/algo/flywheel.yaml`` has their values."""

    steps: int = Field(ge=1, le=10**9)
    trained: int = Field(ge=1, le=1024)
    rehearsed: float = Field(ge=0, le=1)
    stretched: float = Field(ge=0, le=1)
    retried: int = Field(ge=0, le=1024)
    proposals: int = Field(ge=1, le=1024)
    episodes: int = Field(ge=2, le=1024)
    held_out_episodes: int = Field(ge=1, le=10_000)
    final_episodes: int = Field(ge=1, le=10_000)
    band: tuple[float, float]
    least_spread: float = Field(ge=0, le=0.5)
    revisions: int = Field(ge=0, le=10)
    pool: int = Field(ge=1, le=10_000)

    @classmethod
    def default(cls, company: bool) -> Self:
        usual = defaults("flywheel")
        special = usual.pop("company")
        return cls(**(usual | special if company else usual))

    @model_validator(mode="after")
    def _has_a_band(self) -> Self:
        if not 0 <= self.band[0] < self.band[1] <= 1:
            raise ValueError("band runs from low to high, within 0 and 1")
        return self
