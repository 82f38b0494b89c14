"""A design's summary as a terminal shows it."""

from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line
from simgen.commands.tables import table


def design_text(summary: Summary) -> str:
    entries = summary["tasks"]
    lines = _one(entries[0], summary["out"]) if len(entries) == 1 else _many(summary)
    if summary["unseen"]:
        lines.append(f"Unseen seeds: {_rate(summary['unseen'])}. Spread: {_spread(summary['unseen'])}.")
        if len(entries) > 1 and (long := summary["unseen_long"])["tasks"]:
            lines.append(f"  Of the {long['tasks']} long tasks: {_rate(long)}.")
    if starts := summary["starts"]:
        lines.append(
            f"Resets: {starts['resets']}, of which {starts['solved']} start solved and {starts['no_layout']} found no "
            f"layout. Deepest penetration {1000 * starts['penetration']:.2f} mm. "
            f"{starts['at_rest']} of {starts['objects']} loose objects stay at rest."
        )
    if lessons := summary["lessons"]:
        lines.append(f"Lessons: {lessons['read']} read and {lessons['learned']} learned, in {lessons['file']}")
    return "\n".join([*lines, report_line(summary)])


def _one(entry: Summary, out: str) -> list[str]:
    lines = [f"{'Accepted' if entry['accepted'] else 'Refused'}: {entry['instruction']}"]
    lines += [f"  Note: {note}" for note in entry["notes"]]
    lines += [f"  From a lesson: {change}" for change in entry["recalled"]]
    for number, each in enumerate(entry["history"], start=1):
        diagnosis = f", {each['diagnosis']}" if each["diagnosis"] else ""
        lines.append(f"  Round {number}: {each['successes']} of {each['trials']} trials solved{diagnosis}")
        lines += [f"    {change}" for change in each["changes"]]
    lines += [f"Transcript: {Path(out, entry['transcript'])}"] if entry["transcript"] else []
    return [*lines, f"Task:   {Path(out, entry['file'])}"] if entry["file"] else lines


def _many(summary: Summary) -> list[str]:
    entries, unseen = summary["tasks"], bool(summary["unseen"])
    rows = [["task", "verdict", "skills", "rounds", "solved", "CPU s", *(["unseen", "spread"] if unseen else [])]]
    for entry in entries:
        row = [entry["name"], "accepted" if entry["accepted"] else "REFUSED", entry["skills"], entry["rounds"]]
        row += [f"{entry['successes']}/{entry['trials']}", f"{entry['cpu_seconds']:.1f}"]
        if unseen:
            record = entry["unseen"]
            row += [f"{record['successes']}/{record['trials']}", _spread(record)] if record else ["-", "-"]
        rows.append([str(cell) for cell in row])
    lines = [table(rows), ""]
    lines += [f"Note on {entry['name']}: {note}" for entry in entries for note in entry["notes"]]
    lines += [f"Refused {entry['name']}: {entry['verdict']}" for entry in entries if not entry["accepted"]]
    covered = {kind: len(counts) for kind, counts in summary["coverage"].items()}
    lines.append(
        f"{summary['valid']} of {summary['proposed']} tasks are valid (95% interval {summary['low']:.0%} to "
        f"{summary['high']:.0%}), at a median of {summary['median_cpu_seconds']:.1f} CPU seconds each. "
        f"They use {covered['skills']} skills and {covered['families']} families. Duplicates: {summary['duplicates']}."
    )
    return [*lines, f"Tasks:  {Path(summary['out'], 'tasks')}"] if any(entry["file"] for entry in entries) else lines


def _rate(record: Summary) -> str:
    return (
        f"{record['successes']} of {record['trials']} solved, {record['success_rate']:.1%} "
        f"(95% interval {record['low']:.1%} to {record['high']:.1%})"
    )


def _spread(record: Summary) -> str:
    from simgen.reports.design import spread_text

    return spread_text(record["typical_spread"])
