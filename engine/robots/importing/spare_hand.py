"""The parallel gripper that an arm is given if it has none that works."""

import numpy as np

from simgen.robots.importing.fingers import outwards
from simgen.robots.importing.hands import Hand
from simgen.robots.importing.limbs import Limb
from simgen.robots.importing.poses import placed, pose, rounded, tidy, unit
from simgen.robots.importing.solids import fitted
from simgen.robots.importing.source import Shape, Source
from simgen.robots.looks import LOOKS
from simgen.robots.spec import load_robot

OURS = "ur5e"  # the built-in robot whose gripper an arm without one is given
SMALLEST = 0.65  # of its size, at which it still takes the smallest can
FLANGE = 0.025  # m from an arm's last axis, within which its end is looked for


def spare_hand(source: Source, limb: Limb, size: float, flange: str | None) -> Hand:
    """On the far end of the palm, or at its frame of this name."""
    palm, robot, scale = source.bodies[limb.palm], load_robot(OURS), round(float(np.clip(size, SMALLEST, 1)), 2)
    ends = np.array([frame[:3, 3] for frame in palm.frames.values()])
    own = points if len(points := palm.points()) else ends
    out = outwards(source, limb, np.concatenate([own, [palm.frames[flange][:3, 3]]]) if flange else own)
    rolls = abs(out @ palm.axle.axis) > 0.9
    across = np.eye(3)[np.abs(out).argmin()] if rolls else palm.axle.axis
    across = unit(across - (across @ out) * out)
    aside = np.linalg.norm(np.cross(own, out), axis=1)
    at = palm.frames[flange][:3, 3] if flange else out * (own[aside < aside.min() + FLANGE * scale] @ out).max()
    mount, arm = pose(at, np.column_stack([np.cross(across, out), across, out])), robot.arms[0]
    parts = [link for link in robot.links if arm.tool.link in (link.name, link.parent)]
    names, links, seen = {link.name: f"{limb.palm}_{link.name}" for link in parts}, [], {}
    for link in parts:
        keys = link.model_dump(exclude_defaults=True) | {"name": names[link.name]}
        keys |= {"parent": names.get(link.parent or "", limb.palm), "mass": rounded(link.mass * scale**3)}
        keys |= {
            "center": tidy(np.multiply(link.center, scale)),
            "inertia": [rounded(i * scale**5) for i in link.inertia],
        }
        keys["solids"] = [
            s.replace(size=tidy(np.multiply(s.size, scale)), pos=tidy(np.multiply(s.pos, scale))) for s in link.solids
        ]
        if joint := link.joint:
            scaled = {key: rounded(getattr(joint, key) * scale) for key in ("max_effort", "armature", "damping")}
            keys["joint"] = joint.replace(name=names[link.name], range=tidy(np.multiply(joint.range, scale)), **scaled)
        links.append(keys | ({"pos": tidy(np.multiply(link.pos, scale))} if joint else placed(mount)))
        worn = LOOKS[OURS]()[link.name].items()
        seen[names[link.name]] = [Shape(mesh, color).moved(np.diag([scale] * 3 + [1])) for color, mesh in worn]
    gripper = arm.gripper.model_dump(exclude={"joints", "stroke", "independent"})
    gripper |= {key: rounded(gripper[key] * scale) for key in ("stiffness", "fingertip", "depth")}
    gripper["fingers"] = [names[side[0]] for side in arm.gripper.fingers]
    tool, camera = (mount @ pose(np.multiply(each.pos, scale), each.quat) for each in (arm.tool, arm.camera))
    # Fingers that the file has fixed would stand round the new ones.
    seen[palm.name] = [shape for shape in palm.seen if (shape.mesh.centroid - at) @ out < 0]
    return Hand(
        fitted(points[(points - at) @ out < 0.005], 2),
        links,
        seen,
        gripper,
        tool,
        camera,
        scale * arm.gripper.max_opening,
    )
