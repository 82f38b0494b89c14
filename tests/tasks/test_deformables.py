"""Cloth, rope and foam. The expert's results are measured on MuJoCo's own vertices, apart from the kernel's marks."""

import subprocess
import sys

import gymnasium as gym
import mujoco
import numpy as np
import pytest
from scipy.spatial import Delaunay
from scipy.spatial.transform import Rotation

import simgen
from simgen.core.errors import InputError
from simgen.envs.cameras import Cameras, segment_names
from simgen.scenes.soft import points_of
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.language import parse_sentence
from simgen.tasks.library import load_task
from simgen.tasks.refinement import has_evidence
from simgen.tasks.suites import built_in_suite


def bend(worlds, name, move):
    """Take each point of a flex from where it is at rest, in its own frame, to a place in the world."""
    model = worlds.nominal
    bodies = points_of(model, name)
    first, rest = model.jnt_qposadr[model.body_jntadr[bodies[0]]], model.body_pos[bodies]
    origin = model.body_pos[model.body_parentid[bodies[0]]]
    worlds.batch.qpos[0, first : first + rest.size] = (move(rest.copy()) - rest - origin).ravel()
    worlds.look(0)


def creased(axis, at):
    def move(points):
        over = points[:, axis] > at
        points[over, axis], points[over, 2] = 2 * at - points[over, axis], 0.012
        return points + np.array([0.5, 0, 0])

    return move


@pytest.mark.parametrize(
    ("move", "folded"),
    [
        (creased(0, 1.0), False),
        (creased(0, 0.0), True),
        (creased(1, 0.0), True),
        (creased(0, 0.01), True),  # the ends are 2 cm apart
        (creased(0, 0.025), False),  # and here 5 cm
        (lambda points: creased(0, 0.0)(points) * (0.5, 1, 1), False),  # the ends meet, but it is bunched up
        (lambda points: creased(0, 0.0)(points) * (1, 0.5, 1), False),
        (lambda points: creased(0, 0.0)(points) * (1, 1, 8), False),  # a tent
    ],
)
def test_only_a_cloth_that_lies_in_two_flat_halves_is_folded(make_worlds, holds, move, folded):
    worlds = make_worlds("deformable/fold_cloth")
    worlds.reset(0, 0)
    bend(worlds, "cloth", move)
    assert holds(worlds, "folded", "cloth") == folded


@pytest.mark.parametrize(
    ("radius", "shift", "height", "around"),
    [(0.052, 0, 0, True), (0.052, 0.1, 0, False), (0.052, 0, 0.07, False), (0.1, 0.07, 0, False)],
)
def test_a_rope_is_around_a_post_only_if_it_lies_in_a_loop_with_the_post_in_it(
    make_worlds, holds, radius, shift, height, around
):
    worlds = make_worlds("deformable/rope_around_peg")
    worlds.reset(0, 0)
    post = worlds.entities["pos"][0, worlds.names.index("peg")].copy()

    def move(points):
        angles = points[:, 0] / radius
        return post + np.column_stack([radius * np.cos(angles) - shift, radius * np.sin(angles), points[:, 2] + height])

    bend(worlds, "rope", move)
    assert holds(worlds, "around", "rope", "peg") == around


@pytest.mark.parametrize(
    ("aside", "onwards", "askew", "along"),
    [(0, 0, 0, True), (0.015, 0.03, 0, True), (0.03, 0, 0, False), (0, 0.15, 0, False), (0, 0, 0.2, False)],
)
def test_a_rope_is_along_a_line_only_if_it_covers_it(make_worlds, holds, aside, onwards, askew, along):
    worlds = make_worlds("deformable/rope_along_line")
    worlds.reset(0, 0)
    line = worlds.entities[0, worlds.names.index("line")].copy()
    frame, turn = Rotation.from_quat(line["quat"], scalar_first=True), Rotation.from_euler("z", np.pi / 2 + askew)
    bend(worlds, "rope", lambda points: line["pos"] + frame.apply(turn.apply(points) + np.array([aside, onwards, 0])))
    assert holds(worlds, "along", "rope", "line") == along
    assert holds(worlds, "straight", "rope")


@pytest.mark.parametrize(("shift", "stowed"), [(0.0, True), (0.1, False)])
def test_a_towel_that_hangs_over_the_wall_is_not_in_the_basket(make_worlds, holds, shift, stowed):
    worlds = make_worlds("deformable/towel_in_basket")
    worlds.reset(0, 0, np.ones(2))
    basket = worlds.entities[0, worlds.names.index("basket")].copy()
    frame = Rotation.from_quat(basket["quat"], scalar_first=True)
    bend(worlds, "towel", lambda points: basket["pos"] + frame.apply(points * (0.5, 1, 1) + (shift, 0, 0.02)))
    assert [str(each) for each in worlds.blueprint.goal] == ["stowed(towel, basket)"]
    assert holds(worlds, "inside", "towel", "basket") and holds(worlds, "stowed", "towel", "basket") == stowed


def test_a_lumps_pose_and_marks_follow_its_flex(make_worlds, forwarded):
    worlds = make_worlds("put the soft block in the bowl")
    worlds.reset(0, 0)
    turn = Rotation.from_rotvec([0.4, -1.1, 2.0])
    bend(worlds, "soft_block", lambda points: turn.apply(points) + np.array([0.4, 0.1, 0.3]))
    data, seen = forwarded(worlds)[1], worlds.observations[0, worlds.layout["soft_block.marks"]].reshape(-1, 3)
    assert data.body("soft_block").xpos == pytest.approx([0.4, 0.1, 0.3], abs=1e-5)
    assert data.body("soft_block").xmat.reshape(3, 3) == pytest.approx(turn.as_matrix(), abs=1e-4)
    assert np.linalg.norm(seen[:, None] - data.flexvert_xpos, axis=2).min(axis=1).max() < 1e-6


def test_the_expert_folds_a_cloth_and_a_checkpoint_from_mid_fold_resumes_in_another_process(tmp_path):
    env = gym.make("simgen/Task-v0", task="deformable/fold_cloth").unwrapped
    env.reset(seed=0)
    expert, ended = simgen.expert(env), False
    while env.data.flexvert_xpos[:, 2].max() < 0.1:
        env.step(expert())
    env.checkpoint().save(tmp_path / "moment.simgen")
    while not ended:
        *_, terminated, truncated, info = env.step(expert())
        ended = terminated or truncated
    points = env.data.flexvert_xpos.reshape(13, 7, 3)
    assert info["is_success"] and np.linalg.norm((points - points[::-1])[..., :2], axis=2).max() < 0.03
    script = (
        "import simgen\nenv = simgen.resume('moment.simgen')\nexpert = simgen.expert(env)\n"
        "while not any(env.step(expert())[2:4]): pass\nprint(env.unwrapped.worlds.batch.state.tobytes().hex())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert bytes.fromhex(printed) == env.worlds.batch.state.tobytes()


def test_the_expert_lays_a_rope_along_a_line(make_worlds, solve, forwarded):
    worlds = make_worlds("deformable/rope_along_line")
    worlds.reset(0, 700)
    assert solve(worlds) == "success"
    data = forwarded(worlds)[1]
    local = (data.flexvert_xpos - data.body("line").xpos) @ data.body("line").xmat.reshape(3, 3)
    assert np.abs(local[:, 0]).max() < 0.02 and np.ptp(local[:, 1]) > 0.3


def test_the_expert_lays_a_rope_around_a_peg(make_worlds, solve, forwarded):
    worlds = make_worlds("deformable/rope_around_peg")
    worlds.reset(0, 700)
    assert solve(worlds) == "success"
    data = forwarded(worlds)[1]
    assert Delaunay(data.flexvert_xpos[:, :2]).find_simplex(data.body("peg").xpos[:2]) >= 0


def test_a_soft_ball_is_squashed_by_the_pinch_and_round_again_in_the_bowl(make_worlds, solve, forwarded):
    worlds = make_worlds("deformable/soft_ball_in_bowl")
    worlds.reset(0, 700)
    width = np.ptp(forwarded(worlds)[1].flexvert_xpos, axis=0).min()
    solve(worlds, until=lambda: worlds.entities["pos"][0, 1, 2] > 0.04)
    assert 0.5 * width < worlds.observations[0, worlds.layout["gripper"]] < 0.9 * width
    assert solve(worlds) == "success"
    data = forwarded(worlds)[1]
    assert np.ptp(data.flexvert_xpos, axis=0).min() > 0.95 * width
    assert np.linalg.norm(data.flexvert_xpos - data.body("bowl").xpos, axis=1).max() < 0.09


def test_only_friction_holds_a_rope(make_worlds, solve):
    worlds = make_worlds("deformable/rope_along_line")
    assert set(worlds.nominal.eq_type.tolist()) == {int(mujoco.mjtEq.mjEQ_JOINT), int(mujoco.mjtEq.mjEQ_FLEX)}
    worlds.reset(0, 700)
    marks = worlds.entities["marks"][0, 1]
    solve(worlds, until=lambda: marks[:, 2].max() > 0.25)
    heights = []
    for friction in (0.9, 0.0):
        worlds.batch.models[0].flex_friction[:] = friction
        for _ in range(20):
            worlds.step(np.array([0, 0, 0, 0, 0, 0, 1.0]))
        heights.append(marks[:, 2].max())
    assert heights[0] > 0.25 and heights[1] < 0.05


def test_an_episode_does_not_depend_on_the_batch_or_on_visuals(make_worlds):
    task, ends = "put the rope in the basket and put the soft ball in the bowl", []
    for worlds, own in ((make_worlds(task, visuals=True), 0), (make_worlds(task, count=3, threads=2), 2)):
        expert = Expert(worlds)
        for world in range(worlds.count):
            worlds.reset(world, 5 + own - world)
        for _ in range(70):
            worlds.step(np.array([expert.act(world) for world in range(worlds.count)]))
        assert worlds.entities["gripped"][own].any()
        ends.append(worlds.batch.state[own].tobytes())
    assert ends[0] == ends[1]


def test_a_camera_sees_the_cloth_where_it_is(make_worlds):
    worlds = make_worlds("deformable/fold_cloth")
    start, scene = worlds.reset(0, 0), worlds.blueprint.scene
    cameras, areas = Cameras(scene, (128, 128)), []
    for move in (creased(0, 1.0), creased(0, 0.0)):
        bend(worlds, "cloth", move)
        cameras.show(start.scales, worlds.batch.state[0])
        areas.append((cameras.measure("front")[1] == segment_names(scene).index("cloth")).sum())
    cameras.close()
    assert areas[0] > 100 and 0.35 < areas[1] / areas[0] < 0.65


def test_a_dataset_of_a_rope_replays_exactly(tmp_path):
    simgen.generate("deformable/rope_around_peg", episodes=2, cameras=[], workers=1, out=tmp_path / "data")
    summary = simgen.replay(tmp_path / "data", workers=1, out=tmp_path / "again")
    assert summary["checked"] == summary["identical"] == 2


@pytest.mark.parametrize(
    ("sentence", "robot", "reason"),
    [
        ("fold the can", "panda", "cannot be folded"),
        ("fold the cloth into quarters", "panda", "folded once"),
        ("fold the towel and put it in the basket", "panda", "cannot carry it folded"),
        ("wrap the rope around the can", "panda", "around a peg"),
        ("put the rope in the microwave", "panda", "open container"),
        ("push the soft ball to the left", "panda", "picked up in one hand"),
        ("fold the cloth", "so101", "jaws that open 6 cm"),
        ("fold the cloth", "dexterous", "has a hand"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_reason(sentence, robot, reason):
    with pytest.raises(InputError, match=reason):
        build_blueprint(load_task(sentence, robot))


@pytest.mark.parametrize("suite", ["deformable", "liquid"])
def test_a_shipped_task_is_its_sentence_with_evidence(suite):
    for name, sentence in built_in_suite(suite).tasks.items():
        task, said = load_task(f"{suite}/{name}"), parse_sentence(sentence)
        assert has_evidence(task) and (task.goal, task.keep) == (said.goal, said.keep)
