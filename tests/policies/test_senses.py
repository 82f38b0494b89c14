import numpy as np
import pytest
import torch
from scipy.spatial.transform import Rotation

from simgen.envs.padding import gathered
from simgen.envs.shared_layout import SharedLayout
from simgen.policies import words
from simgen.policies.card import Body
from simgen.policies.demonstrations import next_changes
from simgen.policies.layers import Normaliser
from simgen.policies.nudges import Nudger
from simgen.policies.senses import CompanySenses, RobotSenses, rotation
from simgen.robots.action_space import ACTION_MODES
from simgen.tasks.library import load_task


def started(make_worlds, mode="ee_delta", robot="panda"):
    worlds = make_worlds(load_task("lift", robot), action_mode=mode)
    worlds.reset(0, 3)
    layout = SharedLayout.fitting([worlds.blueprint])
    seen = torch.tensor(gathered(worlds.observations, layout.sources(worlds.blueprint)))
    return worlds, Body.of(worlds.blueprint, layout), seen


def test_rotations_are_scipys():
    turns = Rotation.random(20, rng=0)
    found = rotation(torch.tensor(turns.as_quat(scalar_first=True)).float())
    np.testing.assert_allclose(found, turns.as_matrix(), atol=1e-6)


@pytest.mark.parametrize("mode", ACTION_MODES)
@pytest.mark.parametrize("robot", ["panda", "aloha", "mobile", "dexterous"])
def test_outputs_of_zero_stay_put_and_any_action_can_be_expressed(make_worlds, mode, robot):
    worlds, body, seen = started(make_worlds, mode, robot)
    senses, before = RobotSenses(body), worlds.episodes["second_pos"].copy()
    assert senses.features(seen).shape == (1, senses.inputs)
    actions = torch.rand(1, 3, body.actions, generator=torch.Generator().manual_seed(0))
    assert torch.allclose(senses.actions(seen, senses.outputs_for(seen, actions)), actions, atol=1e-5)
    for _ in range(5):
        worlds.step(senses.actions(seen, 0 * actions)[:, 0].numpy())
    assert np.abs(worlds.episodes["second_pos"] - before).max() < 0.003


def test_a_nudged_frames_actions_bring_the_real_arm_back(make_worlds):
    worlds, body, seen = started(make_worlds)
    nudger = Nudger(body, worlds.blueprint.scene.robot.control, torch.device("cpu"), share=1, shift=0.02, twist=0)
    moved, actions = seen.clone(), torch.tensor([[[0.0] * 6 + [-1.0]] * 16])
    nudger(moved, actions, torch.tensor([99]), torch.Generator().manual_seed(1))
    tool, offset = worlds.layout["tool_pos"], body.layout.names.index("object0.offset.x")
    shift, before = (moved - seen)[0, tool].numpy(), worlds.episodes["tool_pos"][0].copy()
    np.testing.assert_allclose((moved - seen)[0, offset : offset + 3], -shift, atol=1e-6)
    for action in actions[0].numpy():
        worlds.step(action)
    assert np.linalg.norm(shift) > 0.005
    assert np.linalg.norm(worlds.episodes["tool_pos"][0] - before + shift) < 0.25 * np.linalg.norm(shift)


def test_an_outline_is_the_box_as_the_tool_meets_it(make_worlds):
    body = started(make_worlds)[1]
    names, seen = body.layout.names, torch.zeros(len(body.layout.names))
    values = {"tool_quat.x": 1, "object0.present": 1, "object0.offset.z": -0.05}  # It points down, 2 cm over the top.
    values |= {"object0.size.x": 0.09, "object0.size.y": 0.04, "object0.size.z": 0.03}
    values |= {"object0.quat.w": 0.5**0.5, "object0.quat.z": 0.5**0.5}
    seen[[names.index(name) for name in values]] = torch.tensor([*values.values()])
    plain, outlined = (RobotSenses(body.replace(outlines=each)).features(seen) for each in (False, True))
    first = int((plain != outlined[: len(plain)]).nonzero()[0])
    expected = [0.04, 0.09, 0.03, *np.tanh([-0.02 / 0.12, -1, -5]), 0]
    assert outlined[first : first + 7].tolist() == pytest.approx(expected, abs=1e-5)


def test_a_company_has_a_row_for_each_product():
    seen = torch.arange(7 + 14 * 3.0)[None]
    rows = CompanySenses().features(seen)[0]
    assert rows[:, :7].tolist() == [list(range(7))] * 3 and rows[1, -14:].tolist() == list(range(8, 49, 3))


def test_the_normaliser_has_the_moments_of_all_that_it_saw_and_hides_what_never_changed():
    rows = torch.randn(90, 3, generator=torch.Generator().manual_seed(0)) * torch.tensor([5.0, 1.0, 0.0]) + 2
    normaliser = Normaliser(3)
    for part in rows.split([1, 60, 29]):
        normaliser.update(part)
    assert torch.allclose(normaliser.variance, rows.var(0, correction=0), atol=1e-4)
    assert normaliser(rows.mean(0) + torch.tensor([rows[:, 0].std(), 0, 7])).tolist() == pytest.approx(
        [1, 0, 0], abs=0.01
    )


def test_flags_tell_the_order_of_words_and_ignore_what_all_share():
    one, other = "put the can on the box", "Please put the box on the can!"
    known = words.vocabulary([one, other])
    assert set(known) == {"put can", "can on", "on box", "put box", "box on", "on can"}
    assert (words.flags(one, known) + words.flags(other, known) == 1).all() and words.vocabulary([one]) == ()


def test_a_frames_key_is_the_grippers_next_change():
    assert next_changes(np.array([0, 0, 1, 1, 1, 0, 0], bool)).tolist() == [2, 2, 2, 5, 5, 5, 6]
