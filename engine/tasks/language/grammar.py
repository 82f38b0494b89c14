"""From words to clauses, and the order in which they are to happen. Every word is used, or named in an error.

sentence   = clause {joiners clause}
clause     = [("after" | "before" | "once") ["you"]] (command | constraint | statement)
command    = VERB items                                   see `verbs`
           | items                                        with the verb before: "... and then the mug"
constraint = ("without" | "do not") VERB items | ("keep" | "leave") items [UNMOVED]
statement  = "there is" items | ["make sure"] items ("is" | "should be" | "stays") (STATE | places)
"""

from collections.abc import Container, Sequence
from dataclasses import replace

from simgen.core.errors import quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.hands import Hands, without_hands
from simgen.tasks.language.headings import without_heading
from simgen.tasks.language.materials import material_clauses, unspilled
from simgen.tasks.language.phrases import starts_phrase
from simgen.tasks.language.places import nested, place
from simgen.tasks.language.ranks import ranked_stack
from simgen.tasks.language.rooms import without_room
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun, Sentence
from simgen.tasks.language.tokens import Cursor, misread, tokenize
from simgen.tasks.language.verbs import LIST_JOINERS, described, items, verb_clauses, with_shared_object

PASSIVE = ("declare", "keep", "leave")  # the actions that are no steps
_JOINERS = {lex.PAUSE, lex.STOP, *lex.AND, *lex.THEN, *lex.FIRST}
_A_VERB = "a verb, such as put, pick up, stack, push, open, close, turn on or hang"
_SWITCHED = {"on": "turned_on", "off": "turned_off"}


def parse_clauses(text: str, ids: Container[str] | None = None) -> Sentence:
    """`ids` are those of the scene that the text is about, in words, if there is one already."""
    tokens, titles = without_heading(tokenize(text), text)
    tokens, room = without_room(tokens)
    tokens, hands = without_hands(tokens)
    reader = _Reader(Cursor(tokens, ids), Sentence(room=room), hands)
    reader.read()
    reader.sentence.notes = [*titles, *reader.words.notes]
    return reader.sentence


class _Reader:
    def __init__(self, words: Cursor, sentence: Sentence, hands: list[Hands]) -> None:
        self.words, self.sentence, self.hands = words, sentence, hands
        self.verb: str | None = None  # the last one, which a later clause may leave out
        self.latest: list[int] = []  # the clauses of that verb
        self.next_waits = False  # after "first ..." and "once ...,"
        self.wishing = False  # after "make sure ...", until the next verb or sentence
        self.postponed: int | None = None  # a leading "before ...", which the rest of its sentence goes ahead of

    def read(self) -> None:
        words, sentence = self.words, self.sentence
        while True:
            joiners = self._joiners()
            if lex.STOP in joiners and sentence.clauses and self.postponed not in self.latest:
                self.postponed = None
            first = any(joiner in lex.FIRST for joiner in joiners)
            then = any(joiner in lex.THEN for joiner in joiners)
            if joiners and self.latest and joiners[0] in ("first", "beforehand"):  # "... open the drawer first"
                self._move(self.latest, 0)
                sentence.then.update(sentence.sequence[len(self.latest) :][:1])
                first, self.next_waits = False, True
            ends = words.done or lex.STOP in joiners[1:2]
            if ends and joiners and joiners[0] in lex.THEN:  # "... and close it afterwards"
                sentence.then.update(self.latest)
                then = any(joiner in lex.THEN for joiner in joiners[1:])
            if words.done and sentence.clauses:
                if joiners and [j for j in joiners if j not in (lex.PAUSE, lex.STOP)][-1:] in (["and"], ["but"]):
                    raise words.unexpected(_A_VERB)
                return
            self._next(joiners, first, then)

    def _joiners(self) -> list[str]:
        words, found = self.words, []
        while joiner := words.peek(_JOINERS):
            if len(words.peek(lex.PREPOSITIONS) or "") > len(joiner):
                break
            words.accept(_JOINERS)
            found.append(joiner)
        if words.word == "go" and (words.peek(lex.VERBS, 1) or words.peek(["and"], 1)) and not words.peek(lex.VERBS):
            words.accept(["go", "go and"])
        return found

    def _next(self, joiners: list[str], first: bool, then: bool) -> None:
        words, sentence = self.words, self.sentence
        link = words.meaning(lex.SUBORDINATORS)
        if link:
            words.accept(lex.AGENTS)
        elif self.latest and not joiners and words.peek(lex.INFLECTED, 1):
            link = words.accept(["to", "by"])
        unjoined = bool(sentence.clauses) and not joiners and not link
        going_on = self.wishing and lex.STOP not in joiners and not words.peek(lex.INFLECTED)
        self.wishing = (
            going_on or bool(words.peek(lex.ENSURING)) or (link is not None and not words.peek(lex.INFLECTED))
        )
        clauses = self._clause(as_goal=going_on or link in ("after", "before"), unjoined=unjoined)
        clauses = self._with_hands(clauses)
        if link in ("to", "by") and self._is_means(link, clauses):
            return
        added = list(range(len(sentence.clauses), len(sentence.clauses) + len(clauses)))
        sentence.clauses += clauses
        sentence.sequence += added
        if clauses[0].action in PASSIVE:
            return
        earlier, self.latest = self.latest, added
        leads = not earlier or any(joiner not in (lex.PAUSE, "but") for joiner in joiners)
        if then or self.next_waits or (link == "before" and not leads):
            sentence.then.add(added[0])
        self.next_waits = (first and not earlier) or (link == "after" and leads)
        if earlier and (first or (link in ("after", "by") and not leads)):
            self._move(added, sentence.sequence.index(earlier[0]))
            sentence.then.add(earlier[0])
        elif self.postponed is not None:
            self._move(added, sentence.sequence.index(self.postponed))
            sentence.then.add(self.postponed)
        elif link == "before" and leads:
            self.postponed = added[0]

    def _with_hands(self, clauses: list[Clause]) -> list[Clause]:
        """The clauses just read, with the hands that were named among their words."""
        words = self.words
        said = [each for each in self.hands if words.done or each.at < words.tokens[words.position].start]
        del self.hands[: len(said)]
        if len(said) > 1 or (said and clauses[0].action in PASSIVE):
            raise misread("Name a hand once in a step, and only for what is picked up.")
        return [replace(clause, hands=said[0].turns) for clause in clauses] if said else clauses

    def _move(self, clauses: list[int], to: int) -> None:
        rest = [index for index in self.sentence.sequence if index not in clauses]
        self.sentence.sequence = [*rest[:to], *clauses, *rest[to:]]

    def _is_means(self, link: str, clauses: list[Clause]) -> bool:
        """Fold "press the button to turn on the lamp" and "turn it on by pressing the button" into their aim."""
        last = self.sentence.clauses[self.latest[-1]]
        means, aim = (last, clauses[0]) if link == "to" else (clauses[0], last)
        control = means.things[0]
        is_control = isinstance(control, Description) and control.part in (
            "button",
            "switch",
            "knob",
            "lever",
            "handle",
        )
        if means.hands or not (is_control and aim.action == "set" and len(clauses) == len(means.things) == 1):
            return False
        self.sentence.clauses[self.latest[-1]] = aim
        self.words.notes.append(f"{control.text!r} is taken to be the one that works {aim.things[0].text!r}.")
        return True

    def _clause(self, as_goal: bool, unjoined: bool) -> list[Clause]:
        words = self.words
        if words.peek(lex.PROHIBITIONS) and not (words.word == "not" and not words.peek(lex.PROHIBITED, 1)):
            return [_prohibition(words)]
        if action := words.meaning(lex.KEEPING):
            return _keeping(words, action)
        if words.accept(lex.ENSURING):
            words.accept(["that"])
            return _statement(words, as_goal=True)
        if words.accept(lex.EXISTENTIALS):
            return _existence(words)
        if not self.sentence.clauses and words.accept(["with"]):  # "With the drawer open, ..."
            clauses = _existence(words)
            if not (clauses[-1].states or clauses[-1].places):
                raise misread(f"{quoted(words.since(0))} names a tool, and no skill works with one.")
            return clauses
        if said := words.peek(lex.INFLECTED):
            # With nothing between two clauses, only a plain verb is sure to begin the second.
            if unjoined and said not in lex.VERBS:
                raise words.unexpected("'and', 'then' or the end of the sentence")
            words.accept(lex.INFLECTED)
            self.verb = lex.INFLECTED[said]
            holding = bool(self.latest) and self.sentence.clauses[self.latest[-1]].action in ("lift", "grasp", "remove")
            own = (ranked_stack if lex.VERBS[self.verb] == "stack" else material_clauses)(words, self.verb)
            return own or with_shared_object(words, self.verb) or verb_clauses(words, self.verb, holding=holding)
        if self.latest and (said := words.accept(lex.LIKEWISE)):
            return self._repeated(said)
        if self.latest and not unjoined and (switched := _switched(words, self.sentence.clauses[self.latest[-1]])):
            return [switched]
        if unjoined:
            raise words.unexpected("'and', 'then' or the end of the sentence")
        if not starts_phrase(words) or (words.word in lex.HINTS and words.peek(lex.DETERMINERS, 1)):
            raise words.unexpected(_A_VERB, lex.VERBS)
        start = words.position
        items(words)
        is_statement = words.peek((*lex.COPULAS, *lex.OUGHT, *lex.STAYING))
        if not is_statement and self.verb is None:
            if words.done or words.position > start + 1:
                words.position = start
            raise words.unexpected(_A_VERB, lex.VERBS)
        words.position = start
        if is_statement or self.verb is None:
            return _statement(words, as_goal)
        earlier = self.sentence.clauses[self.latest[-1]]
        if own := material_clauses(words, self.verb):
            return own
        return verb_clauses(words, self.verb, earlier) if earlier.action != "set" else _like(words, earlier)

    def _repeated(self, said: str) -> list[Clause]:
        """All that was done to the last thing named, for each of the things that come next."""
        steps = [clause for clause in self.sentence.clauses if clause.action not in PASSIVE]
        named = [at for at, clause in enumerate(steps) if not isinstance(clause.things[0], Pronoun)]
        first, *rest = steps[named[-1] if named else 0 :]
        found = items(self.words)
        _refuse_marks([mark for each in found for mark in (*each.particles, *each.states)])
        self.words.notes.append(f"{said!r} repeats what is done to {first.things[0].text!r}.")
        return [clause for thing in described(found) for clause in (replace(first, things=(thing,)), *rest)]


def _switched(words: Cursor, earlier: Clause) -> Clause | None:
    """The second half of "turn the stove on and off"."""
    alone = words.position + 1 == len(words.words) or words.peek({*_JOINERS, "again"}, 1)
    if not (alone and words.word in _SWITCHED and set(earlier.states) & set(_SWITCHED.values())):
        return None
    state = _SWITCHED[words.advance()]
    words.accept(["again"])
    return replace(earlier, states=(state,))


def _like(words: Cursor, earlier: Clause) -> list[Clause]:
    """As in "turn on the stove, then the lamp"."""
    found = items(words)
    _refuse_marks([mark for each in found for mark in (*each.particles, *each.states)])
    return [replace(earlier, things=described(found))]


def _refuse_marks(marks: list[str]) -> None:
    if marks:
        raise misread(f"The word {quoted(marks[0].replace('_', ' '))} is not understood here.")


def _refuse_sources(places: Sequence[Place]) -> None:
    if source := next((each for each in places if each.role == "source"), None):
        raise misread(f"{quoted(source.text)} says where it should not be. Say where it should.")


def _prohibition(words: Cursor) -> Clause:
    said = words.accept(lex.PROHIBITIONS) or ""
    state = words.meaning(lex.PROHIBITED) or ("untouched" if said in lex.AVOIDING and starts_phrase(words) else None)
    if state is None:
        if words.word in (lex.PAUSE, lex.STOP):
            raise words.unexpected("what must not happen")
        raise misread(
            f"{quoted(f'{said} {words.word}')} cannot be checked. What can be ruled out is moving, touching, lifting, "
            "grasping, knocking over, opening, closing and switching a thing."
        )
    if state == "unspilled" and (clause := unspilled(words)):
        return clause
    words.accept(["over", "up", "down"])
    if words.accept(["anything else", "anything", "the other objects", "any other object", "any other objects"]):
        words.accept(["over"])
        return Clause("keep", (Description("anything else", "thing", determiner="other", count=None),), states=(state,))
    if words.done or words.peek(_JOINERS):  # "without spilling"
        return Clause("keep", (Pronoun("it"),), states=(state,))
    found = items(words, (*LIST_JOINERS, "or", "nor", f"{lex.PAUSE} or"))
    _refuse_marks([m for each in found for m in (*each.particles, *each.states) if m not in ("over", "up", "down")])
    if moved := next((p for each in found for p in each.chain if p.role in ("goal", "source")), None):
        raise misread(f"{quoted(moved.text)} cannot be ruled out by itself. Say 'without moving' the thing.")
    return Clause("keep", described(found), states=(state,))


def _keeping(words: Cursor, action: str) -> list[Clause]:
    found = items(words)
    unmoved = words.meaning(lex.UNMOVED)
    clauses, waiting = [], list[Phrase]()
    for each in found:
        _refuse_marks([mark for mark in each.particles if mark not in _SWITCHED])
        _refuse_sources(each.chain)
        states = (*each.states, *(_SWITCHED[mark] for mark in each.particles))
        if each is found[-1] and unmoved:
            states += (unmoved,)
        elif each is found[-1] and action == "leave" and not (states or each.chain):  # "... but leave the mug"
            states = ("still",)
        if states:
            clauses.append(Clause(action, (*waiting, *described([each])), states=states))
        elif each.chain:
            clauses.append(Clause(action, (*waiting, *each.things), places=tuple(nested(each.chain))))
        elif each is found[-1]:
            raise words.unexpected("how it is to stay, such as 'upright', 'open' or 'where it is'")
        waiting = [] if states or each.chain else [*waiting, *each.things]
    return clauses


def _existence(words: Cursor) -> list[Clause]:
    clauses, waiting = [], list[Phrase]()
    for each in items(words):
        _refuse_marks(each.particles)
        waiting += each.things
        if each.chain or each.states:
            clauses.append(
                Clause("declare", tuple(waiting), places=tuple(nested(each.chain)), states=tuple(each.states))
            )
            waiting = []
    return [*clauses, *([Clause("declare", tuple(waiting))] if waiting else [])]


def _statement(words: Cursor, as_goal: bool) -> list[Clause]:
    found = items(words)
    _refuse_marks([mark for each in found for mark in (*each.particles, *each.states)])
    things = described(found)
    if words.accept(["doesn't move", "does not move", "don't move", "do not move", "is not moved"]):
        return [Clause("keep", things, states=("still",))]
    said = words.accept((*lex.COPULAS, *lex.OUGHT, *lex.STAYING))
    if said is None:
        raise words.unexpected("'is' or 'should be'")
    states, places = predication(words)
    wished = said not in lex.STAYING and (as_goal or said in lex.OUGHT)
    if wished and not states and [each.role for each in places] == ["source"]:  # "make sure it is out of the bowl"
        return [Clause("remove", things, source=places[0])]
    if wished or said in lex.STAYING:
        _refuse_sources(places)
    if said in lex.STAYING:
        return [Clause("keep", things, places=places, states=states)]
    if wished:
        if negated := next((each for each in places if each.negated), None):
            raise misread(f"{quoted(negated.text)} says where it should not be. Say where it should.")
        return [Clause("place" if places else "set", things, places=places, states=states)]
    return [Clause("declare", things, places=places, states=states)]


def predication(words: Cursor) -> tuple[tuple[str, ...], tuple[Place, ...]]:
    """What follows "is": states, then places."""
    states, chain = list[str](), list[Place]()
    while True:
        start = words.position
        joined = bool(states or chain) and bool(words.accept(["and"]))
        posture = words.peek(lex.POSTURES) and words.peek(lex.PREPOSITIONS, 1) and not words.peek(lex.POSES, 1)
        opens_clause = joined and words.peek(lex.VERBS)
        if not posture and not opens_clause and (state := words.meaning(lex.STATES) or words.meaning(lex.UNMOVED)):
            states.append(state)
        elif found := place(words, in_full=joined):
            chain += [replace(each, joined=each.joined or (joined and bool(chain))) for each in found]
        elif not joined and (state := words.meaning(_SWITCHED)):
            states.append(state)
        else:
            words.position = start
            break
    if not states and not chain:
        raise words.unexpected("a place or a state, such as 'in the bowl' or 'open'")
    return tuple(dict.fromkeys(states)), tuple(nested(chain))
