"""What each clause asks for. The clauses are played through as spoken, since that is how pronouns are meant."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from simgen.core.errors import InputError, quoted
from simgen.scenes.relations import BESIDE, POSTURES
from simgen.tasks.language.grammar import PASSIVE
from simgen.tasks.language.nouns import CLASSES, noun_of
from simgen.tasks.language.parts import adapt
from simgen.tasks.language.references import Discourse, Fits
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun, Sentence
from simgen.tasks.language.things import DEEP, Fact, Thing, sentence_case
from simgen.tasks.language.timeline import Step
from simgen.tasks.language.tokens import misread

_CONTENTS = Description("what is in it", "thing", determiner="a", count=2)
_CLUTTER = Description("what is on the table", "thing", count=None, quantifier="all")
_CONTROLS = ("button", "switch", "lever", "knob")


@dataclass
class Story:
    """The steps of a sentence, in the order in which they are to happen, and what is to be kept to.

    Attributes:
        earlier: The steps of the task that the sentence adds to, if there is one.
        rest: What is to be kept of everything that the sentence does not name.
    """

    known: Discourse = field(default_factory=Discourse)
    steps: list[Step] = field(default_factory=list)
    keep: list[Fact] = field(default_factory=list)
    earlier: list[Step] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    _index: int = 0  # of the clause that is being played
    _in_the_way: list[Thing] = field(default_factory=list)  # of whatever the next step needs

    def tell(self, sentence: Sentence) -> None:
        self.known.notes += sentence.notes
        # In "without tilting it, move the glass", the pronoun comes before its noun.
        first = next((i for i, clause in enumerate(sentence.clauses) if clause.action not in PASSIVE), 0)
        early = [i for i in range(first) if sentence.clauses[i].action != "declare"]
        for self._index in sorted(range(len(sentence.clauses)), key=lambda i: first + 0.5 if i in early else i):
            before = len(self.steps)
            self._play(sentence.clauses[self._index])
            for step in self.steps[before : before + 1]:
                step.then = self._index in sentence.then
        if self._in_the_way:
            raise misread(f"Say what {self._in_the_way[0]} is in the way of: 'move it out of the way of the drawer'.")
        self.steps.sort(key=lambda step: sentence.sequence.index(step.clause))

    def _play(self, clause: Clause) -> None:
        if clause.action in PASSIVE:
            return self.declare(clause) if clause.action == "declare" else self._keep(clause)
        known, before = self.known, len(self.steps)
        waiting, self._in_the_way = self._in_the_way, []
        things = self._acted_on(clause)
        match clause.action:
            case "place" | "hang" | "put_away" | "put_back":
                self._place(clause, things)
            case "stack" | "unstack" | "line_up":
                self._arrange(clause, things)
            case "lift" | "grasp" | "reach" | "touch" | "remove":
                for thing in things:
                    self._take(clause, thing, several=len(things) > 1)
            case "swap":
                self._swap(things)
            case "empty":
                things = [thing for host in things for thing in self._empty(clause, host)]
            case _:
                things = [self._set(thing, state, clause) for thing in things for state in self._states(clause, thing)]
        if waiting and self.steps[before:]:
            self._make_way(waiting, self.steps[before])
        known.themes = things
        known.handled += things
        known.mention(things)
        return None

    def _step(self, fact: Fact, passing: bool = False) -> None:
        self.steps.append(Step(fact, self._index, passing=passing))

    def _acted_on(self, clause: Clause) -> list[Thing]:
        known = self.known
        prefer, carried = _preferences(clause)
        avoid = self._excepted(clause)
        source, phrases = clause.source, clause.things
        hosts = known.landmarks(source, []) if source and not _by_pronoun(source) else []
        if clause.places and any(map(_is_class, phrases)) and not _by_pronoun(clause.places[0]):
            # "everything" does not take in what it all goes into.
            avoid += known.landmarks(clause.places[0], []) if _is_definite(clause.places[0]) else []
        if source and hosts and not hosts[0].is_table and any(_is_several(phrase) for phrase in phrases):
            avoid += [thing for thing in known.objects if not self._is_held_by(thing, hosts[0])]
        things = known.things(phrases, prefer, [*avoid, *hosts], host=not carried and clause.action != "reach")
        for thing in things:
            handle = any(isinstance(phrase, Description) and phrase.part == "handle" for phrase in phrases)
            lid = thing.family == "toolbox" and any(isinstance(p, Description) and p.part == "lid" for p in phrases)
            if thing.is_table and clause.action != "empty":
                raise misread("The table is only a place to put things on. Name an object.")
            if carried and not thing.movable and not ((handle or lid) and clause.action in ("lift", "grasp")):
                raise InputError(f"{sentence_case(thing)} cannot be picked up or carried: it is fixed in place.")
            if source:
                self._found(thing, source, hosts or self._last_host(thing, source, things))
        return things

    def _excepted(self, clause: Clause) -> list[Thing]:
        known, found = self.known, list[Thing]()
        for phrase in clause.excepted:
            model = clause.things[0]
            if isinstance(phrase, Description) and isinstance(model, Description) and phrase.head == "one":
                phrase = replace(phrase, head=model.head, noun=model.noun, part=model.part)
            found += known.things([phrase])
        self.keep += [Fact("still", (thing,)) for thing in found]
        if clause.source and not _by_pronoun(clause.source):
            for thing in found:
                self._found(thing, clause.source, known.landmarks(clause.source, []))
        return found

    def _is_held_by(self, thing: Thing, host: Thing) -> bool:
        places = self.known.places.get(thing, [])
        return any(f.predicate in ("on", "inside") and host in (f.things[1], f.things[1].whole) for f in places)

    def _last_host(self, thing: Thing, source: Place, things: list[Thing]) -> list[Thing]:
        """What "take it out" takes it out of."""
        if places := self.known.places.get(thing):
            return [places[0].things[1]]
        if thing.is_lid:
            return [self.known.opening(thing)]
        return self.known.landmarks(source, things)

    def _found(self, thing: Thing, source: Place, hosts: list[Thing]) -> None:
        known = self.known
        if thing.is_lid and thing.fits in (None, hosts[0]):
            adapt(hosts[0], "lid")
            if hosts[0].takes_lid:
                known.fit(thing, hosts[0])
                return
        if hosts[1:] and source.relation != "between":
            hosts = [
                hosts[sum(self._is_held_by(other, host) for other in known.objects for host in hosts) % len(hosts)]
            ]
        for fact in known.facts(thing, source, hosts):
            now = known.places.get(thing)
            if now and thing in known.handled and not any(place.things[1].whole is hosts[0].whole for place in now):
                raise misread(f"{sentence_case(thing)} is {now[0]} by then, not {fact}.")
            if not (now and any(place.things[1].whole is hosts[0].whole for place in now)):
                known.starts(fact)
                # "the bowl from the table's centre" tells it from another, and "from the drawer" only finds it.
                if source.zone or fact.predicate in BESIDE:
                    thing.marks.append(fact)

    def _place(self, clause: Clause, things: list[Thing], others: Sequence[Thing] = ()) -> None:
        known = self.known
        if clause.action == "put_back":
            for thing in things:
                origin = next((fact for fact in known.start if fact.subject is thing and fact.things[1:]), None)
                home = Fact("on", (thing, thing.fits if thing.is_lid and thing.fits else known.table))
                self._go(thing, [origin or home], clause)
            return
        if not clause.places:
            host = self._hook() if clause.action == "hang" else self._store(things)
            for thing in things:
                place = Place("", "on" if clause.action == "hang" else "inside")
                self._go(thing, known.facts(thing, place, [host]), clause)
            return
        if _is_mutual(clause.places[0]):
            self._arrange(clause, things)
            return
        if clause.places[0].relation == "clear_of" and not clause.places[0].landmarks:
            self._in_the_way += things
            for thing in things:
                self._step(Fact("clear_of", (thing,)))
            return
        # What rests on another of them comes along with it.
        things = [thing for thing in things if not any(self._is_held_by(thing, other) for other in things)]
        goals: dict[Thing, list[Fact]] = {}
        for place in clause.places:
            hosts = known.landmarks(place, [*others, *things])
            shared = len(hosts) == 1 or place.relation not in ("on", "atop", "inside", "at")
            if not shared and len(things) == 1 and _is_indefinite(clause.things[0]):  # "a can in each bowl"
                things = [*things, *(known.things(clause.things, avoid=things)[0] for _ in hosts[1:])]
            if not shared and len(hosts) != len(things):
                raise misread(
                    f"{quoted(place.text)} is {len(hosts)} places for {len(things)} things. Say which goes where."
                )
            for index, thing in enumerate(things):
                if (
                    index
                    and _is_each(clause.things[0])
                    and _is_indefinite(place.landmarks[0] if place.landmarks else None)
                ):
                    hosts = known.landmarks(place, things)  # "each can on a plate"
                facts = known.facts(thing, place, hosts if shared else [hosts[index]])
                goals.setdefault(thing, []).extend(facts)
                if place.zone and not place.of_table:
                    self._moved_towards(thing, place)
        for thing, facts in goals.items():
            self._go(thing, facts, clause)

    def _moved_towards(self, thing: Thing, place: Place) -> None:
        """A direction has a point only if the thing does not start at its end."""
        known = self.known
        known.notes.append(f"{place.text!r} is the {place.zone} of the table, as the robot sees it.".replace("_", " "))
        if place.zone != "middle" and not (thing in known.places or thing.position or thing.item or thing.vague):
            crowded = any(fact.things[1:] == (known.table.piece("center"),) for fact in known.start)
            known.starts(Fact("on", (thing, known.table.piece("center")))) if not crowded else None

    def _go(self, thing: Thing, facts: list[Fact], clause: Clause) -> None:
        known, manner = self.known, clause.manner
        for fact in facts:
            host = fact.things[1]
            if manner in ("push", "slide") and fact.predicate == "on" and host.family == "coaster":
                known.notes.append(f"Nothing can be pushed up onto {host}, so next to it counts.")
                fact = Fact("next_to", fact.things)
            if manner in ("push", "slide") and not (host.is_table or fact.predicate in (*BESIDE, "clear_of")):
                known.notes.append(f"Nothing can {manner} along the table and end {fact}, so it may be carried.")
                manner = None
            if thing.is_lid and fact.predicate == "on" and thing.fits in (None, host):
                adapt(host, "lid")
                fact = Fact("closed", (host,)) if host.takes_lid and known.fit(thing, host) else fact
            if fact.predicate == "blocking":
                raise misread(f"Being in the way is no goal. Say 'in front of {host}'.")
            if fact.predicate == "clear_of" and thing not in known.places and thing not in known.handled:
                known.starts(Fact("blocking", fact.things))
            self._step(fact)
            known.handled += fact.things[1:]
            known.host = host
        known.places[thing] = facts
        for state in clause.states:
            self._step(Fact(state, (thing if state in POSTURES else self._worked(thing, state),)))
        self.keep += [Fact(kept, (thing,)) for kept in _MANNERS.get(manner or "", ())]

    def _hook(self) -> Thing:
        hook = next((thing for thing in self.known.objects if thing.shapes[0].hook), None)
        return hook or self.known.new(noun_of("mug_tree"))

    def _store(self, things: list[Thing]) -> Thing:
        """Where things are put away: the container that was last spoken of, or else a basket."""
        known = self.known
        holders = [t for t in known.recent if t.depth > DEEP and t not in things]
        holders = [host for host in holders if not any(self._is_held_by(thing, host) for thing in things)]
        host = next((t for t in holders if not t.movable or t.family in ("basket", "bin", "lidded_box")), None)
        host = host or next((t for t in known.objects if t.family == "basket" and t not in things), None)
        host = host or known.new(noun_of("basket"))
        known.notes.append(f"Things are put away in {host}.")
        known.mention([host])
        return host

    def _make_way(self, things: list[Thing], step: Step) -> None:
        """Say whose way "out of the way" was, now that the next step shows it."""
        fact = step.fact
        target = fact.things[1] if fact.things[1:] and not fact.things[1].movable else fact.subject
        target = fact.subject if target.is_table else target
        for earlier in self.steps:
            if (
                earlier.fact.predicate == "clear_of"
                and earlier.fact.things[1:] == ()
                and earlier.fact.subject in things
            ):
                earlier.fact = Fact("clear_of", (earlier.fact.subject, target))
                if earlier.fact.subject not in self.known.places:
                    self.known.starts(Fact("blocking", earlier.fact.things))
                earlier.passing = target.movable  # once that has gone, nothing can be in its way

    def _arrange(self, clause: Clause, things: list[Thing]) -> None:
        known = self.known
        place = clause.places[0] if clause.places else None
        mutual = place is None or _is_mutual(place)
        if len(things) < 2 and mutual and not (clause.action == "unstack" and clause.source):
            raise misread(f"Name two or more things, or where {things[0]} goes: 'stack it on the blue box'.")
        if clause.action == "unstack":
            for lower, upper in pairwise(things):
                known.starts(Fact("on", (upper, lower))) if not any(t in known.handled for t in things) else None
            for thing in [thing for thing in things[::-1] if thing in known.places]:
                self._go(thing, [Fact("on", (thing, known.table))], clause)
            return
        relation = "right_of" if clause.action == "line_up" else place.relation if place and mutual else "on"
        if clause.action == "line_up" and not mutual:
            raise misread(f"Things are lined up on the table, and not {quoted(clause.places[0].text)}.")
        if not mutual:
            self._place(clause, things[:1], others=things)
        if len(things) > 1 and len({(thing.noun, thing.look) for thing in things}) > 1 and relation != "next_to":
            first = "on the left" if relation == "right_of" else "at the bottom"
            known.notes.append(f"They go in the order in which they are named, with {things[0]} {first}.")
        for lower, upper in pairwise(things):
            self._go(upper, known.facts(upper, Place("each other", relation), [lower]), clause)

    def _take(self, clause: Clause, thing: Thing, several: bool) -> None:
        known = self.known
        if clause.action in ("reach", "touch"):
            if clause.action == "touch":
                known.notes.append(f"Touching {thing} is taken to be reaching it.")
            self._step(Fact("reached", (thing,)), passing=True)
        elif thing.family == "toolbox" and clause.action == "lift":
            self._step(Fact("open", (thing,)))
        elif not thing.movable:  # a handle
            self._step(Fact("reached", (thing,)), passing=True)
        elif clause.action == "remove":
            on_vessel = thing.is_lid and thing not in known.places
            gone = Fact("open", (known.opening(thing),)) if on_vessel else Fact("on", (thing, known.table))
            if clause.manner:
                known.notes.append(f"{sentence_case(thing)} may be lifted off, since a {clause.manner} would drop it.")
            self.steps.append(Step(gone, self._index, passing=True, carries=thing))
            known.places[thing] = [Fact("on", (thing, known.table))]
        else:
            held = Fact("grasped" if clause.action == "grasp" else "lifted", (thing,))
            self.steps.append(Step(held, self._index, passing=True, one_of_several=several))

    def _swap(self, things: list[Thing]) -> None:
        known = self.known
        if len(things) != 2:
            raise misread(f"A swap takes two things, and this has {len(things)}.")
        for thing, side in zip(things, ("left", "right"), strict=True):
            if thing not in known.places:
                side = thing.position if thing.position in ("left", "right", "front", "back") else side
                known.starts(Fact("on", (thing, known.table.piece(side or "left"))))
                thing.position = None  # its place on the table now says as much
        first, second = (known.places[thing] for thing in things)
        for thing, places in zip(things, (second, first), strict=True):
            self._go(thing, [fact.about(thing) for fact in places], Clause("place", ()))

    def _empty(self, clause: Clause, host: Thing) -> list[Thing]:
        known = self.known
        if clause.manner and host.movable and not (host.is_surface or host.depth):  # "clear the cans"
            self._place(Clause("put_away", (), places=clause.places), [host])
            return [host]
        if host.is_table:
            bins = known.landmarks(clause.places[0], []) if clause.places else []
            bins += [thing for thing in known.objects if thing.family in ("basket", "bin")]
            things = known.things([_CLUTTER], avoid=[*bins, *(f.subject for f in self.keep)])
        elif not (things := [thing for thing in known.objects if self._is_held_by(thing, host)]):
            things = known.things([_CONTENTS])
            for thing in things:
                known.starts(known.facts(thing, Place("", "at", role="source"), [host])[0])
        if clause.places or host.is_table:
            self._place(Clause("put_away", (), places=clause.places), things)
        else:
            for thing in things:
                self._go(thing, [Fact("on", (thing, known.table))], Clause("place", ()))
        known.mention([host])
        return things

    def _states(self, clause: Clause, thing: Thing) -> tuple[str, ...]:
        """The states that a clause brings about. "push" and "pull" mean what the thing allows."""
        if clause.action == "set":
            return clause.states
        said = [phrase for phrase in clause.things if isinstance(phrase, Description)]
        control = any(phrase.part in _CONTROLS for phrase in said)
        if thing.switches and (control or not thing.opens or clause.action == "press"):
            return ("turned_off" if any("stop" in phrase.labels for phrase in said) else "turned_on",)
        if thing.movable and clause.action != "press" and not thing.is_lid:
            raise misread(f"Say where to {clause.action} {thing}: '{clause.action} it to the left of the plate'.")
        return ("turned_on" if clause.action == "press" else "open" if clause.action == "pull" else "closed",)

    def _worked(self, thing: Thing, state: str) -> Thing:
        """What it is that has the state."""
        if state in ("open", "closed"):
            return self.known.opening(thing)
        if state in POSTURES and not thing.movable:
            raise InputError(f"{sentence_case(thing)} cannot be turned over or stood up: it is fixed in place.")
        if state.startswith("turned") and not thing.switches:
            raise misread(
                f"{sentence_case(thing)} has nothing to press or switch. A stove, a microwave, a toaster, a coffee "
                "machine, a lamp and a button do."
            )
        return thing

    def _set(self, thing: Thing, state: str, clause: Clause) -> Thing:
        known = self.known
        if state in ("still", "untouched"):
            self.keep.append(Fact(state, (thing,)))
            return thing
        for lid in known.things(clause.others):
            adapt(thing, "lid")
            known.fit(lid, thing) if lid.is_lid and thing.takes_lid else None
        if state == "closed" and thing.family == "cabinet" and not thing.part:
            # Every drawer that was used, from the top, since an open drawer covers the handles under it.
            used = [thing.parts[name] for name in thing.part_names[::-1] if name in thing.parts]
            for drawer in used[:-1]:
                self._step(Fact(state, (drawer,)))
            thing = used[-1] if used else thing
        worked = self._worked(thing, state)
        self.steps.append(Step(Fact(state, (worked,)), self._index, implies_start=True))
        known.mention([worked])
        known.host = None if known.host and known.host is not worked and known.host.opens else known.host
        return thing if thing.is_lid else worked

    def declare(self, clause: Clause, things: list[Thing] | None = None) -> None:
        """Take in what a clause says of the start: of these things, or else of those that it names."""
        known = self.known
        things = things or known.things(clause.things, _preferences(clause)[0])
        for place in clause.places:
            hosts = known.landmarks(place, things)
            for thing in things:
                among_like = not thing.item and sum(other.noun == thing.noun for other in known.objects) > 1
                if place.zone and not place.of_table and among_like:
                    thing.position = place.zone
                    continue
                if thing.is_lid and hosts[0].takes_lid and place.relation in ("on", "atop"):
                    known.starts(Fact("closed", (known.fit(thing, hosts[0]).fits or thing,)))
                    continue
                for fact in known.facts(thing, place, hosts):
                    if place.negated or fact.predicate == "clear_of":
                        known.ruled_out.append(fact if place.negated else Fact("next_to", fact.things))
                    else:
                        known.starts(fact)
        for thing in things:
            for state in clause.states:
                if state not in ("still", "untouched"):
                    known.declare(self._worked(thing, state), state)
        known.mention(things)
        known.themes = things

    def _keep(self, clause: Clause) -> None:
        known = self.known
        if any(isinstance(phrase, Description) and phrase.text == "anything else" for phrase in clause.things):
            self.rest += clause.states
            return
        moved = [step.fact.subject for step in (*self.earlier, *self.steps) if step.fact.predicate != "reached"]
        unmoving = any(state in ("still", "untouched") for state in clause.states)
        prefer = [lambda thing: thing not in moved] if unmoving else _preferences(clause)[0]
        things = known.things(
            clause.things, prefer, host=not set(clause.states) <= {*POSTURES, "grounded", "ungrasped"}
        )
        if any(thing.is_table for thing in things):
            raise misread("The table is only a place to put things on. Name an object.")
        for thing in things:
            if clause.places and thing in moved:
                self._place(clause, [thing])
            elif clause.places:
                self.declare(Clause("declare", (), places=clause.places), [thing])
                self.keep.append(Fact("still", (thing,)))
            for state in clause.states:
                self._kept(Fact(state, (self._worked(thing, state),)), clause.action == "leave")
        known.mention([thing for thing in things if thing not in known.recent])

    def _kept(self, fact: Fact, at_the_end: bool) -> None:
        """If a step has changed it, "leave it open" can only speak of the end."""
        changed = [step.fact for step in (*self.earlier, *self.steps) if fact.subject in step.fact.things]
        if fact.predicate in ("open", "closed", "turned_on", "turned_off") and changed:
            own = [each for each in changed if each.subject is fact.subject and not each.things[1:]]
            if own or at_the_end or fact.predicate == "closed":
                self._step(fact) if fact not in own[-1:] else None
                return
        if fact.predicate in POSTURES and at_the_end and changed:
            self._step(fact)
            return
        self.keep.append(fact)
        if fact.predicate in ("open", "turned_on", "lying", "upside_down") or (
            fact.subject.takes_lid and fact.predicate == "closed"
        ):
            self.known.starts(fact)


_MANNERS = {"push": ("grounded", "ungrasped"), "slide": ("grounded",)}


def _preferences(clause: Clause) -> tuple[list[Fits], bool]:
    """What "it" may be as the clause's object, and whether that has to be carried."""
    states = set(clause.states)
    if clause.action in ("reach", "touch", "declare") and not states:
        return [lambda thing: True], False
    if clause.action == "empty":
        return [lambda thing: thing.depth > 0 or thing.is_surface], False
    if clause.action == "press" or states & {"turned_on", "turned_off"}:
        return [lambda thing: thing.switches], False
    if clause.action in ("push", "pull") or states & {"open", "closed"}:
        return [lambda thing: thing.opens or thing.is_lid, lambda thing: thing.switches or thing.is_plain_box], False
    return [lambda thing: thing.movable], clause.action != "set"


def _by_pronoun(place: Place) -> bool:
    return any(isinstance(landmark, Pronoun) for landmark in place.landmarks)


def _is_mutual(place: Place) -> bool:
    return any(isinstance(landmark, Pronoun) and landmark.kind == "each other" for landmark in place.landmarks)


def _is_definite(place: Place) -> bool:
    return all(isinstance(landmark, Description) and landmark.determiner == "the" for landmark in place.landmarks)


def _is_class(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.head in CLASSES


def _is_several(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.count != 1


def _is_each(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.quantifier == "each"


def _is_indefinite(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Description) and phrase.determiner in ("a", "another") and phrase.count == 1
