"""Change a task as a sentence asks: "make the bowl blue and add three distractors"."""

from dataclasses import dataclass, field, replace
from typing import Any

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, quoted
from simgen.core.seeding import derive
from simgen.scenes.furnishing import add_distractors
from simgen.scenes.naming import owner_of
from simgen.scenes.spec import SceneObject
from simgen.tasks.language import changes, sizes
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.asset_names import naming_assets
from simgen.tasks.language.edit_grammar import EXAMPLE, Edit, Qualities, misread_edit, parse_edits
from simgen.tasks.language.grammar import PASSIVE, parse_clauses
from simgen.tasks.language.objects import scene_objects, slug
from simgen.tasks.language.recall import facts_of, id_words, involved, recalled, steps_of, thing_named
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.restating import restated, without_room_words
from simgen.tasks.language.rooms import furnished
from simgen.tasks.language.sentences import MAX_NOTES, Cast, check_kept, kept_of_the_rest
from simgen.tasks.language.states import declare
from simgen.tasks.language.story import Story
from simgen.tasks.language.syntax import Clause, Description, Phrase, Room
from simgen.tasks.language.telling import tell
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.language.timeline import Step, aspect, outcome
from simgen.tasks.language.wording import in_words
from simgen.tasks.spec import Task


def edit_task(task: Task, request: str, seed: int = 0) -> Task:
    """Return the task as changed by a request in English. `seed` decides which distractors and furnishings are added.

    The instruction is reworded where the change would make it false. What `design` had chosen is open again, the
    evidence and the plan are dropped, and the `notes` say what was done.

    Raises:
        InputError: If a word is not understood, which it names, or the task would make no sense.
    """
    try:
        with naming_assets(f"{task.instruction} {request}", task.scene.assets):
            edits, notes = parse_edits(request, id_words(task.scene))
            editor = _Editor(changes.reopened(task), notes)
            for index, edit in enumerate(edits):
                editor.apply(edit, derive(seed, "edit", index))
    except InputError as error:
        raise InputError(
            str(error).replace(f"An example that works: {lex.EXAMPLE!r}", f"An edit that works: {EXAMPLE!r}")
        ) from None
    return editor.task.replace(notes=list(dict.fromkeys([*task.notes, *editor.notes]))[-MAX_NOTES:])


@dataclass
class _Editor:
    task: Task
    notes: list[str]
    topic: list[str] = field(default_factory=list)  # what the last edit was about, which "it" may mean
    renamed: dict[str, str] = field(default_factory=dict)

    def apply(self, edit: Edit, seed: int) -> None:
        old, self.renamed = self.task, {}
        if edit.kind == "steps":
            self._add_steps(edit)
            return
        if edit.qualities:
            self._restyle(edit.things, edit.qualities)
        elif edit.clause:
            self._declare(edit.clause, adds=edit.kind == "add")
        elif edit.room:
            self._furnish(edit.room, seed)
        elif edit.kind == "replace":
            self._replace(edit.things[:-1], edit.things[-1])
        elif edit.kind == "distract":
            self.task = old.replace(scene=add_distractors(old.scene, edit.count or 0, seed))
        elif edit.kind == "remove":
            self.task = changes.without(old, [item.id for item in self._items(edit.things)])
        else:
            self._undistract(edit.count)
        was, now = ({item.id for item in task.scene.objects} for task in (old, self.task))
        for verb, names in (
            ("Added", now - was - set(self.renamed.values())),
            ("Removed", was - now - set(self.renamed)),
        ):
            self.notes += [f"{verb} {', '.join(sorted(names))}."] if names else []
        self.topic = [name for name in self.topic if name in now]
        if edit.room or len(was) != len(now):  # "with 50 objects" is no longer so
            old = old.replace(instruction=without_room_words(old.instruction, if_counted=not edit.room))
        self.task = restated(old, self.task, self.renamed)

    def _known(self) -> Discourse:
        known = recalled(self.task.scene)
        steps = facts_of(known, steps_of(self.task.order, self.task.goal))
        known.handled = [thing for thing in known.objects if thing.item and thing.item.id in involved(self.task)]
        known.mention([thing for fact in steps[::-1] for thing in fact.things if not thing.is_table])
        known.themes = [thing_named(known, name) for name in self.topic]
        known.mention(known.themes)
        return known

    def _items(self, phrases: tuple[Phrase, ...]) -> list[SceneObject]:
        items = []
        for said in phrases:
            if isinstance(said, Description) and said.determiner == "a":
                said = replace(said, determiner="the", quantifier="of")
            for thing in self._known().things([said]):
                if thing.whole.item is None:
                    there = ", ".join(item.id for item in self.task.scene.objects)
                    raise InputError(f"{quoted(said.text)} is not among the scene's objects: {there}.")
                items.append(thing.whole.item)
        self.topic = [item.id for item in items]
        return items

    def _with_doubles(self, items: list[SceneObject]) -> list[SceneObject]:
        """What only its place tells from one of these must go on looking the same."""
        scene = self.task.scene
        placed = {owner_of(name) for each in (*scene.relations, *scene.ruled_out) for name in each.args}
        looks = {
            (i.category, i.color, i.accent, i.material, i.size) for i in items if i.id in placed & involved(self.task)
        }
        alike = [i for i in scene.objects if (i.category, i.color, i.accent, i.material, i.size) in looks]
        named = involved(self.task)
        return list(dict.fromkeys([*items, *(i for i in alike if i.id not in named or i.id in placed)]))

    def _restyle(self, phrases: tuple[Phrase, ...], qualities: Qualities) -> None:
        replacements = {}
        for item in self._with_doubles(self._items(phrases)):
            fields = _restyled(item, qualities, self.notes)
            self.notes.append(f"Changed {item.id}: " + ", ".join(f"{k} {v}" for k, v in fields.items() if v) + ".")
            words = item.id.split("_")
            for key in ("color", "material"):  # `red_bowl` would be a lie
                words = [fields[key] if key in fields and word == getattr(item, key) else word for word in words]
            name = item.id if "_".join(words) == item.id or len(words) == 1 else self._free("_".join(words))
            replacements[item.id] = changes.changed(item, **fields, id=name)
            self.renamed[item.id] = name
        self._swap_in(replacements)

    def _free(self, name: str) -> str:
        taken = {*(item.id for item in self.task.scene.objects), *self.renamed.values()}
        return next(
            option for n in range(1, len(taken) + 2) if (option := f"{name}_{n}" if n > 1 else name) not in taken
        )

    def _swap_in(self, replacements: dict[str, SceneObject]) -> None:
        self.task = changes.with_objects(self.task, replacements)
        self.topic = [self.renamed.get(name, name) for name in self.topic]

    def _replace(self, phrases: tuple[Phrase, ...], other: Phrase) -> None:
        if not isinstance(other, Description) or not other.noun or other.position:
            raise misread_edit(f"Say what kind of object should take its place, and not {quoted(other.text)}.")
        items, known = self._items(phrases), self._known()
        if other.count not in (None, 1, len(items)) or (other.count is None and len(items) == 1):
            raise misread_edit(
                f"{quoted(other.text)} is not one for each thing replaced. Replace it, and add the rest."
            )
        if other.states or other.lidded:
            raise misread_edit(f"Replace it first, and then say how {quoted(other.text)} starts.")
        model = Thing(other.noun, other.head, other.labels, other.look)
        made = scene_objects([model], self.notes)[model]
        # The new thing takes the old one's colour, unless either has a colour by its nature.
        natural = other.noun.color or FAMILIES[made.category].materials[0] == "organic"
        alike, replacements, idle = self._with_doubles(items), {}, []
        kinds = {item.category for item in items}
        doubles = [i for i in self.task.scene.objects if i.id.startswith("other_") and i.category in kinds]
        for item in dict.fromkeys([*alike, *doubles]):
            inherits = not (natural or thing_named(known, item.id).noun.color)
            kept = {"color": item.color, "accent": item.accent} if inherits else {}
            if item in alike and other.look.color:
                kept = {}
            elif item not in alike and (not inherits or item.color in (items[0].color, made.color)):
                idle.append(item.id)  # nothing would tell it from the new thing
                continue
            kept |= {"liquid": item.liquid} if item.liquid else {}
            name = self._free(slug("other" if item.id.startswith("other_") else None, made.id))
            name = item.id if name == f"{item.id}_2" else name
            replacements[item.id], self.renamed[item.id] = changes.changed(made, **kept, id=name), name
            self.notes.append(f"Replaced {item.id} with {name}.")
        lids = [i for i in self.task.scene.objects if i.fits in replacements and i.category.endswith("lid")]
        self.task = changes.without(self.task, idle + [i.id for i in lids if i.category != FAMILIES[made.category].lid])
        self._swap_in(replacements)

    def _declare(self, clause: Clause, adds: bool) -> None:
        known = self._known()
        before, start = len(known.objects), known.start
        # The subject is found by where it is now. What is then said of it replaces that.
        subjects = known.things(clause.things) if not adds else []
        known.start, known.places = ([], {}) if not adds else (start, known.places)
        story = Story(known)
        declare(story, clause, subjects or None)
        said, known.start = known.start, start
        known.closed = False
        cast = Cast.of(known, lookalikes=False)
        self.notes += known.notes
        self.task = self.task.replace(scene=cast.scene(self.task.scene))
        if adds:
            self.topic = [item.id for item in cast.objects.values()][before:]
            return
        said += [Fact("on", (thing, known.table)) for thing in subjects if clause.places and thing not in known.places]
        relations = cast.conditions(said)
        if not relations:
            raise misread_edit(f"The edit does not say how {quoted(clause.things[0].text)} starts.")
        self.task, self.topic = changes.starting(self.task, relations), [cast.name(t.whole) for t in subjects]
        self.notes.append(f"The scene starts with {', '.join(map(str, relations))}.")

    def _undistract(self, count: int | None) -> None:
        loose = [item.id for item in changes.bystanders(self.task) if item.movable]
        if not loose or (count or 0) > len(loose):
            raise InputError(
                f"The scene has {len(loose) or 'no'} distractors, which is too few to remove {count or 'any'}."
            )
        self.task = changes.without(self.task, loose[-count:] if count else loose if count is None else [])

    def _furnish(self, room: Room, seed: int) -> None:
        scene = self.task.scene
        if room.setting not in (None, scene.setting) or room.bare or room.objects:
            scenery = [item.id for item in changes.bystanders(self.task) if item.region or not item.movable]
            self.task = changes.without(self.task, scenery)
        self.task = self.task.replace(
            scene=furnished(self.task.scene, replace(room, bare=room.bare or room.setting == "table"), seed)
        )
        self.notes.append(f"The setting is now: {self.task.scene.setting}.")

    def _add_steps(self, edit: Edit) -> None:
        task, known = self.task, self._known()
        sentence = parse_clauses(edit.text, id_words(task.scene))
        earlier = facts_of(known, steps_of(task.order, task.goal))
        story = Story(known, keep=facts_of(known, task.keep))
        known.closed = False
        for fact in [] if edit.instead else earlier:
            known.places |= {fact.subject: [fact]} if fact.things[1:] else {}
            known.host = fact.things[1] if fact.things[1:] else known.host
        known.themes = known.themes or [earlier[-1].subject]
        given = [Step(fact, -1 - i, then=bool(task.order), given=True) for i, fact in enumerate(earlier)]
        given[-1].passing = earlier[-1].predicate in ("lifted", "grasped")
        story.earlier = given
        tell(story, sentence)
        replaced = {(step.fact.subject, aspect(step.fact.predicate)) for step in story.steps}
        rest = [step for step in given if (step.fact.subject, aspect(step.fact.predicate)) not in replaced]
        # "don't close the drawer" takes back the step that closes it.
        retracts = len(rest) < len(given) and all(clause.action in PASSIVE for clause in sentence.clauses)
        if instead := edit.instead or retracts:
            given = rest if len(rest) < len(given) else []
        first = edit.text.lower().split()[0].strip(",") in ("first", "beforehand")
        for step in given[:1] if first else []:
            step.then = True
        fresh, story.steps = story.steps, [*story.steps, *given] if first else [*given, *story.steps]
        goal, order = (
            outcome(story.steps, known) if fresh else (facts_of(known, task.goal), facts_of(known, task.order))
        )
        check_kept(story)
        cast = Cast.of(known)
        scene = furnished(cast.scene(task.scene), sentence.room)
        conditions = {"goal": cast.conditions(goal), "order": cast.conditions(order, repeats=True)}
        keep = cast.conditions(story.keep) + kept_of_the_rest(story, scene, [*conditions["goal"], *conditions["order"]])
        self.task = task.replace(scene=scene, keep=keep, **conditions)
        self.task = self.task.replace(
            instruction=in_words(self.task) if instead else _joined(task.instruction, edit.text)
        )
        self.notes += [*known.notes, f"{'Changed the goal' if instead else 'Added to the task'}: {edit.text}."]


def _joined(instruction: str, text: str) -> str:
    first = text.split()[0].lower().strip(",")
    if first == "without" or first.endswith("ing") or first in ("then", "finally", "afterwards", "while"):
        link = " " if first == "without" else ", "
    else:
        link = ", but " if first in ("first", "beforehand") else " and "
    return instruction.rstrip(" .!") + link + text[0].lower() + text[1:]


def _restyled(item: SceneObject, qualities: Qualities, notes: list[str]) -> dict[str, Any]:
    look, family = qualities.look, FAMILIES[item.category]
    fields: dict[str, Any] = {"color": look.color, "accent": look.accent} if look.color else {}
    fields |= {"material": look.material} if look.material else {}
    along = sizes.axes(qualities.along, item.category) if qualities.along else None
    if (look.length is not None or qualities.resize is not None) and item.category.endswith("lid"):
        raise InputError(f"The size of {item.id} follows that of what it fits. Resize that.")
    if look.length is not None:
        fields |= {"size": sizes.measured(item.nominal_size, look.length, item.category, along), "size_hint": None}
    elif qualities.resize is not None:
        size = sizes.scaled(item.nominal_size, qualities.resize, item.category, along or (0, 1, 2))
        if size == item.nominal_size or qualities.resize <= 0:
            sizes_made = f"it is made from {list(family.smallest)} to {list(family.largest)} m"
            raise InputError(f"{item.id} cannot be that {qualities.along}: {sizes_made}.")
        if any(abs(size[axis] - item.nominal_size[axis] * qualities.resize) > 1e-4 for axis in along or ()):
            notes.append(f"{item.id} is at the limit of the sizes in which it is made.")
        fields |= {"size": size, "size_hint": None}
    if look.mass is not None or qualities.reweigh is not None:
        usual = item.mass or family.mass_of(fields.get("size") or item.nominal_size)
        fields["mass"] = round(look.mass if look.mass is not None else usual * (qualities.reweigh or 0), 4)
    return fields
