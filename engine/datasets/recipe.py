"""What decides a dataset besides its task, and how each attempt's variant and seed follow from that."""

from typing import Self

from pydantic import Field, model_validator

from simgen.core import splits
from simgen.core.errors import InputError
from simgen.core.seeding import derive
from simgen.core.specs import Spec
from simgen.datasets.video import check_size
from simgen.envs.options import Viewing
from simgen.world.blueprint import Settings

VARIANTS = 8  # Each is a scene to compile and store. Sizes and poses vary within every one of them.
MAX_ATTEMPTS = 10  # at one episode. A policy that succeeds half of the time then misses 1 episode in 1,000.
MAX_EPISODES = 10_000_000


class Recipe(Spec):
    """The same task and recipe give the same dataset, byte for byte."""

    episodes: int = Field(ge=1, le=MAX_EPISODES)
    seed: int = Field(0, ge=0)
    policy: str = "expert"
    settings: Settings = Settings()
    viewing: Viewing = Viewing()

    @model_validator(mode="after")
    def _can_be_encoded(self) -> Self:
        check_viewing(self.viewing)
        return self

    @property
    def variants(self) -> list[int]:
        """The variants that its episodes use."""
        count = min(VARIANTS, self.episodes) if self.settings.varies("assets") else 1
        return splits.numbers(count, self.settings.split_of("assets"))

    def variant_of(self, episode: int) -> int:
        return self.variants[episode % len(self.variants)]

    def seed_of(self, episode: int, attempt: int) -> int:
        """The seed with which an environment of that episode's variant starts this attempt at it."""
        purpose = "generate" if self.settings.split == "train" else "generate_test"  # so the splits share no episode
        return derive(self.seed, purpose, episode, attempt)

    def without_video(self) -> Self:
        return self.replace(viewing=self.viewing.replace(cameras=()))


def check_viewing(viewing: Viewing) -> None:
    """Raise an `InputError` unless each camera can have a video of its own at this size."""
    if len(set(viewing.cameras)) < len(viewing.cameras):
        raise InputError(f"A camera is named twice in {', '.join(viewing.cameras)}. Name each once.")
    if viewing.cameras:
        height, width = viewing.resolution
        check_size(width, height)
