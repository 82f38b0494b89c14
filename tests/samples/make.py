"""Make the stored samples that test_samples.py keeps opening.

    python tests/samples/make.py NAME

They go into ``tests/samples/NAME``. Add a folder whenever a format's version changes, and never remake an old one:
it stands for the files that users have. Drawing needs OpenGL.
"""

import json
import shutil
import sys
from pathlib import Path

import gymnasium as gym

import simgen

FORMATS = ("lerobot", "lerobot-v2.1", "minari")


def make(folder):
    folder.mkdir()
    for format in FORMATS:
        keys = {"cameras": ["front"], "resolution": 8, "depth": True, "calibration": True, "format": format}
        simgen.generate("reach", episodes=1, workers=1, out=folder / format, **keys)
        shutil.rmtree(folder / format / ".job")
        for name in ("summary.json", "report.html"):
            (folder / format / name).unlink()
    shutil.copyfile(folder / "lerobot/task.yaml", folder / "task.yaml")

    expected = {}
    market = gym.make("simgen/MiniCorp-v0", market={"base": "grocer", "shoppers": {"count": 500}}, weeks=6)
    for name, env, steps in (("robot", gym.make("simgen/Lift-v0"), 25), ("market", market, 3)):
        expert, (observation, _) = simgen.expert(env), env.reset(seed=0)
        for _ in range(steps):
            observation, *_ = env.step(expert(observation))
        env.unwrapped.checkpoint().save(folder / f"{name}.simgen")
        expected[name] = observation.tolist()
    (folder / "observations.json").write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    make(Path(__file__).parent / sys.argv[1])
