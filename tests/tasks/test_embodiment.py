"""Every body goes through the same sentence, expert, checkpoint and dataset, and refuses what it cannot do."""

from itertools import pairwise

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.core.errors import InputError
from simgen.robots import built_in_robots, load_robot
from simgen.scenes.floor_plan import ROAMING
from simgen.scenes.outlines import Outline
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.expert import Expert
from simgen.tasks.language import paraphrase, parse_sentence
from simgen.tasks.library import designed_members, load_task
from simgen.tasks.motion.floor import Floor
from simgen.tasks.refinement import has_evidence, refine
from simgen.tasks.spec import Task
from simgen.world.records import ROBOT

SUITES = ("mobile", "bimanual", "dexterous", "humanoid")
OTHERS = [name for name in built_in_robots() if name != "panda"]
LEFT, BOTH, RIGHT = "in_left_hand", "in_both_hands", "in_right_hand"


@pytest.mark.parametrize(
    ("robot", "mode"), [(robot, mode) for robot in OTHERS for mode in ("ee_delta", "ee_pose", "joint_pos")]
)
def test_each_robot_puts_the_can_in_the_basket(make_worlds, solve, robot, mode):
    worlds = make_worlds(load_task("put the can in the basket", robot), action_mode=mode)
    worlds.reset(0, 1)
    assert solve(worlds) == "success"


@pytest.mark.parametrize("name", [name for suite in SUITES for name in designed_members(suite).values()])
def test_a_suites_task_has_its_evidence(name):
    assert has_evidence(load_task(name))


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (number % 3 > 0))
        for suite in SUITES
        for number, name in enumerate(designed_members(suite).values())
    ],
)
def test_a_suites_task_is_solved(make_worlds, solve, name):
    worlds = make_worlds(name)
    assert any(worlds.reset(0, seed) and solve(worlds) == "success" for seed in (0, 1))


@pytest.mark.parametrize(
    ("task", "step"),
    [
        ("mobile/fetch_can", 40),
        ("bimanual/pass_banana", 70),
        ("dexterous/apple_in_bowl", 50),
        ("humanoid/lift_basket", 60),
    ],
)
def test_an_episode_resumes_bit_for_bit_with_the_experts_memory(tmp_path, task, step):
    def go(env, steps):
        expert = simgen.expert(env)
        return [env.step(expert())[0] for _ in range(steps)]

    env = gym.make("simgen/Task-v0", task=task)
    env.reset(seed=3)
    go(env, step)
    env.unwrapped.checkpoint().save(tmp_path / "moment.simgen")
    rest = go(env, 20)
    assert np.array_equal(go(simgen.resume(tmp_path / "moment.simgen"), 20), rest)
    assert not np.array_equal(rest[0], rest[-1])


@pytest.mark.parametrize("task", ["mobile/fetch_can", "humanoid/lift_basket"])
def test_a_dataset_with_a_noisy_start_replays(tmp_path, task):
    simgen.generate(task, episodes=1, cameras=[], noisy_starts=1.0, workers=1, out=tmp_path / "data")
    replayed = simgen.replay(tmp_path / "data", workers=1, out=tmp_path / "replay")
    assert replayed["checked"] == replayed["identical"] == 1


def test_a_thing_that_is_passed_never_touches_the_table_on_the_way(make_worlds):
    worlds = make_worlds("bimanual/pass_banana")
    worlds.reset(0, 0)
    expert, held, row = Expert(worlds), [], worlds.names.index("banana")
    while not worlds.episodes["outcome"][0]:
        worlds.step(expert.act(0))
        if worlds.episodes["stage"][0]:
            assert not worlds.touching[0, row, 0]
            held.append(int(np.bitwise_and(*worlds.entities["pinched"][0, row])))
    assert list(dict.fromkeys(held)) == [0b01, 0b11, 0b10]


def test_one_hand_does_not_pass_for_both(make_worlds, solve):
    worlds = make_worlds(load_task("lift the basket", "aloha"))
    worlds.reset(0, 0)
    both = make_worlds(load_task("lift the basket with both hands", "aloha"))
    both.begin(0, worlds.reset(0, 0))
    expert = Expert(worlds)
    while not worlds.episodes["outcome"][0]:
        worlds.step(action := expert.act(0))
        both.step(action)
    assert both.entities["gripped"][0, 1] and both.episodes["held"][0] == 0 < worlds.episodes["held"][0]


def test_the_robot_touches_no_furniture_on_its_way_across_the_room(make_worlds, forwarded):
    worlds = make_worlds("mobile/round_the_chair")
    worlds.reset(0, 2)
    expert, places = Expert(worlds), []
    furniture = [row + 1 for row, item in enumerate(worlds.blueprint.scene.objects) if item.on_floor]
    while not worlds.episodes["outcome"][0]:
        worlds.step(expert.act(0))
        assert not worlds.entities["handled"][0, [0, *furniture]].any()
        places.append(worlds.batch.qpos[0, :2].copy())
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).sum() > 2.0 and (worlds.geom_owner == ROBOT).any()


def test_the_way_round_an_obstacle_is_clear_and_little_longer_than_the_shortest():
    wall = Outline(0.0, 0.0, 0.1, 1.0)
    floor = Floor([wall], ROAMING, 0.3, (-1.0, 0.0))
    length, corners = floor.way_to((1.0, 0.0))
    path = np.array([(-1.0, 0.0), *corners])
    points = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(path)])
    assert min(Outline(*point, radius=0.3).gap(wall) for point in points) > 0
    assert 2 * np.hypot(0.9, 1.3) < length < 1.3 * 2 * np.hypot(0.9, 1.3)
    assert Floor([wall._replace(half_y=3.0)], ROAMING, 0.3, (-1.0, 0.0)).way_to((1.0, 0.0)) is None


def walled_in(base=None):
    """Two long sideboards cut off the end of the room in which the can stands."""

    def piece(name, category, x, y, **more):
        return {"id": name, "category": category, "region": {"x": x, "y": y, "yaw": [0, 0]}, **more}

    wall = [
        piece(f"wall_{k}", "sideboard", [-1.1] * 2, [y, y], size=[0.4, 2.0, 0.8]) for k, y in enumerate((-1.1, 1.1))
    ]
    objects = [*wall, piece("cart", "cart", [-2.7, -2.6], [0, 0.1]), {"id": "can", "category": "can"}]
    scene = {"objects": objects, "relations": [{"predicate": "on", "args": ["can", "cart"]}], "size_spread": 0}
    goal = [{"predicate": "lifted", "args": ["can"]}]
    scene |= {"base": base} if base else {}
    return Task.parse({"instruction": "lift the can", "robot": "mobile", "scene": scene, "goal": goal})


def test_refinement_moves_the_base_when_the_furniture_may_not_move():
    refined = refine(walled_in())
    assert refined.accepted and "no way to get there" in refined.rounds[0].diagnosis
    assert "moved the base's start" in refined.rounds[0].changes[0] and refined.task.scene.base.x[1] < -1.3


def test_a_base_that_the_user_placed_stays_and_the_task_is_refused():
    refined = refine(walled_in({"x": [-0.4, -0.2], "y": [-1, 1]}))
    assert not refined.accepted and "no way to get there" in refined.verdict


@pytest.mark.slow
def test_refinement_moves_furniture_that_bars_the_way():
    cart = {"id": "cart", "category": "cart", "region": {"x": [-2.7, -2.7], "y": [0, 0], "yaw": [0, 0]}}
    chair = {"id": "chair", "category": "chair", "size": [0.4, 3.0, 0.8]}
    task = walled_in()
    scene = task.scene.replace(objects=[cart, chair, task.scene.objects[-1]], base={"x": [-0.3, -0.1], "y": [-1, 1]})
    stated = task.replace(scene=scene)
    refined = refine(stated)
    assert any("chair's region" in change for each in refined.rounds for change in each.changes)


@pytest.mark.parametrize(
    ("sentence", "order"),
    [
        ("lift the pot with both hands", [BOTH]),
        ("Using two arms, pick up the pot.", [BOTH]),
        ("pick up the pot with your right hand", [RIGHT]),
        ("pass the banana from the left hand to the right", [LEFT, BOTH, RIGHT]),
        ("hand the banana over to the left arm", [RIGHT, BOTH, LEFT]),
        ("move the banana from one hand to the other", [LEFT, BOTH, RIGHT]),
        ("pick up the hammer with the right hand and pass it to the other hand", [RIGHT, BOTH, LEFT]),
        ("put the can in the basket with the left hand", [LEFT, "inside"]),
        ("put the can on the right hand side of the plate", ["right_of"]),
        ("put the can in the left hand compartment of the caddy", ["inside"]),
        ("lift the can with one hand", ["lifted"]),
    ],
)
def test_a_sentence_names_hands(sentence, order):
    task = parse_sentence(sentence)
    assert [step.predicate for step in task.order or task.goal] == order


@pytest.mark.parametrize(
    ("sentence", "start"),
    [
        ("drive to the cart, pick up the apple and bring it to the table", ["on(apple, cart)"]),
        ("navigate to the sideboard and take the can", ["on(can, sideboard)"]),
        ("go to the cart and pick up the can from the sideboard", ["on(can, sideboard)"]),
        ("go to the cart and put the can on it", []),
        ("go to the chair and pick up the can", []),
    ],
)
def test_what_is_picked_up_on_arrival_starts_there(sentence, start):
    assert [str(relation) for relation in parse_sentence(sentence).scene.relations] == start


def test_a_paraphrase_keeps_the_hands():
    task = parse_sentence("pass the banana from the left hand to the right hand")
    wordings = paraphrase(task, 4, 0)
    assert wordings and all(parse_sentence(text).order == task.order for text in wordings)


@pytest.mark.parametrize(
    ("sentence", "robot", "message"),
    [
        ("lift the pot with both hands", "panda", "two arms, and the panda has one. Use robot=aloha or robot=humanoid"),
        ("move the can from the cart to the table", "ur5e", "the ur5e has no wheels. Use robot=mobile"),
        ("put the pot on the stove with both hands", "aloha", "only one can set it down"),
        ("open the drawer with the left hand", "aloha", "for what is picked up"),
        ("fold the towel with both hands", "panda", "To fold, the expert uses one hand"),
        ("wrap the rope around the peg with the right arm", "aloha", "chooses it itself"),
        ("pour the water into the bowl with the left hand", "aloha", "chooses it itself"),
        ("reach the can with the left hand", "aloha", "chooses it itself"),
        ("turn on the lamp by pressing the button with both hands", "aloha", "for what is picked up"),
        ("walk to the table", "humanoid", "No robot walks"),
        ("pass the can from the left hand to the left hand", "aloha", "the hand that has it"),
        ("in a kitchen, lift the can", "mobile", "fitted worktop"),
    ],
)
def test_what_a_body_cannot_do_is_refused_with_the_reason(sentence, robot, message):
    with pytest.raises(InputError, match=message):
        build_blueprint(load_task(sentence, robot))


def test_a_thing_that_is_too_wide_is_refused_with_both_widths():
    task = load_task("lift the box", "so101")
    box = task.scene.objects[0].replace(size=(0.09, 0.09, 0.09))
    refined = refine(task.replace(scene=task.scene.replace(objects=[box])))
    most = 100 * load_robot("so101").max_opening - 0.6
    assert (
        not refined.accepted
        and f"10.3 cm wide where it is narrowest, and the so101 holds {most:.1f}" in refined.verdict
    )


def test_a_designed_task_is_laid_out_and_sized_again_for_another_robot():
    large, small = (complete(load_task("pick_place", robot)).scene.object("basket") for robot in ("panda", "so101"))
    assert small.size[0] < 0.8 * large.size[0] and small.region.x[1] < load_robot("so101").reach[1] < large.region.x[1]
    assert has_evidence(load_task("pick_place", "panda")) and not has_evidence(load_task("pick_place", "so101"))


def test_a_policy_for_two_arms_learns_from_a_dataset(tmp_path):
    simgen.generate("bimanual/lift_pot", episodes=2, cameras=[], workers=1, out=tmp_path / "data")
    trained = simgen.train(tmp_path / "data", steps=5, videos=0, check_episodes=1, threads=1, out=tmp_path / "policy")
    assert trained["steps"] >= 5 and trained["checks"][-1]["episodes"] == 1


def test_a_worn_arm_with_a_hand_is_compensated(tmp_path):
    keys = {"stress": "aged_elbow", "compensate": "observer", "episodes": 1, "videos": 0, "workers": 1}
    results = simgen.evaluate("dexterous/lift_ball", out=tmp_path / "out", **keys)["results"]
    assert [
        each["successes"] for each in results if each["stress"] == "aged_elbow" and each["method"] == "observer"
    ] == [1]
