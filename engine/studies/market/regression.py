"""The log of a product's weekly units, on the log of its price, deals and features, with a level for each store."""

from dataclasses import dataclass

import numpy as np

_ROUNDS = 30  # of reweighted least squares, at most
_SETTLED = 1e-6
_MOVED = 0.004  # A regressor must have this standard deviation of its own, within stores, to be used at all.
_WIDE_PRIOR = 1e-3  # precision; keeps a slope finite where, say, nothing sold at the one high price
_LARGEST_LOG = 40.0


@dataclass(frozen=True)
class Regression:
    """
    Attributes:
        slopes, errors: By regressor. One that never moved has the slope 0 and an infinite standard error.
        fitted: The log of expected units, for each row.
    """

    slopes: np.ndarray
    errors: np.ndarray
    fitted: np.ndarray


def regress(
    units: np.ndarray, regressors: np.ndarray, offset: np.ndarray, store: np.ndarray, week: np.ndarray, *, logs: bool
) -> Regression:
    """By least squares on `logs` of units, or else by Poisson's likelihood, which takes zeros.

    Errors are clustered by week, since stores share their prices and their luck.
    """
    slopes, errors = np.zeros(regressors.shape[1]), np.full(regressors.shape[1], np.inf)
    store = np.unique(store, return_inverse=True)[1]
    weights = np.ones(len(units))

    def within(values: np.ndarray) -> np.ndarray:
        return values - (np.bincount(store, weights * values) / np.bincount(store, weights))[store]

    used = _moving(np.stack([within(column) for column in regressors.T], axis=1), len(units) - store.max() - 1)
    fitted = np.log(units if logs else (units + units.mean()) / 2 + 1e-9)
    for _ in range(1 if logs else _ROUNDS):
        weights = weights if logs else np.exp(fitted)
        target = fitted - offset + (0 if logs else units / weights - 1)
        x, y = np.array([within(regressors[:, n]) for n in used]).reshape(len(used), len(units)).T, within(target)
        inverse = np.linalg.inv((weights * x.T) @ x + _WIDE_PRIOR * np.eye(len(used)))
        slopes[used] = inverse @ ((weights * x.T) @ y)
        residuals = y - x @ slopes[used]
        before, fitted = fitted, np.clip(target + offset - residuals, -_LARGEST_LOG, _LARGEST_LOG)
        if abs(fitted - before).max() < _SETTLED:
            break

    weeks = len(np.unique(week))
    if used and weeks > len(used) + 1:
        scores = np.stack([np.bincount(week, weights * residuals * column) for column in x.T], axis=1)
        clustered = np.diag(inverse @ scores.T @ scores @ inverse) * weeks / (weeks - len(used) - 1)
        # A price that moved in only a week or two fits those exactly, which fools the clustered estimate.
        spread = max((weights * residuals**2).sum() / (len(units) - len(used) - store.max()), 0.0 if logs else 1.0)
        errors[used] = np.sqrt(np.maximum(clustered, spread * np.diag(inverse)))
    return Regression(slopes, errors, fitted)


def _moving(columns: np.ndarray, freedom: int) -> list[int]:
    """The columns that move apart from those before them, as far as the rows leave room to tell."""
    used: list[int] = []
    for n, column in enumerate(columns.T):
        if used:
            column = column - columns[:, used] @ np.linalg.lstsq(columns[:, used], column)[0]
        if column.std() > _MOVED and len(used) + 1 < freedom:
            used.append(n)
    return used
