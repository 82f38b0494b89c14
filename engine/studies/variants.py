"""The episodes that a study of a task runs: those of a dataset, from seeds of the study's own."""

from collections.abc import Iterator

from simgen.core.seeding import derive
from simgen.datasets.actors import Actor, make_actor
from simgen.datasets.recipe import Recipe
from simgen.tasks.build import build_blueprint
from simgen.tasks.spec import Task
from simgen.world.worlds import Worlds


def episodes(task: Task, policy: str, count: int, seed: int, purpose: str) -> Iterator[tuple[Actor, int]]:
    """A policy in its world, and a seed, for each of `count` episodes over the variants that `generate` uses."""
    # By its words, so that tasks which are pooled share no draw, while a task meets the same seeds edited or not.
    recipe = Recipe(episodes=count, seed=derive(seed, purpose, task.instruction))
    for variant in recipe.variants:
        actor = make_actor(policy, Worlds(build_blueprint(task, recipe.settings, variant)))
        yield from ((actor, recipe.seed_of(n, 0)) for n in range(count) if recipe.variant_of(n) == variant)
