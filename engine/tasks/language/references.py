"""Which thing a phrase refers to. A description that fits nothing so far brings a new object into the scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from simgen.core.errors import quoted
from simgen.scenes.room import TABLE
from simgen.tasks.language.lexicon import ONE
from simgen.tasks.language.syntax import Description, Phrase, Pronoun
from simgen.tasks.language.things import Thing
from simgen.tasks.language.tokens import misread

DEFAULT_LEVEL = "top"

Fits = Callable[[Thing], bool]


class Discourse:
    """What has been spoken of so far.

    Attributes:
        objects: The scene's objects, in the order of their first mention.
    """

    def __init__(self) -> None:
        self.table = Thing(TABLE)
        self.objects: list[Thing] = []
        self._drawers: dict[tuple[Thing, str], Thing] = {}
        self._mentions: list[Thing] = []
        self._clauses: list[tuple[list[Thing], list[Thing]]] = []  # what each acted on, and all that it named
        self._clause_start = 0

    def end_clause(self, acted_on: list[Thing]) -> None:
        self._clauses.append((acted_on, self._mentions[self._clause_start :]))
        self._clause_start = len(self._mentions)

    def things(self, phrases: Sequence[Phrase], fits: Fits) -> list[Thing]:
        """What a verb acts on. A pronoun stands for something that `fits` the verb."""
        found: list[Thing] = []
        for phrase in phrases:
            if isinstance(phrase, Pronoun) and phrase.plural:
                found += self._them(phrase, fits)
            else:
                found.append(self.one(phrase, [fits], found))
        return found

    def one(
        self, phrase: Phrase, preferences: Sequence[Fits], others: Sequence[Thing], *, nearest: bool = False
    ) -> Thing:
        """The thing that a phrase means, which is none of `others`.

        A pronoun takes the first of `preferences` that anything meets. Within a clause it favours what was acted on,
        or with `nearest`, what was named last.
        """
        thing: Thing | None
        if isinstance(phrase, Description):
            thing = self._described(phrase, others)
        else:
            thing = self._it(preferences, others, nearest)
        if thing is None:
            raise misread(f"Nothing before {quoted(phrase.text)} fits as what it refers to. Name the object.")
        self._mentions.append(thing)
        return thing

    def drawer(self, cabinet: Thing, level: str | None = None) -> Thing:
        """One of a cabinet's drawers: with no level, the one last spoken of, or else the top one."""
        spoken_of = [thing for thing in self._mentions if thing.owner is cabinet]
        if level is None and spoken_of:
            return spoken_of[-1]
        part = f"{level or DEFAULT_LEVEL}_drawer"
        drawer = self._drawers.setdefault((cabinet, part), Thing(cabinet.category, owner=cabinet, part=part))
        self._mentions.append(drawer)
        return drawer

    def _it(self, preferences: Sequence[Fits], others: Sequence[Thing], nearest: bool) -> Thing | None:
        recent = [
            thing
            for acted_on, named in reversed(self._clauses)
            for thing in reversed(named if nearest else named + acted_on)
            if thing not in others
        ]
        return next((thing for fits in preferences for thing in recent if fits(thing)), None)

    def _them(self, phrase: Pronoun, fits: Fits) -> list[Thing]:
        groups = [acted_on for acted_on, _ in self._clauses]
        for group in (*reversed(groups), [thing for each in groups for thing in each], self._mentions):
            fitting = list(dict.fromkeys(filter(fits, group)))
            if len(fitting) > 1:
                self._mentions += fitting
                return fitting
        raise misread(f"{quoted(phrase.text)} needs two or more things before it that it could mean. Name the objects.")

    def _described(self, phrase: Description, others: Sequence[Thing]) -> Thing:
        if phrase.category == TABLE:
            return self.table
        if phrase.category == ONE:
            phrase = replace(phrase, category=self._contrasted(phrase))
        thing = self._object(phrase, others)
        return self.drawer(thing, phrase.level) if phrase.drawer else thing

    def _contrasted(self, phrase: Description) -> str:
        """The category of "the blue one": that of the things told apart by colour so far, or else the only one."""
        alike = [thing for thing in self.objects if (phrase.color and thing.color) or (phrase.size and thing.size)]
        things = alike or self.objects
        # After a drawer, "the other one" would be a drawer and not a second cabinet.
        if len({thing.category for thing in things}) != 1 or any(drawer.owner in things for drawer in self._mentions):
            raise misread(f"{quoted(phrase.text)} does not say what kind of thing it is. Name the object.")
        return things[0].category

    def _object(self, phrase: Description, others: Sequence[Thing]) -> Thing:
        if phrase.determiner in ("a", "another"):
            if phrase.determiner == "another" and not self._of_kind(phrase):
                self._introduce(phrase)
            return self._introduce(phrase)
        matches = [thing for thing in self._of_kind(phrase) if _answers_to(thing, phrase)]
        if phrase.determiner == "other":
            if not self._of_kind(phrase):
                matches = [self._introduce(phrase)]
            others = [*others, *[thing for thing in matches + self._mentions if thing in self._of_kind(phrase)][-1:]]
        free = [thing for thing in matches if thing not in others]
        if len(free) > 1:
            raise misread(f"{quoted(phrase.text)} could mean several objects. Give each a colour or a size.")
        if free:
            free[0].color, free[0].size = free[0].color or phrase.color, free[0].size or phrase.size
            return free[0]
        repeated = any((thing.color, thing.size) == (phrase.color, phrase.size) for thing in matches)
        if repeated and phrase.determiner == "the":
            raise misread(f"{quoted(phrase.text)} is named twice in one step. For a second one, say 'the other'.")
        return self._introduce(phrase)

    def _of_kind(self, phrase: Description) -> list[Thing]:
        return [thing for thing in self.objects if thing.category == phrase.category]

    def _introduce(self, phrase: Description) -> Thing:
        self.objects.append(Thing(phrase.category, phrase.color, phrase.size))
        return self.objects[-1]


def _answers_to(thing: Thing, phrase: Description) -> bool:
    """Furniture may be described bit by bit, but "the mug" and then "the red mug" are two mugs."""
    pairs = ((thing.color, phrase.color), (thing.size, phrase.size))
    return all(asked in (None, has) or (has is None and not thing.movable) for has, asked in pairs)
