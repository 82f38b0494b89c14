"""Which things a phrase means. A description that fits nothing spoken of so far brings a new thing into the scene."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, quoted
from simgen.scenes.relations import BESIDE
from simgen.scenes.room import TABLE
from simgen.scenes.spec import MAX_OBJECTS
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language import parts
from simgen.tasks.language.locations import located
from simgen.tasks.language.nouns import CLASSES, NOUNS, PACKAGING, Noun, noun_of
from simgen.tasks.language.places import SUPPORTS
from simgen.tasks.language.pronouns import Fits, host_preferences, lid_preferences, shared_landmark
from simgen.tasks.language.syntax import Description, Look, Phrase, Place, Pronoun
from simgen.tasks.language.things import Fact, Thing, same_place
from simgen.tasks.language.tokens import misread

SOME, ALL = 2, 3  # how many "the cans" and "all the cans" are, if nothing says


@dataclass
class Discourse:
    """What has been spoken of, and what is known of it.

    Attributes:
        start, ruled_out: What holds at the start, and what plainly does not.
        places: Where each thing is by now, if not just on the table.
        recent: What a pronoun may mean, likeliest first.
        themes, host: What the last step acted on, and the last place that something went to.
        pivot: What "it" meant in the last place, if that had a pronoun.
        handled: What has been acted on, or gone to.
        closed: Whether "the ..." must be something that is already there.
    """

    table: Thing = field(default_factory=lambda: Thing(Noun(TABLE, TABLE)))
    objects: list[Thing] = field(default_factory=list)
    start: list[Fact] = field(default_factory=list)
    ruled_out: list[Fact] = field(default_factory=list)
    places: dict[Thing, list[Fact]] = field(default_factory=dict)
    recent: list[Thing] = field(default_factory=list)
    themes: list[Thing] = field(default_factory=list)
    host: Thing | None = None
    pivot: Thing | None = None
    handled: list[Thing] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    closed: bool = False

    def mention(self, things: Sequence[Thing]) -> None:
        self.recent = list(dict.fromkeys([*things, *self.recent]))

    def new(self, noun: Noun, said: str = "") -> Thing:
        if len(self.objects) >= MAX_OBJECTS:
            raise InputError(f"The instruction needs more than {MAX_OBJECTS} objects, which is the most in a scene.")
        self.objects.append(Thing(noun, said or noun.name))
        return self.objects[-1]

    def starts(self, fact: Fact) -> None:
        if fact.predicate == "on" and fact.things[1] is self.table:
            return
        if fact not in self.start:
            self.start.append(fact)
        if len(fact.things) > 1:
            self.places.setdefault(fact.subject, []).append(fact)

    def lid(self, vessel: Thing) -> Thing:
        lid = next((thing for thing in self.objects if thing.is_lid and thing.fits is vessel), None)
        lid = lid or next((thing for thing in self.objects if thing.is_lid and thing.fits is None), None)
        return self.fit(lid or self.new(noun_of("lid")), vessel)

    def fit(self, lid: Thing, vessel: Thing) -> Thing:
        lid.fits, lid.noun = vessel, Noun("lid", FAMILIES[vessel.family].lid or "lid")
        return lid

    def things(
        self, phrases: Sequence[Phrase], prefer: Sequence[Fits] = (), avoid: Sequence[Thing] = (), host: bool = False
    ) -> list[Thing]:
        """A pronoun takes the likeliest thing that passes the first test in `prefer` that any does.

        `host` says that the last destination is likelier than the last thing acted on.
        """
        found: list[Thing] = []
        for phrase in phrases:
            if isinstance(phrase, Pronoun):
                found += self._pronoun(phrase, prefer or [lambda _: True], [*avoid, *found], host)
            else:
                found += self._described(phrase, prefer, [*avoid, *found])
        return list(dict.fromkeys(found))

    def landmarks(self, place: Place, avoid: Sequence[Thing]) -> list[Thing]:
        if place.zone:
            return [self.table.piece("center" if place.zone == "middle" else place.zone)]
        into = place.relation in ("inside", "at", "amid")
        prefer = host_preferences(place.relation)
        said = place.landmarks[0] if len(place.landmarks) == 1 else None
        if not (isinstance(said, Pronoun) and said.kind == "it"):
            said = None
        elif avoid and avoid[-1].is_lid and place.relation in ("on", "atop"):
            prefer = [*lid_preferences(avoid[-1], spoken=bool(said.text)), *prefer]
        last = self.places.get(self.themes[-1], []) if said and self.themes and self.themes[-1] not in avoid else []
        if shared := shared_landmark(place.relation, last, self.pivot):
            prefer = [lambda thing: thing is shared, *prefer]
        found = self.things(place.landmarks, prefer, avoid, host=into)
        if place.relation in (*BESIDE, "atop") and any(not fact.things[1].is_table for fact in last):
            self.notes.append(f"In {place.text!r}, the landmark is taken to be {found[0]}.")
        self.pivot = found[0] if said else None
        self.mention(found)
        return found

    def facts(self, thing: Thing, place: Place, hosts: list[Thing]) -> list[Fact]:
        """What it is for a thing to be at a place whose landmarks are `hosts`."""
        groups = [hosts] if place.relation == "between" or (place.relation == "amid" and hosts[1:]) else None
        facts = [located(thing, place, group, self.recent, self.notes) for group in groups or [[h] for h in hosts]]
        self.mention([fact.things[1] for fact in facts if fact.things[1].part])
        return facts

    def _pronoun(self, said: Pronoun, prefer: Sequence[Fits], avoid: list[Thing], host: bool) -> list[Thing]:
        if said.kind == "id":
            return [thing for thing in self.objects if thing.item and thing.item.id == said.text.replace(" ", "_")]
        last = [self.host] if self.host and (host or said.kind == "there") else []
        known = [thing for thing in dict.fromkeys([*last, *self.recent]) if thing not in avoid]
        if said.kind == "there" and known[:1] == last != []:
            return last
        known = [thing for thing in known if not thing.is_table]
        if said.kind == "them":
            acted = [thing for thing in self.themes if thing in known]
            stacked = [*acted, *([self.host] if self.host in known and self.host and acted else [])]
            for group in (acted, [t for t in self.places if t in known], stacked, known[::-1]):
                if len(fitting := [thing for thing in group if prefer[0](thing)]) > 1:
                    return fitting
            known = [thing for thing in known if thing.said.endswith("s")]  # "the scissors"
        if said.kind != "each other":
            for fits in prefer:
                if found := next((thing for thing in known if fits(thing)), None):
                    return [found]
            if known:
                return known[:1]
        what = f"It is not clear what {quoted(said.text)} stands for" if said.text else "A place lacks its object"
        raise misread(f"{what}. Name the object.")

    def _described(self, said: Description, prefer: Sequence[Fits], avoid: list[Thing]) -> list[Thing]:
        if said.matched:
            raise misread(
                f"{quoted(said.text)} can only say where a thing goes: 'put each block in the matching bowl'."
            )
        if said.head in lex.TABLES:
            if said.places:
                raise misread(f"There is one table, so {quoted(said.places[0].text)} cannot describe it.")
            return [self.table]
        if said.head == lex.ONE:
            said = self._filled_in(said, prefer, avoid)
        found = self._parts(said, avoid) if said.part else self._objects(said, avoid)
        for thing in found:
            for state in said.states:
                if thing not in self.handled:
                    self.declare(thing, state)
                else:
                    self.notes.append(f"{said.text!r} is taken to be {thing} as the steps before have left it.")
            if said.lidded:
                parts.adapt(thing, "lid")
                parts.check_owner(thing, "lid")
                if thing.takes_lid:
                    self.lid(thing)
        return found

    def declare(self, thing: Thing, state: str) -> None:
        if state in ("open", "closed"):
            thing = self.opening(thing)
        self.starts(Fact(state, (thing,)))

    def opening(self, thing: Thing) -> Thing:
        """What opens when one opens this: a cabinet's drawer, or a lid's vessel."""
        if thing.is_lid:
            return thing.fits or self.fit(thing, self.new(noun_of("pot"))).fits or thing
        parts.adapt(thing, "lid")
        if thing.takes_lid:
            self.lid(thing)
        elif not thing.opens:
            raise misread(
                f"{str(thing).capitalize()} does not open or close. Drawers and doors do, and a pot, a jar or a box "
                "with a lid."
            )
        return parts.usual_part(thing, self.recent) if parts.has(thing.family, "drawer") and not thing.part else thing

    def _filled_in(self, said: Description, prefer: Sequence[Fits], avoid: list[Thing]) -> Description:
        """Give "the blue one" the noun of what it stands in contrast to."""
        model = next(iter([*avoid[-1:], *self.themes, *self.recent]), None)
        if not avoid and prefer:  # "put the can in the top drawer and close the bottom one"
            model = next(filter(prefer[0], [*self.themes, *self.recent]), model)
        if avoid and self.host and not self.host.is_table and avoid[-1].noun != self.host.noun:
            # "the can in the red bowl, and the mug in the blue one"
            told = said.look.stated.keys() & self.host.look.stated.keys() or self.host.position or self.host.part
            model = self.host if told or said.determiner == "other" else model
        if model is None or model.is_table:
            raise misread(f"{quoted(said.text)} does not say what kind of thing is meant.")
        if model.part:
            return replace(said, head=model.part.partition("_")[2], part=model.part.partition("_")[2])
        return replace(said, head=model.said, noun=model.noun)

    def _parts(self, said: Description, avoid: list[Thing]) -> list[Thing]:
        part = said.part or ""
        by_side = len(said.places) == 1 and said.places[0].zone and not said.places[0].of_table
        if by_side and said.position is None and not said.places[0].negated and part in ("drawer", "compartment"):
            said = replace(said, position=said.places[0].zone, places=())  # "the compartment on the left"
        known = [thing for thing in self.recent + self.objects if parts.has(thing.family, part)]
        if part == "lid" and (said.position or said.look.size or said.look.length):
            self.notes.append(f"A lid is made to fit its vessel, which is all that tells {said.text!r} from another.")
        if part == "lid" and said.owner is None:
            lids = [thing for thing in self.objects if thing.is_lid]
            boxes = [thing for thing in self.recent if thing.is_plain_box and thing is self.host]
            if lids or not (known or boxes) or said.look.stated or said.places:
                return self._objects(replace(said, noun=noun_of("lid")), avoid)
            known = known or boxes
        if part == "button" and said.owner is None:
            owned = known and known[0].family in ("microwave", "coffee_machine")
            if not (owned or "start" in said.labels or "stop" in said.labels) or said.look.stated or said.position:
                return self._objects(replace(said, noun=noun_of("button")), avoid)
        if said.owner:
            owners = self.things([said.owner], [lambda thing: parts.has(thing.family, part)], host=True)
        elif known and not said.look.stated and not said.places:
            owners = [known[0] if part == "handle" else known[0].whole]
        else:
            noun = noun_of(parts.OWNERS[part][0])
            whole = Description(said.text, noun.name, noun, look=said.look, places=said.places)
            owners = self._objects(whole, [])
        if said.owner and (said.look.stated or said.places) and part != "lid":
            self.notes.append(f"In {said.text!r}, the part looks as its owner does.")
        found = []
        for owner in owners:
            if part == "handle" and owner.part:
                found.append(owner)
                continue
            owner = owner.whole
            parts.adapt(owner, part)
            parts.check_owner(owner, part)
            self.mention([owner])
            if part == "lid" and owner.takes_lid:
                found.append(self.lid(owner))
                found[-1].look = said.look if said.look.stated else found[-1].look
            else:
                found += parts.select(owner, said, self.recent, self.notes)
        return found

    def matching(self, said: Description) -> list[Thing]:
        """Everything that a description's noun and look are true of, wherever it is."""
        plain = replace(said, position=None)
        return [thing for thing in self.objects if self._is_kind(thing, plain) and _looks(thing, plain)]

    def _objects(self, said: Description, avoid: list[Thing]) -> list[Thing]:
        at = len(self.objects)
        relative = [place for place in said.places if place.zone and not place.of_table and not place.negated]
        if relative:
            if len({said.position or relative[0].zone, *(place.zone for place in relative)}) > 1:
                raise misread(f"{quoted(said.text)} cannot be in two places: {quoted(relative[-1].text)}.")
            said = replace(said, position=relative[0].zone)
        places = [(place, self.landmarks(place, [])) for place in said.places if place not in relative]
        for place, hosts in places if said.noun and FAMILIES[said.noun.family].fixed else []:
            if place.relation in SUPPORTS and not hosts[0].is_table:
                raise misread(f"{quoted(said.text)} stands on the table, so {quoted(place.text)} cannot describe it.")
        avoid = [*avoid, *(host for _, hosts in places for host in hosts)]
        kin = [thing for thing in self.objects if thing not in avoid and self._is_kind(thing, said)]
        fitting = [thing for thing in kin if _looks(thing, said) and self._is_at(thing, places)]
        found = self._chosen(said, fitting)
        if not found and said.determiner == "the" and (said.look.stated or said.position or places):
            # "There are three bowls. Take the left one."
            found = [thing for thing in kin if thing.vague and _looks(thing, said, loosely=True)][: said.count or 1]
        if not found and self.closed and said.determiner in ("the", "other"):
            there = ", ".join(thing.item.id for thing in self.objects if thing.item)
            text = " ".join([said.text, *(place.text for place in said.places)])
            raise InputError(f"The scene has nothing like {quoted(text)}. It has: {there}.")
        fresh = self._made(said, found)
        if fresh and said.determiner == "other" and not any(self._is_kind(t, said) for t in self.objects[:at]):
            self.notes.append(f"No {said.head} is named before {said.text!r}, so 'other' picks nothing out.")
        for _ in range(said.among - len(kin) - len(fresh) if fresh else 0):
            other = self.new(fresh[0].noun, said.head)
            other.look, other.labels = replace(said.look, size=None, weight=None), said.labels
            if said.quantifier == "of":  # "two of the three small cans" are all small
                other.look = said.look
            other.vague = True
        self.objects[at:] = [*fresh, *(thing for thing in self.objects[at:] if thing not in fresh)]
        for thing in [*found, *fresh]:
            if thing in fresh or thing not in fitting:
                self._describe(thing, said, places)
            elif not thing.movable and not thing.item:
                thing.position = said.position or thing.position
                thing.look = replace(thing.look, **said.look.stated)  # type: ignore[arg-type]
        return [*found, *fresh]

    def _chosen(self, said: Description, fitting: list[Thing]) -> list[Thing]:
        """Those among the things that fit a description which it is meant to pick out."""
        if said.determiner in ("a", "another", "other") or said.quantifier == "of":
            unused = [thing for thing in fitting if thing not in self.handled]
            if said.determiner == "other" and not unused and len(fitting) > 1:
                unused = [thing for thing in self.recent if thing in fitting][1:]
            spoken_for = said.determiner == "other" or said.quantifier == "of"
            return [thing for thing in unused if spoken_for or (thing.vague and not thing.item)][: said.count]
        if said.count != 1:
            if said.head in CLASSES and not said.places:
                fitting = [thing for thing in fitting if thing is not self.host]
            return fitting[: said.count] if len(fitting) > 1 or said.head in CLASSES or self.closed else fitting
        if len(fitting) > 1:
            plain = [t for t in fitting if t.look == said.look and t.position == said.position and not t.marks]
            used = [thing for thing in fitting if thing in self.handled]
            narrowed = next((group for group in (used, plain) if len(group) == 1), None)
            if narrowed is None and not all(thing.vague for thing in fitting):
                names = ", ".join(thing.item.id if thing.item else str(thing) for thing in fitting)
                raise misread(f"{quoted(said.text)} could mean several things: {names}. Say which.")
            fitting = narrowed or [thing for thing in fitting if thing not in self.handled] or fitting
        return fitting[:1]

    def _made(self, said: Description, found: list[Thing]) -> list[Thing]:
        count = said.count
        if count is None:
            if len(found) > 1 or (found and (said.head in CLASSES or said.determiner == "other" or self.closed)):
                return []
            count = SOME if said.quantifier is None and said.head not in CLASSES else ALL
            self.notes.append(f"{said.text!r} is taken to be {count} objects.")
        if said.noun:
            nouns = [said.noun] * (count - len(found))
        else:
            present = {thing.noun for thing in self.objects}
            kinds = sorted((NOUNS[name] for name in CLASSES[said.head]), key=lambda noun: noun in present)
            if said.look.stated and said.head in ("object", "item", "thing"):
                kinds = [noun_of("box")]  # fruit comes in no colour that one likes
            nouns = [kinds[index % len(kinds)] for index in range(count - len(found))]
            if nouns:
                self.notes.append(f"{said.text!r} is taken to be: {', '.join(noun.name for noun in nouns)}.")
        fresh = [self.new(noun, said.head) for noun in nouns]
        for thing in fresh:
            thing.vague = count > 1
        return fresh

    def _describe(self, thing: Thing, said: Description, places: list[tuple[Place, list[Thing]]]) -> None:
        thing.look = replace(thing.look, **said.look.stated)  # type: ignore[arg-type]
        thing.labels, thing.position = said.labels or thing.labels, said.position or thing.position
        thing.vague = thing.vague and said.count != 1
        for place, hosts in places:
            for fact in self.facts(thing, place, hosts):
                if place.negated or place.relation in ("far_from", "clear_of"):
                    thing.unmarks.append(fact if place.negated else Fact("next_to", fact.things))
                else:
                    self.starts(fact)
                    thing.marks += [] if said.head in CLASSES and said.count != 1 else [fact]

    def _is_kind(self, thing: Thing, said: Description) -> bool:
        if said.noun is None:
            if said.head in ("object", "item", "thing"):
                return thing.movable and not thing.is_lid
            return thing.said == said.head or thing.family in {NOUNS[name].family for name in CLASSES[said.head]}
        if thing.noun.name == said.noun.name:
            return True
        if said.noun != NOUNS.get(said.head):
            return False
        if thing.item and not said.noun.stands_in and thing.family in (said.noun.family, *PACKAGING.get(said.head, ())):
            return not any(other.noun.name == said.noun.name for other in self.objects)
        # "the wine bottle ... the bottle", but not "the trash can ... the can"
        by_head = thing.family in (*PACKAGING.get(said.head, ()), "lidded_box") or not thing.movable
        return by_head and thing.said.split()[-1:] == [said.head]

    def _is_at(self, thing: Thing, places: list[tuple[Place, list[Thing]]]) -> bool:
        known = [*(fact for facts in self.places.values() for fact in facts), *self.start]
        for place, hosts in places:
            holds = all(any(same_place(f, other) for other in known) for f in self.facts(thing, place, hosts))
            if place.relation == "far_from":
                holds = Fact("next_to", (thing, *hosts)) in thing.unmarks
            if holds == place.negated:
                return False
        return True


def _looks(thing: Thing, said: Description, loosely: bool = False) -> bool:
    """Furniture is seldom doubled, so what a later mention adds to it describes the same piece."""
    loosely = loosely or not (thing.movable or thing.item or thing.family == "button")
    own = {**thing.look.stated, "position": thing.position}
    if said.look.size in thing.size_words:
        own["size"] = said.look.size
    if thing.noun.color and thing.look == Look():
        own["color"] = thing.noun.color
    wanted = {**said.look.stated, **({"position": said.position} if said.position else {})}
    agree = all(own.get(key) == value or (loosely and own.get(key) is None) for key, value in wanted.items())
    if said.look.color and not said.look.accent and thing.look.accent and not thing.item:
        return False  # "the yellow mug" is not "the yellow and white mug"
    return agree and set(said.labels) <= {*thing.labels, *((thing.liquid, "full") if thing.liquid else ())}
