"""Built-in visual meshes for robots. A new look is one file here and one entry in `LOOKS`."""

from collections.abc import Callable

from simgen.robots.looks import panda
from simgen.robots.looks.loft import Look

LOOKS: dict[str, Callable[[], Look]] = {"panda": panda.look}
