"""A model on a server, as the policy of a recording."""

import contextlib
import json
from collections.abc import Iterator, Mapping
from typing import Self

from simgen.datasets.actors import hand_over
from simgen.envs.cameras import check_cameras
from simgen.envs.options import Viewing
from simgen.policies.remote import RemotePolicy
from simgen.world.blueprint import Blueprint

SIDE = 224  # pixels of the images that openpi's models take


class _Served(RemotePolicy):
    chunk = None

    def driving(self, blueprint: Blueprint) -> Self:
        """Like a trained policy, it says which cameras it needs."""
        check_cameras(blueprint.scene, self.cameras)
        self.viewing = Viewing(cameras=tuple(self.cameras), resolution=(SIDE, SIDE))
        return self


@contextlib.contextmanager
def serving(address: str, inputs: Mapping[str, str], seconds: float) -> Iterator[str]:
    """Within the block, `make_actor` takes the address. Yields what it is sent, as a job's settings keep that."""
    policy = _Served(address, inputs, seconds)
    hand_over(address, policy)
    try:
        yield json.dumps(policy.inputs, sort_keys=True)
    finally:
        hand_over(address, None)
        policy.close()
