import re
import runpy
import shlex
from pathlib import Path
from typing import NamedTuple

import pytest

from simgen.cli.arguments import find_command, parse_arguments
from simgen.commands import COMMANDS

ROOT = Path(__file__).parents[2]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.DOTALL | re.MULTILINE)


class Page(NamedTuple):
    path: Path

    @property
    def text(self):
        return self.path.read_text("utf-8")

    @property
    def prose(self):
        return FENCED.sub("", self.text)

    def blocks(self, language):
        return [code for tag, code in FENCED.findall(self.text) if tag == language]

    def shell_lines(self):
        """Each as its words, with ``NAME=value`` lines applied to those after them."""
        variables = {}
        for line in "".join(self.blocks("sh")).replace("\\\n", " ").splitlines():
            words = [variables.get(word, word) for word in shlex.split(line, comments=True)]
            if len(words) == 1 and re.match("[A-Z]+=", words[0]):
                name, _, value = words[0].partition("=")
                variables[f"${name}"] = value
            elif words:
                yield words

    def commands(self):
        """The command and the keys of each ``simgen`` line."""
        for words in self.shell_lines():
            if words[0] == "simgen" and not {"--help", "--version"} & set(words):
                command, rest = find_command(COMMANDS, [word for word in words[1:] if word != "--json"])
                yield command, parse_arguments(command, rest)


PAGES = {
    path.relative_to(ROOT).as_posix(): Page(path) for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
}


@pytest.fixture(scope="session")
def pages():
    return PAGES


@pytest.fixture(params=PAGES)
def page(request):
    return PAGES[request.param]


@pytest.fixture(scope="session")
def reference():
    return runpy.run_path(str(ROOT / "docs/reference/make.py"))
