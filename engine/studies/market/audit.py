"""The three parts of an audit, world by world, and their findings as tables of text."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from simgen.minicorp.market.market import Market
from simgen.minicorp.market.spec import MarketSpec
from simgen.studies.market import pairing, pumps, speed


def audit_world(spec: MarketSpec, world: int, seed: int, parts: Collection[str], weeks: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if "pumps" in parts:
        found["strategies"] = pumps.play_all(Market(spec, seed), weeks)
    if "pairing" in parts:
        found["pairing"] = pairing.run_arms(Market(spec, seed))
    if "speed" in parts and world == 0:
        found["speed"] = speed.measure(spec, seed)
    return found


def verdicts(worlds: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    found = dict(worlds[0])
    for key, judge in (("strategies", pumps.judge), ("pairing", pairing.judge)):
        if key in found:
            found[key] = judge([world[key] for world in worlds])
    return found


def tables(summary: Mapping[str, Any]) -> dict[str, list[list[str]]]:
    """By the summary's key, each with its header first."""
    strategies = [
        [
            row["name"],
            f"{row['profit']:,.0f}",
            f"{row['gain']:+.1%}",
            "" if row["low"] is None else f"{row['low']:+.1%} to {row['high']:+.1%}",
            "PUMP" if row["pump"] else "plain" if row["plain"] else "",
        ]
        for row in summary.get("strategies", ())
    ]
    savings = [
        [
            row["name"],
            f"{row['independent_spread']:,.0f}",
            f"{row['paired_spread']:,.0f}",
            f"{row['saving']:,.1f}",
            f"{row['low']:,.1f} to {row['high']:,.1f}",
            "" if row["met"] else f"UNDER {pairing.TARGET:g}",
        ]
        for row in summary.get("pairing", ())
    ]
    costs = [
        [
            row["name"],
            f"{row['cpu_seconds']:.2f}",
            f"{row['searches_per_cpu_second']:,}",
            f"{row['peak_megabytes']:.1f}",
            "",
        ]
        for row in summary.get("speed", ())
    ]
    found = {
        "strategies": [["Strategy", "Profit", "Gain, of revenue", "95% interval", ""], *strategies],
        "pairing": [["Arm", "Independent spread", "Paired spread", "Times fewer runs", "95% interval", ""], *savings],
        "speed": [["Size", "CPU seconds a year", "Searches a CPU second", "Peak MB", ""], *costs],
    }
    return {key: rows for key, rows in found.items() if key in summary}
