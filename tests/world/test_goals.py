"""When an episode counts as a success, and what it is paid."""

import numpy as np
import pytest

from simgen.tasks.expert import Expert
from simgen.tasks.library import built_in_tasks, load_task
from simgen.world.records import OUTCOMES

IDLE = np.array([0, 0, 0, 0, 0, 0, -1.0])


def put(worlds, name, pos, quat=(1, 0, 0, 0)):
    """Move an object by hand, as only a test may."""
    row = worlds.entities[0, worlds.names.index(name)]
    worlds.batch.qpos[0, row["qpos"] : row["qpos"] + 7] = (*pos, *quat)
    worlds.batch.qvel[0, row["dof"] : row["dof"] + 6] = 0


def wait(worlds, steps, action=IDLE):
    for _ in range(steps):
        worlds.step(action)
    return OUTCOMES[worlds.episodes["outcome"][0]]


@pytest.mark.parametrize(
    "task",
    [*built_in_tasks(), "close the drawer", "open the drawer and then close it", "put the can next to the plate"],
)
def test_doing_nothing_never_succeeds_and_earns_nothing(make_worlds, task):
    worlds = make_worlds(task, count=16)
    for world in range(16):
        worlds.reset(world, world)
    total = np.zeros(16)
    for _ in range(40):
        worlds.step(IDLE)
        total += worlds.episodes["reward"]
        assert not worlds.episodes["held"].any()
    assert np.abs(total).max() < 1e-3


@pytest.mark.parametrize(
    ("where", "true"),
    [
        ((0.5, 0, 0.02), {"on", "inside"}),
        ((0.5, 0.16, 0), {"left_of", "next_to"}),
        ((0.5, 0.24, 0), {"left_of"}),
        ((0.5, -0.16, 0), {"right_of", "next_to"}),
        ((0.34, 0, 0), {"in_front_of", "next_to"}),
        ((0.66, 0, 0), {"behind", "next_to"}),
        ((0.5, 0.4, 0), set()),
        ((0.68, 0.18, 0), set()),
    ],
)
def test_each_place_satisfies_just_the_predicates_that_describe_it(make_worlds, holds, where, true):
    worlds = make_worlds("put the box on the plate", randomize=())
    worlds.reset(0, 0)
    put(worlds, "plate", (0.5, 0, 0))
    put(worlds, "box", where)
    wait(worlds, 10)
    binary = ["on", "inside", "left_of", "right_of", "in_front_of", "behind", "next_to"]
    assert {name for name in binary if holds(worlds, name, "box", "plate")} == true
    assert not holds(worlds, "on", "plate", "box")


@pytest.mark.parametrize(
    ("where", "true"), [((0.5, 0.02, 0), True), ((0.6, 0, 0), False), ((0.5, 0.36, 0), False), ((0.5, -0.36, 0), False)]
)
def test_between_is_near_the_line_and_beyond_neither_end(make_worlds, holds, where, true):
    worlds = make_worlds("put the box between the can and the mug")
    worlds.reset(0, 0)
    for name, pos in (("can", (0.5, 0.2, 0)), ("mug", (0.5, -0.2, 0)), ("box", where)):
        put(worlds, name, pos)
    wait(worlds, 2)
    assert holds(worlds, "between", "box", "can", "mug") == true


@pytest.mark.parametrize(("aside", "shut", "off"), [(0, True, False), (0.03, False, False), (0.3, False, True)])
def test_a_lid_that_is_askew_is_neither_on_nor_off(make_worlds, holds, aside, shut, off):
    worlds = make_worlds("take the lid off the pot", randomize=())
    worlds.reset(0, 0)
    height = worlds.entities["pos"][0, worlds.names.index("lid"), 2]
    put(worlds, "pot", (0.5, 0, 0))
    put(worlds, "lid", (0.5, aside, height))
    wait(worlds, 15)
    assert (holds(worlds, "covering", "lid", "pot"), holds(worlds, "off", "lid", "pot")) == (shut, off)


def test_a_push_that_is_done_by_lifting_fails(make_worlds, solve):
    pushed = load_task("push the box next to the can")
    worlds, carried = make_worlds(pushed), make_worlds(pushed.replace(keep=()))
    carried.begin(0, worlds.reset(0, 0))
    expert = Expert(carried)
    while not carried.episodes["outcome"][0] and not worlds.episodes["outcome"][0]:
        action = expert.act(0)
        carried.step(action)
        worlds.step(action)
    assert OUTCOMES[worlds.episodes["outcome"][0]] == "broke_keep" and solve(carried) == "success"


def test_a_raised_lid_and_an_open_door_stay_where_they_are(make_worlds):
    worlds = make_worlds("close the toolbox and close the fridge")
    worlds.reset(0, 0)
    before = worlds.entities["opening"].copy()
    wait(worlds, 200)
    assert before.max() > 0.85 and np.abs(worlds.entities["opening"] - before).max() < 0.01


def test_success_takes_a_full_second_at_rest(make_worlds):
    worlds = make_worlds("pick_place")
    worlds.reset(0, 0)
    put(worlds, "can", worlds.entities["pos"][0, 2] + (0, 0, 0.15))
    resting = 0
    while wait(worlds, 1) == "running":
        resting = resting + 1 if worlds.entities["speed"][0, 1] < 0.01 else 0
    assert wait(worlds, 0) == "success" and resting >= 19 and worlds.episodes["steps"][0] > 22


def test_an_object_still_in_the_gripper_is_not_placed(make_worlds, solve, holds):
    worlds = make_worlds("pick_place")
    worlds.reset(0, 0)
    solve(worlds, until=lambda: worlds.touching[0, 1, 2] or (holds(worlds, "inside", "can", "basket") and _low(worlds)))
    assert wait(worlds, 60, -IDLE) == "running"
    assert holds(worlds, "inside", "can", "basket") and worlds.entities["gripped"][0, 1]
    assert wait(worlds, 40) == "success"


def _low(worlds):
    return worlds.entities["pos"][0, 1, 2] < 0.012


def test_an_object_up_in_the_air_is_not_lifted_unless_it_is_held(make_worlds):
    worlds = make_worlds("lift")
    worlds.reset(0, 0)
    worlds.batch.models[0].opt.gravity[2] = 0
    put(worlds, "box", (0.6, 0.2, 0.2))
    assert wait(worlds, 40) == "running"


def test_a_thing_in_one_drawer_is_in_no_other(make_worlds, holds):
    worlds = make_worlds("take the mug out of the middle drawer")
    worlds.reset(0, 0)
    inside = [name for name in worlds.names if "." in name and holds(worlds, "inside", "mug", name)]
    assert inside == ["cabinet.middle_drawer"]


@pytest.mark.parametrize(("first", "second", "outcome"), [("can", "box", "success"), ("box", "can", "running")])
def test_steps_joined_by_then_count_only_in_their_order(make_worlds, first, second, outcome):
    worlds = make_worlds("put the can on the tray, then put the box on the tray")
    worlds.reset(0, 0)
    for name, x in (("tray", 0), (first, 0.05), (second, -0.05)):
        put(worlds, name, (0.5 + x, 0.5, 0.008 * (name != "tray")))
        wait(worlds, 10)
    assert wait(worlds, 30) == outcome


def test_moving_what_must_be_kept_or_dropping_something_ends_the_episode(make_worlds):
    worlds = make_worlds("lift the box without moving the can")
    worlds.reset(0, 0)
    assert wait(worlds, 5) == "running"
    put(worlds, "can", (0.8, 0.5, 0))
    assert wait(worlds, 1) == "broke_keep"
    worlds.reset(0, 0)
    put(worlds, "box", (1.3, 0, 0))
    assert wait(worlds, 10) == "dropped"


def test_time_runs_out_at_the_limit(make_worlds):
    worlds = make_worlds(load_task("lift").replace(max_steps=7))
    worlds.reset(0, 0)
    assert wait(worlds, 6) == "running" and wait(worlds, 1) == "timeout"


def earnings(worlds, dawdle=0):
    worlds.reset(0, 0)
    expert, rewards = Expert(worlds), []
    while not worlds.episodes["outcome"][0]:
        going_round = 20 <= len(rewards) < 20 + dawdle
        worlds.step(np.array([0, 0, np.sin(len(rewards) / 2), 0, 0, 0, -1]) if going_round else expert.act(0))
        assert worlds.episodes["terms"][0].sum() == pytest.approx(worlds.episodes["reward"][0])
        rewards.append(float(worlds.episodes["reward"][0]))
    return np.array(rewards)


def test_shaping_pays_the_same_however_long_it_takes(make_worlds):
    worlds = make_worlds("put the mug in the drawer and close it")
    prompt, slow = earnings(worlds), earnings(worlds, dawdle=100)
    assert len(slow) > len(prompt) + 80
    assert slow.sum() == pytest.approx(prompt.sum()) and 1.9 < prompt.sum() <= 2
    assert np.count_nonzero(prompt > 0) > len(prompt) / 2
    assert (np.maximum.accumulate(prompt.cumsum()) - prompt.cumsum()).max() < 0.05


def test_the_sparse_reward_is_one_at_success_and_nothing_before(make_worlds):
    rewards = earnings(make_worlds("lift", reward="sparse"))
    assert rewards[-1] == 1 and not rewards[:-1].any()
