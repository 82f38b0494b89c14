"""Fit a `Servo` to logs, and test it on logs that it has not seen."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import least_squares

from simgen.core.progress import progress
from simgen.robostress import Stress
from simgen.studies.servo.logs import Log
from simgen.studies.servo.pendulum import GRAVITY, Servo, Swing

FOLDS = 4
ROBUST_FROM = 0.02  # rad, past which an error counts by its size and not its square
# On each parameter's logarithm, in the units of the errors. It settles those that the logs leave open.
PRIOR_WEIGHT = 0.02
SEARCH_WIDTH = 1e3  # the factor by which a parameter may leave its first guess
STRENGTHS, BANDS = (1.0, 3.0, 10.0), (0.05, 0.3, 1.5)  # first guesses: stall torques in weights, and radians
MIN_SATURATED = 0.01  # of the time at full duty, for the stall torque to be known apart from the gain


class Fit(NamedTuple):
    """`replays` has the angles of each of `swings`, from a fit that left its log out if there are several logs."""

    servo: Servo
    swings: list[Swing]
    replays: list[np.ndarray]
    held_out: bool


def fit(logs: Sequence[Log]) -> Fit:
    gain = float(np.median([log.gain for log in logs]))
    volts = float(np.median(np.concatenate([each.volts for log in logs for each in log.stretches])))
    swings = [Swing(log, each, gain, volts) for log in logs for each in log.stretches]
    folds = [{log.name for log in logs[n::FOLDS]} for n in range(min(FOLDS, len(logs)))] if len(logs) > 1 else []
    with progress("Fitting", 1 + len(folds)) as advance:
        servo = _best(swings)
        advance()
        by_log: dict[str, Servo] = {}
        for fold in folds:
            by_log |= dict.fromkeys(fold, _best([each for each in swings if each.log.name not in fold]))
            advance()
    return Fit(servo, swings, [each.replay(by_log.get(each.log.name, servo)) for each in swings], bool(folds))


def _errors(servo: Servo, swings: Sequence[Swing]) -> np.ndarray:
    """Bounded, since a wild guess may run away."""
    errors = np.concatenate([each.replay(servo) - each.position for each in swings])
    return np.clip(np.nan_to_num(errors, nan=10.0), -10.0, 10.0)


def _best(swings: Sequence[Swing]) -> Servo:
    """First guesses scale with the weight, so a servo of any size starts near its answer. The best two are refined."""
    torque = float(np.median([each.log.mass * GRAVITY * each.log.length for each in swings]))
    inertia = float(np.median([each.log.mass * each.log.length**2 for each in swings]))
    damping = (torque * inertia) ** 0.5
    guesses = [
        Servo(
            strength * torque,
            band,
            0.5 * damping,
            0.3 * inertia,
            0.02 * torque,
            0.01 * torque,
            0.2,
            0.05 * damping,
            0.1,
        )
        for strength in STRENGTHS
        for band in BANDS
    ]
    guesses.sort(key=lambda guess: np.abs(_errors(guess, swings)).mean())
    return min((_refined(each, swings) for each in guesses[:2]), key=lambda each: np.abs(_errors(each, swings)).mean())


def _refined(guess: Servo, swings: Sequence[Swing]) -> Servo:
    def servo_at(x: np.ndarray) -> Servo:
        return Servo(*(np.exp(x - 1) * guess).tolist())

    def residuals(x: np.ndarray) -> np.ndarray:
        return np.append(_errors(servo_at(x), swings), PRIOR_WEIGHT * (x - 1))

    # The search starts from ones, since SciPy sizes its first step by the start.
    start, width = np.ones(len(guess)), np.log(SEARCH_WIDTH)
    most = np.append(np.full(len(guess) - 1, width), -np.log(guess.load))
    found = least_squares(
        residuals,
        start,
        bounds=(start - width, start + most),
        loss="soft_l1",
        f_scale=ROBUST_FROM,
        diff_step=2e-3,
        max_nfev=60,
        ftol=1e-5,
    )
    return servo_at(found.x)


def findings(found: Fit) -> dict[str, Any]:
    """Errors are mean absolute ones, in radians."""
    servo, swings = found.servo, found.swings
    errors = [np.abs(replay - each.position) for each, replay in zip(swings, found.replays, strict=True)]
    by_log: dict[str, list[np.ndarray]] = {}
    for each, error in zip(swings, errors, strict=True):
        by_log.setdefault(each.log.name, []).append(error)
    positions = np.concatenate([each.position for each in swings])
    duties = (
        np.concatenate([each.enabled * each.gain * np.abs(each.goal - each.position) for each in swings]) / servo.band
    )
    unidentified = ["Play and give in the gears, which take an encoder on each side of them.", "Heat."]
    if (duties >= 1).mean() < MIN_SATURATED:
        unidentified.append("The stall torque, since the servo never reaches it. Give rated_effort= to scale by.")
    if all(each.enabled.all() for each in swings):
        unidentified.append("Viscous friction apart from the motor's back EMF. Log a swing with the torque off.")
    return {
        "parameters": {name: _rounded(value) for name, value in servo._asdict().items()},
        "fit_error": _rounded(np.abs(_errors(servo, swings)).mean()),
        "held_out_error": _rounded(np.concatenate(errors).mean()) if found.held_out else None,
        "motion": _rounded(np.abs(positions - np.median(positions)).mean()),
        "logs": [{"log": name, "error": _rounded(np.concatenate(own).mean())} for name, own in by_log.items()],
        "unidentified": unidentified,
    }


def scenario(servo: Servo, name: str, joints: Sequence[int | str], rated_effort: float | None) -> Stress:
    parts = ("coulomb", "stiction", "stribeck_speed", "viscous", "load")
    fault = {"kind": "friction", "joints": joints, "rated_effort": rated_effort or _rounded(servo.stall_torque)}
    fault |= {part: _rounded(getattr(servo, part)) for part in parts}
    return Stress.parse(
        {"name": name, "about": "Friction fitted to a real joint's logs.", "faults": [fault]}, "The fit"
    )


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")
