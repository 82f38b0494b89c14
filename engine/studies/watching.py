"""Run a policy in an environment's window, for a person to watch."""

import itertools
from collections.abc import Iterator

from simgen.core.seeding import derive
from simgen.datasets.actors import make_actor
from simgen.envs.task_env import TaskEnv
from simgen.world.records import OUTCOMES, RUNNING


def watch(env: TaskEnv, policy: str, seed: int) -> Iterator[str]:
    """Yield each episode's outcome as it ends, until the window is closed.

    Args:
        env: One with `render_mode="human"`, which paces its own steps. It goes on from the moment that it is at.
        seed: For a policy that draws random numbers.
    """
    assert env.window is not None
    actor, outcome = make_actor(policy, env.worlds), env.worlds.episodes["outcome"]
    for episode in itertools.count():
        actor.begin(derive(seed, "view", episode))
        while outcome[0] == RUNNING and not (actor.expert and actor.expert.gave_up(0)):
            if not env.window.is_open:
                return
            env.step(actor.act())
        yield "gave_up" if outcome[0] == RUNNING else OUTCOMES[outcome[0]]
        env.reset()
