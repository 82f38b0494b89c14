import pytest

from simgen.core.errors import InputError
from simgen.tasks.language import paraphrase, parse_sentence
from simgen.tasks.language.wording import in_words

# What is asked for and kept, and each object's family with its liquid.
READINGS = {
    "fold the red towel in two": ("folded(towel)", "cloth"),
    "pick up the napkin and fold it in half": ("folded(napkin)", "cloth"),
    "put the fork on the napkin": ("on(fork, napkin)", "fork coaster"),
    "put the towel in the basket": ("inside(towel, basket)", "cloth basket"),
    "lay out the cable along the line": ("along(cable, line)", "rope line"),
    "put the rope on the line": ("along(rope, line)", "rope line"),
    "lay the rope round a peg": ("around(rope, peg)", "rope post"),
    "straighten the rope": ("straight(rope)", "rope"),
    "straighten the bottle": ("upright(bottle)", "bottle"),
    "put the can along with the mug in the bin": ("inside(can, bin) inside(mug, bin)", "can mug bin"),
    "pick up the can and put it straight into the bin": ("inside(can, bin)", "can bin"),
    "put the squishy sponge on the plate": ("on(soft_sponge, plate)", "soft_block plate"),
    "pour the water from the cup into the bowl": ("poured(cup, bowl)", "cup+water bowl"),
    "pour the milk into the cup": ("poured(glass, cup)", "glass+milk cup"),
    "pick up the glass of wine and pour it into the pot": ("poured(glass, pot)", "glass+wine pot"),
    "fill the bowl with juice from the mug": ("poured(mug, bowl)", "mug+juice bowl"),
    "empty the cup of tea into the bowl without spilling": ("poured(cup, bowl) unspilled(cup)", "cup+tea bowl"),
    "pour the cup into the bowl and put it on the tray": ("poured(cup, bowl) on(cup, tray)", "cup+water bowl tray"),
    "carry the mug to the tray and don't spill the coffee": ("on(mug, tray) unspilled(mug)", "mug+coffee tray"),
    "carry the cup of water without spilling": ("on(cup, table.left) unspilled(cup)", "cup+water"),
    "carry the cup to the tray without spilling": ("on(cup, tray) upright(cup)", "cup tray"),
    "put the glass of water on the tray": ("on(water_glass, tray)", "glass tray"),
}


def reading(task):
    objects = (item.category + (f"+{item.liquid}" if item.liquid else "") for item in task.scene.objects)
    return " ".join(map(str, (*task.goal, *task.keep))), " ".join(objects)


@pytest.mark.parametrize("sentence", READINGS)
def test_a_thing_is_soft_or_full_only_where_the_sentence_needs_it(sentence):
    assert reading(parse_sentence(sentence)) == READINGS[sentence]


@pytest.mark.parametrize(
    "sentence", ["fold the cloth in half", "wrap the rope around the peg", "pour the tea from the mug into the bowl"]
)
def test_other_wordings_mean_the_same(sentence):
    task = parse_sentence(sentence)
    wordings = (in_words(task), *paraphrase(task, 4))
    assert len(wordings) == 5 and {reading(parse_sentence(each)) for each in wordings} == {reading(task)}


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("pour the water from the bottle into the cup", "bottle cannot hold water, since it has no cavity"),
        ("pour the water from the cup into the basket", "basket cannot take a liquid, since it is no round, open"),
        ("pour the water from the cup onto the table", "into a vessel"),
        ("pour the rice from the cup into the bowl", "'the rice' is no liquid"),
        ("pour the water", "where it is poured"),
        ("pour the water into the cup and then pour it into the bowl", "poured at once"),
        ("pour the tea from the cup into the bowl and pour the milk from the mug into the pot", "One vessel"),
    ],
)
def test_a_pour_that_cannot_be_made_is_refused_with_the_reason(sentence, reason):
    with pytest.raises(InputError, match=reason):
        parse_sentence(sentence)
