"""Set a learner up, with its check: PPO on robot tasks, PPO on MiniCorp, or imitation of a dataset."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch

from simgen.datasets.episodes import Dataset
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.envs.multi_task_env import MultiTaskVectorEnv
from simgen.envs.options import Viewing
from simgen.policies.card import Body
from simgen.policies.demonstrations import read_demonstrations, training_blueprints
from simgen.policies.imitation import Imitation, ImitationSettings
from simgen.policies.learner import Learner
from simgen.policies.nudges import Nudger
from simgen.policies.ppo import PPO, PPOSettings
from simgen.policies.teacher import JOINT_NOISE, Teacher
from simgen.studies.training.checks import Check, CompanyCheck, RobotCheck
from simgen.studies.training.players import CompanyPlayer, RobotPlayer
from simgen.tasks.spec import Task


class Course(NamedTuple):
    learner: Learner
    check: Check


class Classroom(NamedTuple):
    """What every course is given. `check_episodes` is raised to one a task."""

    seed: int
    device: torch.device
    threads: int
    check_episodes: int
    title: str


def robot_course(
    room: Classroom, tasks: Sequence[Task], keywords: Mapping[str, Any], settings: PPOSettings, taught: bool
) -> Course:
    """`keywords` are the environment's."""
    where = {"device": str(room.device)} if keywords.get("backend") == "warp" else {"threads": room.threads}
    envs = MultiTaskVectorEnv(max(settings.worlds, len(tasks)), tasks, **where, **keywords)
    body, teacher = Body.of(envs.blueprints[0], envs.layout), None
    if taught:
        own = [envs.task_of[rows.start] for rows in envs.rows]
        variants = [
            [each for each, n in zip(envs.batches, own, strict=True) if n == task] for task in range(len(tasks))
        ]
        control = envs.blueprints[0].scene.robot.control
        nudger = Nudger(body, control, room.device, twist=settings.twist, joint_noise=JOINT_NOISE)
        teacher = Teacher([RobotPlayer(each, envs.layout) for each in variants], nudger, room.seed, room.device)
    card = settings.card(body, room.title)
    by_variant = sorted(envs.blueprints, key=lambda each: each.variant)
    check = RobotCheck(by_variant, max(room.check_episodes, len(tasks)), room.seed, room.threads)
    return Course(PPO(envs, card, settings, room.seed, room.device, teacher), check)


def company_course(room: Classroom, keywords: Mapping[str, Any], settings: PPOSettings, taught: bool) -> Course:
    teacher = Teacher([CompanyPlayer(MiniCorpEnv(**keywords))], None, room.seed, room.device) if taught else None
    card = settings.card(None, room.title)
    learner = PPO(MiniCorpVectorEnv(settings.worlds, **keywords), card, settings, room.seed, room.device, teacher)
    return Course(learner, CompanyCheck(MiniCorpVectorEnv(room.check_episodes, **keywords), room.seed))


def imitation_course(room: Classroom, dataset: Dataset, viewing: Viewing, settings: ImitationSettings) -> Course:
    blueprints, data = training_blueprints(dataset), read_demonstrations(dataset, viewing, settings.side)
    learner = Imitation(data, blueprints[0].scene.robot.control, settings, room.seed, room.device)
    learner.policy.card = learner.policy.card.replace(trained_on=room.title)
    tasks = sum(each.variant == blueprints[0].variant for each in blueprints)
    return Course(learner, RobotCheck(blueprints, max(room.check_episodes, tasks), room.seed, room.threads))
