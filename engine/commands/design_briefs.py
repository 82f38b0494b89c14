"""What ``simgen design`` was asked for, as a list of tasks."""

from simgen.commands.design_shard import Brief
from simgen.core.errors import InputError
from simgen.tasks.build import build_blueprint
from simgen.tasks.language import edit_task
from simgen.tasks.language.tokens import MAX_CHARACTERS, UnreadSentence
from simgen.tasks.library import TaskSource, load_task
from simgen.tasks.refinement import as_stated
from simgen.tasks.spec import Task

ONLY = "task"  # the name of a job's only task


def stated(source: TaskSource, robot: str | None, edit: str | None, seed: int) -> Task:
    """The task after the edit. What an earlier design chose for another robot is open again."""
    task = load_task(source, robot)
    if task.evidence and (own := load_task(source)).robot != task.robot:
        task = as_stated(own).replace(robot=task.robot)
    try:
        return task if edit is None else edit_task(task, edit, seed)
    except UnreadSentence as error:  # A model reads tasks, and not edits.
        raise InputError(str(error)) from None


def only_brief(source: TaskSource, robot: str | None, edit: str | None, seed: int, has_model: bool) -> Brief:
    """Raises `InputError` for a fault, unless it is a sentence that a language model may yet read."""
    try:
        task = stated(source, robot, edit, seed)
    except UnreadSentence as error:
        if not _fits_a_task(source):
            raise
        if has_model:
            return Brief(ONLY, str(source), fault=str(error), unread=True)
        raise InputError(f"{error} With proposer=llm, a language model reads what the grammar cannot.") from None
    build_blueprint(task)  # Some faults show only in a plan or a compiled scene.
    return Brief(ONLY, task.instruction, task)


def member_brief(name: str, source: TaskSource, robot: str | None, edit: str | None, seed: int) -> Brief:
    """One of many, whose fault is recorded and not raised."""
    try:
        task = stated(source, robot, edit, seed)
    except InputError as error:
        unread = isinstance(error, UnreadSentence) and _fits_a_task(source)
        return Brief(name, str(source)[:MAX_CHARACTERS], fault=str(error), unread=unread)
    return Brief(name, task.instruction, task)


def _fits_a_task(sentence: TaskSource) -> bool:
    """Whether it could be an instruction at all, and so is worth a language model's reading."""
    return len(str(sentence).strip()) > 0 and len(str(sentence)) <= MAX_CHARACTERS
