"""What an asset is called."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from simgen.assets.asset import MAX_NAME
from simgen.assets.families import FAMILIES
from simgen.assets.family import Family

# Words that exporters put in a file's name, which say nothing of the object.
_FILLER = re.compile(
    r"\d+k?|textured|nontextured|mesh(es)?|models?|urdf|mjcf|scene|object|asset|visual|mobility|normalized|final|export|v\d+"
)


def name_of(text: str) -> str:
    """The words of a text as an asset's name. It is empty if there are none."""
    plain = unicodedata.normalize("NFKD", re.sub("(?<=[a-z])(?=[A-Z])", " ", text)).encode("ascii", "ignore").decode()
    words = "_".join(re.findall("[a-z0-9]+", plain.lower().replace("'", "")))
    return words[-(MAX_NAME - 5) :].lstrip("0123456789_")  # with room for a number


def name_of_file(file: Path) -> str:
    """Without numbers and filler, as 004_sugar_box_textured.obj is a sugar_box. Failing that, its folder's."""
    for text in (file.stem, *(folder.name for folder in file.absolute().parents[:2])):
        if name := name_of(" ".join(word for word in name_of(text).split("_") if not _FILLER.fullmatch(word))):
            return name
    return "asset"


def distinct(names: Sequence[str]) -> list[str]:
    """After mug comes mug_2."""
    result: dict[str, None] = {}
    for name in names:
        options = (f"{name}_{number}" if number > 1 else name for number in range(1, 2 * len(names) + 2))
        result[next(each for each in options if each not in result and (each == name or each not in names))] = None
    return list(result)


def kind_of(name: str) -> Family | None:
    """The family that a name ends with."""
    words = re.sub(r"(_\d+)+$", "", name).split("_")
    return next((FAMILIES[end] for n in range(len(words)) if (end := "_".join(words[n:])) in FAMILIES), None)
