"""Load a dataset with the real LeRobot library, and save what it saw to an .npz file.

    python load_with_lerobot.py DATASET OUT.npz

This runs in LeRobot's own environment and imports nothing from simgen. The file has every frame's value of
each feature (images as height x width x 3 uint8) and ``task``, plus ``stats/<feature>/<name>`` and ``meta/<name>``.
"""

import sys

import numpy as np
from lerobot.datasets.lerobot_dataset import LeRobotDataset


def main(root, out):
    dataset = LeRobotDataset("local/dataset", root=root, video_backend="pyav")
    items = [dataset[n] for n in range(len(dataset))]
    seen = {key: np.stack([np.asarray(item[key]) for item in items]) for key in items[0]}
    for key in dataset.meta.video_keys:
        seen[key] = (seen[key].transpose(0, 2, 3, 1) * 255).round().astype(np.uint8)
    for key, statistics in dataset.meta.stats.items():
        seen |= {f"stats/{key}/{name}": value for name, value in statistics.items()}
    seen |= {"meta/episodes": dataset.num_episodes, "meta/frames": len(dataset), "meta/fps": dataset.fps}
    np.savez(out, **seen)


if __name__ == "__main__":
    main(*sys.argv[1:])
