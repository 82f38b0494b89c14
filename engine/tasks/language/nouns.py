"""The names of things. Each is a family's own name, or a kind for which the nearest family stands in."""

from dataclasses import dataclass

from simgen.assets import FAMILIES
from simgen.assets.asset import plain_name
from simgen.tasks.language.open_tables import OpenTable


@dataclass(frozen=True)
class Noun:
    """`color` and `scale` say how a stand-in differs from a typical member of its family."""

    name: str
    family: str
    color: str | None = None
    scale: float = 1.0

    @property
    def stands_in(self) -> bool:
        return self.name != plain_name(self.family).replace("_", " ")


# Other names for the very same thing.
_SYNONYMS = {
    "ball": "sphere",
    "basket": "hamper",
    "bin": "trash can, trash bin, garbage can, garbage bin, rubbish bin, waste bin, wastebasket, dustbin, trashcan",
    "bottle": "water bottle",
    "box": "cube, block, brick, cuboid",
    "bread": "slice of bread, bread slice, toast",
    "button": "push button, pushbutton",
    "cabinet": "dresser, chest of drawers, drawer unit, filing cabinet",
    "caddy": "desk caddy, organizer, organiser, desk organizer, desk organiser",
    "can": "tin, tin can",
    "cart": "trolley, serving cart, utility cart",
    "chair": "stool",
    "side_table": "coffee table, end table, bedside table, nightstand",
    "sideboard": "credenza, kitchen island, island",
    "cereal_box": "cereal, box of cereal",
    "coffee_machine": "coffee maker, coffeemaker, espresso machine",
    "computer_mouse": "mouse",
    "cup": "teacup, tea cup",
    "cutting_board": "chopping board, board",
    "dish_rack": "drying rack, plate rack, dish drainer",
    "fridge": "refrigerator, mini fridge",
    "glass": "drinking glass, tumbler",
    "kettle": "tea kettle",
    "lamp": "desk lamp, table lamp",
    "lidded_box": "storage box",
    "microwave": "microwave oven",
    "moka_pot": "moka",
    "monitor": "screen, computer monitor",
    "mug": "coffee mug, coffee cup",
    "mug_tree": "mug rack, mug stand, mug holder, cup holder, cup rack",
    "packet": "pack, package",
    "paint_can": "paint tin, can of paint",
    "pan": "frying pan, frypan, fry pan, skillet",
    "peg_block": "pegboard, peg board",
    "pen_holder": "pencil holder, pen cup, pencil cup",
    "phone": "smartphone, cell phone, cellphone, mobile phone",
    "plant": "potted plant, houseplant, pot plant",
    "plate": "dish, dinner plate",
    "pot": "saucepan, cooking pot, stockpot",
    "shelf": "cabinet shelf, bookshelf, book shelf, bookcase, shelving unit, shelf unit",
    "soft_ball": "foam ball, stress ball, squishy ball, sponge ball",
    "soft_block": "soft cube, foam block, foam cube, soft object, soft thing",
    "line": "straight line, tape line, marked line",
    "post": "pole, bollard",
    "stove": "stovetop, stove top, cooktop, hob, cooker, hot plate, hotplate",
    "tape_roll": "tape, roll of tape, duct tape, masking tape",
    "toolbox": "tool box, tool chest",
    "vise": "vice",
    "wine_rack": "rack",
    "wrench": "spanner",
}

# Each entry is `name/alias/alias [colour] [*scale]`.
_STAND_INS = {
    "apple": """tomato [red], peach [orange], nectarine [orange], plum [purple] *0.75, apricot [orange] *0.7,
        onion [beige], pomegranate [red], bell pepper/pepper/capsicum [green], garlic [white] *0.7, beet [purple],
        turnip [white], radish [red] *0.6, cabbage [green] *1.2, lettuce [green] *1.2, broccoli [green],
        cauliflower [white], artichoke [green], persimmon [orange], pumpkin [orange] *1.2, mushroom [beige] *0.7,
        muffin [brown], cupcake [pink], bun/bread roll [beige], dumpling [white] *0.7""",
    "ball": """tennis ball [yellow], golf ball [white] *0.7, baseball [white], basketball [orange],
        football/soccer ball [white], ping pong ball [white] *0.65, marble *0.5, meatball [brown] *0.6,
        grape [purple] *0.5, cherry [red] *0.5, walnut [brown] *0.6, yarn,
        crumpled paper/paper ball/ball of paper [white]""",
    "banana": """carrot [orange], cucumber [green], zucchini/courgette [green], eggplant/aubergine [purple],
        corn/corn cob/corncob [yellow], sausage [brown], hot dog/hotdog [brown], croissant [beige], baguette [beige],
        chili/chilli/chili pepper [red] *0.8, pickle [green] *0.8, celery [green], leek [green], asparagus [green],
        banana peel, fish [gray], drumstick [brown], squash [yellow]""",
    "basket": "crate [brown], container, tub, tote, bag, sink [gray] *1.2, basin, carrier, cooler [blue]",
    "battery": "glue stick [yellow], lipstick [red], chalk [white], cork [beige], spool, fuse, lip balm",
    "bin": "bucket/pail, recycling bin [green], compost bin [brown]",
    "book": """notebook, textbook, novel, dictionary *1.1, diary, journal, binder, folder, magazine, manual, cookbook,
        album, notepad *0.8, dvd *0.85, picture frame/photo frame""",
    "bottle": """olive oil/oil/cooking oil [green], vinegar [brown], soy sauce [black], beer [brown], water [blue],
        lemonade [yellow], syrup/maple syrup [brown], thermos/flask [gray], shampoo [purple], lotion [white],
        spray/spray bottle/cleaner [blue], detergent [green], perfume [pink] *0.75, medicine/pill [orange] *0.7,
        salt/salt shaker [white] *0.7, pepper shaker/pepper grinder/pepper mill [black] *0.7, shaker *0.7,
        spice/cinnamon/paprika/oregano [brown] *0.7, baby bottle [white], sanitizer/hand sanitizer [white],
        bowling pin [white], flashlight/torch [black]""",
    "bowl": "colander/strainer [gray], mortar [gray], salad bowl *1.15, mixing bowl *1.15",
    "box": """die/dice [white] *0.7, lego/lego brick *0.8, rubik's cube/rubiks cube, sugar cube [white] *0.6,
        ice cube [white] *0.6, gift/present, parcel [brown], toy, toy car/car, toy truck/truck, teddy bear/teddy/bear
        [brown], rubber duck/duck [yellow], doll, figurine, stuffed animal/plush, charger [white], adapter [black],
        clock/alarm clock, timer, speaker [black], camera [black], tape measure [yellow], tofu [white],
        cake [pink], brownie [brown], sushi [white] *0.8, sharpener/pencil sharpener *0.7, nut [gray] *0.6,
        paperweight, rock [gray], rubbish/trash/garbage/litter [gray], candy/sweet [pink] *0.7""",
    "bread": """sandwich [beige], waffle [beige], pancake [beige], steak/meat/beef [brown], chicken [beige],
        ham [pink], bacon [red], pizza/pizza slice [orange], tortilla [beige], salmon [pink]""",
    "can": """alphabet soup [blue], tomato sauce [red], tomato soup [red], soup [orange], tomato paste [red] *0.85,
        beans/baked beans [green], tuna [blue] *0.85, peas [green], chickpeas [beige], soda/pop/soft drink [red],
        coke/cola/coca cola [red], pepsi [blue], sprite [green], fanta [orange], red bull/redbull [blue],
        7up [green], energy drink [black], drink/beverage, canned food [gray], cat food [purple] *0.85,
        dog food [brown], spam/potted meat [blue], pringles [red] *1.15, coffee [brown], cylinder, canister""",
    "carton": """milk [white], orange juice/oj [orange], apple juice [green], juice [yellow], grape juice [purple],
        cream [beige], oat milk [beige], almond milk [brown], soy milk [green], chocolate milk [brown],
        broth/stock [yellow], juice box [orange] *0.75, boxed drink *0.75""",
    "cereal_box": """crackers/cracker box [red], cornflakes/corn flakes [yellow], oats/oatmeal [beige],
        granola [brown], pasta/spaghetti/macaroni [blue], rice [white], flour [white], sugar [yellow] *0.85,
        macaroni and cheese/mac and cheese [blue],
        cake mix [red], boxed food, chips/crisps/potato chips [yellow], popcorn [red], pretzels [brown]""",
    "coaster": """target/goal/target area/goal position/target position/target zone [green], mat/pad, square,
        trivet [black], napkin [white], cloth/rag/dishcloth [blue] *1.2, towel/paper towel [blue] *1.2, cd/disc""",
    "cup": "beaker, measuring cup, paper cup [white], yogurt/yoghurt [white], egg cup *0.75",
    "cupboard": "safe [gray], locker [gray], pantry, closet/wardrobe, dishwasher [gray]",
    "cutting_board": """placemat/place mat, mouse pad/mousepad [black], clipboard [brown], tablet/ipad [black], scale,
        laptop [gray]""",
    "fridge": "freezer",
    "glass": "wine glass/wineglass, shot glass *0.7, goblet",
    "hammer": "mallet, gavel [brown], hatchet",
    "jar": """jam/jelly [red], honey [yellow], peanut butter [brown], nutella [brown], pickles [green],
        olives [green], salsa [red], pesto [green], pasta sauce [red], marmalade [orange], mason jar""",
    "kettle": "teapot/tea pot, pitcher/jug, watering can [green]",
    "knife": "butter knife, peeler, box cutter/cutter [yellow], ruler, file, saw",
    "lamp": "light/light bulb/lightbulb/bulb, led/led light",
    "lemon": """lime [green], kiwi [brown], egg [white] *0.8, potato [brown], sweet potato/yam [orange],
        mango [orange] *1.2, strawberry [red] *0.6, fig [purple] *0.75, grapes [purple], papaya [orange] *1.2""",
    "lidded_box": "shoebox/shoe box, lunchbox/lunch box, tupperware, gift box, bread box, toy box, case",
    "microwave": "oven/toaster oven, air fryer",
    "moka_pot": "coffee pot/coffeepot, french press",
    "mug_tree": "hook, hanger",
    "orange": "tangerine/mandarin/clementine *0.8, grapefruit [pink] *1.15, melon [green] *1.2, coconut [brown]",
    "packet": """butter [yellow], cream cheese [blue], chocolate pudding [brown], pudding [beige],
        cookies/biscuits [orange], cheese [yellow], chocolate/chocolate bar [brown], tea/tea bag/teabag [green],
        gelatin/jello [red], margarine [yellow], candy bar [red], granola bar/snack bar/energy bar/protein bar
        [green], bar, snack, gum [pink] *0.8, raisins [red], noodles/ramen [orange], sardines [gray],
        soap/bar of soap/soap bar [white], tissues/tissue box [blue] *1.2, matches/matchbox [red] *0.75,
        eraser [pink] *0.75, cards/deck of cards/playing cards [red], wallet [brown], money/cash [green],
        sticky notes/post its [yellow], domino [white] *0.7, usb stick/flash drive/usb drive [black] *0.7,
        toothpaste [white], staples [blue] *0.75, screws [gray], nails [gray], crayons [yellow]""",
    "pan": "wok [black], griddle [black]",
    "pear": "avocado [green], pineapple [yellow] *1.2",
    "peg": "dowel [beige], pin, rod, bolt [gray], screw [gray], plug",
    "peg_block": "hole, socket",
    "pen": """pencil [yellow], marker/sharpie [black], highlighter [yellow], crayon *0.8, paintbrush/paint brush,
        toothbrush, chopstick [brown], straw, stylus [white], stick [brown], thermometer [white], drill bit [gray]""",
    "pen_holder": "utensil holder, toothbrush holder, holder",
    "phone": "remote/remote control [black], calculator [gray], controller [black], hard drive, power bank",
    "plant": "cactus [green], succulent [green], flower, flower pot/flowerpot",
    "plate": "saucer *0.8, platter *1.15",
    "pot": "casserole, dutch oven, steamer, slow cooker, rice cooker",
    "ramekin": "ashtray, sauce dish, soap dish",
    "rope": "cable [black], cord [white], string [white], wire [red], shoelace/lace [white], hose [green]",
    "soft_block": "soft toy, soft sponge, cushion/pillow *1.2, marshmallow [white] *0.8, beanbag/bean bag",
    "screwdriver": "chisel, awl, soldering iron",
    "spatula": "turner, whisk [gray], tongs [gray], brush, scraper, trowel [gray], comb",
    "sponge": "scrubber/scourer [green], duster, sock, glove",
    "spoon": "teaspoon *0.8, tablespoon, ladle *1.2, scoop",
    "squeeze_bottle": """ketchup/catsup [red], mustard [yellow], bbq sauce/barbecue sauce/barbeque sauce [brown],
        salad dressing/dressing [green], mayonnaise/mayo [white], hot sauce/sriracha/chili sauce [orange],
        ranch [white], relish [green], sauce [orange], condiment, dish soap [blue], glue [white],
        sunscreen [orange], bleach [white], soap dispenser [white]""",
    "stapler": "hole punch [black], clamp, glasses case [black]",
    "stove": "grill/barbecue [black]",
    "tape_roll": """donut/doughnut [pink], bagel [beige], ring, puck/hockey puck [black], wheel [black], gear [gray],
        washer [gray] *0.7, bracelet, cookie/biscuit [brown] *0.8""",
    "tray": "baking sheet/baking tray [gray], baking dish, dustpan",
    "wine_bottle": "wine, champagne [green], whiskey/whisky [brown]",
    "wrench": "pliers [red], scissors [blue], allen key/hex key *0.8, key *0.6, bottle opener, can opener",
}

# A word for a whole class stands for these, in turn.
_CLASSES = {
    "object, item, thing": "can, box, apple, mug, sponge, lemon",
    "fruit, piece of fruit": "apple, orange, lemon, pear, banana",
    "vegetable, veggie": "tomato, potato, onion, bell pepper, carrot",
    "grocery, food, food item, grocery item, ingredient": "soup, butter, milk, ketchup, apple",
    "tool": "screwdriver, wrench, hammer, pliers",
    "utensil, cutlery, silverware": "spoon, fork, knife",
    "stationery, office supply": "pen, eraser, stapler, tape",
    "tableware, crockery": "cup, bowl, mug",
}
MASS_NOUNS = ("cutlery", "silverware", "stationery", "tableware", "crockery")  # singular in form, and several

# A product keeps its own family in these: "the cream cheese box" is a packet.
PACKAGING = {
    "box": ("packet", "cereal_box", "carton"),
    "packet": ("packet", "cereal_box", "carton"),
    "bag": ("packet", "cereal_box"),
    "container": ("packet", "cereal_box", "carton", "jar", "can", "cup", "squeeze_bottle"),
    "tub": ("packet", "jar", "cup"),
    "bar": ("packet",),
    "stick": ("packet",),
    "bottle": ("bottle", "squeeze_bottle", "wine_bottle"),
    "carton": ("carton",),
    "can": ("can",),
    "jar": ("jar",),
}


def plural(name: str) -> str:
    if " of " in name:
        head, rest = name.split(" of ", 1)
        return f"{plural(head)} of {rest}"
    for ending, replacement in (("knife", "knives"), ("shelf", "shelves"), ("mouse", "mice"), ("ato", "atoes")):
        if name.endswith(ending):
            return name.removesuffix(ending) + replacement
    if name.endswith("y") and name[-2] not in "aeou":
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "sh", "ch")) else "s")


def noun_of(family: str) -> Noun:
    return Noun(plain_name(family).replace("_", " "), family)


def _nouns() -> dict[str, Noun]:
    nouns: dict[str, Noun] = {}
    for family, entries in _STAND_INS.items():
        for entry in entries.split(","):
            entry, _, scale = " ".join(entry.split()).partition(" *")
            names, _, color = entry.rstrip("]").partition(" [")
            noun = Noun(names.split("/")[0], family, color or None, float(scale or 1))
            nouns |= dict.fromkeys(names.split("/"), noun)
    for family, names in _SYNONYMS.items():
        nouns |= dict.fromkeys(names.split(", "), noun_of(family))
    # A cloth is a flat, rigid thing to put others on, until it is folded or put away.
    return nouns | {noun_of(family).name: noun_of(family) for family in FAMILIES if family != "cloth"}


NOUNS: dict[str, Noun] = OpenTable("nouns", _nouns())
CLASSES = {name: kinds.split(", ") for names, kinds in _CLASSES.items() for name in names.split(", ")}
