import pytest

from simgen.flywheel.courses import robot_course

TINY = {
    "steps": 1,
    "trained": 2,
    "proposals": 3,
    "episodes": 2,
    "held_out_episodes": 1,
    "final_episodes": 1,
    "retried": 1,
}


@pytest.fixture(scope="session")
def course():
    return robot_course(None, None, None, {}, 0)


@pytest.fixture
def tiny(tmp_path):
    """The keys of a run that takes a few seconds a round."""
    suite = tmp_path / "judged.yaml"
    suite.write_text("tasks: {secret: lift the wrench}")
    return {"task": "lift", "held_out_tasks": suite, "settings": TINY, "out": tmp_path / "run"}
