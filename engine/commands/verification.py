"""Verify a task while the user watches, and put the result into a summary. `design` and `generate` share it."""

from typing import Any

from simgen.core.progress import note, progress
from simgen.core.stats import wilson
from simgen.physics.jit import cache_folder, fingerprint
from simgen.tasks.refinement import Lessons, Refinement, refine
from simgen.tasks.refinement.loop import Witness
from simgen.tasks.spec import Task
from simgen.world.step import step_world


def announce_compilation() -> None:
    """Explain the pause that is coming, if the step kernel is not on the disk yet."""
    if not any((cache_folder() / "kernels" / fingerprint(step_world)).rglob("*.nbc")):
        note("Compiling the simulation kernels. This takes a while, and happens once: later runs load them.")


def verify(
    task: Task,
    seed: int = 0,
    edit: bool = True,
    lessons: Lessons | None = None,
    on_failure: Witness = lambda card, worlds: None,
) -> Refinement:
    """`refine`, with a count of the trials on stderr."""
    with progress("Verifying with the expert, trials") as advance:
        return refine(task, seed, edit, advance, lessons, on_failure)


def describe(refinement: Refinement) -> dict[str, Any]:
    """The chosen round's record with its 95% interval, the edits that led to it, and every round as `history`."""
    best = refinement.rounds[refinement.chosen]
    low, high = wilson(best.successes, best.trials)
    return {
        "accepted": refinement.accepted,
        "success_rate": best.rate,
        "rounds": len(refinement.rounds),
        "trials": best.trials,
        "successes": best.successes,
        "low": low,
        "high": high,
        "verdict": refinement.verdict,
        "changes": [change for each in refinement.rounds[: refinement.chosen] for change in each.changes],
        "chosen": refinement.chosen,
        "history": [each.model_dump(mode="json", exclude={"task", "cards"}) for each in refinement.rounds],
    }
