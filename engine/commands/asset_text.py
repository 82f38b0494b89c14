"""The summary of a job that made assets, as a terminal shows it."""

import shlex
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.folders import report_line


def asset_text(summary: Summary) -> str:
    if "assets" not in summary:
        return f"Wrote {Path(summary['out'], summary['file'])}\n{report_line(summary)}"
    lines = []
    for entry in summary["assets"]:
        size, trials = " x ".join(f"{100 * side:.1f}" for side in entry["size"]), entry["trials"]
        lines.append(f"{entry['name']}: {size} cm, {entry['mass']:.3g} kg, {entry['fault'] or 'stable'}.")
        setback = f", and failed because {trials['setback']}" if trials["setback"] else ""
        lines.append(f"  The Panda handled it in {trials['grasped']} of {trials['grasps']} trials{setback}.")
        lines += [f"  Note: {note}" for note in entry["notes"]]
    lines += [f"Left out: {entry['reason']}" for entry in summary["skipped"]]
    first = summary["assets"][0]
    part = next((name for name in first["parts"] if name.endswith(("drawer", "door", "lid"))), None)
    verb = f"open the {part} of" if part else "reach" if first["parts"] else "lift"
    sentence = f"{verb} the {first['name']}".replace("_", " ")
    lines.append(f'Next: simgen generate "{sentence}" assets={shlex.quote(summary["out"])}')
    return "\n".join([*lines, report_line(summary)])
