"""A command's defaults, composed by Hydra from ``configs/command/<name>.yaml``.

Only simgen's own files pass through Hydra. A user's values are merged afterwards, so they are never subject to its
override grammar or to interpolation.
"""

import threading
from typing import Any, cast

from simgen import configs

CONFIGS = configs.FOLDER

_hydra_lock = threading.Lock()


def load_defaults(name: str) -> dict[str, Any]:
    """Return the composed defaults of the command `name` as plain data."""
    from hydra import compose, initialize_config_dir, version
    from hydra.core.global_hydra import GlobalHydra
    from omegaconf import OmegaConf

    # Hydra keeps one global instance, and the caller may be a Hydra application with its own.
    with _hydra_lock:
        theirs, base = GlobalHydra.instance().hydra, version.getbase()
        GlobalHydra.instance().clear()
        try:
            with initialize_config_dir(str(CONFIGS), version_base="1.3"):
                config = compose(f"command/{name}")
        finally:
            GlobalHydra.instance().hydra = theirs
            version.VersionBase.instance().version_base = base
    return cast(dict[str, Any], OmegaConf.to_container(config, resolve=True)).get("command") or {}
