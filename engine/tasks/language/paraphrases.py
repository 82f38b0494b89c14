"""Other ways to say a task's instruction. Each is read back, and kept only if it means the same."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from simgen.core.errors import InputError, quoted
from simgen.core.seeding import rng
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.asset_names import naming_assets
from simgen.tasks.language.grammar import PASSIVE, parse_clauses
from simgen.tasks.language.hands import side_of
from simgen.tasks.language.places import HOLDING
from simgen.tasks.language.recall import says
from simgen.tasks.language.sentences import task_of
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun, Room, Sentence
from simgen.tasks.language.tokens import tokenize
from simgen.tasks.language.wording import in_words
from simgen.tasks.spec import MAX_CONDITIONS, Task

Option = TypeVar("Option")

TRIES = 6  # wordings drawn for each that is wanted


def _choices(table: dict[str, str]) -> dict[str, list[str]]:
    return {key: text.split(" | ") for key, text in table.items()}


# In a frame, {x} is the thing, {it} a pronoun for it, {to} where it goes, and {out} where it is taken from.
_FRAMES = _choices(
    {
        "place": "put {x} {to} | place {x} {to} | set {x} {to} | move {x} {onto} | pick up {x} and put {it} {to} | "
        "grab {x} and place {it} {to} | take {x} and set {it} {to} | pick {x} up and place {it} {to}",
        "place from": "take {x} {out} and put {it} {to} | lift {x} {out} and place {it} {to} | move {x} {out} {onto}",
        "place briefly": "put {x} {to} | place {x} {to} | set {x} {to} | move {x} {onto}",
        "push": "push {x} {onto} | nudge {x} {onto} | shove {x} {onto}",
        "slide": "slide {x} {onto} | drag {x} {onto}",
        "stack": "stack {x} {to} | stack {x} up {to} | pile {x} {to}",
        "unstack": "unstack {x} {out}",
        "line_up": "line up {x} | line {x} up",
        "hang": "hang {x} {to} | hang {x} up {to}",
        "lift": "lift {x} {out} | pick up {x} {out} | raise {x} {out} | pick {x} up {out}  | lift {x} up {out}",
        "grasp": "grasp {x} | grip {x} | hold {x}",
        "remove": "remove {x} {out} | take {x} {out} | get {x} {out}",
        "reach": "reach {x} | reach for {x} | move the gripper to {x} | approach {x}",
        "touch": "touch {x} | tap {x}",
        "press": "press {x} | push {x} | press down on {x} | hit {x}",
        "pull": "pull {x} | pull {x} open | open {x}",
        "put_back": "put {x} back | return {x}",
        "put_away": "put {x} away | put away {x} | stow {x}",
        "empty": "empty {x} {onto} | clear {x} {onto} | empty {x} out {onto}",
        "swap": "swap {x} | exchange {x} | swap the places of {x}",
        "open": "open {x}  | open {x} up | make sure {x} is open",
        "closed": "close {x} | shut {x}  | make sure {x} is closed",
        "turned_on": "turn on {x} | switch on {x} | turn {x} on | switch {x} on | activate {x}",
        "turned_off": "turn off {x} | switch off {x} | turn {x} off | switch {x} off | shut off {x}",
        "upright": "stand {x} up | stand {x} upright | set {x} upright | turn {x} upright",
        "lying": "lay {x} down | lay {x} on its side | put {x} on its side | tip {x} over",
        "upside_down": "flip {x} over | turn {x} upside down | turn {x} over | invert {x}",
        "fold": "fold {x} in half | fold {x} | fold {x} over | fold {x} in two",
        "lay along": "lay {x} {to} | place {x} {to} | put {x} {to} | lay {x} down {to}",
        "lay around": "wrap {x} {to} | loop {x} {to} | lay {x} {to} | wind {x} {to}",
        "lay straight": "straighten {x} | straighten {x} out | lay {x} out straight | lay {x} in a straight line",
        "pour": "pour {x} {onto} | decant {x} {onto} | pour out {x} {onto}",
        "keep unspilled": "without spilling {x} | and don't spill {x} | taking care not to spill {x}",
        "keep still": "without moving {x} | and don't move {x} | without disturbing {x} | leaving {x} where it is",
        "keep untouched": "without touching {x} | and don't touch {x} | but do not touch {x}",
        "keep upright": "keeping {x} upright | without tipping {x} over | without knocking {x} over",
        "keep grounded": "without lifting {x} | and don't lift {x}",
        "keep ungrasped": "without grasping {x} | and don't grab {x}",
    }
)
_FRAMES["push in"] = _FRAMES["press"]
_DRAWER_FRAMES = _choices({"open": "pull {x} open | slide {x} open | pull out {x}", "closed": "push {x} shut"})
_PREPOSITIONS = _choices(
    {
        "inside": "in | inside | in",
        "on": "on | on | on top of",
        "atop": "on top of",
        "under": "under | underneath | beneath",
        "next_to": "next to | beside | near",
        "left_of": "to the left of | left of | on the left side of",
        "right_of": "to the right of | right of | on the right side of",
        "in_front_of": "in front of",
        "far_from": "farthest from",
        "clear_of": "away from | out of the way of",
        "amid": "in the middle of",
        "at": "to",
    }
)
_WITH_A_TOP = ("box", "cabinet", "plate", "microwave", "can", "bowl")  # of which "on top of" says no more than "on"
_DIRECTED = {"inside": "into", "on": "onto"}
_NOUNS = [("cube", "block"), ("frying pan", "skillet"), ("fridge", "refrigerator"), ("coffee machine", "coffee maker")]
_NOUNS += [("cutting board", "chopping board"), ("top drawer", "upper drawer"), ("bottom drawer", "lowest drawer")]
_LEVELS = {"bottom": "at the bottom", "middle": "in the middle", "top": "on top"}
_THEN = (", then ", " and then ", ". Then ", ". After that, ", ". Next, ")
_TONES = ("{}", "{}", "{}", "please {}", "{}, please", "could you {}?", "I need you to {}")


def paraphrase(task: Task, count: int = 8, seed: int = 0) -> tuple[str, ...]:
    """Up to `count` other wordings of the instruction, the same for the same seed.

    Each reads back to the same goal, order, constraints and objects. If the grammar cannot read the instruction, the
    wordings are of the task's conditions, and each is checked against the task's own scene.
    """
    if isinstance(count, bool) or not isinstance(count, int) or not 0 <= count <= MAX_CONDITIONS:
        raise InputError(f"A task holds from 0 to {MAX_CONDITIONS} paraphrases, not {quoted(count)}.")
    with naming_assets(task.instruction, task.scene.assets):
        return _wordings(task, count, seed)


def _wordings(task: Task, count: int, seed: int) -> tuple[str, ...]:
    random, seen, found = rng(seed, "paraphrase"), {_key(task.instruction[:1000])}, list[str]()
    for sentence, means_the_same in _sources(task):
        for _ in range(TRIES * count):
            if len(found) == count:
                break
            text = _Speaker(random).say(sentence)
            if (key := _key(text[:1000])) not in seen:
                seen.add(key)
                found += [text] if _passes(text, means_the_same) else []
    return tuple(found)


def _key(text: str) -> tuple[str, ...]:
    """Wordings that differ only in punctuation, or in how they are polite, count as one."""
    words = tuple(token.word for token in tokenize(text) if token.word not in (lex.PAUSE, lex.STOP))
    return (*words, "please") if re.search("please|you", text, re.IGNORECASE) else words


def _passes(text: str, check: Callable[[Sentence], bool]) -> bool:
    try:
        return check(parse_clauses(text))
    except InputError:
        return False


def _meaning(sentence: Sentence) -> tuple[object, ...]:
    """All that a sentence decides. The room is compared as it is said, since furnishing it is slow."""
    task = task_of(replace(sentence, room=Room()), "an instruction", "panda")
    scene, room = task.scene, replace(sentence.room, texts=[], spans=[])
    return task.goal, task.order, task.keep, set(scene.objects), set(scene.relations), set(scene.ruled_out), room


def _means(meaning: tuple[object, ...], sentence: Sentence) -> bool:
    return _meaning(sentence) == meaning


def _sources(task: Task) -> list[tuple[Sentence, Callable[[Sentence], bool]]]:
    """The sentences to reword, each with the test that a wording must pass."""
    sentences = []
    for text in (task.instruction, in_words(task)):
        try:
            sentences.append(parse_clauses(text))
        except InputError:
            continue
    for sentence in sentences[:1]:
        try:
            meaning = _meaning(sentence)
        except InputError:
            break
        # What "anything else" covers depends on the room, which is left out here.
        open_ended = any(thing.text == "anything else" for clause in sentence.clauses for thing in clause.things)
        if meaning[:2] == (task.goal, task.order) and (meaning[2] == task.keep or open_ended):
            same = partial(_means, meaning)
            return [(replace(each, room=sentence.room), same) for each in sentences]
    return [(sentence, lambda said: says(said, task)) for sentence in sentences if says(sentence, task)]


class _Speaker:
    """Says a sentence's clauses in words of its own choosing."""

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.nouns = [pair[:: self.pick((1, -1))] for pair in _NOUNS]

    def pick(self, options: Sequence[Option]) -> Option:
        return options[int(self.random.integers(len(options)))]

    def say(self, sentence: Sentence) -> str:
        indices = _without_pickups(sentence)
        declared = [clause for clause in sentence.clauses if clause.action == "declare"]
        setting = "".join(f"{_capital(self._declared(clause))}. " for clause in declared)
        steps = [index for index in indices if sentence.clauses[index].action not in PASSIVE]
        text = ""
        for index in steps:
            last = index == steps[-1]
            joiner = "" if not text else self.pick(_THEN) if index in sentence.then else " and " if last else ", "
            text += joiner + self._by_hand(indices[index])
        for clause in (c for c in sentence.clauses if c.action in ("keep", "leave")):
            kept = self._constraint(clause)
            text += (" " if kept.startswith("without") else ", ") + kept
        rooms = " ".join(sentence.room.texts)
        if "." not in text and not setting and not rooms:
            text = self.pick(_TONES).format(text)
        if rooms:
            setting, text = (
                (_capital(f"{rooms}, {setting[0].lower()}{setting[1:]}"), text) if setting else ("", f"{rooms}, {text}")
            )
        text = re.sub(r"\s+(?=[,.?])", "", " ".join(text.split()))
        return setting + _capital(text) + ("" if text.endswith("?") else ".") if setting or "." in text else text

    def _by_hand(self, clause: Clause) -> str:
        limb = self.pick(("hand", "arm")) if clause.hands else ""
        sides = [f"both {limb}s" if "both" in turn else f"the {side_of(turn)} {limb}" for turn in clause.hands]
        if len(sides) < 2:
            return " with ".join([self._command(clause), *sides])
        giver = self.pick(("", f" from {sides[0]}")) if len(sides) > 2 else ""
        return f"{self.pick(('pass', 'hand', 'transfer'))} {self._things(clause.things)}{giver} to {sides[-1]}"

    def _command(self, clause: Clause) -> str:
        several = len(clause.things) > 1 or any(_is_several(thing) for thing in clause.things)
        key = clause.manner if clause.manner in ("push", "slide") and clause.action == "place" else clause.action
        if key == "place":
            brief = (
                several
                or _is_pronoun(clause)
                or any(isinstance(h, Pronoun) for p in clause.places for h in p.landmarks)
            )
            key = "place from" if clause.source else "place briefly" if brief else "place"
        if key == "lay":
            key += f" {clause.places[0].relation}" if clause.places else " straight"
        key = clause.states[0] if key == "set" else "push in" if clause.action == "push" else key
        frames = _FRAMES.get(key, ["leave {x} where it is"])
        if _is_pronoun(clause):  # "turn it on", and never "turn on it"
            frames = [frame for frame in frames if not re.match(r"\w+ (on|off|up|away) {x}", frame)] or frames
        if all(isinstance(thing, Description) and thing.part == "drawer" for thing in clause.things):
            frames = [*frames, *_DRAWER_FRAMES.get(key, [])]
        frames = [frame for frame in frames if not (several and re.search(r"\b(is|its)\b", frame))] or frames
        things = self._things(clause.things)
        things = f"the {clause.liquid}{f' from {things}' * bool(things)}" if clause.liquid else things
        things = f"only {things}" if clause.only else things
        if clause.excepted:
            things += f" {self.pick(('except', 'except for', 'apart from'))} {self._things(clause.excepted)}"
        pose = [state.replace("_", " ").replace("lying", "on its side") for state in clause.states]
        pose = pose if clause.action != "set" else []
        text = self.pick(frames).format(
            x=things,
            it="them" if several else "it",
            to=" ".join([*pose, self._places(clause.places)]),
            onto=" ".join([*pose, self._places(clause.places, directed=True)]),
            out=self._source(clause.source) if clause.source else "",
        )
        if text.startswith("remove "):
            text = text.replace(" out of ", " from ").replace(" off the ", " from the ")
        ranks = [f"{said.text} {_LEVELS[level]}" for level, said in clause.ranks]
        text += f" with {' and '.join(ranks)}" if ranks else ""
        return f"{text} with {self._things(clause.others)}" if clause.others else text

    def _constraint(self, clause: Clause) -> str:
        things = f"the {clause.liquid}" if clause.liquid else self._things(clause.things)
        frames = _FRAMES.get(f"keep {clause.states[0]}") if len(clause.states) == 1 and not clause.places else None
        if frames and (clause.action == "keep" or clause.states[0] == "still"):
            return self.pick(frames).format(x=things)
        verb = self.pick((f"and {clause.action}", clause.action.removesuffix("e") + "ing"))
        return f"{verb} {things} {self._predicate(clause)}"

    def _declared(self, clause: Clause) -> str:
        things, predicate = self._things(clause.things), self._predicate(clause)
        verb = "are" if len(clause.things) > 1 or _is_several(clause.things[0]) else "is"
        return (
            f"{things} {verb} {predicate}"
            if things.startswith(("the ", "it"))
            else f"there {verb} {things} {predicate}".strip()
        )

    def _predicate(self, clause: Clause) -> str:
        states = " and ".join(state.replace("_", " ") for state in clause.states)
        return f"{states} {self._places(clause.places)}".strip()

    def _things(self, things: Sequence[Phrase]) -> str:
        # Descriptions that were coordinated share their words: "the red and blue boxes".
        names = list(dict.fromkeys(self._thing(thing) for thing in things))
        return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))

    def _thing(self, thing: Phrase) -> str:
        if isinstance(thing, Pronoun):
            return thing.text
        text = thing.text
        if thing.count == 1 and text.split()[0] not in lex.RESERVED and text != "anything else":
            text = f"the {text}"
        for one, other in self.nouns:
            text = re.sub(rf"(?<!peg )(?<!'s )\b{one}\b", other, text)
        places = thing.places
        if len(places) == 1 and places[0].zone in ("left", "right", "middle") and not places[0].of_table:
            if text.startswith("the ") and not places[0].negated and self.pick((True, False)):
                return f"the {places[0].zone} {text[4:]}"
        elif thing.position in ("left", "right") and not places and not thing.part and self.pick((True, False)):
            plain = text.replace(f"the {thing.position} ", "the ", 1)
            return f"{plain} on the {thing.position}" if plain != text else text
        relative = self.pick(("", "that is ")) if thing.count == 1 else ""
        return f"{text} {relative}{self._places(places)}" if places else text

    def _places(self, places: Sequence[Place], directed: bool = False) -> str:
        return " and ".join(self._place(place, directed) for place in places)

    def _place(self, place: Place, directed: bool) -> str:
        if place.zone and place.of_table:
            lead = "to" if directed else "in" if place.zone == "middle" else "at"
            return f"{'not ' * place.negated}{lead} the {place.zone.replace('_', ' ')} of the table"
        as_said = place.relation in ("flanking", *HOLDING)
        if as_said or not place.landmarks or place.landmarks[0].text in ("", "there"):
            return re.sub("^(that|which) (is|are) ", "", place.text)
        usual = self.pick(_PREPOSITIONS.get(place.relation, [place.relation]))
        host = place.landmarks[0]
        family = host.noun.family if isinstance(host, Description) and host.noun else None
        if place.relation == "on" and family not in _WITH_A_TOP:
            usual = "on"
        preposition = _DIRECTED.get(place.relation, usual) if directed else usual
        return f"{'not ' * place.negated}{preposition} {self._things(place.landmarks)}"

    def _source(self, source: Place) -> str:
        if source.zone:
            return f"from the {source.zone.replace('_', ' ')}" + " of the table" * source.of_table
        if source.relation in ("inside", "on", "at"):
            lead = {"inside": "out of", "on": "off", "at": "from"}[source.relation]
            return f"{lead} {self._things(source.landmarks)}" if source.landmarks[0].text else lead.split()[0]
        return f"from {self._place(source, directed=False)}"


def _without_pickups(sentence: Sentence) -> dict[int, Clause]:
    """The clauses in their order, with "pick up the can and put it down there" made one, to be said afresh."""
    clauses: dict[int, Clause] = {}
    previous = -1
    for index in sentence.sequence:
        clause, taken = sentence.clauses[index], clauses.get(previous)
        carries = taken and taken.action in ("lift", "grasp", "remove") and clause.action == "place"
        if taken and carries and _is_pronoun(clause) and not clause.source and not clause.manner:
            clauses[previous] = replace(clause, things=taken.things, source=taken.source)
        else:
            clauses[index], previous = clause, index
    return clauses


def _is_pronoun(clause: Clause) -> bool:
    return isinstance(clause.things[0], Pronoun)


def _is_several(thing: Phrase) -> bool:
    return thing.kind == "them" if isinstance(thing, Pronoun) else thing.count != 1


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
