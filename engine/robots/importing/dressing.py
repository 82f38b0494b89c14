"""Dress a robot in its maker's meshes. Only what is seen changes."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from simgen.core.errors import InputError
from simgen.robots.importing.covers import FACES, covers
from simgen.robots.importing.figure import ON_LINK, Figure, Outfit, plain
from simgen.robots.importing.files import MESH_SUFFIXES, read_shapes
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.overlay import from_model
from simgen.robots.importing.poses import moved
from simgen.robots.importing.reading import MILLIMETRES, MODEL_SUFFIXES, read_source
from simgen.robots.importing.source import Shape, surface_points
from simgen.robots.links import Cover
from simgen.robots.spec import Robot

MAX_MODELS, LEVELS_DOWN = 30, 3  # in a folder, and how deep they are looked for
HIDDEN = 0.006  # mean m from a link's own surface, of meshes that take its place
MOST_NAMED = 0.5  # the share of links that must have a mesh of their name, or else the folder is another robot's


class Dressed(NamedTuple):
    """`covered` names the links that have the maker's meshes, and `bare` those that keep their own."""

    robot: Robot
    covered: list[str]
    bare: list[str]
    files: list[Path]


def dress(robot: Robot, path: Path, notes: Notes, faces: int = FACES) -> Dressed:
    """`path` is a model's file, or a folder with models or with meshes that are named as the links are."""
    figure, found, faults = Figure(robot), [], []
    for file in _models(path):
        try:
            model = read_source(file, told := Notes())
        except InputError as error:
            faults.append(error)
            continue
        found.append((from_model(figure, model), model.files, told))
        if all(link.name in found[-1][0] for link in robot.links if link.joint):
            break
    outfit, files = dict[str, list[Shape]](), list[Path]()
    for each, read, told in sorted(found, key=lambda each: -len(each[0])):
        if each.keys() - outfit.keys():
            outfit, files = each | outfit, [*files, *read]
            notes.assume("The meshes are placed as in", read[0].name)
            for sentence in told.unknown:
                notes.lack(sentence.removesuffix("."))
    if not outfit and path.is_dir():
        outfit, files = _from_names(figure, path)
    if not outfit:
        names = ", ".join(link.name for link in robot.links[:4])
        unfit = InputError(
            f"Nothing in {path} fits the {robot.name}. It needs a URDF or MJCF file of the same robot with its meshes, "
            f"or else meshes in the links' frames, with their names: {names} and so on."
        )
        raise faults[0] if path.is_file() and faults else unfit
    worn = covers(outfit, faces)
    bare = [
        name for name, own in figure.shapes.items() if own and name not in worn and not _hidden(figure, name, outfit)
    ]
    kept = {link.name: link.covers for link in robot.links if link.covers}
    own = {n: kept.get(n) or [Cover.of(s.mesh, s.color or (0.6, 0.6, 0.6, 1)) for s in figure.shapes[n]] for n in bare}
    links = [link.replace(covers=worn.get(link.name) or own.get(link.name, ())) for link in robot.links]
    return Dressed(
        robot.replace(links=links, look=None), [link.name for link in links if link.name in worn], bare, files
    )


def _models(path: Path) -> list[Path]:
    """A folder of meshes alone often has its model beside it, or in a folder beside it."""
    if not path.exists():
        raise InputError(f"There is no folder or file {path}.")
    if path.is_file():
        return [path]
    above = path.resolve().parent
    beside = [file for name in (".", "urdf", "mjcf", "robots") for file in _within(above / name, MODEL_SUFFIXES, 1)]
    return (list(_within(path, MODEL_SUFFIXES)) or beside)[:MAX_MODELS]


def _within(folder: Path, suffixes: tuple[str, ...], levels: int = LEVELS_DOWN) -> Iterator[Path]:
    for depth in range(1, levels + 1):
        files = islice(folder.glob("/".join("*" * depth)), 5000)
        yield from sorted(file for file in files if file.suffix.lower() in suffixes and file.is_file())


def _from_names(figure: Figure, folder: Path) -> tuple[Outfit, list[Path]]:
    """A name may lack a prefix, as `finger` does for `left_finger`. A file in a folder named visual comes first."""
    outfit, read = dict[str, list[Shape]](), []
    files = sorted(_within(folder, MESH_SUFFIXES), key=lambda file: "visual" not in file.parent.name.lower())
    for link in figure.robot.links:
        names = {plain(link.name), plain(link.name.partition("_")[2])}
        for file in (file for file in files if plain(file.stem) in names and link.name not in outfit):
            shapes = read_shapes(file)
            for scaled in (shapes, [shape.moved(MILLIMETRES) for shape in shapes]):
                if link.name not in outfit and figure.distance(link.name, surface_points(scaled)) < ON_LINK:
                    outfit[link.name] = scaled
                    read.append(file)
    return (outfit, read) if len(outfit) >= MOST_NAMED * len(figure.shapes) else ({}, [])


def _hidden(figure: Figure, link: str, outfit: Outfit) -> bool:
    """Whether the new meshes of the links that it is fixed to take its place, as a palm's do for a fixed jaw."""
    fellows = [name for name in outfit if figure.groups[name] == figure.groups[link]]
    new = [
        moved(np.linalg.inv(figure.pose(link)) @ figure.pose(name), surface_points(outfit[name])) for name in fellows
    ]
    return bool(new) and bool(KDTree(np.concatenate(new)).query(surface_points(figure.shapes[link]))[0].mean() < HIDDEN)
