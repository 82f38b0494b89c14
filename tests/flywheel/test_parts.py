"""The pool, the default proposer, validity, diagnoses and shortcuts."""

import json
from collections import Counter

import numpy as np
import pytest

from simgen.core.errors import InputError
from simgen.core.llm import ModelError
from simgen.core.seeding import rng
from simgen.flywheel import shards
from simgen.flywheel.courses import robot_course
from simgen.flywheel.domain import Hints
from simgen.flywheel.pool import Entry, Pool, status_of
from simgen.flywheel.proposers.adaptive import AdaptiveProposer, competence
from simgen.flywheel.proposers.outside import ModelProposer
from simgen.flywheel.proposers.proposer import Outlook
from simgen.flywheel.records import Challenge, Proposal, Rollout
from simgen.flywheel.robot import rollouts
from simgen.flywheel.robot.moves import MOVES
from simgen.robostress import load_stress
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.library import load_task
from simgen.world.worlds import Worlds


def scored(*scores, cause="no_grasp"):
    return [
        Rollout(seed=0, score=each, success=each == 1, cause=cause * (each < 1), start=(0.4, 0.2)) for each in scores
    ]


@pytest.mark.parametrize(
    ("scores", "status"),
    [((1, 1, 0.5), "mastered"), ((1, 0.1), "edge"), ((0.4, 0.42), "hard"), ((0, 0, 0, 0, 1), "hard")],
)
def test_the_edge_is_a_band_of_scores_with_some_spread(course, scores, status):
    assert status_of(scored(*scores), course.settings) == status


def test_mastered_environments_are_rehearsed_and_come_back_when_forgotten(course):
    settings = course.settings.replace(trained=4, pool=12, stretched=0.25, rehearsed=0.25)
    pool = Pool([Entry(f"{n:02}", course.start[0], n, born=1 + n) for n in range(14)], settings)
    for n, entry in enumerate(pool.entries.values()):
        pool.measure(entry, scored(*[(0, 0), (1, 0), (1, 1)][n % 3]), 1)
    chosen = pool.to_train(rng(0))
    assert Counter(entry.status for entry in chosen) == {"hard": 1, "edge": 2, "mastered": 1}
    rehearsed = next(entry for entry in chosen if entry.status == "mastered")
    pool.measure(rehearsed, scored(1, 0), 2)
    assert rehearsed in pool.having("edge")
    assert set(pool.entries) - {entry.name for entry in pool.in_use()} == {"00", "03"}


@pytest.mark.parametrize("name", MOVES)
def test_each_move_makes_another_task_that_can_be_built(course, name):
    task = load_task("put the can in the basket with one distractor")
    parent = Challenge(task=task, stress=load_stress("aged_elbow"))
    child = MOVES[name].make(parent, Hints(rng(1, name), scored(0), Counter()))
    assert course.domain.signature(child) != course.domain.signature(parent)
    assert build_blueprint(child.task).milestones


def test_the_proposer_brings_in_new_things_before_it_makes_the_old_ones_harder(course):
    parent = Entry("00", course.start[1], "kind", status="mastered", rollouts=scored(1, 1))
    outlook = Outlook(course.domain, [parent], course.settings, 0, lambda _: True)
    proposals, _ = AdaptiveProposer().propose(outlook, None)
    assert len({each.challenge.task.goal[0].args[0] for each in proposals}) > 10


def test_one_easy_environment_does_not_prove_a_thing_mastered_and_old_scores_fade(course):
    def skill(*history):
        entries = [Entry("", course.start[0], n, rollouts=scored(score), measured=n) for n, score in history]
        return competence(Outlook(course.domain, entries, course.settings, 0, lambda _: True))

    assert skill((1, 1), (1, 0), (1, 0.2)) == {"box": pytest.approx(0.4)}
    assert skill((1, 0), (4, 1)) == {"box": pytest.approx(8 / 9)}


def test_the_other_moves_are_tried_while_no_thing_is_mastered(course):
    parent = Entry("00", course.start[1], "kind", rollouts=scored(1, 0))
    outlook = Outlook(course.domain, [parent], course.settings.replace(proposals=32), 0, lambda _: True)
    assert 4 <= sum(not MOVES[each.move].broadens for each in AdaptiveProposer().propose(outlook, None)[0]) <= 16


def test_the_proposer_learns_which_moves_pay(course, monkeypatch):
    monkeypatch.setattr(type(course.domain), "breadth", ["box"])
    parent = Entry("00", course.start[0], "kind", status="mastered", rollouts=scored(1, 1))
    proposer, shares = AdaptiveProposer(), []
    for number in range(6):
        outlook = Outlook(course.domain, [parent], course.settings, number, lambda _: True)
        proposals, _ = proposer.propose(outlook, None)
        shares.append(np.mean([each.move == "wear" for each in proposals]))
        for each in proposals:
            proposer.learn(each, parent, 1.0 if each.move == "wear" else -1.0)
    assert shares[0] < 0.3 and shares[-1] > 0.6
    proposer.learn(Proposal(move="wear"), None, -1.0)


def test_a_task_that_the_reference_fails_is_revised_until_it_is_valid(course):
    task = load_task("put the box in the bowl")
    box, bowl = task.scene.objects
    wide = task.replace(scene=task.scene.replace(objects=[box.replace(size_hint=(0.09, 0.09, 0.09)), bowl]))
    fault, revised = course.domain.vet(Challenge(task=wide), 0)
    assert "no way to hold it" in fault and course.domain.vet(revised, 1) == ("", None)


def test_a_proposal_that_makes_the_code_itself_fail_costs_only_itself(course, monkeypatch):
    monkeypatch.setattr(type(course.domain), "vet", lambda *_: 1 / 0)
    exam = shards.Exam(course.domain, None, course.start[0], 0, 2, revisions=2)
    assert "ZeroDivisionError" in shards._verdict(exam).fault


def test_only_a_diagnosis_cuts_a_stalled_episode_short():
    blueprint = build_blueprint(load_task("lift"))
    cut, whole = (rollouts.watch(blueprint, lambda _: np.zeros(7), [0], patient)[0] for patient in (False, True))
    assert cut.trace[-1]["step"] == rollouts.STALL < whole.trace[-1]["step"] and cut.cause == whole.cause


def test_two_arms_meet_joint_faults_too():
    course = robot_course("lift", None, "aloha", {}, 0)
    worn = MOVES["wear"].make(course.start[0], Hints(rng(0), (), Counter()))
    assert worn.stress and any(each.stress for each in course.held_out)
    assert course.domain.vet(worn, 0) == ("", None)


def test_a_proposal_with_something_soft_in_its_scene_is_refused(course, tmp_path):
    task = load_task("lift the can")
    task.replace(scene={"objects": [*task.scene.objects, {"id": "rope", "category": "rope"}]}).save(tmp_path / "a.yaml")
    with pytest.raises(InputError, match="rope is soft"):
        course.domain.read(tmp_path / "a.yaml")


def played(task, acting_out, seed=0):
    """Watch `task` while the expert does `acting_out` in a twin of its world."""
    blueprint = build_blueprint(task)
    twin = Worlds(build_blueprint(acting_out).replace(scene=blueprint.scene))
    expert, started = Expert(twin), []

    def act(_):
        if not started:
            twin.begin(0, Worlds(blueprint).reset(0, rollouts.start_episode(Worlds(blueprint), 0, seed)))
            started.append(True)
        twin.step(action := expert.act(0))
        return action

    return rollouts.watch(blueprint, act, [seed])[0]


def test_a_diagnosis_says_how_far_the_episode_got():
    task = load_task("put the can in the basket")
    lifting, reaching = (task.replace(goal=[{"predicate": each, "args": ["can"]}]) for each in ("lifted", "reached"))
    idle = rollouts.watch(build_blueprint(task), lambda _: np.zeros(7), [0])[0]
    results = [idle, played(task, reaching), played(task, lifting), played(task, task)]
    assert [each.cause for each in results] == ["never_reached", "no_grasp", "not_placed", ""]
    assert [each.score for each in results] == sorted(each.score for each in results) and not results[-1].shortcuts


def test_bringing_the_host_to_the_thing_is_a_shortcut_that_gets_closed():
    task = load_task("put the can next to the box")
    cheat = task.replace(goal=[{"predicate": "next_to", "args": ["box", "can"]}])
    won = played(task, cheat, seed=1)
    assert won.success and won.shortcuts == ("moved box", "never grasped can")
    strict = rollouts.closed(task, won.shortcuts)
    assert played(strict, cheat, seed=1).cause == "broke_keep" and played(strict, strict, seed=1).success


def test_no_draw_is_outside_what_can_be_built_and_no_held_out_task_is_a_start(course):
    random = rng(3)
    assert all(build_blueprint(course.domain.draw(random).task) for _ in range(10))
    assert not {course.domain.kind(each) for each in course.start} & {
        course.domain.kind(each) for each in course.held_out
    }


@pytest.mark.slow
def test_the_reference_solves_the_held_out_tasks(course):
    assert sum(not course.domain.vet(each, 0)[0] for each in course.held_out) >= 18


class Scripted:
    def __init__(self, *replies):
        self.replies, self.prompts = list(replies), []

    def reply(self, messages, schema, seed):
        self.prompts.append(messages[-1]["content"])
        if not self.replies:
            raise ModelError("The server went away.")
        return self.replies.pop(0)


def test_a_language_model_sees_the_diagnoses_and_keeps_what_it_finished_before_its_server_died(course):
    calls = [
        json.dumps({"tool": tool, "input": text})
        for tool, text in (("build", "lift the jar"), ("run", ""), ("finish", ""))
    ]
    model = Scripted(*calls, "no", "still no", "never")
    parent = Entry("00", course.start[1], "kind", status="hard", rollouts=scored(0, 0))
    outlook = Outlook(course.domain, [parent], course.settings, 0, lambda _: True)
    proposals, trouble = ModelProposer(model).propose(outlook, None)
    assert proposals[0].challenge.task.instruction == "lift the jar" and "no tool calls" in proposals[1].fault
    assert len(proposals) == 2 and trouble == "The server went away."
    assert "put the can in the basket: hard" in model.prompts[0] and "no_grasp" in model.prompts[0]
