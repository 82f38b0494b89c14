"""The built-in suite's designed files."""

from importlib.resources import files

import pytest
import yaml

from simgen.tasks.build import complete
from simgen.tasks.language import parse_sentence
from simgen.tasks.library import load_task
from simgen.tasks.refinement import has_evidence
from simgen.tasks.skills import MATERIAL_SKILLS, SKILLS

SENTENCES = yaml.safe_load((files("simgen.configs") / "suite" / "tabletop.yaml").read_text())["tasks"]


@pytest.mark.parametrize("name", SENTENCES)
def test_a_shipped_task_is_its_sentence_with_evidence(name):
    task, said = load_task(f"tabletop/{name}"), parse_sentence(SENTENCES[name])
    assert has_evidence(task) and complete(task).plan == task.plan
    assert (task.goal, task.order, task.keep) == (said.goal, said.order, said.keep)


def test_the_suite_has_fifty_tasks_fifteen_long_ones_and_every_skill():
    plans = [load_task(f"tabletop/{name}").plan for name in SENTENCES]
    assert len(plans) == 50 and sum(len(plan) >= 6 for plan in plans) >= 15
    one_armed = {name for name, skill in SKILLS.items() if not skill.two_handed}
    assert {step.skill for plan in plans for step in plan} == one_armed - set(MATERIAL_SKILLS)
