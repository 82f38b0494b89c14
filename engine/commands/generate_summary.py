"""What a ``simgen generate`` job has found so far, as its summary and as the reason for a short dataset."""

from collections.abc import Iterable

from simgen.commands.definition import Summary
from simgen.commands.generate_preparation import Prepared
from simgen.commands.generate_request import Order, Request
from simgen.core.jobs import Job
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.recipe import MAX_ATTEMPTS, Recipe
from simgen.datasets.tally import Tally
from simgen.reports.dataset_card import Card
from simgen.tasks.refinement.trials import CAUSES


class Findings:
    """Filled in as the job goes.

    Attributes:
        prepared: By a robot's folder and a task's name.
        sealed: The finished datasets, by folder.
        inherited_cpu_seconds: What interrupted runs spent on work that this one used.
    """

    def __init__(
        self, request: Request, recipe: Recipe, no_gl: str | None, workers: int | None, stopwatch: Stopwatch
    ) -> None:
        self.request, self.recipe = request, recipe
        self._no_gl, self._workers, self._stopwatch = no_gl, workers, stopwatch
        self.prepared: dict[tuple[str, str], Prepared] = {}
        self.sealed: dict[str, Card] = {}
        self.tally = Tally([])
        self.inherited_cpu_seconds = 0.0

    def set_prepared(self, prepared: Iterable[Prepared]) -> None:
        """Take one for each task of the request, in its order."""
        keys = [(order.folder, name) for order in self.request.orders for name in order.tasks]
        self.prepared = dict(zip(keys, prepared, strict=True))
        if self.request.alone:
            self.tally = Tally([item.id for item in self.prepared[keys[0]].task.scene.objects])
        for (folder, _), each in self.prepared.items():
            self.tally.add(each.hopeless, robot=folder)

    def usable(self, order: Order) -> dict[str, Prepared]:
        return {name: each for name in order.tasks if (each := self.prepared[order.folder, name]).usable}

    def summary(self, job: Job) -> Summary:
        first, tally = next(iter(self.prepared.values())), self.tally
        tasks = [self._task(order, name) for order in self.request.orders for name in order.tasks]
        cpu_seconds = self._stopwatch.cpu_seconds + job.cluster_cpu_seconds + self.inherited_cpu_seconds
        fields = {"episodes", "frames", "splits"}
        return {
            "instruction": self.request.title if self.request.many else first.task.instruction,
            "out": str(job.out),
            "format": self.recipe.format,
            "requested": sum(task["requested"] for task in tasks),
            **tally.summary(),
            "datasets": [
                {"robot": card.manifest.contents.robot, "folder": folder or "."}
                | card.manifest.model_dump(mode="json", include=fields)
                for folder, card in self.sealed.items()
            ],
            "tasks": tasks,
            "policy": self.recipe.policy,
            "cameras": list(self.recipe.sensors.cameras),
            "no_video_because": self._no_gl,
            "verification": first.verification if self.request.alone else None,
            "workers": self._workers,
            "seconds": round(self._stopwatch.seconds, 2),
            "cpu_seconds": round(cpu_seconds, 2),
            "cpu_seconds_per_episode": round(cpu_seconds / tally.episodes, 3) if tally.episodes else None,
            "verification_cpu_seconds": round(sum(each.cpu_seconds for each in self.prepared.values()), 2),
        }

    def _task(self, order: Order, name: str) -> Summary:
        prepared, why = self.prepared[order.folder, name], None
        if prepared.hopeless:
            why = f"The policy failed all of its first {len(prepared.hopeless)} attempts."
        elif not prepared.usable and prepared.verification:
            why = prepared.verification["verdict"]
        return {
            "name": name,
            "robot": order.folder or order.robot.name,
            "instruction": prepared.task.instruction,
            "requested": sum(recipe.episodes for recipe in self.recipe.by_split(prepared.task).values()),
            **self.tally.of_task(order.folder, name),
            "left_out_because": why,
        }


def why_short(summary: Summary) -> str:
    often = f" Most often, {CAUSES[next(iter(summary['failures']))]}." if summary["failures"] else ""
    counts = f"{summary['episodes']} of {summary['requested']} episodes"
    if len(summary["tasks"]) > 1 and (left_out := [task for task in summary["tasks"] if task["left_out_because"]]):
        first = left_out[0]
        return (
            f"There are {counts}: {len(left_out)} of {len(summary['tasks'])} tasks could not be recorded. The first is "
            f"{first['name']} on {first['robot']}. {first['left_out_because']} The report lists them all."
        )
    if not summary["attempts"]:
        return f"{summary['tasks'][0]['left_out_because']} There is no dataset."
    if not summary["episodes"]:
        return (
            f"The policy {summary['policy']} succeeded in 0 of {summary['attempts']} attempts, so there is no dataset."
            f"{often} Try another policy, add keep_failures=true, or check the task with `simgen design`."
        )
    return (
        f"The dataset has {counts}, since the rest failed {MAX_ATTEMPTS} attempts each.{often} "
        "It can be used as it is, or ask for more episodes."
    )
