"""Words about the room: "in a kitchen", "on a cluttered office desk with 50 objects", "with three distractors".

They may stand anywhere in a sentence, so they are taken out before its clauses are read.
"""

from simgen.core.errors import InputError
from simgen.scenes.furnishing import add_distractors, furnish
from simgen.scenes.spec import MAX_OBJECTS, Scene, Setting
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.syntax import Room
from simgen.tasks.language.tokens import Cursor, Token, misread

FURNISHED = 25  # objects in a room of which nothing more is said
CLUTTERED = 40  # objects in a cluttered room
CLUTTER = 8  # distractors on a cluttered table
FEW = 3

SETTINGS: dict[str, Setting] = {
    **dict.fromkeys(("kitchen", "kitchenette"), "kitchen"),
    **dict.fromkeys(("office", "study", "home office"), "office"),
    **dict.fromkeys(("workshop", "garage", "lab", "laboratory"), "workshop"),
    **dict.fromkeys(("living room", "dining room", "room", "scene", "dining"), "table"),
}
DISTRACTORS = lex.phrases(
    "distractor, distractors, distractor object, distractor objects, distracting objects, other objects, other items, "
    "other things, extra objects, extra items, random objects, more objects, more distractors"
)
_FURNITURE: dict[str, Setting] = {"desk": "office", "workbench": "workshop", "counter": "kitchen"}
_MOODS = lex.table(
    {
        "cluttered": "cluttered, messy, busy, crowded, untidy",
        "bare": "bare, empty",
        "plain": "furnished, realistic, typical, tidy",
    }
)
_WITH = lex.phrases("with, among, amid, amidst, surrounded by, containing, full of, and add")
_AROUND = lex.phrases("on the table, on it, in it, around, around it, nearby, in the scene, in total, lying around")


def without_room(tokens: list[Token]) -> tuple[list[Token], Room]:
    words, room, kept = Cursor(tokens), Room(), list[Token]()
    while not words.done:
        start = words.position
        opening = not kept or kept[-1].word in (lex.PAUSE, lex.STOP)
        before = len(kept)
        if _contents(words, room) or _setting(words, room, kept, opening):
            rest = " ".join(token.word for token in kept[before:])
            room.spans.append((tokens[start].start, tokens[words.position - 1].end, rest))
        else:
            kept.append(tokens[start])
            words.position = start + 1
    return kept, room


def _contents(words: Cursor, room: Room) -> bool:
    start = words.position
    if not (words.accept(_WITH) or (room.texts and words.accept(["and"]))):
        return False
    words.accept(["about", "around", "roughly"])
    number = 0 if words.accept(["no"]) else words.number()
    vague = number is None and words.accept(["some", "a few", "several", "many", "lots of", "a lot of"])
    if words.accept(DISTRACTORS):
        room.distractors = (
            checked(number) if number is not None else FEW if vague in (None, "some", "a few") else CLUTTER
        )
    elif number and words.words[start] != "and" and words.accept(["objects", "items", "things"]):
        room.objects = checked(number)
    elif number is None and words.accept(["clutter"]):
        room.cluttered = True
    else:
        words.position = start
        return False
    room.texts.append(words.since(start))
    words.accept(_AROUND)
    return True


def checked(number: float) -> int:
    if number > MAX_OBJECTS:
        raise InputError(f"The request is for {number:,.0f} objects, and a scene holds at most {MAX_OBJECTS}.")
    if number != int(number):
        raise misread(f"{number} is no number of objects.")
    return int(number)


def _setting(words: Cursor, room: Room, kept: list[Token], opening: bool) -> bool:
    start = words.position
    lead = words.accept(["in", "on", "at", "inside"])
    article = words.accept(["a", "an", "the", "my"])
    moods = []
    while mood := words.meaning(_MOODS):
        moods.append(mood)
    name = words.accept(SETTINGS)
    if name:
        words.accept(["scene", "setting", "environment"])
    table = words.accept(lex.TABLES)
    about_room = (table and (name or moods or (opening and lead))) or (name and lead and not words.peek(lex.NAMES))
    if not about_room or words.peek(lex.NAMES) or words.peek(lex.ZONES) or not (lead or article or name):
        words.position = start
        return False
    setting = SETTINGS[name] if name else _FURNITURE.get(table or "") if moods else None
    if setting and setting != "table":
        if room.setting not in (None, setting):
            raise misread(f"A scene is in one room, and this names both the {room.setting} and the {setting}.")
        room.setting = setting
    room.cluttered |= "cluttered" in moods
    room.bare |= "bare" in moods
    if name or moods:
        room.texts.append(words.since(start) if lead else f"on {words.since(start)}")
    if table and not (opening and lead):  # it may be where a thing goes, too
        at = words.tokens[start]
        kept += [Token(word, at.start, at.end) for word in (lead, "the", "table") if word]
    return True


def furnished(scene: Scene, room: Room, seed: int = 0) -> Scene:
    """The scene in that room, with what the room holds."""
    if room.setting:
        scene = scene.replace(setting=room.setting)
    named = len(scene.objects)
    if room.objects is not None and room.objects < named:
        raise InputError(f"The task needs {named} objects, look-alikes included, so it cannot have {room.objects}.")
    distractors = room.distractors or 0
    if room.distractors is None and room.objects is None and room.cluttered:
        distractors = FEW if room.setting else CLUTTER
    checked(named + distractors)
    if distractors:
        scene = add_distractors(scene, distractors, seed)
    total = room.objects or (0 if room.bare or not room.setting else CLUTTERED if room.cluttered else FURNISHED)
    return furnish(scene, total, seed) if total > len(scene.objects) else scene
