"""Make a `RobotSource` of a dataset's episode, or of an environment's checkpoint."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, SimgenError
from simgen.core.progress import note
from simgen.core.versions import drift
from simgen.datasets.episodes import open_episode
from simgen.datasets.recording import digests
from simgen.policies.folders import admit
from simgen.studies.fork.robot.chance import globals_kept
from simgen.studies.fork.robot.driver import Turn
from simgen.studies.fork.robot.interventions.actions import Actions
from simgen.studies.fork.robot.interventions.base import Event
from simgen.studies.fork.robot.source import RobotSource
from simgen.studies.fork.robot.stage import GAVE_UP, Moment, Script, Stage
from simgen.world.blueprint import Blueprint
from simgen.world.model_edits import has_model_edits
from simgen.world.records import OUTCOMES, RUNNING


def from_dataset(path: Path, number: int) -> RobotSource:
    episode = open_episode(path, number)
    stage, key = Stage(episode.blueprint), (episode.seed, 0)
    worlds, states = stage.worlds, []
    worlds.begin(0, episode.start, key)
    origin = stage.moment()._replace(turn=Turn(episode.policy, -1, 0, episode.seed))
    for action in episode.actions:
        worlds.step(action)
        states.append(worlds.batch.state[0].copy())
        if worlds.episodes["outcome"][0] != RUNNING:
            break
    same = digests(np.array(states)) == episode.state_digests[: len(states)]
    if not same.all():
        changes = "; ".join(drift(episode.versions)) or "it was made on another kind of processor"
        note(
            f"Here the episode drifts from its recording at step {same.argmin()} ({changes}). It is forked as it runs."
        )
    outcome = worlds.episodes["outcome"][0]
    ending = GAVE_UP if outcome == RUNNING else OUTCOMES[outcome]
    script, actions = Script(episode.policy, key), episode.actions[: len(states)]
    if noise := actions[: episode.noisy_steps].tolist():  # It belongs to the episode, so an unchanged arm has it too.
        script = script._replace(events=(Event(0, Actions(values=noise)),))
        stage.load(origin, script)
        for action in actions[: len(noise)]:
            stage.repeat(action)
        script = script._replace(excused=stage.driver.setbacks())
    return RobotSource(episode.blueprint, key, origin, script, actions, policy=episode.policy, outcome=ending)


def from_checkpoint(saved: Checkpoint, world: int, policy: str) -> RobotSource:
    """A checkpoint has no actions, so what counts as recorded is what `policy` does from there.

    If the expert brought the episode to the checkpoint unaided, its past is found by doing that again.
    """
    if not {"blueprint", "keys"} <= set(saved.meta):
        raise InputError("That checkpoint lacks its scene or its seeds. Save it again.")
    keys = saved.meta["keys"]
    if world >= len(keys):
        raise InputError(f"That checkpoint has worlds 0 to {len(keys) - 1}, and no episode={world}.")
    if changes := drift(saved.versions):
        note(f"This run may drift from the saved one: {'; '.join(changes)}.")
    blueprint, key = Blueprint.parse(saved.meta["blueprint"], "The checkpoint's scene"), tuple(keys[world])
    arrays = {name: a if has_model_edits({name: a}) else a[world : world + 1] for name, a in saved.arrays.items()}
    admit(policy)
    stage, script = Stage(blueprint), Script(policy, key)
    stage.load(Moment(arrays, Turn(policy, -1, 0, key[0]), np.empty(0)), script)
    present = stage.step
    here = stage.moment()._replace(turn=Turn(policy, -1, present, key[0]))

    origin, actions = (_past(stage, here) if policy == "expert" else None) or (here, [])
    stage.load(here, script)
    with globals_kept():
        while not stage.outcome() or not (actions or stage.worlds.episodes["outcome"][0] != RUNNING):
            actions.append(_step(stage))
    if not actions:
        raise InputError("That checkpoint's episode has ended, and its past is not known. Fork an earlier checkpoint.")
    present = min(present, origin.step + len(actions) - 1)
    outcome = stage.outcome() or GAVE_UP
    return RobotSource(
        blueprint, key, origin, script, np.array(actions), policy=policy, outcome=outcome, present=present
    )


def _past(stage: Stage, here: Moment) -> tuple[Moment, list[np.ndarray]] | None:
    """The episode's start and the expert's actions, if they lead to this very state."""
    if not here.step or "memory.expert" not in here.arrays or has_model_edits(here.arrays):
        return None
    worlds, (seed, episode) = stage.worlds, stage.script.key
    with suppress(SimgenError):
        worlds.keys[0] = seed, episode - 1
        worlds.reset(0, scales=here.arrays["scales"][0])
        origin, actions = stage.moment()._replace(turn=here.turn._replace(since=0)), []
        while stage.step < here.step and worlds.episodes["outcome"][0] == RUNNING:
            actions.append(_step(stage))
        if np.array_equal(worlds.batch.state, here.arrays["state"]):
            return origin, actions
    return None


def _step(stage: Stage) -> np.ndarray:
    stage.prepare()
    action = stage.choose(np.empty(0))
    stage.worlds.step(action)
    return action
