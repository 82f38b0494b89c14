"""Liquids. The tests that let one move need the fluids extra, and are slow."""

import subprocess
import sys
from importlib.util import find_spec

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.core import extras
from simgen.core.errors import InputError
from simgen.envs.cameras import Cameras, segment_names
from simgen.physics import sph
from simgen.physics.walls import BOX, CAPSULE, CYLINDER, WALL, collide
from simgen.scenes.liquid import COUNT, particles_of
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.library import load_task

POUR, CARRY = "liquid/pour_into_bowl", "liquid/carry_juice"
STILL = np.array([0, 0, 0, 0, 0, 0, -1.0])


def flows(test):
    return pytest.mark.slow(pytest.mark.skipif(not find_spec("genesis"), reason="needs the fluids extra")(test))


@pytest.fixture
def unmoving(monkeypatch):
    """Worlds that may be reset and looked at, which Genesis has no part in."""
    monkeypatch.setattr(sph, "require_genesis", lambda: None)


def particles(worlds, world=0):
    rows = particles_of(worlds.nominal, worlds.blueprint.scene.liquid)
    return worlds.batch.mocap_pos[world, rows][: int(worlds.batch.userdata[world, COUNT])]


def test_without_the_extra_one_line_says_how_to_install_it(monkeypatch, make_worlds):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=r"^A scene that holds a liquid needs .*pip install .*'simgen\[fluids\]'$"):
        make_worlds(POUR)
    make_worlds("put the glass of water on the tray")


@pytest.mark.parametrize(
    ("kind", "size", "point", "moved_to"),
    [
        (BOX, (1, 2, 3), (0.9, 0, 0), (1.1, 0, 0)),
        (BOX, (1, 2, 3), (-1.03, 2.04, 0), (-1.06, 2.08, 0)),
        (BOX, (1, 2, 3), (1.2, 0, 0), (1.2, 0, 0)),
        (CYLINDER, (1, 2, 0), (0.57, 0.76, 1), (0.66, 0.88, 1)),
        (CYLINDER, (1, 2, 0), (0.2, 0, -2.05), (0.2, 0, -2.1)),
        (CAPSULE, (1, 2, 0), (0, 0.6, 2.8), (0, 0.66, 2.88)),
    ],
)
def test_a_particle_is_moved_to_its_own_radius_from_a_solid(kind, size, point, moved_to):
    walls = np.array([(kind, size, 4, (0, 0, 0), (1, 0, 0, 0), (0, 0, 0), (0, 0, 0))], WALL)
    pos = np.array([point], float)
    collide(pos, np.zeros((1, 3)), walls, 0.0, 0.0, 0.1)
    assert pos[0] == pytest.approx(moved_to)


def test_a_moving_wall_gives_a_particle_its_own_speed_there():
    walls = np.array([(BOX, (1, 1, 0.1), 2, (0, 0, 0), (1, 0, 0, 0), (0, 0, 0.5), (2, 0, 0))], WALL)
    pos, vel = np.array([[0, 0.5, 0.15]]), np.array([[0.3, 0, -4.0]])
    collide(pos, vel, walls, 0.0, 0.0, 0.1)
    assert vel[0] == pytest.approx([0.3, 0, 0.5 + 2 * 0.5])


def test_a_liquid_starts_in_its_vessel_and_a_larger_vessel_holds_more(unmoving, make_worlds, forwarded):
    worlds, counts = make_worlds(POUR), []
    for scale in (0.85, 1.15):
        worlds.reset(0, 0, np.full(2, scale))
        offsets = particles(worlds) - forwarded(worlds)[1].body("cup").xpos
        assert np.hypot(*offsets[:, :2].T).max() < 0.04 * scale and offsets[:, 2].max() < 0.082 * scale
        assert worlds.observations[0, worlds.layout["liquid"]][3:].tolist() == [0, 1, 0]
        counts.append(len(offsets))
    assert counts[1] / counts[0] == pytest.approx((1.15 / 0.85) ** 3, rel=0.2)


@pytest.mark.parametrize(
    ("in_bowl", "on_table", "poured", "unspilled"),
    [(0, 0, False, True), (0.95, 0, True, True), (0.85, 0, False, True), (0.95, 0.05, True, False)],
)
def test_the_predicates_count_particles(unmoving, make_worlds, holds, in_bowl, on_table, poured, unspilled):
    worlds = make_worlds(POUR)
    start = worlds.reset(0, 0)
    pos, bowl = particles(worlds), worlds.entities["pos"][0, worlds.names.index("bowl")]
    pos[: round(in_bowl * len(pos))] = bowl + np.array([0, 0, 0.02])
    pos[len(pos) - round(on_table * len(pos)) :] = (0.9, 0.7, 0.004)
    worlds.begin(0, start._replace(state=worlds.batch.state[0].copy()))
    assert (holds(worlds, "poured", "cup", "bowl"), holds(worlds, "unspilled", "cup")) == (poured, unspilled)


def test_a_camera_sees_the_liquid(unmoving, make_worlds):
    worlds = make_worlds(POUR)
    start, scene = worlds.reset(0, 0), worlds.blueprint.scene
    particles(worlds)[:, 2] += 0.1
    cameras = Cameras(scene, (160, 160))
    cameras.show(start.scales, worlds.batch.state[0])
    seen = cameras.render("front")[cameras.measure("front")[1] == segment_names(scene).index("liquid")]
    cameras.close()
    assert len(seen) > 15 and seen[:, 2].mean() > 2 * seen[:, 0].mean()


def test_more_liquid_than_a_scene_can_hold_is_refused_if_it_was_asked_for():
    task = load_task("pour the water from the pot into the bowl")
    assert build_blueprint(task).scene.liquid.particles <= sph.MAX_PARTICLES
    objects = [item.replace(fill=0.7) if item.liquid else item for item in task.scene.objects]
    with pytest.raises(InputError, match="a scene can hold 306 ml"):
        build_blueprint(task.replace(scene=task.scene.replace(objects=objects)))


@flows
def test_a_scene_loads_genesis_only_when_its_liquid_moves():
    script = (
        "import sys, gymnasium as gym, simgen\n"
        f"for task in ('pick_place', 'deformable/rope_along_line', {POUR!r}):\n"
        "    env = gym.make('simgen/Task-v0', task=task, disable_env_checker=True); env.reset(seed=0)\n"
        "    env.step(env.action_space.sample()); print('genesis' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False", "True"]


@flows
def test_a_lone_particle_falls_freely_and_stops_on_a_wall():
    floor = np.array([(BOX, (1, 1, 0.1), 2, (0, 0, -0.1), (1, 0, 0, 0), (0, 0, 0), (0, 0, 0))], WALL)
    pos, vel = sph.flow(np.array([[0, 0, 1.0]]), np.zeros((1, 3)), floor, 0.3)
    assert (pos[0, 2], vel[0, 2]) == pytest.approx((1 - 9.81 * 0.3**2 / 2, -9.81 * 0.3), abs=0.005)
    assert sph.flow(pos, vel, floor, 0.3)[0][0, 2] == pytest.approx(sph.PARTICLE / 2)


@flows
def test_a_liquid_settles_to_its_fill_and_then_costs_nothing(make_worlds, monkeypatch):
    worlds = make_worlds(CARRY)
    worlds.reset(0, 0, np.ones(2))
    for _ in range(20):
        worlds.step(STILL)
    cavity = worlds.shapes["glass"].area
    assert 2 * (particles(worlds)[:, 2].mean() - cavity.center[2]) / cavity.height == pytest.approx(0.7, abs=0.05)
    monkeypatch.delattr(sph, "flow")
    worlds.step(STILL)


@flows
def test_tipping_a_glass_in_the_hand_spills_it_and_ends_the_episode(make_worlds, solve):
    worlds = make_worlds(CARRY)
    worlds.reset(0, 0)
    solve(worlds, until=lambda: worlds.entities["pos"][0, 1, 2] > 0.04)
    for _ in range(40):
        if not worlds.episodes["outcome"][0]:
            worlds.step(np.array([0, 0, 0.1, 0, -0.6, 0, 1.0]))
    assert solve(worlds) == "broke_keep" and worlds.entities["gripped"][0, 1]


@flows
def test_the_expert_pours_and_a_checkpoint_from_mid_pour_resumes_in_another_process(tmp_path):
    env = gym.make("simgen/Task-v0", task=POUR).unwrapped
    observation, _ = env.reset(seed=0)
    expert, ended = simgen.expert(env), False
    while observation[env.observation_layout["liquid"]][-1] < 0.1:
        observation, *_ = env.step(expert())
    assert observation[env.observation_layout["liquid"]][-2] > 0.1  # some is still in the cup
    env.checkpoint().save(tmp_path / "moment.simgen")
    while not ended:
        *_, terminated, truncated, info = env.step(expert())
        ended = terminated or truncated
    offsets = particles(env.worlds) - env.data.body("bowl").xpos
    assert info["is_success"] and (np.linalg.norm(offsets, axis=1) < 0.07).mean() > 0.9
    script = (
        "import simgen\nenv = simgen.resume('moment.simgen')\nexpert = simgen.expert(env)\n"
        "while not any(env.step(expert())[2:4]): pass\nprint(env.unwrapped.worlds.batch.state.tobytes().hex())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert bytes.fromhex(printed) == env.worlds.batch.state.tobytes()


@flows
def test_a_liquid_does_not_depend_on_the_other_worlds_that_share_the_solver(make_worlds):
    ends = []
    for worlds, own in ((make_worlds(POUR, visuals=True), 0), (make_worlds(POUR, count=2, threads=2), 1)):
        expert = Expert(worlds)
        for world in range(worlds.count):
            worlds.reset(world, 5 + own - world)
        for _ in range(100):
            worlds.step(np.array([expert.act(world) for world in range(worlds.count)]))
        assert worlds.entities["gripped"][own].any()
        ends.append(worlds.batch.state[own].tobytes())
    assert ends[0] == ends[1]


@flows
def test_a_dataset_of_a_pour_replays_exactly(tmp_path):
    simgen.generate(POUR, episodes=1, cameras=[], workers=1, out=tmp_path / "data")
    summary = simgen.replay(tmp_path / "data", workers=1, out=tmp_path / "again")
    assert summary["checked"] == summary["identical"] == 1
