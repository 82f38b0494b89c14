"""Every command as a function, with the command line's keywords, defaults and checks, that returns its summary.

To add one, write its file (see `simgen.commands.definition`) and ``configs/command/<name>.yaml``, and list it here.
"""

from simgen.commands.asset_bench import asset_bench as asset_bench
from simgen.commands.asset_edit import asset_edit as asset_edit
from simgen.commands.asset_generate import asset_generate as asset_generate
from simgen.commands.asset_import import asset_import as asset_import
from simgen.commands.asset_reconstruct import asset_reconstruct as asset_reconstruct
from simgen.commands.asset_train import asset_train as asset_train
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
from simgen.commands.flywheel import flywheel as flywheel
from simgen.commands.fork import fork as fork
from simgen.commands.gallery import gallery as gallery
from simgen.commands.generate import generate as generate
from simgen.commands.listing import list as list
from simgen.commands.replay import replay as replay
from simgen.commands.robot_dress import robot_dress as robot_dress
from simgen.commands.robot_fit import robot_fit as robot_fit
from simgen.commands.robot_import import robot_import as robot_import
from simgen.commands.train import train as train
from simgen.commands.view import view as view

COMMANDS: tuple[Command[...], ...] = (
    generate,
    design,
    replay,
    fork,
    train,
    evaluate,
    flywheel,
    asset_import,
    asset_generate,
    asset_edit,
    asset_reconstruct,
    asset_train,
    asset_bench,
    robot_import,
    robot_dress,
    robot_fit,
    company_run,
    company_bench,
    company_compare,
    company_fidelity,
    company_fit,
    company_audit,
    view,
    gallery,
    list,
    bench,
    doctor,
)
"""In the order that ``simgen --help`` shows."""

# `list` is left out, so that ``from simgen.commands import *`` does not hide the builtin.
__all__ = [
    "COMMANDS",
    "Command",
    "asset_bench",
    "asset_edit",
    "asset_generate",
    "asset_import",
    "asset_reconstruct",
    "asset_train",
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
    "flywheel",
    "fork",
    "gallery",
    "generate",
    "replay",
    "robot_dress",
    "robot_fit",
    "robot_import",
    "train",
    "view",
]
