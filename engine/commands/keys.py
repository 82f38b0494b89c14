"""The keys that several commands share. Each has one type and one meaning, wherever it stands."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from simgen.core.errors import InputError
from simgen.core.specs import Document

MAX_WORKERS = 1024

Workers = Annotated[int, Field(ge=1, le=MAX_WORKERS)] | None
Timeout = Annotated[float, Field(gt=0, le=86_400)]  # s
Minutes = Annotated[float, Field(gt=0, le=1e6)]
ModelName = Annotated[str, Field(min_length=1)]
Tokens = Annotated[int, Field(ge=0)]
Worlds = Annotated[int, Field(ge=1, le=100_000)]
Weeks = Annotated[int, Field(ge=1, le=5200)]

SpecSource = str | dict[str, Any] | Path | InstanceOf[Document]
"""A stress scenario, a market or an organisation: by its name, as a file, written out, or as the spec itself."""

SHARED = {
    "robot": "A built-in robot, a robot file or the folder of an import, in place of the task's own.",
    "assets": "A folder of assets, as the asset commands write it. The task may then name them.",
    "action_mode": "ee_delta, ee_pose, joint_pos or joint_delta.",
    "randomize": "What varies between episodes: any of assets (sizes, proportions, colours, materials), layout "
    "(poses), appearance (cameras, light, textures) and language (the instruction's wording).",
    "hold_out": "Levels that vary over only one of two disjoint sets, so that the other is unseen.",
    "split": "Which of those sets: train or test.",
    "refine": "Verify each task first, editing its scene if need be, unless it carries evidence already.",
    "severity": "A factor on the faults of a stress scenario. 0 is a healthy arm.",
    "policy_inputs": "For each key of a policy's server, a camera, instruction, libero_state, proprio or state. The "
    "default suits openpi's LIBERO policies.",
    "policy_timeout": "The seconds that a policy's server may take over one answer.",
    "extra_cameras": "Cameras of your own, as in '{top: {position: [0.5,0,1], look_at: [0.5,0,0], fov: 50}}'. With "
    "`mount: tool`, one moves with the hand.",
    "resolution": "The images' side in pixels, or [height,width]. A video's must be even.",
    "quality": "fast, balanced (smooth edges) or high (cast shadows too).",
    "depth": "Record each camera's depth, in millimetres.",
    "segmentation": "Record which object each pixel shows.",
    "calibration": "Record each camera's intrinsics and pose at every frame.",
    "market": "marketplace, grocer, a market file, the folder of a fit, or changes to one of those, as in "
    "{base: grocer, shoppers: {count: 5000}}.",
    "agents": "rules, idle, random, experimenter, llm or module:Class, for all roles. Or by role, as in "
    "{finance: llm, others: rules}.",
    "organisation": "standard, a file, or changes to the standard one, as in {communication: false}.",
    "memo": "The owners' standing strategy, which every role gets. The default agents take only a horizon from it, "
    "which can also be given outright: {text: Grow, horizon_weeks: 52}.",
    "turn_timeout": "The seconds that an agent of your own may take over a turn.",
    "decimal": "The decimal mark of a number such as 1.234, where the file does not show it: point or comma.",
    "llm_url": "A language model's OpenAI-compatible server, such as http://127.0.0.1:8080/v1. The default is "
    "OPENAI_BASE_URL, and without either nothing is contacted. A key is read from OPENAI_API_KEY.",
    "llm_model": "The model's name on that server.",
    "llm_timeout": "The seconds that one reply may take.",
    "llm_budget": "The most tokens to spend. The job stops before it would pass them, and resumes with more.",
    "device": "Where the model runs: cpu, cuda, cuda:N, or auto for CUDA where there is one.",
    "workers": "How many processes work. With null, one for each usable CPU. No result depends on it.",
    "runner": "local, or ray to work on a cluster. Both write the same.",
    "address": "The HOST:PORT of that cluster's head.",
}
"""The help of a key that a command's docstring leaves out."""


def with_keys(env: dict[str, Any], **keys: Any) -> dict[str, Any]:
    """An environment's keywords: those in `env`, and those that were given as keys of their own."""
    given = {key: value for key, value in keys.items() if value is not None}
    if twice := given.keys() & env.keys():
        raise InputError(f"{min(twice)} is given twice: by itself and in env. Keep one.")
    return env | given
