"""Built-in visual meshes for robots. A new look is one file here and one entry in `LOOKS`."""

from collections.abc import Callable

from simgen.robots.looks import aloha, dexterous, humanoid, mobile, panda, so101, ur5e
from simgen.robots.looks.loft import Look

LOOKS: dict[str, Callable[[], Look]] = {
    "aloha": aloha.look,
    "dexterous": dexterous.look,
    "humanoid": humanoid.look,
    "mobile": mobile.look,
    "panda": panda.look,
    "so101": so101.look,
    "ur5e": ur5e.look,
}
