"""What is seen of an object."""

import mujoco

from simgen.assets.family import Piece
from simgen.physics.visuals import add_visual
from simgen.scenes.instances import Instance


def add_looks(spec: mujoco.MjSpec, body: mujoco.MjsBody, piece: Piece, instance: Instance) -> None:
    """Show `piece`, which is the instance's own or one of its parts."""
    for index, (mesh, rgba) in enumerate(piece.looks):
        add_visual(spec, body, f"{body.name}/{index}", mesh, rgba)
