"""The examples of docs/extending.md are applied to a copy of the source, and their commands are run on that."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

ROOT = Path(__file__).parents[2]
RUN = "import json, sys\nfrom simgen.cli import main\nsys.exit(max(main(words) for words in json.loads(sys.argv[1])))"


def patched(page):
    """The text of each file that the page adds or changes, by its path."""
    files = dict(code.removeprefix("# ").split("\n", 1) for code in page.blocks("python"))
    for part in re.split(r"^--- ", "".join(page.blocks("diff")), flags=re.MULTILINE)[1:]:
        name, copy, hunks = re.fullmatch(r"(.*)\n(?:\+\+\+ (.*)\n)?((?s:.*))", part).groups()
        text = (ROOT / name).read_text("utf-8")
        for hunk in hunks.split("@@\n"):
            old, new = ("".join(line[1:] for line in hunk.splitlines(True) if line[0] != other) for other in "+-")
            assert text.count(f"\n{old}") == 1, f"{name} no longer has this once:\n{old}"
            text = text.replace(f"\n{old}", f"\n{new}")
        files[copy or name] = text
    return files


def test_the_examples_still_apply(pages):
    files = patched(pages["docs/extending.md"])
    assert len(files) == 11
    for name, text in files.items():
        assert (ROOT / name).parent.is_dir()
        if name.endswith(".py"):
            compile(text, name, "exec")


@pytest.mark.slow
def test_each_example_does_what_it_says(pages, tmp_path):
    page, package = pages["docs/extending.md"], tmp_path / "simgen"
    for folder in ("engine", "assets", "configs", "policies"):
        shutil.copytree(ROOT / folder, package / folder.removeprefix("engine"), dirs_exist_ok=True)
    for name, text in patched(page).items():
        (package / name.removeprefix("engine/")).write_text(text, "utf-8")
    lines = json.dumps([[*words[1:], "workers=1"] for words in page.shell_lines()])
    subprocess.run([sys.executable, "-c", RUN, lines], cwd=tmp_path, env=os.environ | {"PYTHONPATH": "."}, check=True)

    runs = {path.parent.name: json.loads(path.read_text()) for path in tmp_path.glob("runs/*/summary.json")}
    assert "bobbin" in runs["bobbin"]["tasks"][0]["families"]
    assert runs["gently"]["tasks"][0]["plan"] and "reach_gently" in (tmp_path / "runs/gently/task.yaml").read_text()
    assert runs["wide"]["results"][0]["successes"] == 2
    assert [each["successes"] for each in runs["brake"]["results"] if each["stress"] != "none"] == [0]
    assert "lost" in pq.read_table(tmp_path / "runs/shrinkage/tables/stock_moves.parquet")["reason"].to_pylist()
