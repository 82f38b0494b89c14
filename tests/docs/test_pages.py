"""Every command, file, import and link in the docs is checked against the real thing. test_running.py runs them."""

import ast
import importlib
import inspect
import re
import tomllib
from pathlib import Path

import gymnasium as gym
import pytest

from simgen.cli.arguments import find_command
from simgen.commands import COMMANDS
from simgen.core.specs import Document
from simgen.core.yaml_text import parse_yaml
from simgen.envs.options import Options
from simgen.minicorp import Firm, Market, MarketSpec
from simgen.minicorp.market.presets import load_market
from simgen.robostress import load_stress
from simgen.robots import load_robot
from simgen.scenes import Scene
from simgen.studies.fork.arms import Arms
from simgen.tasks.library import load_task, members

ROOT = Path(__file__).parents[2]
EXTENDING = "extending.md"  # which adds to simgen's own source, and has test_extending.py
ENVIRONMENT_KEYS = {*Options.model_fields, "task", "num_envs", "threads", "backend", "device", "variants", "layout"}
ENVIRONMENT_KEYS |= {"market", "weeks"}


def test_each_command_has_real_keys_and_names_what_exists(page, pages):
    made = {str(keys["out"]) for each in pages.values() for _, keys in each.commands() if "out" in keys}

    def is_built_in(value):
        """As against a user's own file, or what another command wrote."""
        return isinstance(value, str) and value not in made and not re.search(r"^(runs|my_)|\.[a-z]+$|^[A-Z]+$", value)

    for command, keys in page.commands():
        command.resolve(keys)
        if page.path.name == EXTENDING:
            continue
        task, offered = keys.get("task"), {"assets", "asset_model", "proposer"} & keys.keys()
        if is_built_in(task) and task != "minicorp" and not offered:
            assert members(task) or load_task(task, keys["robot"] if is_built_in(keys.get("robot")) else None)
        for key, load in (("robot", load_robot), ("stress", load_stress), ("market", load_market)):
            if is_built_in(value := keys.get(key)) and value != "all":
                load(value)
        assert all((ROOT / str(value)).exists() for value in keys.values() if str(value).startswith("examples/"))


def test_each_make_target_and_extra_exists(page):
    targets = re.search(r"^\.PHONY: (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)[1].split()
    named = [words[1] for words in page.shell_lines() if words[0] == "make" and len(words) > 1]
    assert {*named, *re.findall(r"`make ([a-z][\w.-]*)`", page.prose)} <= set(targets)
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    assert {name for each in re.findall(r"(?:simgen|'\.)\[([a-z,]+)\]", page.text) for name in each.split(",")} <= set(
        extras
    )


def test_commands_and_keys_in_the_text_are_real(page):
    known = {key for command in COMMANDS for key in command.types} | ENVIRONMENT_KEYS
    known |= {key for kind in (Firm, Market) for key in inspect.signature(kind).parameters}
    known |= {"key", "options", "precision", "output_type", "eval_env"}  # as such, and other libraries' keywords
    for span in re.findall(r"`([^`]+)`", page.prose):
        keys = set(re.findall(r"(?:^| |')([a-z_]+)=", span))
        if re.match("simgen [a-z]", span) and span not in ("simgen asset", "simgen company", "simgen robot"):
            assert keys <= find_command(COMMANDS, span.split()[1:])[0].types.keys(), span
        elif re.match("'?[a-z_]+=", span):
            assert keys <= known, span


def test_each_yaml_block_is_a_valid_spec(page, reference):
    documents = [spec for _, specs in reference["FILES"].values() for spec in specs if issubclass(spec, Document)]
    by_format = {spec.model_fields["format"].default: spec for spec in documents}
    for code in page.blocks("yaml"):
        data = parse_yaml(code, page.path.name)
        if "format" in data:
            by_format[data["format"]].parse(data)
        elif "arms" in data:
            Arms.parse(data)
        elif data.keys() == {"scene"}:
            Scene.parse(data["scene"])
        else:
            pytest.fail(f"Begin this block with its `format:` line.\n{code}")
        if data.get("format") == MarketSpec.model_fields["format"].default:
            load_market(data)


def test_python_uses_only_public_names_and_real_environments(page, reference):
    public = reference["public"]()
    for code in [] if page.path.name == EXTENDING else page.blocks("python"):
        for node in ast.walk(ast.parse(code)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("simgen"):
                assert {each.name for each in node.names} <= set(public.get(node.module, ())), ast.unparse(node)
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "simgen":
                assert node.attr in public["simgen"] or f"simgen.{node.attr}" in public, ast.unparse(node)
            elif isinstance(node, ast.Call) and ast.unparse(node.func) in ("gym.make", "gym.make_vec"):
                assert node.args[0].value in gym.registry
                assert {each.arg for each in node.keywords} <= ENVIRONMENT_KEYS, ast.unparse(node)


def test_every_public_name_imports(reference):
    for module, names in reference["public"]().items():
        assert all(hasattr(importlib.import_module(module), name) for name in names), module


def anchors(path):
    titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_each_link_leads_somewhere(page):
    for target in re.findall(r"\]\(((?!https?:)[^)\s]+)\)", page.prose):
        name, _, anchor = target.partition("#")
        path = page.path.parent / name if name else page.path
        assert path.exists() and (not anchor or anchor in anchors(path)), target
