"""What a seller's weekly sales say of demand: each product's level and responses, and the season that they share."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.minicorp.sales_file.panel import Panel
from simgen.studies.market.regression import Regression, regress

PRICE, DEAL, FEATURE = range(3)
PUBLISHED_ELASTICITY = -2.62  # the mean in Bijmolt and others, 2005
WEAK = 1.0  # A standard error above this leaves an elasticity unidentified.

# What is believed of each slope before the data: its mean and standard deviation. It decides only where data is thin.
_PRIOR = np.array([PUBLISHED_ELASTICITY, 0.1, 0.3]), np.array([1.5, 0.5, 1.0])
_BOUNDS = (-12.0, 0.0, 0.0), (0.0, 5.0, 5.0)  # The market has no shoppers who like a high price or shun a deal.
_ENOUGH_FOR_LOGS = 10  # units in the middle week, and none with 0
_SEASON_SMOOTHING = 3.0  # weeks
_SEEN_TWICE = 4  # weeks of the year


@dataclass(frozen=True, eq=False)
class Demand:
    """Arrays are by product, and then by store or by regressor.

    Attributes:
        estimates, errors: The regression's slopes, as they came.
        slopes: Those that the market is to have: drawn towards the prior as far as the data is thin.
        levels: Units a week in each store, at the usual price with no deal, in an average week of the season.
        volatility: Of the log of all stores' weekly units, where the level is a median.
        season: By week of the year.
    """

    usual_price: np.ndarray
    estimates: np.ndarray
    errors: np.ndarray
    slopes: np.ndarray
    levels: np.ndarray
    volatility: np.ndarray
    season: np.ndarray

    def response(self, regressors: np.ndarray) -> np.ndarray:
        """The factor on units, for regressors by product, anything, and regressor."""
        return np.exp(np.einsum("p...r,pr->p...", regressors, self.slopes))


def regressors_of(panel: Panel, usual_price: np.ndarray) -> np.ndarray:
    """By product, store, week and regressor."""
    return np.stack([np.log(panel.price / usual_price[:, None, None]), panel.deal, panel.feature], axis=-1)


def weeks_of_year(panel: Panel) -> np.ndarray:
    return (panel.first_week_of_year + np.arange(panel.weeks)) % WEEKS_A_YEAR


def estimate(panel: Panel) -> Demand:
    seen = np.where(panel.rows > 0, panel.price, np.nan).reshape(len(panel.products), -1)
    usual_price = np.maximum(np.round(np.nanmedian(seen, axis=1), 2), 0.01)
    regressors, known = regressors_of(panel, usual_price), ~np.isnan(panel.units)
    # Where large orders get a lower price, units would show that as a response. The number of orders does not.
    counted = panel.rows if panel.priced_by_size else panel.units
    on_sale = known & _between_first_and_last(panel.rows > 0)

    season = np.ones(WEEKS_A_YEAR)
    for _ in range(2):  # once to find the season, and again allowing for it
        factor = season[weeks_of_year(panel)]
        fits = [_fit(*each, factor) for each in zip(counted, regressors, on_sale, strict=True)]
        estimates, errors = np.array([fit.slopes for fit, _ in fits]), np.array([fit.errors for fit, _ in fits])
        trust = _PRIOR[1] ** 2 / (_PRIOR[1] ** 2 + errors**2)
        slopes = np.clip(trust * estimates + (1 - trust) * _PRIOR[0], *_BOUNDS)
        response = np.exp(np.einsum("pswr,pr->psw", regressors, slopes))
        season = _season(panel, _mean_levels(panel.units, response * factor)[..., None] * response)

    expected = response * season[weeks_of_year(panel)]
    levels, volatility = _mean_levels(panel.units, expected), np.zeros(len(fits))
    for product in (n for n, (_, logs) in enumerate(fits) if logs and not panel.of_orders):
        # The log of units is what scatters evenly, so the level is a median, and the scatter makes up the mean.
        logs = np.log(np.where(known[product], panel.units[product] / np.maximum(expected[product], 1e-9), 1))
        medians = np.exp(logs.sum(axis=1) / np.maximum(known[product].sum(axis=1), 1)) * known[product].any(axis=1)
        volatility[product] = np.sqrt(2 * max(np.log(levels[product].sum() / medians.sum()), 0))
        levels[product] = medians
    return Demand(usual_price, estimates, errors, slopes, levels, volatility, season)


def _between_first_and_last(sold: np.ndarray) -> np.ndarray:
    """Before its first sale and after its last, a product may not have been offered at all."""
    return (np.cumsum(sold, axis=2) > 0) & (np.cumsum(sold[..., ::-1], axis=2)[..., ::-1] > 0)


def _fit(units: np.ndarray, regressors: np.ndarray, used: np.ndarray, season: np.ndarray) -> tuple[Regression, bool]:
    store, week = used.nonzero()
    logs = bool(units[used].min() > 0 and np.median(units[used]) >= _ENOUGH_FOR_LOGS)
    return regress(units[used], regressors[used], np.log(np.maximum(season, 1e-3))[week], store, week, logs=logs), logs


def _mean_levels(units: np.ndarray, expected: np.ndarray) -> np.ndarray:
    return np.nansum(units, axis=2) / np.maximum((expected * ~np.isnan(units)).sum(axis=2), 1e-9)


def _season(panel: Panel, expected: np.ndarray) -> np.ndarray:
    """Units over those `expected`, by week of the year: as they came where products agree, and smoothed where not."""
    actual, expected = (np.nansum(each, axis=1) for each in (panel.units, expected * ~np.isnan(panel.units)))
    repeating, by_week = (
        _repeating(actual.sum(axis=0), expected.sum(axis=0)),
        np.eye(WEEKS_A_YEAR)[weeks_of_year(panel)],
    )
    actual, expected = actual @ by_week, expected @ by_week
    total, seen = np.maximum(expected.sum(axis=0), 1e-9), expected.sum(axis=0) > 0
    raw = actual.sum(axis=0) / total

    def smoothed(values: np.ndarray) -> np.ndarray:
        return gaussian_filter1d(values * seen, _SEASON_SMOOTHING, mode="wrap")

    # A week far from any data gets the average.
    smooth = (smoothed(raw) + 0.01) / (smoothed(np.ones(WEEKS_A_YEAR)) + 0.01)
    trust, count = 0.0, len(panel.products)
    if count > 1:
        noise = (((actual - raw * expected) ** 2).sum(axis=0) / total**2 * count / (count - 1))[seen].mean()
        trust = max(1 - noise / max(((raw - smooth)[seen] ** 2).mean(), 1e-12), 0)
    season = np.where(seen, smooth + trust * (raw - smooth), smooth)
    return 1 + repeating * (season / season[seen].mean() - 1)


def _repeating(actual: np.ndarray, expected: np.ndarray) -> float:
    """The share of the weeks' pattern that is season, from how well each year repeats the one before.

    With too few weeks seen twice there is no telling, and it all counts.
    """
    ratio = np.where(expected > 0, actual / np.maximum(expected, 1e-9), np.nan)
    pairs = np.stack([ratio[:-WEEKS_A_YEAR], ratio[WEEKS_A_YEAR:]]) - np.nanmean(ratio)
    earlier, later = pairs[:, ~np.isnan(pairs).any(axis=0)]
    if len(later) < _SEEN_TWICE:
        return 1.0
    agreement = max(2 * earlier @ later / max(earlier @ earlier + later @ later, 1e-12), 0)
    years = max(len(ratio) / WEEKS_A_YEAR, 1)
    return float(years * agreement / (1 + (years - 1) * agreement))  # Spearman and Brown's, for a mean of years
