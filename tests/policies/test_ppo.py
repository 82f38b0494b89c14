import numpy as np
import pytest
import torch
from torch.distributions import Normal, kl_divergence

from simgen.policies import teacher as teaching
from simgen.policies.ppo import PPO, Rollout, default_settings, divergence, estimate_advantages
from simgen.policies.scores import WINDOW, Scores
from simgen.policies.teacher import Lesson, Teacher, guidance, hastened

CPU = torch.device("cpu")
WIDTH = 21  # of a company with one product


class Toy:
    """Episodes of `length` steps with nothing to see. A step that only resets pays a reward that must not count."""

    def __init__(self, pay, length=3, truncates=False, tasks=1):
        self.num_envs, self.task_of = 32, np.arange(32) % tasks
        self.pay, self.length, self.truncates, self.age = pay, length, truncates, np.zeros(32, int)

    def observe(self):
        return np.eye(WIDTH, dtype=np.float32)[self.task_of]

    def reset(self, seed):
        return self.observe(), {}

    def step(self, actions):
        resetting = self.age == self.length
        self.age = np.where(resetting, 0, self.age + 1)
        ended, never = self.age == self.length, np.zeros(32, bool)
        ends = (never, ended) if self.truncates else (ended, never)
        return self.observe(), np.where(resetting, -100.0, self.pay(actions)), *ends, {"is_success": ended}


def learn(envs, rounds, teacher=None, **changes):
    settings = default_settings().replace(rollout=12, epochs=2, minibatches=2, learning_rate=0.01).replace(**changes)
    learner = PPO(envs, settings.replace(width=16, depth=1).card(None, ""), settings, 0, CPU, teacher)
    for _ in range(rounds):
        learner.advance()
    return learner


def test_advantages_bootstrap_at_a_time_limit_and_not_at_an_end():
    ended, terminated = torch.tensor([[0, 0], [1, 1], [0, 0]]).bool(), torch.tensor([[0, 0], [1, 0], [0, 0]]).bool()
    rollout = Rollout(None, None, torch.tensor([[1.0] * 2, [2.0] * 2, [50.0] * 2]), terminated, ended, None, None, None)
    values = torch.tensor([[3.0] * 2, [4.0] * 2, [10.0] * 2, [99.0] * 2])
    found = estimate_advantages(rollout, values, discount=0.5, gae_lambda=1.0)
    assert found[0].tolist() == [1 + 0.5 * 2 - 3, 1 + 0.5 * 2 + 0.25 * 10 - 3]
    assert found[1].tolist() == [2 - 4, 2 + 0.5 * 10 - 4]


@pytest.mark.parametrize(("truncates", "worth"), [(True, 1 / (1 - 0.5)), (False, 1.0)])
def test_the_critic_learns_the_closed_form_and_nothing_from_a_reset(truncates, worth):
    learner = learn(Toy(lambda _: 1.0, length=1, truncates=truncates), 60, discount=0.5)
    network = learner._network
    value = learner._returns.undo(network.value(network.normaliser(network.features(torch.eye(WIDTH)[:1]))))
    assert value.item() == pytest.approx(worth, abs=0.03)
    assert learner.steps == 60 * 12 * 32 // 2


def test_each_task_gets_its_own_best_action():
    best = np.where(np.arange(32) % 2, 0.6, -0.4)
    learner = learn(Toy(lambda actions: -np.abs(actions[:, 0] - best), tasks=2), 50)
    assert learner.policy.managing(np.eye(WIDTH)[:2])[:, 0] == pytest.approx([-0.4, 0.6], abs=0.1)


def test_the_divergence_is_torchs():
    a, b, c, d = torch.randn(4, 5, 3, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(divergence(a, b, c, d), kl_divergence(Normal(a, b.exp()), Normal(c, d.exp())).sum(-1))


def test_guidance_pulls_harder_on_an_action_that_the_learner_finds_unlikely():
    def pull(std):
        mean = torch.zeros(1, 1, requires_grad=True)
        guidance(mean, torch.full((1, 1), std).log(), torch.full((1, 1), 0.3)).backward()
        return -mean.grad.item()

    assert pull(0.05) == pytest.approx(1) and teaching.FLOOR < pull(1.0) < 0.2


def test_the_teacher_leads_where_reward_is_silent_and_retires_task_by_task():
    def player(task, total):
        return lambda seed: Lesson(np.eye(WIDTH, dtype=np.float32)[[task] * 9], np.full((9, 5), 0.8, "f4"), True, total)

    # Reward comes only near the teacher's action. On the second task its score is out of reach.
    envs = Toy(lambda actions: np.where(np.abs(actions - 0.8).max(1) < 0.35, 1.0, 0.0), tasks=2)
    envs.step = lambda actions, step=envs.step: (lambda seen, pay, *rest: (seen, pay.clip(0), *rest))(*step(actions))
    teacher = Teacher([player(0, 3.0), player(1, 30.0)], None, 0, CPU)
    learner = learn(envs, 40, teacher)
    assert teacher.retired == [True, False] and teacher.state()[1]["task"].unique().tolist() == [1]
    assert len(learner.scores.recent(0)) >= WINDOW and learner.scores.figures()["return"] > 2.5
    envs.age[:] = 0
    assert learn(envs, 40).scores.figures()["return"] < 0.5


def taught(actions, rounds, **changes):
    """The action after a teacher who takes each of these equally often."""
    lesson = Lesson(np.eye(WIDTH, dtype=np.float32)[[0] * len(actions)], np.array(actions, "f4"), True, 1e9)
    learner = learn(Toy(lambda _: 0.0), rounds, Teacher([lambda _: lesson], None, 0, CPU), **changes)
    return learner.policy.managing(np.eye(WIDTH)[0])


def test_modes_take_one_of_the_teachers_ways_where_a_single_mean_takes_none():
    ways = 0.8 * np.eye(5)[[0, 1, 2] * 20]
    single, chosen = (np.abs(ways - taught(ways, 12, reviews=16, modes=modes)).max(1).min() for modes in (1, 4))
    assert single > 0.5 and chosen < 0.1


def test_reviews_learn_a_lesson_in_fewer_steps_of_the_world():
    without, reviewed = (taught([[0.8] * 5] * 60, 1, reviews=n, learning_rate=0.001) for n in (0, 80))
    assert without.max() < 0.3 and reviewed == pytest.approx([0.8] * 5, abs=0.1)


def test_a_lesson_shuts_the_gripper_while_the_expert_still_waits():
    actions = np.array([[1, -1]] * 4 + [[0, -1]] * 3 + [[0, 1]] + [[1, 1]] * 4, np.float32)
    hurried = hastened(actions)
    assert hurried[:, 1].tolist() == [-1.5] * 5 + [1.5] * 7 and hurried[7, 0] == pytest.approx(2 / 3)


def test_quick_successes_do_not_outvote_slow_failures():
    scores, quick = Scores(Toy(None), by_success=True), torch.arange(32)[None] < 8
    for _ in range(20):
        scores.add(torch.zeros(1, 32), quick, quick)
    assert scores.figures() == {}
    scores.add(torch.zeros(1, 32), ~quick, quick)
    assert scores.figures()["success"] == 0.25


def test_inputs_keep_their_scale_once_the_teacher_has_retired():
    teacher = Teacher([lambda seed: Lesson(np.ones((9, WIDTH), "f4"), np.zeros((9, 5), "f4"), True, 3.0)], None, 0, CPU)
    learner = learn(Toy(lambda _: 1.0), 1, teacher)
    teacher.retired[0], before = True, learner._network.normaliser.mean.clone()
    learner.advance()
    assert torch.equal(learner._network.normaliser.mean, before)
