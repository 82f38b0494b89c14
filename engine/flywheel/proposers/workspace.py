"""A round's workspace: all that a person, a model or a program needs to design the next environments."""

import json
from pathlib import Path
from typing import Any

from simgen.core import atomic
from simgen.flywheel.proposers.proposer import Outlook
from simgen.flywheel.records import causes, mean_score
from simgen.policies.trained import TrainedPolicy

FOLDER, PROPOSALS = "workspace", "proposals"


def write_workspace(folder: Path, outlook: Outlook, policy: TrainedPolicy) -> None:
    for name in ("pool", "policy", PROPOSALS):
        (folder / name).mkdir(parents=True)
    policy.save(folder / "policy")
    for entry in outlook.entries:
        outlook.domain.save(entry.challenge, folder / "pool" / entry.name)
    rows = ({"environment": entry.name} | each.model_dump() for entry in outlook.entries for each in entry.rollouts)
    atomic.write_text(folder / "rollouts.jsonl", "".join(json.dumps(row) + "\n" for row in rows))
    atomic.write_json(folder / "diagnoses.json", diagnoses(outlook))
    atomic.write_json(folder / "last_round.json", list(outlook.last))
    atomic.write_json(folder / "schema.json", outlook.domain.schema())
    atomic.write_text(folder / "brief.md", brief(outlook))


def diagnoses(outlook: Outlook) -> list[dict[str, Any]]:
    return [
        {"environment": entry.name, "title": outlook.domain.title(entry.challenge), "status": entry.status}
        | {"score": round(mean_score(entry.rollouts), 3), "causes": dict(causes(entry.rollouts).most_common())}
        for entry in outlook.entries
    ]


def aim(outlook: Outlook) -> str:
    low, high = outlook.settings.band
    return (
        "A solver is being trained. Design environments at the edge of its ability, where its mean score is between "
        f"{low:g} and {high:g}. Aim them at the ways in which it fails."
    )


def brief(outlook: Outlook) -> str:
    meanings = "\n".join(f"- `{cause}`: {meaning}" for cause, meaning in outlook.domain.causes.items())
    return f"""# Design the next environments

{aim(outlook)} Leave up to {outlook.settings.proposals} files, named `NAME.yaml`, in `{PROPOSALS}/`.

One counts if the reference solves it, doing nothing does not, and it is no duplicate.

| Here | Holds |
|---|---|
| `diagnoses.json` | Each environment so far, with its status, the solver's score and its causes of failure |
| `last_round.json` | What became of each proposal of the round before, and why any was not valid |
| `rollouts.jsonl` | The solver's latest episodes in each, one a line |
| `pool/` | Their files |
| `policy/` | The solver as it is now |
| `schema.json` | What a file may hold |

{outlook.domain.brief()}

The causes of failure are:

{meanings}
"""
