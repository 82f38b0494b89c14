"""From a sentence to a task."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from simgen.core.errors import InputError, quoted
from simgen.scenes.naming import owner_of
from simgen.scenes.spec import Condition, Scene, SceneObject
from simgen.tasks.language.asset_names import naming_assets
from simgen.tasks.language.grammar import parse_clauses
from simgen.tasks.language.lexicon import VERBS
from simgen.tasks.language.lookalikes import add_lookalikes, can_be_ruled_out, tell_names_apart
from simgen.tasks.language.objects import scene_objects
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.rooms import FEW, furnished
from simgen.tasks.language.story import Story
from simgen.tasks.language.syntax import Sentence
from simgen.tasks.language.telling import tell
from simgen.tasks.language.things import Fact, Thing, sentence_case
from simgen.tasks.language.timeline import aspect, outcome
from simgen.tasks.language.tokens import misread, normalized
from simgen.tasks.spec import MAX_CONDITIONS, Task

MAX_NOTES = 4 * MAX_CONDITIONS

_LINE_BREAK = re.compile(r"\n(?=[^\S\n]*([^\W\d_]+))")  # before a word, and so not before a bullet
_VERB_STARTS = {verb.split()[0] for verb in VERBS}


def parse_sentence(text: str, robot: str = "panda") -> Task:
    """Read an English instruction, and return the task that it describes.

    The scene has the objects that the sentence names, a look-alike for each reference to rule out, and the room if one
    is asked for. What was assumed is in the task's `notes`. Whether the task can be done is for `design` to find out.

    Raises:
        InputError: If a word is not understood, which it names, or the steps make no sense.
    """
    with naming_assets(text) as notes:
        task = _read(text, robot)
    return task.replace(notes=[*notes, *task.notes][:MAX_NOTES]) if notes else task


def _read(text: str, robot: str) -> Task:
    """Text may be a step to a line, or wrapped. So a break is first taken to end a step only before a verb."""
    if "\n" not in normalized(text).strip():
        return task_of(parse_clauses(text), text, robot)
    likeliest = _LINE_BREAK.sub(lambda found: "\n" if found[1].lower() in _VERB_STARTS else " ", text)
    faults = []
    for reading in dict.fromkeys([likeliest, text, text.replace("\n", " ")]):
        try:
            return task_of(parse_clauses(reading), text, robot)
        except InputError as fault:
            faults.append(fault)
    raise faults[0]


def task_of(sentence: Sentence, text: str, robot: str) -> Task:
    story = Story()
    tell(story, sentence)
    if not story.steps:
        raise misread("The instruction says how things are or should stay, but not what to do.")
    goal, order = outcome(story.steps, story.known)
    check_kept(story)
    cast = Cast.of(story.known)
    scene = cast.scene()
    steps, room = cast.conditions([*goal, *order]), sentence.room
    if story.rest and room.distractors is None and not kept_of_the_rest(story, scene, steps):
        room = replace(room, distractors=FEW)
    scene = furnished(scene, room)
    keep = cast.conditions(story.keep) + kept_of_the_rest(story, scene, steps)
    if (most := max(len(goal), len(order), len(keep))) > MAX_CONDITIONS:
        raise InputError(f"The instruction makes {most} conditions, and a task holds at most {MAX_CONDITIONS}.")
    task = {
        "instruction": " ".join(text.split()),
        "robot": robot,
        "scene": scene,
        "goal": cast.conditions(goal),
        "order": cast.conditions(order, repeats=True),
        "keep": keep,
        "notes": list(dict.fromkeys(story.known.notes))[:MAX_NOTES],
    }
    return Task.parse({key: value for key, value in task.items() if value}, quoted(text))


def kept_of_the_rest(story: Story, scene: Scene, steps: list[Condition]) -> list[Condition]:
    """What "without touching anything else" asks, of each loose thing that no step speaks of."""
    involved = {owner_of(name) for each in steps for name in each.args}
    others = [item for item in scene.objects if item.movable and involved.isdisjoint((item.id, item.fits))]
    return [Condition(predicate=kept, args=(item.id,)) for kept in dict.fromkeys(story.rest) for item in others]


def check_kept(story: Story) -> None:
    for kept in story.keep:
        for fact in (step.fact for step in story.steps if step.fact.subject is kept.subject):
            moved = kept.predicate in ("still", "untouched") and fact.predicate != "reached"
            if moved and (kept.subject.movable or kept.subject.part or kept.predicate == "untouched"):
                raise misread(f"The instruction both moves {kept.subject} and says not to.")
            one_state = aspect(fact.predicate) == aspect(kept.predicate) != "place"
            if one_state and fact.predicate != kept.predicate:
                raise misread(f"{sentence_case(kept.subject)} cannot both stay {kept} and end up {fact}.")


@dataclass(frozen=True)
class Cast:
    """The things of a discourse as a scene's objects, look-alikes included."""

    known: Discourse
    objects: dict[Thing, SceneObject]

    @classmethod
    def of(cls, known: Discourse, lookalikes: bool = True) -> "Cast":
        for lid in [thing for thing in known.objects if thing.is_lid and not thing.fits and not thing.item]:
            vessel = next(
                (t for t in known.objects if t.takes_lid and all(o.fits is not t for o in known.objects)), None
            )
            if vessel:
                known.fit(lid, vessel)
        tell_names_apart(known)
        if lookalikes:
            add_lookalikes(known)
        return cls(known, scene_objects(known.objects, known.notes))

    def name(self, thing: Thing) -> str:
        whole = thing.family if thing.is_table else self.objects[thing.whole].id
        return f"{whole}.{thing.part}" if thing.part else whole

    def conditions(self, facts: Iterable[Fact], repeats: bool = False) -> list[Condition]:
        said = [Condition(predicate=fact.predicate, args=tuple(map(self.name, fact.things))) for fact in facts]
        return said if repeats else list(dict.fromkeys(said))

    def scene(self, earlier: Scene | None = None) -> Scene:
        """The scene. Whatever else an `earlier` one stated stays as it was."""
        fields = {
            "objects": list(self.objects.values()),
            "relations": self.conditions(self.known.start),
            "ruled_out": self.conditions(filter(can_be_ruled_out, self.known.ruled_out)),
        }
        if earlier:
            return earlier.replace(**fields)
        return Scene.parse({key: value for key, value in fields.items() if value}, "The scene")
