"""Every command as a function, with the command line's keywords, defaults and checks, that returns its summary.

To add one, write its file (see `simgen.commands.definition`) and ``configs/command/<name>.yaml``, and list it here.
"""

from simgen.commands.bench import bench as bench
from simgen.commands.company_audit import company_audit as company_audit
from simgen.commands.company_bench import company_bench as company_bench
from simgen.commands.company_compare import company_compare as company_compare
from simgen.commands.company_fidelity import company_fidelity as company_fidelity
from simgen.commands.company_fit import company_fit as company_fit
from simgen.commands.company_run import company_run as company_run
from simgen.commands.definition import Command
from simgen.commands.design import design as design
from simgen.commands.doctor import doctor as doctor
from simgen.commands.evaluate import evaluate as evaluate
from simgen.commands.fork import fork as fork
from simgen.commands.generate import generate as generate
from simgen.commands.listing import list as list
from simgen.commands.replay import replay as replay
from simgen.commands.view import view as view

COMMANDS: tuple[Command[...], ...] = (
    generate,
    design,
    replay,
    fork,
    evaluate,
    company_run,
    company_bench,
    company_compare,
    company_fidelity,
    company_fit,
    company_audit,
    view,
    list,
    bench,
    doctor,
)
"""In the order that ``simgen --help`` shows."""

# `list` is left out, so that ``from simgen.commands import *`` does not hide the builtin.
__all__ = [
    "COMMANDS",
    "Command",
    "bench",
    "company_audit",
    "company_bench",
    "company_compare",
    "company_fidelity",
    "company_fit",
    "company_run",
    "design",
    "doctor",
    "evaluate",
    "fork",
    "generate",
    "replay",
    "view",
]
