"""Every skill, done in the physics by ordinary actions, with its result checked apart from the kernel's goal test."""

import numpy as np
import pytest

from simgen.core.seeding import rng
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Pose, Setback
from simgen.tasks.skills import MATERIAL_SKILLS, SKILLS
from simgen.tasks.spec import Task


def joint(name):
    return lambda data: data.joint(name).qpos[0]


def height(name):
    return lambda data: data.body(name).xpos[2]


def uprightness(name):
    return lambda data: data.body(name).xmat[8]


def apart(a, b):
    return lambda data: np.hypot(*(data.body(a).xpos - data.body(b).xpos)[:2])


# A sentence, and a quantity with the range in which it must end.
CASES = {
    "reach": (
        "reach for the can",
        lambda data: np.linalg.norm(data.site("robot/tool").xpos - data.body("can").xpos),
        0.06,
        0.14,
    ),
    "lift": ("lift the kettle", height("kettle"), 0.08, 0.2),
    "pick": ("take the can out of the microwave", height("can"), -0.001, 0.001),
    "place": ("put the book on the shelf", height("book"), 0.18, 0.3),
    "stack": ("stack the red box on the blue box", height("red_box"), 0.035, 0.06),
    "insert": ("insert the peg into the peg block", height("peg"), 0.005, 0.011),
    "hang": ("hang the mug on the mug tree", height("mug"), 0.06, 0.22),
    "reorient": ("stand the bottle up", uprightness("bottle"), 0.99, 1.001),
    "clear": ("move the can out of the way and open the bottom drawer", joint("cabinet.bottom_drawer"), 0.17, 0.3),
    "take_lid_off": ("take the lid off the pot", height("lid"), -0.001, 0.001),
    "put_lid_on": ("put the lid on the pot", apart("lid", "pot"), 0, 0.012),
    "push": ("push the can next to the bowl", apart("can", "bowl"), 0.08, 0.2),
    "slide": ("slide the box next to the can", apart("box", "can"), 0.04, 0.16),
    "press": ("press the button", joint("button.cap"), 0.007, 0.015),
    "turn": ("turn on the stove", joint("stove.knob"), 0.84, 1.25),
    "open_drawer": ("open the middle drawer", joint("cabinet.middle_drawer"), 0.17, 0.3),
    "close_drawer": ("close the top drawer", joint("cabinet.top_drawer"), -0.001, 0.005),
    "open_door": ("open the fridge", joint("fridge.door"), 1.44, 1.85),
    "close_door": ("close the microwave", joint("microwave.door"), -0.01, 0.035),
    "open_lid": ("open the toolbox", joint("toolbox.lid"), 1.48, 1.9),
    "close_lid": ("close the toolbox", joint("toolbox.lid"), -0.01, 0.035),
}


@pytest.mark.parametrize("wanted", [2, pytest.param(4, marks=pytest.mark.slow)])
@pytest.mark.parametrize("skill", [n for n, skill in SKILLS.items() if not (skill.two_handed or n in MATERIAL_SKILLS)])
def test_the_skill_does_what_its_name_says(make_worlds, solve, forwarded, skill, wanted):
    sentence, measure, low, high = CASES[skill]
    worlds, solved = make_worlds(sentence), 0
    assert skill in [step.skill for step in worlds.blueprint.milestones]
    for seed in range(700, 701 + wanted):  # One may fail.
        if solved == wanted:
            break
        worlds.reset(0, seed)
        if solve(worlds) == "success":
            solved += 1
            assert low <= measure(forwarded(worlds)[1]) <= high
    assert solved == wanted


def test_a_plan_of_more_than_ten_skills_is_carried_out(make_worlds, solve):
    worlds = make_worlds(
        "take the lid off the pot, put the apple in it, put the pot on the stove, put the lid back on the pot, "
        "turn on the stove and hang the mug on the mug tree"
    )
    assert len(worlds.blueprint.milestones) > 10
    outcomes = []
    for seed in range(3):
        worlds.reset(0, seed)
        outcomes.append(solve(worlds))
    assert outcomes.count("success") >= 2


def test_a_thing_that_no_hold_can_turn_over_where_it_lies_is_moved_first(make_worlds, solve):
    bottle = {"id": "bottle", "category": "bottle", "region": {"x": [0.62, 0.62], "y": [0, 0], "yaw": [1.57, 1.57]}}
    goal = [{"predicate": "upright", "args": ["bottle"]}]
    worlds = make_worlds(Task.parse({"instruction": "stand it up", "scene": {"objects": [bottle]}, "goal": goal}))
    worlds.reset(0, 0)
    assert solve(worlds) == "success" and worlds.memories["expert"]["regrasps"][0] > 0


def test_the_search_finds_a_way_out_from_under_a_roof_that_no_fixed_route_takes(make_worlds, solve):
    worlds = make_worlds("take the can out of the microwave")
    found = 0
    for seed in range(6):
        worlds.reset(0, seed)
        solve(worlds, until=lambda: worlds.entities["gripped"][0, worlds.names.index("can")])
        tool = Pose(*(tuple(worlds.episodes[name][0].tolist()) for name in ("tool_pos", "tool_quat")))
        rehearsal, home = (
            Rehearsal(worlds),
            Pose(*(tuple(worlds.arm[k][0].tolist()) for k in ("home_pos", "home_quat"))),
        )
        over = Pose((*tool.pos[:2], 0.5), tool.quat)
        for random in (None, rng(seed, "search")):
            rehearsal.load(0, random)
            rehearsal.ignore([worlds.names.index("can")])
            try:
                find_route(rehearsal, tool, over, home)
            except Setback:
                continue
            found += random is not None
            break
    assert found > 0
