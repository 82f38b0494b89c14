"""Fill a template. Every value is escaped, so a user's text stays text.

A new report is a template that extends ``base.html.j2`` and a function that calls `render`. ``parts.html.j2`` has the
pieces that reports share, and ``plots.html.j2`` draws what `simgen.reports.plots` lays out.
"""

import functools
from pathlib import Path
from typing import Any

import jinja2

from simgen.core.stats import wilson
from simgen.core.versions import versions


def render(template: str, **values: Any) -> str:
    """The page ``templates/<template>.html.j2``."""
    return _environment().get_template(f"{template}.html.j2").render(values)


def percent(share: float) -> str:
    """A whole percentage, unless that would round something to all or nothing."""
    if 0 < share < 0.005 or 0.995 <= share < 1:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    """``1 episode``, ``1,200 episodes``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.2f} s" if seconds < 10 else f"{seconds:.0f} s"
    return f"{seconds / 60:.1f} min" if seconds < 6000 else f"{seconds / 3600:.1f} h"


def sentence(text: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


@functools.cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {function.__name__: function for function in (percent, counted, duration, sentence)}
    environment.globals |= {"wilson": wilson, "versions": versions}
    return environment
