"""An evaluation's summary, as a terminal shows it."""

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line
from simgen.commands.tables import table


def _stress_text(summary: Summary) -> str:
    entries = summary["benchmark"]
    several, scenarios = len({each["policy"] for each in entries}) > 1, list(entries[0]["scenarios"])

    def rate(of: Summary) -> str:
        return "{success_rate:.1%} ({low:.0%} to {high:.0%})".format(**of).replace("%", "")

    def change(of: Summary | None, form: str) -> str:
        effect, low, high = (
            of and of[key] is not None and format(100 * of[key], form) for key in ("effect", "low", "high")
        )
        return f"{effect} ({low} to {high})" if low else effect or ""

    names = [f"{each['policy']}, {each['method']}" if several else each["method"] for each in entries]
    rows = [["% solved (95% interval)", *names], ["healthy", *(rate(each["healthy"]) for each in entries)]]
    rows += [[stress, *(rate(each["scenarios"][stress]) for each in entries)] for stress in scenarios]
    if scenarios[1:]:
        rows.append(["all scenarios", *(rate(each["stressed"]) for each in entries)])
    if scenarios:
        rows.append(["points lost", *(change(each["loss"], ".1f") for each in entries)])
    if any(each["won_back"] for each in entries[1:]):
        rows.append(["% of first's loss won back", "", *(change(each["won_back"], ".0f") for each in entries[1:])])
    size = f"Each cell is {entries[0]['healthy']['episodes']:,} paired episodes."
    return "\n".join([table(rows), size, report_line(summary)])


def _company_text(summary: Summary) -> str:
    def amount(of: Summary) -> str:
        return f"{of['effect']:,.0f}" + ("" if of["low"] is None else " ({low:,.0f} to {high:,.0f})".format(**of))

    results, gaps = summary["results"], ["", *map(amount, summary["comparisons"])]
    rows = [[each["policy"], amount(each["profit"]), gap] for each, gap in zip(results, gaps, strict=True)]
    head = ["policy", "mean profit (95% interval)", f"against {results[0]['policy']}"]
    return f"{table([head, *rows])}\n{report_line(summary)}"


def evaluate_text(summary: Summary) -> str:
    if "benchmark" in summary:
        return _stress_text(summary)

    if "weeks" in summary:
        return _company_text(summary)

    def cells(each: Summary) -> list[str]:
        return [
            each["policy"],
            "{successes} of {episodes}".format(**each),
            "{success_rate:.0%} ({low:.0%} to {high:.0%})".format(**each),
        ]

    rows = [
        ["task", "policy", "solved", "rate (95% interval)"],
        *([each["task"], *cells(each)] for each in summary["results"]),
    ]
    lines = [table(rows + [["all", *cells(each)] for each in summary["overall"] if len(summary["tasks"]) > 1])]
    for each in summary["overall"]:
        if gap := each["difference"]:
            points = "{:+.0f} points ({:+.0f} to {:+.0f})".format(
                *(100 * gap[key] for key in ("effect", "low", "high"))
            )
            lines.append(f"{each['policy']} against {summary['overall'][0]['policy']}: {points}, p = {gap['p']:.2g}.")
        if each["server_faults"]:
            lines.append(
                f"Faults of the server {each['policy']}: {each['server_faults']}. Those episodes were run again."
            )
    return "\n".join([*lines, report_line(summary)])
