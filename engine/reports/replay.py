"""The report of ``simgen replay``."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simgen.reports.media import clips
from simgen.reports.page import render


def replay_report(summary: Mapping[str, Any], videos: Mapping[str, Mapping[str, Path]]) -> str:
    """The page. `videos` has the files of the episodes to show, by their caption and then by camera."""
    return render("replay", summary=summary, episodes=list(zip(videos, clips(videos.values()), strict=False)))
