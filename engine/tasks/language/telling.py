"""What each clause asks for. The clauses are played through as spoken, since that is how pronouns are meant."""

from dataclasses import replace

from simgen.tasks.language import material_steps
from simgen.tasks.language.grammar import PASSIVE
from simgen.tasks.language.hands import hold
from simgen.tasks.language.moves import arrange, empty, make_way, put, swap, take
from simgen.tasks.language.states import bring_about, declare, keep_to, states_of
from simgen.tasks.language.story import Story
from simgen.tasks.language.subjects import acted_on
from simgen.tasks.language.syntax import Clause, Sentence
from simgen.tasks.language.tokens import misread

_EITHER_HAND = (*material_steps.ACTIONS, "reach", "touch")  # No predicate tells which hand did these.


def tell(story: Story, sentence: Sentence) -> None:
    story.known.notes += sentence.notes
    # In "without tilting it, move the glass", the pronoun comes before its noun.
    first = next((i for i, clause in enumerate(sentence.clauses) if clause.action not in PASSIVE), 0)
    early = [i for i in range(first) if sentence.clauses[i].action != "declare"]
    for story.clause in sorted(range(len(sentence.clauses)), key=lambda i: first + 0.5 if i in early else i):
        before = len(story.steps)
        _play(story, sentence.clauses[story.clause])
        for step in story.steps[before : before + 1]:
            step.then = story.clause in sentence.then
    if story.in_the_way:
        raise misread(f"Say what {story.in_the_way[0]} is in the way of: 'move it out of the way of the drawer'.")
    for step in story.steps:
        step.fact = material_steps.as_soft(step.fact)
    story.steps.sort(key=lambda step: sentence.sequence.index(step.clause))


def _play(story: Story, clause: Clause) -> None:
    if clause.hands and clause.action in _EITHER_HAND:
        raise misread(f"To {clause.action}, the expert uses one hand, and chooses it itself. Leave the hands out.")
    if clause.action == "declare":
        declare(story, clause)
    elif clause.action in material_steps.ACTIONS:
        material_steps.play_material(story, clause)
    elif clause.states == ("unspilled",):
        if not material_steps.keep_unspilled(story, clause):
            keep_to(story, replace(clause, states=("upright",)))
    elif clause.action not in PASSIVE:
        _act(story, clause)
    elif carried := keep_to(story, clause):
        put(story, clause, carried)


def _act(story: Story, clause: Clause) -> None:
    known, before = story.known, len(story.steps)
    waiting, story.in_the_way = story.in_the_way, []
    things = acted_on(story, clause)
    if clause.only:
        story.rest.append("still")
        known.notes.append("'only' is taken to mean that nothing else may move.")
    if clause.hands and len(things) > 1:
        raise misread("A hand can be named for one thing at a time.")
    if clause.hands:
        hold(story, things[0], clause.hands)
    match clause.action:
        case "lift" | "grasp" if clause.hands:
            pass
        case "place" | "hang" | "put_away" | "put_back":
            put(story, clause, things)
        case "stack" | "unstack" | "line_up":
            arrange(story, clause, things)
        case "lift" | "grasp" | "reach" | "touch" | "remove":
            for thing in things:
                take(story, clause, thing, several=len(things) > 1)
        case "swap":
            swap(story, things)
        case "empty":
            things = [thing for host in things for thing in empty(story, clause, host)]
        case _:
            things = [
                bring_about(story, thing, state, clause)
                for thing in things
                for state in states_of(story, clause, thing)
            ]
    if waiting and story.steps[before:]:
        make_way(story, waiting, story.steps[before])
    known.themes = things
    known.handled += things
    known.mention(things)
