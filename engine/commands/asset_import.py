"""``simgen asset import``: mesh files and articulated models become objects that work in physics."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from pydantic import NonNegativeInt

from simgen.commands.asset_keys import MESH_LIBRARIES, Mass, Name, Size
from simgen.commands.asset_text import asset_text
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import default_out
from simgen.commands.keys import Workers
from simgen.core.errors import InputError
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch

if TYPE_CHECKING:
    from simgen.assets.importing.frame import Corrections
    from simgen.commands.asset_shard import Made


@command(text=asset_text)
def asset_import(
    file: Path,
    *,
    name: Name = DEFAULT,
    size: Size = DEFAULT,
    mass: Mass = DEFAULT,
    units: Literal["m", "cm", "mm", "in"] | None = DEFAULT,
    up: Literal["z", "y", "x", "-z", "-y", "-x"] | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Import an object: repair it, stand it up, cut it into convex parts, find its grasps, and try it in physics.

    What was assumed is printed, and each key corrects one assumption. In a folder, a bad file is left out and named.
    An asset that fails its trials is still written, and the exit status is 1.

    The summary has `assets: [{name, file, mjcf, urdf, glb, mesh, size, mass, watertight, stable, fault, trials,
    notes}]` and `skipped: [{source, reason}]`. `out` is then an assets= for design, generate and evaluate.

    Args:
        file: An OBJ, STL, PLY, GLB, glTF, URDF or MJCF file, or a folder of them.
        name: What sentences call it. The default is from the file's name.
        size: Its longest side in metres, or [x,y,z] as it stands.
        mass: In kilograms. The default follows from its volume.
        units: The file's: m, cm, mm or in. By default they are worked out.
        up: The file's axis that points up: z, y or x, or -z, -y or -x. By default it is worked out.
        seed: Decides the trials.
        out: The folder, with one in it for each asset. The default is named after the file, under runs/assets.

    Example:
        simgen asset import scans/mustard_bottle.glb mass=0.6 out=my_assets/mustard
        simgen asset import thingiverse units=mm up=z out=my_assets/printed
    """
    stopwatch = Stopwatch()
    require("assets", "Importing an asset", *MESH_LIBRARIES)
    from simgen.assets.importing.files import companions, object_files
    from simgen.assets.importing.frame import Corrections
    from simgen.assets.importing.names import distinct, name_of, name_of_file
    from simgen.commands.asset_job import digests, run
    from simgen.commands.asset_shard import Order
    from simgen.core.jobs import Job

    if size and units:
        raise InputError("size and units both say how large it is. Keep one.")
    said, title = Corrections(units, up, size, mass), file.resolve().name
    out = out or default_out("assets", name or file.resolve().stem)
    files = object_files(file, leaving_out=out)
    names = distinct([name_of(name or "") or name_of_file(each) for each in files])
    orders = [
        Order(own, str(each), partial(_imported, each, own, said), seed, alone=len(files) == 1)
        for own, each in zip(names, files, strict=True)
    ]
    read = digests([*files, *companions(files)], file)
    job = Job(out, "asset import", {"files": read, "name": name, "seed": seed, **said._asdict()})
    return run(job, title, orders, workers, stopwatch)


def _imported(file: Path, name: str, said: "Corrections") -> Iterator["Made"]:
    from simgen.assets.importing.files import import_file
    from simgen.commands.asset_shard import Made

    yield Made(import_file(file, name, said))
