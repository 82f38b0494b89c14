"""What decides a dataset besides its tasks, and how each attempt's variant and seed follow from that."""

from typing import Literal, Self

from pydantic import Field, model_validator

from simgen.core import splits
from simgen.core.seeding import derive, rng
from simgen.core.specs import Spec
from simgen.datasets.sensors import Sensors
from simgen.envs.options import Viewing
from simgen.tasks.spec import Task
from simgen.world.blueprint import VARIANTS, Settings

MAX_ATTEMPTS = 10  # at one episode. A policy that succeeds half of the time then misses 1 episode in 1,000.
MAX_EPISODES = 10_000_000

FormatName = Literal["lerobot", "lerobot-v2.1", "minari"]
SPLITS = ("train", "test", "test_objects")
"""In the order in which a dataset has them."""


class Recipe(Spec):
    """The same tasks and recipe give the same dataset, byte for byte.

    Attributes:
        episodes: Of each task, in the split that `settings` names.
        test_episodes: More of each task, in the test split.
        hold_out_objects: A task whose scene has one of these families has its `episodes` in the split `test_objects`.
        keep_failures: An episode is its first attempt that could be laid out, however that ends.
        noisy_starts: The share of episodes that have one.
    """

    episodes: int = Field(ge=1, le=MAX_EPISODES)
    test_episodes: int = Field(0, ge=0, le=MAX_EPISODES)
    hold_out_objects: tuple[str, ...] = ()
    seed: int = Field(0, ge=0)
    policy: str = "expert"
    keep_failures: bool = False
    noisy_starts: float = Field(0.0, ge=0, le=1)
    format: FormatName = "lerobot"
    settings: Settings = Settings()
    sensors: Sensors = Sensors()

    @model_validator(mode="after")
    def _splits_make_sense(self) -> Self:
        if self.test_episodes and not self.settings.hold_out:
            raise ValueError("test_episodes needs a level to hold out, as in hold_out=[assets,layout]")
        if self.settings.split == "test" and (self.test_episodes or self.hold_out_objects):
            raise ValueError(
                "test_episodes and hold_out_objects add test splits to a training set. Leave out split=test"
            )
        return self

    @property
    def variants(self) -> list[int]:
        """The variants that its episodes use."""
        count = min(VARIANTS, self.episodes) if self.settings.varies("assets") else 1
        return splits.numbers(count, self.settings.split_of("assets"))

    def variant_of(self, episode: int) -> int:
        variants = self.variants
        return variants[episode % len(variants)]

    def seed_of(self, episode: int, attempt: int) -> int:
        """The seed with which an environment of that episode's variant starts this attempt at it."""
        purpose = "generate" if self.settings.split == "train" else "generate_test"  # so the splits share no episode
        return derive(self.seed, purpose, episode, attempt)

    def starts_noisy(self, episode: int) -> bool:
        """The same for every attempt, or those that fail more often would be left out more often."""
        return self.noisy_starts > 0 and rng(self.seed_of(episode, 0), "noisy start").random() < self.noisy_starts

    def holds_out(self, task: Task) -> bool:
        return any(item.category in self.hold_out_objects for item in task.scene.objects)

    def by_split(self, task: Task, name: str | None = None) -> dict[str, Self]:
        """A recipe for each split that has episodes of `task`.

        One task among many has a `name`, which keys its seeds. So no two tasks share a draw, and none depends on which
        others there are.
        """
        seed = self.seed if name is None else derive(self.seed, "task", name)
        own = self.replace(seed=seed, test_episodes=0, hold_out_objects=())
        if self.holds_out(task):
            return {"test_objects": own}
        recipes: dict[str, Self] = {self.settings.split: own}
        if self.test_episodes:
            recipes["test"] = own.replace(episodes=self.test_episodes, settings=self.settings.replace(split="test"))
        return recipes


def check_viewing(viewing: Viewing) -> None:
    """Raise an `InputError` unless each camera can have a video of its own at this size."""
    Sensors.parse(dict(viewing), "The cameras")
