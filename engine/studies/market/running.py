"""Run a company under a manager, and keep its records as Parquet tables."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow.parquet as pq

from simgen.core.seeding import derive
from simgen.minicorp.managers import MANAGERS
from simgen.minicorp.market import ledger
from simgen.minicorp.market.closing import closing_costs
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import TABLES, to_arrow
from simgen.minicorp.market.spec import WEEKS_A_YEAR, MarketSpec
from simgen.studies.market.intervals import mean_interval

FOLDER = "tables"


def run_world(spec: MarketSpec, world: int, seed: int, folder: Path, *, weeks: int, agents: str) -> dict[str, Any]:
    """Write one world's tables into `folder`, a year to a file so that memory does not grow, and return its results."""
    market, own_seed = Market(spec, seed), derive(seed, "manager")
    for year, first in enumerate(range(0, weeks, WEEKS_A_YEAR)):
        records = []
        while market.week < min(first + WEEKS_A_YEAR, weeks) and not market.insolvent:
            records.append(market.step(MANAGERS[agents](market.view(), own_seed)))
        for table in TABLES if records else ():
            pq.write_table(to_arrow(records, table, world), folder / f"{table}-{year:04d}.parquet")
    return {
        "world": world,
        "seed": seed,
        "weeks": market.week,
        "revenue": market.revenue() / 100,
        "profit": market.profit(closed=True) / 100,
        "insolvent": market.insolvent,
        "accounts": {name: ledger.balance(market.state, name) for name in ledger.ACCOUNTS},
        "closing_costs": closing_costs(market.state),
    }


def assemble(results: Sequence[Mapping[str, Any]], folders: Sequence[Path], root: Path) -> dict[str, Any]:
    """Join the worlds' tables under `root`, and return their means, in currency units."""
    (root / FOLDER).mkdir()
    for table in TABLES:
        parts = [part for folder in folders for part in sorted(folder.glob(f"{table}-*.parquet"))]
        with pq.ParquetWriter(root / FOLDER / f"{table}.parquet", pq.read_schema(parts[0]), compression="zstd") as out:
            for part in parts:
                out.write_table(pq.ParquetFile(part).read())

    def means(key: str) -> dict[str, float]:
        return {name: round(float(np.mean([each[key][name] for each in results])) / 100, 2) for name in results[0][key]}

    profit, low, high = (value and round(value, 2) for value in mean_interval([each["profit"] for each in results]))
    return {
        "revenue": round(float(np.mean([each["revenue"] for each in results])), 2),
        "profit": profit,
        "profit_low": low,
        "profit_high": high,
        "insolvent": sum(each["insolvent"] for each in results),
        "accounts": means("accounts"),
        "closing_costs": means("closing_costs"),
        "results": [{key: value for key, value in each.items() if not isinstance(value, dict)} for each in results],
        "tables": {table: f"{FOLDER}/{table}.parquet" for table in TABLES},
    }
