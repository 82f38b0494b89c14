"""The other ways in which a task's episodes may put its instruction."""

from simgen.tasks import language
from simgen.tasks.spec import Task
from simgen.world.blueprint import Settings

PARAPHRASES = 15  # With the instruction itself, that leaves a test split four wordings.


def paraphrases_for(task: Task, settings: Settings | None) -> tuple[str, ...]:
    """The task's own, or else the grammar's. They depend on no episode's seed, so that the splits never mix."""
    if settings is None or not settings.varies("language"):
        return ()
    return task.paraphrases or tuple(language.paraphrase(task, PARAPHRASES, 0))
