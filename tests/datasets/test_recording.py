import hashlib
import struct

import numpy as np
import pytest

from simgen.datasets.actors import make_actor
from simgen.datasets.recording import Attempt, digests, record_attempt
from simgen.datasets.shards import MAX_SHARD_EPISODES, split
from simgen.datasets.tally import Tally
from simgen.robots.action_space import ACTION_MODES
from simgen.tasks.build import build_blueprint
from simgen.tasks.library import load_task
from simgen.world.blueprint import Settings
from simgen.world.worlds import Worlds


def actor(policy, mode="ee_delta"):
    return make_actor(policy, Worlds(build_blueprint(load_task("lift"), Settings(action_mode=mode))))


def test_a_digest_is_what_the_format_says():
    expected = int.from_bytes(hashlib.blake2b(struct.pack("<2d", 1.5, -0.0), digest_size=8).digest(), "little")
    assert digests(np.array([[1.5, -0.0]], ">f8")).tolist() == [expected] != digests(np.array([[1.5, 0.0]])).tolist()


@pytest.mark.parametrize("mode", ACTION_MODES)
def test_the_idle_policy_stays_put_in_every_action_mode(mode):
    idle = actor("idle", mode)
    idle.worlds.reset(0, 3)
    began = idle.worlds.episodes["tool_pos"][0].copy()
    attempt, recording = record_attempt(idle, 3)
    assert (attempt.outcome, recording) == ("timeout", None)
    assert np.linalg.norm(idle.worlds.episodes["tool_pos"][0] - began) < 0.01


def test_the_random_policy_depends_on_the_seed_and_not_on_what_ran_before():
    random, ends = actor("random"), []
    for seed in (1, 2, 1):
        record_attempt(random, seed)
        ends.append(random.worlds.batch.state[0].tobytes())
    assert ends[0] == ends[2] != ends[1]


@pytest.mark.parametrize("episodes", [1, 10, 129, 100_003])
def test_shards_hold_every_episode_once_and_are_small(episodes):
    shards = split(episodes)
    assert [episode for shard in shards for episode in shard] == list(range(episodes))
    assert max(map(len, shards)) <= min(MAX_SHARD_EPISODES, max(1, episodes // 10))


def test_the_spread_is_of_kept_episodes_and_its_yaw_wraps_round():
    tally = Tally(["can"])
    for outcome, x, yaw in (("success", 0.4, 3.0), ("slipped", 0.9, 0.0), ("success", 0.6, -3.0)):
        tally.add([Attempt(0, 0, 0, 0, outcome, "", "", 10, [[x, 0.1, yaw, 1.0]], kept=outcome == "success")])
    summary = tally.summary()
    assert (summary["attempts"], summary["frames"], summary["failures"]) == (3, 20, {"slipped": 1})
    assert summary["spread"]["can"]["x"] == [0.4, 0.6]
    assert summary["spread"]["can"]["yaw_arc"] == pytest.approx(2 * np.pi - 6, abs=1e-4)
