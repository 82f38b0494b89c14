"""Make the stored samples that the tests beside this file keep opening.

    python tests/samples/make.py NAME [PART ...]

They go into ``tests/samples/NAME``, and the default is every part. Add a folder whenever a format's version changes,
and never remake a released one: it stands for the files that users have. Drawing needs OpenGL.
"""

import contextlib
import importlib
import inspect
import json
import runpy
import shutil
import sys
import tempfile
from pathlib import Path
from unittest import mock

import gymnasium as gym
import numpy as np
import torch
import trimesh
from pydantic import BaseModel
from pydantic_core import to_jsonable_python

import simgen
from simgen import commands
from simgen.assets.shapes.codec import ShapeCodec
from simgen.assets.shapes.denoiser import ShapeDenoiser
from simgen.assets.shapes.model import ModelCard, ShapeModel, load_shape_model
from simgen.core.llm import Endpoint, LanguageModel
from simgen.envs.firm_env import FirmEnv
from simgen.envs.options import Options
from simgen.minicorp.market.market import Market
from simgen.physics import sph
from simgen.policies.trained import TrainedPolicy
from simgen.robostress import load_stress

ROOT = Path(__file__).parents[2]
FORMATS = ("lerobot", "lerobot-v2.1", "minari")
MARKET = {"base": "grocer", "warm_up_weeks": 4, "shoppers": {"count": 300}}


def trim(folder, *names):
    """Delete the report, and whatever else no simgen reads."""
    for name in ("report.html", *names):
        path = Path(folder, name)
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)


def stepped(env, steps):
    expert, (observation, _) = simgen.expert(env), env.reset(seed=0)
    for _ in range(steps):
        observation, *_ = env.step(expert(observation))
    return observation


def datasets():
    for format in FORMATS:
        keys = {"cameras": ["front"], "resolution": 8, "depth": True, "calibration": True, "format": format}
        simgen.generate("reach", episodes=1, workers=1, out=format, **keys)
        trim(format, ".job", "summary.json")
    shutil.copyfile("lerobot/task.yaml", "task.yaml")


def moments():
    expected = {}
    market = gym.make("simgen/MiniCorp-v0", market={"base": "grocer", "shoppers": {"count": 500}}, weeks=6)
    for name, env, steps in (("robot", gym.make("simgen/Lift-v0"), 25), ("market", market, 3)):
        expected[name] = stepped(env, steps).tolist()
        env.unwrapped.checkpoint().save(f"{name}.simgen")
    Path("observations.json").write_text(json.dumps(expected) + "\n")


def checkpoints():
    """One of every other kind, and of each part of a world's state that only some have."""
    (folder := Path("checkpoints")).mkdir()
    envs = {
        "vector": (gym.make_vec("simgen/Reach-v0", 2, threads=1), 5),
        "warp": (gym.make_vec("simgen/Reach-v0", 2, backend="warp", device="cpu"), 0),
        "many_tasks": (gym.make_vec("simgen/MultiTask-v0", 2, task=["reach", "lift"], threads=1), 5),
        "markets": (gym.make_vec("simgen/MiniCorp-v0", 2, market=MARKET, weeks=6), 2),
        "worn": (gym.make("simgen/Reach-v0", stress="aged_transmission+thermal_friction"), 5),
        "two_arms": (gym.make("simgen/Task-v0", task="bimanual/pass_banana"), 10),
        "wheeled": (gym.make("simgen/Task-v0", task="mobile/fetch_can"), 10),
        "hand": (gym.make("simgen/Task-v0", task="dexterous/lift_ball"), 10),
        "rope": (gym.make("simgen/Task-v0", task="deformable/rope_along_line"), 5),
    }
    with mock.patch.object(sph, "require_genesis"):  # which has no part in a reset
        envs["liquid"] = gym.make("simgen/Task-v0", task="liquid/pour_into_bowl"), 0
        expected = {}
        for name, (env, steps) in envs.items():
            expected[name] = np.asarray(stepped(env, steps) if steps else env.reset(seed=0)[0]).tolist()
            env.unwrapped.checkpoint().save(folder / f"{name}.simgen")
    (folder / "observations.json").write_text(json.dumps(expected) + "\n")
    market = Market(MARKET, seed=0)
    market.step()
    market.checkpoint().save(folder / "bare_market.simgen")
    firm = FirmEnv(MARKET, weeks=3, roles=["listing"])
    firm.reset(seed=0)
    firm.step([{"tool": "remember", "notes": "Kept"}])
    firm.checkpoint().save(folder / "firm_env.simgen")


def company_run():
    commands.company_run(weeks=5, market=MARKET, export=["checkpoints"], workers=1, out="company_run")
    trim("company_run", ".job")


def forks():
    heavy = {"heavy": {"kind": "mass", "object": "box", "times": 10}}
    simgen.fork("robot.simgen", arms=heavy, horizon=4, replicates=1, cameras=[], workers=1, out="robot_fork")
    slump = {"slump": {"kind": "shock", "of": "demand", "size": -0.4}}
    simgen.fork("company_run", at=3, arms=slump, replicates=1, workers=1, out="company_fork")
    for folder in ("robot_fork", "company_fork"):
        trim(folder, ".job")


def jobs():
    """With their ``.job``, by which the same command finds them done, and a longer run goes on from one."""
    world = {"market": "company_run/market.yaml", "env": {"weeks": 2}}
    settings = {"worlds": 2, "rollout": 4, "width": 8, "epochs": 1}
    simgen.train("minicorp", steps=8, settings=settings, check_episodes=1, device="cpu", out="training", **world)
    trim("training", "tensorboard", ".job/lock")
    simgen.evaluate("minicorp", policy="idle", episodes=2, workers=1, out="evaluation", **world)
    Path("evaluation/.job/lock").unlink(missing_ok=True)


def imitation():
    settings = {"width": 8, "depth": 1, "batch": 4}
    simgen.train(
        "lerobot", steps=1, settings=settings, check_episodes=1, videos=0, threads=1, device="cpu", out="imitation"
    )
    trim("imitation", "tensorboard", ".job/lock")


def design():
    simgen.design("put the can in the mug", lessons="lessons.yaml", workers=1, out="design")
    trim("design", ".job")
    kept = min(Path("design/cards").glob("*.yaml")).stem
    for card in Path("design/cards").iterdir():
        if card.stem != kept:
            card.unlink()
    Path(".lessons.yaml.lock").unlink(missing_ok=True)


def language_model():
    """The replies are scripted, so nothing is contacted."""
    tools = [("build", "reach for the can"), ("run", ""), ("finish", "")]
    script = [("Hello.", None), *((json.dumps({"tool": tool, "input": given}), None) for tool, given in tools)]
    url = "http://127.0.0.1:1/v1"
    with mock.patch.object(LanguageModel, "_ask", side_effect=script), tempfile.TemporaryDirectory() as out:
        LanguageModel(Endpoint(url, "scripted", 1), Path("replies")).reply([{"role": "user", "content": "Hello?"}])
        (task,) = simgen.design("boop the can", proposer="llm", llm_url=url, workers=1, out=out)["tasks"]
        shutil.copyfile(Path(out, task["transcript"]), "transcript.json")


def imported():
    with tempfile.TemporaryDirectory() as scratch:
        urdf = runpy.run_path(str(ROOT / "tests/robots/importing/conftest.py"))["arm"]()
        (arm := Path(scratch, "arm.urdf")).write_text(urdf)
        commands.robot_import(arm, out=Path(scratch, "robot"))
        shutil.copyfile(Path(scratch, "robot/robot.yaml"), "robot.yaml")
        cabinet = runpy.run_path(str(ROOT / "tests/assets/conftest.py"))["cabinet"]()
        (meshes := Path(scratch, "meshes")).mkdir()
        (meshes / "side_board.urdf").write_text(cabinet)
        trimesh.creation.cylinder(0.025, 0.06, sections=12).export(meshes / "spool.stl")
        for asset in commands.asset_import(meshes, workers=1, out=Path(scratch, "assets"))["assets"]:
            Path("assets", asset["name"]).mkdir(parents=True)
            shutil.copyfile(Path(scratch, "assets", asset["file"]), Path("assets", asset["file"]))
        simgen.design("lift the spool", assets="assets", workers=1, out=Path(scratch, "design"))
        shutil.copyfile(Path(scratch, "design/task.yaml"), "task_with_asset.yaml")


def shape_model():
    """Untrained, since a trained one takes megabytes."""
    torch.manual_seed(0)
    codec, sizes = ShapeCodec((1, 1)), {"width": 8, "blocks": 1}
    denoiser = ShapeDenoiser(codec.length, 1, **sizes)
    torch.nn.init.normal_(denoiser.last.weight)
    history = {"parametric": False, "shapes": 0, "steps": 0, "seed": 0}
    card = ModelCard(names=("puck",), words=("puck",), components=(1, 1), **sizes, **history)
    (folder := Path("shape_model")).mkdir()
    ShapeModel(card, codec, denoiser).save(folder)
    answer = load_shape_model(folder).denoise(np.ones((1, codec.length)), 0.5, ["puck"])
    (folder / "answer.json").write_text(json.dumps(answer.tolist()) + "\n")


def written():
    """The files that people write."""
    faults = "aged_transmission+thermal_friction+heavy_payload@0.5"
    load_stress(faults).save("stress.yaml")
    for world in ("robot", "company"):
        shutil.copyfile(ROOT / f"examples/arms/{world}.yaml", f"{world}_arms.yaml")
    shutil.copyfile(ROOT / "configs/comparison/guidance.yaml", "comparison.yaml")
    tasks = "  sentence: lift the mug\n  file: task.yaml\n  built_in: pick_place\n"
    Path("suite.yaml").write_text(f"format: simgen.suite/1\nrobot: ur5e\ntasks:\n{tasks}")


def interface():
    """What programs and files rely on. A saved file leaves out its defaults, so those are part of its format."""
    Path("interface.json").write_text(json.dumps(present_interface(), indent=1) + "\n")


def present_interface():
    reference = runpy.run_path(str(ROOT / "docs/reference/make.py"))
    names = [f"simgen {command.name} {key}=" for command in commands.COMMANDS for key in command.types]
    names += [*(name for name in gym.registry if name.startswith("simgen/"))]
    names += [f"gym.make({key}=)" for key in Options.model_fields]
    for module, members in reference["public"]().items():
        for name in members:
            thing = getattr(importlib.import_module(module), name)
            names.append(f"{module}.{name}")
            if inspect.isfunction(own := vars(thing).get("__init__") if isinstance(thing, type) else thing):
                names += [f"{module}.{name}({key}=)" for key in inspect.signature(own).parameters if key != "self"]
    defaults = {
        f"{title}: {reference['heading'](spec)}: {name}": to_jsonable_python(
            field.get_default(call_default_factory=True)
        )
        if not (field.is_required() or isinstance(field.default, BaseModel))
        else None
        for title, specs in reference["specs"]().items()
        for spec in specs
        for name, field in spec.model_fields.items()
    }
    return {"names": names, "defaults": defaults}


def flywheel():
    few = {"steps": 1, "trained": 1, "proposals": 2, "episodes": 2, "held_out_episodes": 1, "final_episodes": 1}
    commands.flywheel("lift", rounds=1, held_out_tasks="task.yaml", settings=few, workers=1, out="flywheel")
    trim("flywheel", ".job", "workspaces")
    seen = stepped(env := gym.make("simgen/Lift-v0"), 25)
    pilot = TrainedPolicy.load("flywheel").driving(env.unwrapped.blueprint)
    answer = {"observation": seen.tolist(), "action": pilot(seen).tolist()}
    Path("flywheel/answer.json").write_text(json.dumps(answer) + "\n")


PARTS = (
    *(datasets, moments, checkpoints, company_run, forks, jobs, imitation, design),
    *(language_model, imported, shape_model, written, interface, flywheel),
)

if __name__ == "__main__":
    name, *wanted = sys.argv[1:]
    parts = {part.__name__: part for part in PARTS}
    (folder := Path(__file__).parent / name).mkdir(exist_ok=True)
    with contextlib.chdir(folder):
        for part in wanted or parts:
            parts[part]()
