"""What ``simgen asset generate`` was asked for, as one order for each asset."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from simgen.assets.editing.pictures import PICTURE_SUFFIXES, open_picture
from simgen.assets.importing.frame import Corrections
from simgen.assets.importing.names import distinct, name_of, name_of_file
from simgen.assets.pipelines import edition, load_pipeline, located
from simgen.assets.shapes import generation
from simgen.assets.shapes.model import is_shape_model, load_shape_model
from simgen.commands.asset_job import digests, model_digests
from simgen.commands.asset_shard import Made, Order
from simgen.commands.definition import Summary
from simgen.core.errors import InputError
from simgen.core.seeding import derive, rng
from simgen.tasks.language.shape_words import describe


@lru_cache(maxsize=1)
def _pipeline(model: str, device: str, _edition: object) -> Any:
    return load_pipeline(model, device)


_UNNAMED = re.compile(
    r"\b(an?|the|some|one)\b|[\d.]+[ -]?([cm]?m|inch(es)?)\b([ -](tall|high|deep|wide|across|long)\b)?( and\b)?"
)


@dataclass(frozen=True)
class Maker:
    """`model` is None for the built-in one. A `foreign` one is a diffusers pipeline."""

    model: str | None
    foreign: bool
    said: Corrections
    seed: int
    steps: int | None
    draws: int
    device: str

    @classmethod
    def of(cls, model: str | None, said: Corrections, seed: int, steps: int | None, draws: int, device: str) -> "Maker":
        source = located(model) if model is not None else None
        foreign = source is not None and not is_shape_model(source)
        if not foreign and (steps or device not in ("cpu", "auto")):
            raise InputError("steps and device are for a diffusers pipeline. simgen's own models need neither.")
        return cls(source, foreign, said, seed, steps, draws, device)

    def settings(self, texts: Sequence[str]) -> Summary:
        pictures = digests(filter(None, map(_picture, texts)), Path.cwd())
        keys = {"seed": self.seed, "steps": self.steps, "draws": self.draws, **self.said._asdict()}
        return keys | {"model": model_digests(self.model), "pictures": pictures}

    def orders(self, texts: Sequence[str], count: int, name: str | None) -> list[Order]:
        """Raises `InputError` for a text or a model that cannot be used."""
        for text in texts:
            if picture := _picture(text):
                open_picture(picture)
            if picture and not self.foreign:
                raise InputError(f"{text} is a picture, which needs an image-to-3D model=. Or describe the object.")
            _ = self.pipeline() if self.foreign else self.prompt(text)
        wanted = [(text, index) for text in texts for index in range(count)]
        names = distinct([name_of(name or "") or _name(text) for text, _ in wanted])
        return [
            Order(own, text, partial(self.candidates, own, text, index), self.seed, len(wanted) == 1, self.foreign)
            for own, (text, index) in zip(names, wanted, strict=True)
        ]

    def pipeline(self) -> Any:
        assert self.model is not None
        return _pipeline(self.model, self.device, edition(self.model))

    def prompt(self, text: str) -> generation.Prompt:
        card = load_shape_model(self.model).card
        return generation.Prompt(*describe(text, card.names, card.words))

    def candidates(self, name: str, text: str, index: int) -> Iterator[Made]:
        for draw in range(self.draws):
            if self.foreign:
                given = open_picture(picture).convert("RGB") if (picture := _picture(text)) else text
                seed, pipeline = derive(self.seed, "shape", index, draw), self.pipeline()
                yield Made(generation.generate_with(name, pipeline, given, self.said, seed, self.steps))
                continue
            prompt = self.prompt(text)
            random = rng(self.seed, "shape", prompt.kind, index, draw)
            asset = generation.generate(name, load_shape_model(self.model), prompt, self.said, random)
            yield Made(
                asset, {"kind": prompt.kind, "words": list(prompt.words)}, generation.unfitness(asset, prompt.kind)
            )


def _picture(text: str) -> Path | None:
    return Path(os.path.expanduser(text)) if text.lower().endswith(PICTURE_SUFFIXES) else None


def _name(text: str) -> str:
    """Up to its noun, which is what a sentence will call it."""
    if picture := _picture(text):
        return name_of_file(picture)
    phrase = re.split(r" (?:with|without|for|made|that|in|of) ", text.lower())[0]
    return name_of(_UNNAMED.sub(" ", phrase)) or "asset"
