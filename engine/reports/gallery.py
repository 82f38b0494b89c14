"""The picture and the page of ``simgen gallery``."""

import io
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from simgen.reports.media import clips
from simgen.reports.page import render

LETTERS = 48  # across a tile
GAP = 4  # pixels between tiles
INK, PAPER = (35, 38, 43), (255, 255, 255)


def contact_sheet(stills: Sequence[np.ndarray], captions: Sequence[str], columns: int) -> bytes:
    """A JPEG of square stills in rows, each over two lines of its caption."""
    side, columns = len(stills[0]), min(columns, len(stills))
    font = ImageFont.load_default(2 * side / LETTERS)
    width, height = side + GAP, side + 6 * side // LETTERS + GAP
    sheet = Image.new("RGB", (columns * width - GAP, -(-len(stills) // columns) * height - GAP), PAPER)
    for index, (still, caption) in enumerate(zip(stills, captions, strict=True)):
        x, y = index % columns * width, index // columns * height
        sheet.paste(Image.fromarray(still), (x, y))
        lines = textwrap.fill(caption, LETTERS, max_lines=2, placeholder=" ...")
        ImageDraw.Draw(sheet).multiline_text((x + GAP, y + side + GAP), lines, INK, font, spacing=2)
    sheet.save(data := io.BytesIO(), "JPEG", quality=85)
    return data.getvalue()


def gallery_report(summary: Mapping[str, Any], root: Path) -> str:
    videos = clips({each["robot"]: root / each["video"]} for each in summary["tasks"])
    return render("gallery", summary=summary, shown=list(zip(summary["tasks"], videos, strict=False)))
