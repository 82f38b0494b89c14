import numpy as np
import pytest

from simgen.robots.action_space import ACTION_MODES
from simgen.tasks.expert import Expert
from simgen.tasks.library import built_in_tasks
from simgen.tasks.spec import Task

DRAWER = "put the mug in the drawer and close it"


def fails_once_at_most(worlds, solve, first_seed, successes):
    """On the way to so many successes."""
    outcomes = []
    while outcomes.count("success") < successes and len(outcomes) <= successes:
        worlds.reset(0, first_seed + len(outcomes))
        outcomes.append(solve(worlds))
    assert outcomes.count("success") == successes, outcomes


def quick_and_thorough(successes):
    return pytest.mark.parametrize("successes", [2, pytest.param(successes, marks=pytest.mark.slow)])


@quick_and_thorough(7)
@pytest.mark.parametrize(
    "task",
    [
        *built_in_tasks(),
        *(f"lift the {thing}" for thing in ("can", "bottle", "mug", "bowl", "plate", "tray", "basket")),
        DRAWER,
        "put the can in the middle drawer and close it",
        "put the box in the bottom drawer and close it",
        "take the mug out of the drawer and put it on the plate",
        "put the mug on the cabinet",
        "put the bowl left of the plate",
        "put the box next to the cabinet",
        "put the can and the box in the basket",
        "lift the can, then open the drawer",
        "open the drawer and then close it",
        "put the lemon in the pot with the lid and close it",
        "take the pen out of the pen holder",
        "put the ketchup in the top drawer",
        "put the can in the bowl without moving the bottle",
    ],
)
def test_the_expert_solves_tasks_over_every_object(make_worlds, solve, task, successes):
    fails_once_at_most(make_worlds(task, variant=1), solve, 500, successes)


@quick_and_thorough(5)
@pytest.mark.parametrize("mode", ACTION_MODES)
def test_the_expert_works_in_every_action_mode(make_worlds, solve, mode, successes):
    fails_once_at_most(make_worlds(DRAWER, action_mode=mode), solve, 600, successes)


def test_a_grasp_is_friction_and_nothing_else(make_worlds, solve):
    worlds = make_worlds("lift the can")
    worlds.reset(0, 0)
    worlds.batch.models[0].geom_friction[:] = 0.005
    assert solve(worlds) != "success"
    assert worlds.nominal.neq == 1  # which ties one finger to the other


def test_it_picks_an_object_up_again_after_losing_it(make_worlds, solve):
    worlds = make_worlds("put the box in the basket")
    worlds.reset(0, 0)
    solve(worlds, until=lambda: worlds.entities["pos"][0, 1, 2] > 0.03)
    for _ in range(8):
        worlds.step(np.array([0, 0, 0.5, 0, 0, 0, -1]))
    assert not worlds.entities["gripped"].any()
    assert solve(worlds) == "success"


def test_it_follows_an_object_that_is_moved_and_takes_one_that_has_fallen_over(make_worlds, solve):
    worlds = make_worlds("lift the can")
    worlds.reset(0, 0)
    solve(worlds, until=lambda: worlds.episodes["steps"][0] == 15)
    worlds.batch.qpos[0, -7:] = (0.45, -0.3, 0.035, 0.5**0.5, 0.5**0.5, 0, 0)
    assert solve(worlds) == "success"
    assert Expert(worlds).diagnosis(0).cause == "disturbed"


def test_it_labels_a_noisy_learners_states_and_can_take_over(make_worlds, solve):
    worlds, random, outcomes = make_worlds("pick_place"), np.random.default_rng(0), []
    expert = Expert(worlds)
    for seed in range(8):
        worlds.reset(0, seed)
        for _ in range(50):
            label = expert.act(0)
            assert np.array_equal(label, expert.act(0)) and (np.abs(label) <= 1).all()
            worlds.step(label + random.normal(0, 0.6, 7))
        outcomes.append(solve(worlds))
    assert outcomes.count("success") >= 7


def test_it_goes_over_an_obstacle_without_touching_it(make_worlds, solve):
    def at(x, y):
        return {"x": [x, x], "y": [y, y], "yaw": [0, 0]}

    objects = [
        {"id": "can", "category": "can", "region": at(0.5, -0.3)},
        {"id": "bottle", "category": "bottle", "size": [0.08, 0.08, 0.26], "region": at(0.5, 0)},
        {"id": "plate", "category": "plate", "region": at(0.5, 0.3)},
    ]
    goal = [{"predicate": "on", "args": ["can", "plate"]}]
    worlds = make_worlds(Task.parse({"instruction": "over", "scene": {"objects": objects}, "goal": goal}))
    worlds.reset(0, 0)
    assert solve(worlds, until=lambda: worlds.entities["handled"][0, 2] or worlds.touching[0, 1, 2]) == "success"
