"""The benchmark's table, for a terminal."""

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line
from simgen.commands.tables import table


def stress_text(summary: Summary) -> str:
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
