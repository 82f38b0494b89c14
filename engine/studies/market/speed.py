"""The cost of a company-year, at the market's own size and at ten times its shoppers or its products."""

import time
import tracemalloc
from typing import Any

from simgen.minicorp.managers import MANAGERS
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import changed
from simgen.minicorp.market.spec import MAX_PRODUCTS, MAX_SHOPPERS, WEEKS_A_YEAR, MarketSpec

SCALE = 10

_MEMORY_WEEKS = 2  # Tracing allocations is slow, and every week has the same peak.


def measure(spec: MarketSpec, seed: int) -> list[dict[str, Any]]:
    """CPU seconds count the warm-up and the manager, and not imports or compilation. Too large a size is left out."""
    sizes = {"as it is": spec}
    if SCALE * spec.shoppers.count <= MAX_SHOPPERS:
        sizes[f"{SCALE} times the shoppers"] = changed(spec, {"shoppers": {"count": SCALE * spec.shoppers.count}})
    if SCALE * len(spec.products) <= MAX_PRODUCTS:
        copies = [each.replace(name=f"{each.name[:100]} {n}") for n in range(SCALE) for each in spec.products]
        crowded = [each.replace(rivals=SCALE * each.rivals) for each in spec.categories]
        sizes[f"{SCALE} times the products and rivals"] = spec.replace(products=copies, categories=crowded)
    _run(spec, seed, 1)
    return [{"name": name} | _cost(size, seed) for name, size in sizes.items()]


def _cost(spec: MarketSpec, seed: int) -> dict[str, Any]:
    started = time.process_time()
    rate = _run(spec, seed, WEEKS_A_YEAR)
    seconds = time.process_time() - started
    tracemalloc.start()
    try:
        _run(spec.replace(warm_up_weeks=4), seed, _MEMORY_WEEKS)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    return {
        "cpu_seconds": round(seconds, 3),
        "searches_per_cpu_second": round(rate),
        "peak_megabytes": round(peak / 1e6, 1),
    }


def _run(spec: MarketSpec, seed: int, weeks: int) -> float:
    """Returns searches a CPU second after the warm-up, with all else that a week does counted in."""
    market, searches = Market(spec, seed), 0
    started = time.process_time()
    while market.week < weeks and not market.insolvent:
        market.step(MANAGERS["rules"](market.view(), seed))
        searches += int(market.state.firm["searches"][0])
    return searches / max(time.process_time() - started, 1e-9)
