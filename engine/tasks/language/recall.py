"""A task that already exists, as something to talk about: its objects become things that phrases can mean."""

from collections.abc import Iterable
from math import prod

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.scenes.naming import owner_of, resolved
from simgen.scenes.places import is_table
from simgen.scenes.spec import Condition, Scene, SceneObject
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language import sizes
from simgen.tasks.language.grammar import parse_clauses
from simgen.tasks.language.nouns import NOUNS, Noun, noun_of
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.sentences import Cast
from simgen.tasks.language.story import Story
from simgen.tasks.language.syntax import Look, Sentence
from simgen.tasks.language.telling import tell
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.language.timeline import outcome
from simgen.tasks.spec import Task

_POSITIONS = {
    "left_of": ("left", "right"),
    "right_of": ("right", "left"),
    "in_front_of": ("front", "back"),
    "behind": ("back", "front"),
    "on": ("top", "bottom"),
}
# What a word with two senses may have been made into.
_ADAPTED = {
    "box": ("bin", "lidded_box"),
    "cabinet": ("cupboard", "shelf"),
    "cup": ("mug",),
    "book": ("cutting_board",),
    "rack": ("mug_tree", "dish_rack"),
    "lid": ("box_lid",),
    "peg": ("post",),
    **dict.fromkeys(("cloth", "towel", "napkin", "mat", "placemat"), ("cloth",)),
}


def recalled(scene: Scene) -> Discourse:
    known = Discourse(closed=True)
    known.objects = [_thing(item) for item in scene.objects]
    for thing, item in zip(known.objects, scene.objects, strict=True):
        thing.fits = thing_named(known, item.fits) if item.fits else None
        kin = [
            o for o, other in zip(scene.objects, known.objects, strict=True) if other.noun == thing.noun and o != item
        ]
        thing.size_words = _size_words(item, kin)
    for fact in facts_of(known, scene.relations):
        known.starts(fact)
    known.ruled_out = facts_of(known, scene.ruled_out)
    for fact in known.start:
        if fact.predicate in _POSITIONS and fact.subject.noun == fact.things[1].noun:
            for thing, position in zip(fact.things, _POSITIONS[fact.predicate], strict=True):
                thing.position = position if thing.position in (None, position) else "middle"
    return known


def thing_named(known: Discourse, name: str) -> Thing:
    owner, _, part = name.partition(".")
    whole = known.table if is_table(name) else next(t for t in known.objects if t.item and t.item.id == owner)
    return whole.piece(part) if part else whole


def facts_of(known: Discourse, conditions: Iterable[Condition]) -> list[Fact]:
    return [Fact(each.predicate, tuple(thing_named(known, name) for name in each.args)) for each in conditions]


def id_words(scene: Scene) -> set[str]:
    """The ids that no description would spell, such as `can_2`, in words."""
    spelt = (item.id.replace("_", " ") for item in scene.objects)
    return {
        words for words in spelt if words.split()[-1:] and words.split()[-1] not in lex.NAMES and words not in lex.NAMES
    }


def involved(task: Task) -> set[str]:
    """The objects that the goal, the order or a constraint speaks of, with their lids."""
    named = {owner_of(name) for each in (*task.goal, *task.order, *task.keep) for name in each.args}
    return named | {item.id for item in task.scene.objects if item.fits in named and item.category.endswith("lid")}


def _thing(item: SceneObject) -> Thing:
    words = [word for word in item.id.split("_") if word and not word.isdigit() and word != "other"]
    noun, name = noun_of(item.category), list[str]()
    for length in range(1, len(words) + 1):
        said = " ".join(words[-length:])
        if said in NOUNS and NOUNS[said].family == item.category:
            noun, name = NOUNS[said], words[-length:]
        elif item.category in _ADAPTED.get(said, ()) or (said in NOUNS and NOUNS[said].color == item.color is not None):
            noun, name = Noun(said, item.category, NOUNS[said].color), words[-length:]
    labels = [word for word in words[: len(words) - len(name)] if word not in lex.ADJECTIVES] if name else []
    look = Look(item.color, item.accent, item.material)
    return Thing(noun, " ".join(name) or noun.name, tuple(labels), look, item=item, liquid=item.liquid)


def _size_words(item: SceneObject, kin: list[SceneObject]) -> tuple[str, ...]:
    others = [other.nominal_size for other in kin] or [FAMILIES[item.category].size]
    words = []
    for word in (*sizes.OPPOSITES, "medium"):
        own, *rest = (prod(size[a] for a in sizes.axes(word, item.category)) for size in (item.nominal_size, *others))
        between = min(rest) < own < max(rest)
        if between if word == "medium" else own > max(rest) if word in sizes.GREATER else own < min(rest):
            words.append(word)
    return tuple(words)


def says(sentence: Sentence, task: Task) -> bool:
    """Whether a sentence is true of a task's scene as it stands, and asks for what the task does."""
    known = recalled(task.scene)
    story, start = Story(known), list(known.start)
    try:
        tell(story, sentence)
        goal, order = outcome(story.steps, known)
        cast = Cast.of(known, lookalikes=False)
        claimed = [fact for fact in known.start if fact not in start and fact.predicate != "blocking"]
        if len(known.objects) > len(task.scene.objects) or story.rest:
            return False
        said = [
            resolved(task.scene, cast.conditions(facts, repeats=True)) for facts in (goal, order, story.keep, claimed)
        ]
    except InputError:
        return False
    wanted = [resolved(task.scene, each) for each in (task.goal, task.order, task.keep, task.scene.relations)]
    # A sentence orders all of its steps or none, where a file may order only some.
    in_order = said[1] == wanted[1] or (bool(wanted[1]) and said[1] == steps_of(wanted[1], wanted[0]))
    at_rest = [each for each in said[3] if each.predicate not in ("closed", "turned_off", "upright")]
    return (
        set(said[0]) == set(wanted[0])
        and in_order
        and set(said[2]) == set(wanted[2])
        and set(at_rest) <= set(wanted[3])
    )


def instruction_holds(task: Task) -> bool:
    try:
        return says(parse_clauses(task.instruction), task)
    except InputError:
        return False


def steps_of(order: tuple[Condition, ...], goal: tuple[Condition, ...]) -> tuple[Condition, ...]:
    return (*order, *(each for each in goal if each not in order))
