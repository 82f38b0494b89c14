"""Draw the three furnished rooms, and under them every object family, as gallery.jpg. It is in docs/objects.md."""

import av
import gymnasium as gym
import mujoco
import numpy as np

import simgen
from simgen.assets import FAMILIES
from simgen.physics.render import Renderer
from simgen.robots import load_robot
from simgen.scenes import Scene, furnish
from simgen.scenes.instances import instances
from simgen.scenes.looks import add_looks
from simgen.scenes.room import add_room, aim

WIDTH, COLUMNS = 1440, 15
ROOMS = {"kitchen": ("apple", "bowl"), "office": ("stapler", "tray"), "workshop": ("screwdriver", "bin")}

RIGID = [name for name, family in FAMILIES.items() if not family.soft]


def room(setting: str, thing: str, host: str) -> np.ndarray:
    scene = Scene.parse({"setting": setting, "objects": [{"id": name, "category": name} for name in (thing, host)]})
    goal = [{"predicate": "inside", "args": [thing, host]}]
    task = simgen.Task.parse(
        {"instruction": f"put the {thing} in the {host}", "scene": furnish(scene, 50), "goal": goal}
    )
    view = {"render_mode": "rgb_array", "resolution": WIDTH // len(ROOMS), "quality": "balanced"}
    with gym.make("simgen/Task-v0", task=task, refine=False, **view) as env:
        env.reset(seed=0)
        return env.render()


def portraits() -> list[np.ndarray]:
    """One model holds every family under the floor, and each comes up onto the table in turn."""
    spec, spot, hidden = mujoco.MjSpec(), np.array([0.3, 0, 0]), (0, 0, -5)
    add_room(spec, load_robot("panda"))
    for category in RIGID:
        instance = instances(Scene.parse({"objects": [{"id": category, "category": category}]}), variant=0)[0]
        body = spec.worldbody.add_body(name=category, pos=hidden, mocap=True)
        for name, piece in {"": instance.piece, **instance.piece.parts}.items():
            add_looks(spec, body.add_body(name=f"{category}.{name}", pos=piece.affordances.origin), piece, instance)
        shape = instance.piece.affordances
        eye = spot + shape.center + np.linalg.norm(shape.size) * np.array([1.1, -0.9, 0.95])
        spec.worldbody.add_camera(name=category, pos=eye, xyaxes=aim(eye, spot + shape.center), fovy=36)
    model, pictures = spec.compile(), []
    data = mujoco.MjData(model)
    with Renderer(model, (WIDTH // COLUMNS,) * 2, "balanced") as renderer:
        for category in sorted(RIGID):
            data.mocap_pos[:] = hidden
            data.mocap_pos[model.body(category).mocapid] = spot
            mujoco.mj_forward(model, data)
            pictures.append(renderer.render(data, category))
    return pictures


tiles = portraits()
tiles += [np.full_like(tiles[0], 255)] * (-len(tiles) % COLUMNS)
rows = [[room(setting, *things) for setting, things in ROOMS.items()]]
rows += [tiles[first : first + COLUMNS] for first in range(0, len(tiles), COLUMNS)]
frame = av.VideoFrame.from_ndarray(np.vstack([np.hstack(row) for row in rows]), format="rgb24")

codec = av.CodecContext.create("mjpeg", "w")
codec.width, codec.height, codec.pix_fmt, codec.qmax = frame.width, frame.height, "yuvj444p", 4
with open("gallery.jpg", "wb") as file:
    file.write(bytes(codec.encode(frame)[0]))
print(f"gallery.jpg: {len(ROOMS)} rooms and {len(RIGID)} families")
