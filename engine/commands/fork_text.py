"""What a terminal shows of a fork."""

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line
from simgen.reports.fork_wording import amount, certainty, conditions, side_effects, verdict

_MAX_ROWS = 40


def fork_text(summary: Summary) -> str:
    credit, unit = summary["credit"], summary["unit"]
    lines = [conditions(summary)]
    if credit:
        lines.append(verdict(summary))
    else:
        lines.append(
            f"Unchanged, {summary['metric']} is {amount(summary['unchanged'][0]['mean'])}. The effect of each arm:"
        )
    rows = credit["most"] if credit else summary["arms"]
    names = [f"{unit} {row['at']}: {row['name']}" if credit else row["name"] for row in rows[:_MAX_ROWS]]
    effects = [amount(row["effect"], signed=True) for row in rows[:_MAX_ROWS]]
    for name, effect, row in zip(names, effects, rows, strict=False):
        lines.append(f"  {name:<{max(map(len, names))}}  {effect:>{max(map(len, effects))}}  {certainty(row)}")
        lines += [f"    and on {each}" for each in side_effects(summary, row)]
    if len(rows) > _MAX_ROWS:
        lines.append(f"  and {len(rows) - _MAX_ROWS} more.")
    for row in [row for row in rows if row["refused"]][:_MAX_ROWS]:
        lines.append(
            f"In the arm {row['name']}, the market refused {row['refused']:,} actions. {row['refused_because']}"
        )
    pairs = f"{summary['counterfactuals']:,} counterfactual and {summary['preferences']:,} preference pairs"
    lines.append(f"{summary['branches']:,} branches, {pairs}.")
    return "\n".join([*lines, report_line(summary)])
