"""Keep an instruction true of its scene after an edit: if the red bowl is now blue, the words must say so."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from simgen.assets.colors import confusable
from simgen.core.errors import InputError
from simgen.tasks.language.changes import changed, with_objects, without
from simgen.tasks.language.lookalikes import can_be_ruled_out, unused_color
from simgen.tasks.language.nouns import plural
from simgen.tasks.language.phrases import phrase, starts_phrase
from simgen.tasks.language.recall import facts_of, instruction_holds, involved, recalled, thing_named
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.rooms import without_room
from simgen.tasks.language.sizes import OPPOSITES
from simgen.tasks.language.syntax import Description, Look
from simgen.tasks.language.things import Thing
from simgen.tasks.language.tokens import MAX_CHARACTERS, Cursor, normalized, tokenize
from simgen.tasks.language.wording import in_words, nominal
from simgen.tasks.spec import Task


def restated(old: Task, new: Task, renamed: Mapping[str, str]) -> Task:
    """`new`, with an instruction that is as true of it as the old one was of `old`.

    The user's own words are kept where a change to a noun phrase is enough. A thing that the edit gave a double gets a
    colour to be told by.
    """
    before, edits = recalled(old.scene), dict[tuple[int, int], str]()
    present = {item.id for item in new.scene.objects}
    lost = False
    for said in _mentions(old.instruction):
        was = [thing for thing in before.matching(said) if thing.item]
        names = [renamed.get(_id(thing), _id(thing)) for thing in was]
        lost |= bool(names) and present.isdisjoint(names)
        if names := [name for name in names if name in present]:
            new, words = _reworded(said, was[0], names, new)
            edits |= {said.span: words} if words else {}
    text = _spliced(old.instruction, [(*span, words) for span, words in edits.items()]) if edits else old.instruction
    new = new.replace(instruction=text)
    if lost or (not instruction_holds(new) and instruction_holds(old)):
        new = _told_apart(new)
        new = new.replace(instruction=in_words(new))
    return new


def _told_apart(task: Task) -> Task:
    """A double that only a place told from its original is ruled out of the new place, or goes if there is none."""
    known, named = recalled(task.scene), involved(task)
    idle, ruled_out = [], list(task.scene.ruled_out)
    for thing in (thing for thing in known.objects if _id(thing) in named and not thing.position):
        kin = [other for other in known.objects if (other.noun, other.look) == (thing.noun, thing.look)]
        doubles = [_id(other) for other in kin if _id(other) not in named and other.size_words == thing.size_words]
        marks = [each for each in task.scene.relations if each.args[0] == _id(thing) and each.args[1:]]
        idle += [] if marks else doubles
        for mark in marks[:1] if marks and can_be_ruled_out(facts_of(known, marks)[0]) else []:
            ruled_out += [mark.replace(args=(name, *mark.args[1:])) for name in doubles if name not in mark.args]
    ruled_out = [each for each in dict.fromkeys(ruled_out) if each not in task.scene.relations]
    return without(task.replace(scene=task.scene.replace(ruled_out=ruled_out)), idle)


def without_room_words(instruction: str, if_counted: bool) -> str:
    """`if_counted` leaves the instruction alone unless it says how many objects there are."""
    if len(instruction) > MAX_CHARACTERS:
        return instruction
    try:
        room = without_room(tokenize(instruction))[1]
    except InputError:
        return instruction
    if not room.texts or (if_counted and room.objects is None and room.distractors is None):
        return instruction
    return _spliced(instruction, room.spans).strip(" ,") or instruction


def _id(thing: Thing) -> str:
    return thing.item.id if thing.item else ""


def _mentions(instruction: str) -> Iterator[Description]:
    """The noun phrases of an instruction, whether or not the grammar can read the rest of it."""
    if len(instruction) > MAX_CHARACTERS:
        return
    words = Cursor(tokenize(instruction))
    while not words.done:
        start = words.position
        try:
            found = phrase(words) if starts_phrase(words) else []
        except InputError:
            found = []
        words.position = max(words.position, start + 1) if found else start + 1
        said = found[0] if len(found) == 1 else None
        while isinstance(said, Description) and said.owner:
            said = said.owner
        if isinstance(said, Description) and said.noun and said.span != (0, 0):
            yield said


def _reworded(said: Description, was: Thing, names: list[str], task: Task) -> tuple[Task, str | None]:
    """The words for what a noun phrase meant, if they must change, and the task with any colour that they need."""
    known = recalled(task.scene)
    meant = [thing_named(known, name) for name in names]
    thing = next((each for each in meant if _id(each) in involved(task)), meant[0])
    size = said.look.size
    if size and size in was.size_words and size not in thing.size_words:
        size = OPPOSITES[size] if OPPOSITES.get(size) in thing.size_words else None
    recolored = (thing.look.color, thing.look.accent) != (was.look.color, was.look.accent)
    look = replace(said.look, size=size, material=said.look.material and thing.look.material)
    if said.look.color and recolored:
        look = replace(look, color=thing.look.color, accent=thing.look.accent)
    now = replace(said, look=look)
    if thing.noun.name != was.noun.name:
        now = replace(now, head=thing.noun.name, noun=thing.noun, labels=thing.labels)
    if rivals := [other for other in known.matching(now) if other not in meant]:
        task, color = _set_apart(meant, rivals, known, task)
        now = replace(now, look=replace(look, color=color, accent=thing.look.accent))
    if now == said:
        return task, None
    name = now.head if now.noun is None or now.noun.name == now.head or not now.noun.stands_in else now.noun.name
    shown = Look(now.look.color, now.look.accent, now.look.material, now.look.size)
    return task, nominal(shown, name if said.count == 1 else plural(name), now.labels, said.position)


def _set_apart(meant: list[Thing], rivals: list[Thing], known: Discourse, task: Task) -> tuple[Task, str]:
    color = meant[0].look.color or unused_color(meant[0], known.objects)
    changes = {_id(thing): changed(thing.item, color=color) for thing in meant if thing.item}
    for thing in meant:
        thing.look = replace(thing.look, color=color)
    for rival in rivals:
        if rival.item and rival.look.color and confusable(rival.look.color, color):
            if not rival.item.id.startswith("other_"):
                raise InputError(
                    f"{_id(meant[0])} and {_id(rival)} would both be {color}, and the instruction could not tell "
                    "them apart. Choose another colour."
                )
            rival.look = replace(rival.look, color=unused_color(rival, known.objects))
            changes[_id(rival)] = changed(rival.item, color=rival.look.color)
    return with_objects(task, changes), color


def _spliced(instruction: str, edits: list[tuple[int, int, str]]) -> str:
    text = normalized(instruction)
    for start, end, words in sorted(edits, reverse=True):
        head = re.sub(r"\b([Aa])n? $", r"\1n " if words[:1] in tuple("aeiou") else r"\1 ", text[:start])
        text = head + words + text[end:]
    return re.sub(r" (?=[,.])", "", " ".join(text.split()))
