"""One episode as Minari stores it: a row for each observation, so one more than there are actions.

`observations` is what the environment gives: one vector, or with cameras `proprio`, `state` and an image each. Row t of
`infos` goes with observation t, and holds `is_success` and every other feature under its own name. What belongs to an
action is zero in the last row, and labels repeat there.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from simgen.datasets.columns import from_arrow, video_key

DATA, METADATA, EPISODE_FILE = "data", "metadata.json", "part-0.arrow"
HALVES = {"proprio": "observation.state", "state": "observation.environment_state"}

_OF_ACTIONS = ("action", "next.reward", "next.done", "next.truncated", "clean_action", "noisy")


def write_episode_file(folder: Path, columns: Mapping[str, np.ndarray], cameras: Sequence[str]) -> None:
    """`columns` are by feature. Observations and what cameras read have their last row, and the rest gain one."""
    length, rows = len(columns["action"]), dict(columns)
    success = np.append(False, rows.pop("next.success"))
    for name, values in rows.items():
        if len(values) == length:
            rows[name] = np.concatenate([values, np.zeros_like(values[-1:]) if name in _OF_ACTIONS else values[-1:]])
    seen = {part: rows.pop(name) for part, name in (HALVES | {name: video_key(name) for name in cameras}).items()}
    done, truncated = rows.pop("next.done"), rows.pop("next.truncated")
    table = {
        "observations": _struct(seen) if cameras else _array(np.hstack(list(seen.values()))),
        "actions": _array(rows.pop("action")),
        "rewards": _array(rows.pop("next.reward")),
        "terminations": _array(done & ~truncated),
        "truncations": _array(truncated),
    }
    batch = pa.record_batch(table | {"infos": _struct({"is_success": success} | rows)})
    folder.mkdir(exist_ok=True)
    options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
    with pa.ipc.new_file(str(folder / EPISODE_FILE), batch.schema, options=options) as file:
        file.write_batch(batch)


def read_episode_file(folder: Path, proprio_size: int) -> dict[str, np.ndarray]:
    """By feature, with a row for each action. Images and what else cameras read are flat."""
    with pa.OSFile(str(folder / EPISODE_FILE)) as source:
        batch = pa.ipc.open_file(source).get_batch(0)
    batch.validate(full=True)
    seen, infos = batch["observations"], batch["infos"]
    if pa.types.is_struct(seen.type):
        rows = {HALVES.get(part.name) or video_key(part.name): from_arrow(seen.field(part.name)) for part in seen.type}
    else:
        rows = dict(zip(HALVES.values(), np.hsplit(from_arrow(seen), [proprio_size]), strict=True))
    rows |= {part.name: from_arrow(infos.field(part.name)) for part in infos.type}
    rows |= {"action": from_arrow(batch["actions"]), "next.reward": from_arrow(batch["rewards"])}
    rows["next.truncated"] = from_arrow(batch["truncations"])
    rows["next.done"] = from_arrow(batch["terminations"]) | rows["next.truncated"]
    success = rows.pop("is_success")
    return {name: values[:-1] for name, values in rows.items()} | {"next.success": success[1:]}


def _array(values: np.ndarray) -> pa.Array:
    flat = pa.array(values.ravel())
    return flat if values.ndim == 1 else pa.FixedSizeListArray.from_arrays(flat, values[0].size)


def _struct(parts: Mapping[str, np.ndarray]) -> pa.StructArray:
    arrays = [_array(values) for values in parts.values()]
    shapes = [{"shape": ",".join(map(str, values.shape[1:]))} if values.ndim > 1 else None for values in parts.values()]
    fields = [pa.field(name, a.type, metadata=shape) for name, a, shape in zip(parts, arrays, shapes, strict=True)]
    return pa.StructArray.from_arrays(arrays, fields=fields)
