import pytest

from simgen.tasks.language import parse_sentence


@pytest.fixture
def reading():
    """A task's conditions in one line, with `top` for `cabinet.top_drawer`. A sentence is read first."""

    def read(task):
        task = parse_sentence(task) if isinstance(task, str) else task
        scene = task.scene
        groups = {
            "": task.goal,
            "start ": scene.relations,
            "not ": scene.ruled_out,
            "order ": task.order,
            "keep ": task.keep,
        }
        text = "; ".join(label + " ".join(map(str, group)) for label, group in groups.items() if group)
        return text.replace("cabinet.", "").replace("_drawer", "")

    return read
