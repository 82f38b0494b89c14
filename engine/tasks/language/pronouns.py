"""What "it" is likeliest to be after a preposition, given what is being put there and what the step before did."""

from collections.abc import Callable, Sequence

from simgen.scenes.relations import BESIDE
from simgen.tasks.language.things import DEEP, Fact, Thing

Fits = Callable[[Thing], bool]
_OPPOSED = ({"left_of", "right_of"}, {"in_front_of", "behind"})


def host_preferences(relation: str) -> list[Fits]:
    """The tests that a landmark should pass, best first."""
    if relation in ("inside", "at", "amid"):
        return [lambda thing: thing.depth > DEEP or thing.is_plain_box, lambda thing: thing.depth > 0]
    if relation == "atop":  # "... and the blue cube on top of it" is on the red one, and not on the plate under that
        return [lambda thing: thing.has_area]
    if relation == "on":
        return [lambda thing: thing.is_surface, lambda thing: thing.has_area]
    if relation == "under":
        return [lambda thing: bool(thing.whole.shapes[0].below), lambda thing: thing.movable]
    return [lambda thing: not thing.is_table]


def lid_preferences(lid: Thing, spoken: bool) -> list[Fits]:
    """A lid goes on a vessel. Only a spoken "it" may be a plate or a tray that was named since."""

    def suits(thing: Thing) -> bool:
        return thing is lid.fits if lid.fits else thing.takes_lid or (thing.is_plain_box and thing.has_area)

    return [
        lambda thing: suits(thing) or (spoken and thing.movable and thing.is_surface),
        lambda thing: thing.movable and thing.has_area,
    ]


def shared_landmark(relation: str, last: Sequence[Fact], pivot: Thing | None) -> Thing | None:
    """The last step's landmark, if "beside it" means that, and not the thing which that step moved.

    `last` says where that thing went, and `pivot` is what "it" meant on the way there.
    """
    for fact in last if relation in BESIDE else ():
        landmark = fact.things[1]
        if fact.predicate == "inside" and landmark.movable:  # nothing stands beside a pen that is in a cup
            return landmark
        around = landmark is pivot and fact.predicate in BESIDE and fact.predicate != relation
        if around or {relation, fact.predicate} in _OPPOSED:
            return landmark
    return None
