"""``simgen replay`` of evidence cards: run each failed trial again, and see that it fails just as it did."""

import hashlib
from pathlib import Path

import numpy as np

from simgen.commands.definition import Summary
from simgen.commands.design_shard import CARDS_FOLDER
from simgen.commands.replay_checks import summarise
from simgen.commands.verification import announce_compilation
from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import CheckFailed
from simgen.core.json_file import read_json
from simgen.core.progress import progress
from simgen.core.stopwatch import Stopwatch
from simgen.tasks.refinement import Card

_CARD_NAMES = "round*.yaml"


def card_files(path: Path) -> list[Path] | None:
    """The cards that a path means: one, those of a folder, or all that a design kept. None if it is no such thing."""
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        return [path]
    if (listed := _listed_by_design(path)) is not None:
        return listed
    folder = path / CARDS_FOLDER if (path / CARDS_FOLDER).is_dir() else path
    return sorted([*folder.glob(_CARD_NAMES), *folder.glob(f"*/{_CARD_NAMES}")]) or None


def _listed_by_design(folder: Path) -> list[Path] | None:
    """By its summary, so that a card which has gone is missed."""
    try:
        entries = read_json(folder / "summary.json")["tasks"]
        return [folder / card["file"] for entry in entries for each in entry["history"] for card in each["cards"]]
    except (OSError, ValueError, LookupError, TypeError):
        return None


def run(path: Path, files: list[Path], out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Raises `CheckFailed` if any card ends otherwise."""
    cards = {file: Card.load(file) for file in files}
    digest = hashlib.sha256("".join(card.model_dump_json() for card in cards.values()).encode()).hexdigest()

    def examine() -> list[Summary]:
        announce_compilation()
        findings = []
        with progress("Replaying", len(cards)) as advance:
            for file, card in cards.items():
                findings.append({"file": str(file), "diagnosis": card.diagnosis, "difference": _difference(card, file)})
                advance()
        return findings

    summary = summarise("cards", path, digest, examine, out, stopwatch)
    if first := next((finding for finding in summary["cards"] if finding["difference"]), None):
        cause = "The card was altered, or this simgen or processor computes differently."
        raise CheckFailed(f"{first['file']} {first['difference']}. {cause}", summary)
    return summary


def _difference(card: Card, file: Path) -> str | None:
    """If the card's checkpoint lies beside it, the last state must be that one, bit for bit."""
    failure, worlds = card.replay()
    if failure is None:
        return "now succeeds"
    if not card.matches(failure):
        return f"failed at step {card.step}, and now fails at step {failure.step}: {failure}"
    if (saved := file.with_suffix(".simgen")).exists():
        state = Checkpoint.load(saved).arrays.get("state")
        if state is None or not np.array_equal(state, worlds.batch.state):
            return "fails as it did, but ends in another state than its checkpoint"
    return None
