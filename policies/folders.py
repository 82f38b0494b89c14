"""Open the trained folder that a command's `policy` names. Torch is loaded only if it names one."""

import os
from typing import TYPE_CHECKING, Any

from simgen.core.errors import InputError
from simgen.core.extras import require
from simgen.core.user_code import fingerprint
from simgen.datasets.actors import BUILT_IN, check_policy, hand_over
from simgen.policies.remote import is_address

if TYPE_CHECKING:
    from simgen.policies.trained import TrainedPolicy


def names_a_folder(given: Any) -> bool:
    """A built-in name wins over a folder of that name, which ``./expert`` still reaches."""
    if not isinstance(given, str):
        return isinstance(given, os.PathLike)
    looks_like_one = "://" not in given and ("/" in given or os.sep in given)
    return given not in BUILT_IN and (looks_like_one or os.path.isdir(os.path.expanduser(given)))


def open_folder(folder: str | os.PathLike[str], device: str = "cpu") -> "TrainedPolicy":
    require("learn", "A trained policy", "torch", "safetensors")
    from simgen.core.devices import choose_device
    from simgen.policies.trained import TrainedPolicy

    return TrainedPolicy.load(folder, choose_device(device))


def admit(name: str) -> str | None:
    """Check a `policy` of any kind, so that `make_actor` takes its name. Returns its fingerprint, unless built in."""
    if is_address(name):
        raise InputError(
            f"The server {name} can act only in generate and evaluate. A fork of its data takes mode=hold."
        )
    if names_a_folder(name):
        hand_over(name, policy := open_folder(name))
        return policy.fingerprint
    hand_over(name, None)
    check_policy(name)
    return None if name in BUILT_IN else fingerprint(name)
