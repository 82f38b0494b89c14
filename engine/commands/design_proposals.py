"""The tasks of a design that nobody wrote out: those that rules invent, and those that a language model makes."""

from collections.abc import Callable, Sequence
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.design_shard import Brief
from simgen.commands.folders import default_out
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.llm import Endpoint, LanguageModel
from simgen.core.progress import note, progress
from simgen.core.seeding import derive, rng
from simgen.tasks.language import edit_task
from simgen.tasks.language.wording import in_words
from simgen.tasks.proposers.conversation import converse
from simgen.tasks.proposers.identity import identity
from simgen.tasks.proposers.invention import invent
from simgen.tasks.proposers.prompts import inventing_prompt, reading_prompt
from simgen.tasks.proposers.workbench import Workbench
from simgen.tasks.refinement import Refinement
from simgen.tasks.spec import Task

REPLIES_FOLDER, TRANSCRIPTS_FOLDER = "replies", "transcripts"
TRANSCRIPT_FORMAT = "simgen.transcript/1"


def invented(count: int, seed: int, robot: str, within: Task | None) -> list[Brief]:
    """By rules, in the scene of `within` if that is given. Fewer than `count` if it affords no more."""
    with progress("Inventing", count) as advance:
        tasks = invent(count, seed, within, advance)
    if not tasks:
        raise InputError("That scene affords no task that can be put into words. Its things must be told apart.")
    if len(tasks) < count:
        note(f"Only {len(tasks)} distinct tasks were found, and not {count}. A scene with more in it affords more.")
    return [
        Brief(_name(n, task.instruction), task.instruction, task.replace(robot=robot)) for n, task in enumerate(tasks)
    ]


def edited(brief: Brief, edit: str | None, seed: int) -> Brief:
    """A proposal after the user's edit. If the edit makes no sense for it, that is its fault."""
    if edit is None or brief.task is None:
        return brief
    try:
        task = edit_task(brief.task, edit, seed)
    except InputError as error:
        return brief._replace(task=None, fault=str(error))
    return brief._replace(task=task, instruction=task.instruction)


def _name(index: int, instruction: str) -> str:
    return f"{index + 1:04d}-{default_out('', instruction).name}"


class ModelProposer:
    """Holds each conversation in turn. Replies and transcripts go straight into `out`, so a stopped job keeps them."""

    def __init__(
        self, endpoint: Endpoint, out: Path, seed: int, robot: str, verify: Callable[[Task], Refinement]
    ) -> None:
        self.model = LanguageModel(endpoint, out / REPLIES_FOLDER)
        self._out, self._seed, self._robot, self._verify = out, seed, robot, verify

    def usage(self) -> Summary:
        return {"name": self.model.endpoint.model, "calls": self.model.calls, "cached": self.model.cached}

    def read(self, brief: Brief) -> Brief:
        """The task that the model makes of a sentence, under the user's own words."""
        note(f"Asking the language model to read {brief.instruction!r}")
        result = self._converse(brief.name, reading_prompt(brief.instruction, brief.fault), ())
        if result.task is None:
            return result._replace(instruction=brief.instruction)
        remark = f"A language model read the instruction as: {in_words(result.task)}. Check that you meant this."
        task = result.task.replace(instruction=brief.instruction, notes=[remark, *result.task.notes])
        return result._replace(instruction=brief.instruction, task=task)

    def invented(self, count: int) -> list[Brief]:
        briefs: list[Brief] = []
        with progress("Asking the language model", count) as advance:
            for index in range(count):
                earlier = [brief.task for brief in briefs if brief.task]
                prompt = inventing_prompt([task.instruction for task in earlier], rng(self._seed, "suggest", index))
                briefs.append(self._converse(f"{index + 1:04d}", prompt, earlier))
                advance()
        return briefs

    def _converse(self, name: str, prompt: str, earlier: Sequence[Task]) -> Brief:
        bench = Workbench(self._robot, self._verify, set(map(identity, earlier)))
        task, fault, messages = converse(self.model, bench, prompt, derive(self._seed, "model", name))
        file = f"{TRANSCRIPTS_FOLDER}/{name}.json"
        transcript = {"format": TRANSCRIPT_FORMAT, "model": self.model.endpoint.model, "messages": messages}
        atomic.write_json(self._out / file, transcript)
        return Brief(name, task.instruction if task else "no task", task, fault, transcript=file)
