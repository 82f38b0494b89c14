"""Read a model of either format, and mend the masses and sizes that cannot be true."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from simgen.core.errors import InputError
from simgen.physics.model_files import read_model
from simgen.robots.importing.mjcf import read_mjcf
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.source import Body, Shape, Source
from simgen.robots.importing.urdf import read_urdf

MODEL_SUFFIXES = (".urdf", ".xml", ".mjcf")
MAX_SIZE = 5.0  # m across a robot
MILLIMETRES = np.diag([0.001, 0.001, 0.001, 1])
DENSITY, MAX_DENSITY = 700.0, 20_000.0  # kg/m³ of a link's bounding box: of a usual one, and of none
MIN_MASS = 0.002  # kg of a moving link


def read_source(file: Path, notes: Notes) -> Source:
    if file.is_dir():
        inside = [each.name for each in sorted(file.iterdir()) if each.suffix.lower() in MODEL_SUFFIXES][:8]
        raise InputError(f"{file} is a folder. Give the URDF or MJCF file{': ' * bool(inside)}{', '.join(inside)}.")
    model = read_model(file)
    source = read_urdf(model.root, file, notes) if model.root.tag == "robot" else read_mjcf(model, notes)
    moving = [body for body in source.bodies.values() if body.joint]
    if (size := max((np.linalg.norm(b.pose[:3, 3]) for b in moving if b.parent), default=0)) > 2 * MAX_SIZE:
        raise InputError(f"{file} has a link that is {size:,.0f} m long. Lengths should be in metres.")
    for body in source.bodies.values():
        body.seen, body.solid = ([_in_metres(s, body, notes) for s in shapes] for shapes in (body.seen, body.solid))
        body.mass = max(body.mass, 0)
    return source


def _in_metres(shape: Shape, body: Body, notes: Notes) -> Shape:
    if np.ptp(shape.mesh.vertices, axis=0).max() <= MAX_SIZE:
        return shape
    notes.assume("Meshes that are many metres across were taken to be in millimetres", body.name)
    return shape.moved(MILLIMETRES)


def weighed(body: Body, points: np.ndarray, notes: Notes) -> Body:
    """With a mass and an inertia that suit a body whose surface has these points."""
    size = np.ptp(points, axis=0).clip(0.005) if len(points) else np.full(3, 0.02)
    mass, center, inertia = body.mass, body.center, body.inertia
    if len(points) and not MIN_MASS / 10 < mass < 0.5 + MAX_DENSITY * size.prod():
        notes.lack("Masses that are absent or absurd were estimated from the links' sizes", body.name)
        mass, center, inertia = DENSITY * size.prod(), points.mean(axis=0), np.zeros((3, 3))
    mass = max(mass, MIN_MASS)
    box = mass / 12 * np.diag(size @ size - size**2)
    low, middle, high = np.linalg.eigvalsh(inertia)
    if not (low > 0.01 * box.diagonal().min() and low + middle > 1.0001 * high and high < 100 * box.max()):
        if len(points) and mass == body.mass:
            notes.lack("Inertias that are absent or impossible were estimated from the links' sizes", body.name)
        inertia = box
    return replace(body, mass=mass, center=center, inertia=inertia)
