import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

import simgen
from simgen.commands import COMMANDS
from simgen.physics import gl
from simgen.reports.page import percent
from simgen.tasks.library import load_task

TEMPLATES = Path(__file__).parents[2] / "engine/reports/templates"
HOSTILE = """</title><marquee onstart="x()">{{ 7 * 191 }} & 'données'</marquee>"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    root, task = tmp_path_factory.mktemp("pages") / "<marquee>", load_task("lift").replace(instruction=HOSTILE)
    simgen.generate(task, episodes=1, resolution=32, workers=1, out=root / "generate")
    simgen.design(task, out=root / "design")
    simgen.replay(root / "generate", out=root / "replay")
    return {name: Page(root / name / "report.html") for name in ("generate", "design", "replay")}


@pytest.mark.parametrize("name", ["generate", "design", "replay"])
def test_a_users_text_stays_text(pages, name):
    assert HOSTILE in pages[name].text
    assert "marquee" not in [tag for tag, _ in pages[name].elements]


@pytest.mark.parametrize("name", ["generate", "design", "replay"])
def test_a_page_needs_no_other_file(pages, name):
    linked = [each[key] for _, each in pages[name].elements for key in ("src", "href", "poster") if key in each]
    assert linked and all(address.startswith("data:") for address in linked)
    assert "url(" not in pages[name].text and "@import" not in pages[name].text


@pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")
def test_the_generate_page_has_a_video_with_a_poster_for_each_camera(pages):
    videos = [attributes for tag, attributes in pages["generate"].elements if tag == "video"]
    assert [video["aria-label"] for video in videos] == ["Episode 0, front camera", "Episode 0, wrist camera"]
    assert all(video["poster"].startswith("data:image/jpeg") for video in videos)


def test_a_rate_is_never_rounded_to_all_or_nothing():
    assert [percent(share) for share in (0, 1e-5, 0.914, 0.99999, 1)] == ["0%", "0.1%", "91%", "99.9%", "100%"]


@pytest.mark.parametrize("path", sorted(TEMPLATES.glob("*.html.j2")), ids=lambda path: path.name)
def test_every_template_has_the_one_look_and_escapes_all_text(path):
    text = path.read_text("utf-8")
    assert not re.search(r"\| ?safe\b|autoescape", text)
    if path.name != "base.html.j2":
        assert "<style" not in text and "<script" not in text
        if "{% block main %}" in text:
            assert text.startswith('{% extends "base.html.j2" %}')
            (command,) = re.findall(r"{% block command %}(.*?){% endblock %}", text)
            assert "{{" in command or command in [each.name for each in COMMANDS]
