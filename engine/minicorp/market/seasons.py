"""The year's rise and fall in searches."""

import numpy as np

from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.minicorp.market.state import State


def week_of_year(state: State) -> int:
    return (int(state.firm["first_week"][0]) + state.week) % WEEKS_A_YEAR


def season(state: State) -> np.ndarray:
    """The factor on each category's searches."""
    week, table = week_of_year(state), state.spec.season
    angle = 2 * np.pi * (week - state.categories["peak_week"]) / WEEKS_A_YEAR
    # The warm-up sizes the company, so it leaves out a table that may hold a closed week or a rush.
    return (1 + state.categories["swing"] * np.cos(angle)) * (table[week] if table and state.week >= 0 else 1.0)
