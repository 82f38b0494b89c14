"""The motors and couplings that move a gripper along its stroke."""

from typing import Any

import numpy as np
from numpy.polynomial import polynomial

from simgen.robots.gripper import MAX_GRIPS
from simgen.robots.importing.fingers import NoGrip, Stroke
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.pads import Pad
from simgen.robots.importing.poses import moved, rounded, tidy
from simgen.robots.importing.source import Body

FORCE = 40.0  # N on each pad, for an arm of the usual size
# For each newton of that: metres that a pad's servo gives, kilograms of geared drive, and its top speed in m/s.
GIVE, DRIVE_MASS, PAD_SPEED = 0.0045, 0.04, 0.18


class Drive:
    """The stroke as it will be simulated: each joint a polynomial in a driven one, and those geared to each other."""

    def __init__(self, stroke: Stroke, driven: list[str], pads: list[Pad]) -> None:
        self._driven = driven
        columns = {name: np.array([each[name] for each in stroke.path]) for name in stroke.path[0]}
        lead = columns[driven[0]]
        self._lines = {name: _line(lead, each, 1 if name in driven else 3) for name, each in columns.items()}
        self._lines[driven[0]] = np.array([0.0, 1.0])

        def measure(leads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            poses = [stroke.poses(self.at(each)) for each in leads]
            faces = np.array([[moved(each[pad.body], pad.face) for pad in pads] for each in poses])
            upper, lower = (faces[:, [pad.side == side for pad in pads]].mean(axis=1) for side in (1, -1))
            return (upper - lower)[:, 1], (upper + lower) / 2

        fine = np.linspace(lead[0], lead[-1], 40)
        openings = measure(fine)[0]
        if not (np.diff(openings[: (widest := int(openings.argmax())) + 1]) > 0).all() or widest < 10:
            raise NoGrip("its fingers do not open steadily")
        self.leads = np.linspace(np.interp(0, openings[: widest + 1], fine[: widest + 1]), fine[widest], MAX_GRIPS - 2)
        self.openings, self.middles = measure(self.leads)
        tips = [
            moved(stroke.poses(self.at(lead))[pad.body], pad.tip)[2] - middle[2]
            for lead, middle in zip(self.leads, self.middles, strict=True)
            for pad in pads
        ]
        self.beyond = float(max(tips))  # how far the pads ever reach past the middle of their gap
        if np.abs(np.diff(np.column_stack([self.openings, self.middles]), 2, axis=0)).max() < 2e-5:
            self.leads, self.openings, self.middles = (
                each[[0, -1]] for each in (self.leads, self.openings, self.middles)
            )

    def travel(self, name: str) -> np.ndarray:
        return np.asarray(polynomial.polyval(self.leads, self._lines[name]))

    def grips(self) -> list[dict[str, Any]]:
        joints, shifts = np.column_stack([self.travel(name) for name in self._driven]), self.middles - self.middles[0]
        rows = zip(self.openings.clip(0), joints, shifts, strict=True)
        return [{"opening": tidy(a, 5), "joints": tidy(b), "shift": tidy(c, 5)} for a, b, c in rows]

    def joint(self, body: Body, force: float, lever: float) -> dict[str, Any]:
        """A follower has some armature too, since a coupling is only as stiff as what it joins is heavy."""
        name, travel = body.axle.name, self.travel(body.axle.name)
        driven = name in self._driven
        if not driven:
            lever = 1.0 if body.axle.type == "slide" else min(lever, 0.06)
        spare = 0 if driven else 0.2
        keys = {
            "name": name,
            "type": body.axle.type,
            "axis": tidy(body.axle.axis),
            "range": tidy([travel.min() - spare, travel.max() + spare]),
            "max_effort": rounded(force * lever),
            "max_speed": rounded(1.1 * PAD_SPEED / lever),
            "armature": rounded(force * DRIVE_MASS * lever**2 * (1 if driven else 0.5)),
            "damping": rounded(force / PAD_SPEED * lever**2) if driven else 0,
        }
        follows = {"joint": self._driven[0], "polynomial": tidy(self._lines[name])}
        return keys if driven else keys | {"follows": follows}

    def at(self, lead: float) -> dict[str, float]:
        return {name: float(polynomial.polyval(lead, line)) for name, line in self._lines.items()}


def _line(x: np.ndarray, y: np.ndarray, most: int) -> np.ndarray:
    """The polynomial of the lowest degree that fits."""
    for degree in range(1, min(most, len(x) - 1) + 1):
        line = polynomial.polyfit(x, y, degree)
        if np.abs(polynomial.polyval(x, line) - y).max() < 0.003 * max(np.ptp(y), 0.1):
            break
    return np.asarray(line)


def pad_force(stroke: Stroke, path: Drive, size: float, notes: Notes) -> float:
    """On each pad, from the work that the file's motors do over the stroke."""
    joints, usual = [body.axle for body in stroke.bodies[1:]], FORCE * min(size, 1)
    work = sum(joint.effort * np.ptp(path.travel(joint.name)) for joint in joints if joint.effort)
    stated = float(work / np.ptp(path.openings))
    force = float(np.clip(stated, usual / 2, 1.5 * usual)) if stated else usual
    if not stated:
        notes.lack(f"The file gives the gripper no force, so each pad presses with {force:.0f} N")
    elif abs(force - stated) > 1:
        notes.assume(f"Each pad presses with {force:.0f} N, where the file's efforts would give {stated:.3g}")
    return force
