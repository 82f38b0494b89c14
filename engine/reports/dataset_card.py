"""A dataset's ``README.md``: what it holds, how to load it, and the command that makes it again.

It names no path and no date, so the same data has the same card.
"""

import json
import re
import shlex
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from simgen.core import atomic
from simgen.datasets.checksums import write_checksums
from simgen.datasets.columns import video_key
from simgen.datasets.formats import FORMATS
from simgen.datasets.recipe import Recipe
from simgen.datasets.replay_files import Manifest
from simgen.reports.page import counted, sentence
from simgen.tasks.library import TASK_FILE, TASKS_FOLDER
from simgen.world.blueprint import CONTROL_HZ, Blueprint

CARD = "README.md"

_MEANINGS = {
    "observation.images": "RGB, before the action",
    "observation.depth": "Millimetres along the camera's axis, and 0 where there is nothing",
    "observation.segmentation": "What each pixel shows, as an index into the task's segments",
    "observation.state": "What the robot knows of itself, before the action",
    "observation.environment_state": "Object poses and sizes, which only a simulator knows",
    "next.reward": "The dense reward for the action",
    "next.done": "Whether the action was the episode's last",
    "next.truncated": "Whether it was cut off there, and did not end of itself",
    "next.success": "Whether the goal has now held for a second",
    "plan_step": "The first step of the plan that is not yet met",
    "skill": "That step's skill",
    "subtask": "That step in words",
    "clean_action": "What the policy chose. Train on this",
    "noisy": "Whether noise was stepped in its place",
    "calibration.intrinsics": "fx, fy, cx, cy in pixels, as in OpenCV",
    "calibration.pose": "Position and wxyz quaternion in the world, with x right, y down and z ahead",
}


class Card(NamedTuple):
    """What a finished dataset's card and report say. `blueprint` is any of its own."""

    manifest: Manifest
    blueprint: Blueprint

    @property
    def format(self) -> str:
        return FORMATS[self.manifest.contents.recipe.format].title

    def features(self) -> list[tuple[str, str, str]]:
        """Each one's name, shape and meaning."""
        contents, sensors = self.manifest.contents, self.manifest.contents.recipe.sensors
        features, picture = contents.features(self.blueprint), "{} x {}".format(*sensors.resolution)
        shapes = dict.fromkeys(map(video_key, sensors.cameras), picture)
        for name, feature in features.items():
            shapes[name] = {"image": picture, "string": "text"}.get(feature.dtype, str(feature.size))
        action = (
            f"As it was stepped. {contents.recipe.settings.action_mode}: {', '.join(features['action'].names or ())}"
        )
        meanings = _MEANINGS | {"action": action}
        if contents.padding:
            slots = (
                f"{counted(contents.padding.objects, 'object')} and {counted(contents.padding.parts, 'moving part')}"
            )
            meanings["observation.environment_state"] += f", padded to {slots}"
        return [(name, shape, meanings[_kind(name)]) for name, shape in shapes.items()]

    def load(self, root: str = ".") -> str:
        """Python that opens it, or if it has several splits, the first."""
        (first, stop), *others = self.manifest.splits.values()
        if self.manifest.contents.recipe.format == "minari":
            imports, some = ("\nimport numpy", f", numpy.arange({first}, {stop})") if others else ("", "")
            return f"import minari{imports}\n\ndataset = minari.MinariDataset({f'{root}/data'!r}{some})"
        some = f", episodes=list(range({first}, {stop}))" if others else ""
        return (
            "from lerobot.datasets.lerobot_dataset import LeRobotDataset\n\n"
            f"dataset = LeRobotDataset('local/dataset', root={root!r}{some})"
        )

    def again(self, root: str = ".", out: str = "../again") -> str:
        """The shell command that makes the same dataset. Its task files are final, so they are not refined."""
        contents, recipe = self.manifest.contents, self.manifest.contents.recipe
        sensors = recipe.sensors.model_dump(mode="json", exclude={"render_mode"})
        keys = {key: value for key, value in sensors.items() if value or (key, value) == ("appearance_seed", 0)}
        keys = {"format": recipe.format} | (keys if recipe.sensors.cameras else {"cameras": []})
        if self.manifest.replayed:
            words = ["replay", root]
        else:
            words = ["generate", Path(root, TASKS_FOLDER if contents.padding else TASK_FILE).as_posix()]
            keys = _generate_keys(recipe) | keys | {"refine": False}
        pairs = (f"{key}={shlex.quote(_as_typed(value))}" for key, value in (keys | {"out": out}).items())
        return " ".join([shlex.join(["simgen", *words]), *pairs])


def seal(root: Path, manifest: Manifest, blueprint: Blueprint) -> Card:
    """Write the card of a dataset that is otherwise whole, and then the checksums of all its files."""
    card = Card(manifest, blueprint)
    source = Path(__file__).with_name("templates").joinpath("dataset_card.md.j2").read_text(encoding="utf-8")
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {"text": _text, "counted": counted, "sentence": sentence}
    values = {"card": card, "manifest": manifest, "contents": manifest.contents, "recipe": manifest.contents.recipe}
    atomic.write_text(root / CARD, environment.from_string(source).render(values, hz=CONTROL_HZ))
    write_checksums(root)
    return card


def _generate_keys(recipe: Recipe) -> dict[str, Any]:
    """Every key whose default might change, and the rest where they are in use."""
    keys = recipe.model_dump(mode="json", exclude={"settings", "sensors"})
    keys |= recipe.settings.model_dump(
        mode="json", exclude={"reward"} if recipe.settings.hold_out else {"reward", "split"}
    )
    keys |= {"stress": stress.plain()} if (stress := recipe.settings.stress) else {}
    return {key: value for key, value in keys.items() if value or key in ("seed", "randomize")}


def _as_typed(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value)) or "[]"
    return value if isinstance(value, str) else json.dumps(value)


def _kind(feature: str) -> str:
    """Its name without the camera's."""
    first, *rest = feature.split(".")
    return feature if len(rest) < 2 else f"{first}.{rest[first == 'calibration']}"


def _text(value: object) -> str:
    """A user's words on one line, with nothing that Markdown or HTML would act on."""
    return re.sub(r"[\\`*\[\]<>|#&!~$]|(?<!\w)_|_(?!\w)|:(?=//)", r"\\\g<0>", " ".join(str(value).split()))
