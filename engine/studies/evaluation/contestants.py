"""The policies under test, whatever kind each is, as actors."""

import contextlib
import os
from collections.abc import Callable, Sequence
from typing import Any

from simgen.core.errors import InputError, quoted
from simgen.core.user_code import fingerprint, name_of
from simgen.datasets.actors import BUILT_IN, Actor, CarriedPolicy, PolicyActor, make_actor
from simgen.envs.options import Viewing
from simgen.policies.folders import names_a_folder, open_folder
from simgen.policies.remote import RemotePolicy, is_address
from simgen.scenes.layout import LayoutError
from simgen.world.worlds import Worlds


class Contestant:
    """It pickles, so that it can go to a worker.

    Attributes:
        source: Its fingerprint, if it is a user's code or a trained policy.
        trained: Whether it is a `TrainedPolicy`, whose fingerprint covers all that decides its actions.
    """

    def __init__(
        self, given: Any, viewing: Viewing, chunk: int | None, remote: Callable[[str], RemotePolicy], afar: bool
    ) -> None:
        self.viewing, self._chunk, self.source = viewing, chunk, ""
        self.name: str = os.fspath(given) if isinstance(given, os.PathLike) else name_of(given)
        self.built_in = isinstance(given, str) and given in BUILT_IN
        self._policy: Any = None if isinstance(given, str) else given
        self._carried: CarriedPolicy | None = None
        if is_address(given):
            self._policy = remote(given)
        elif names_a_folder(given):
            self._policy = open_folder(given)
        elif isinstance(given, str) and not self.built_in:
            self._carried = CarriedPolicy(given, afar)
        self.trained = hasattr(self._policy, "driving")
        if isinstance(self._policy, RemotePolicy):
            self.name, self.viewing = self._policy.address, viewing.replace(cameras=self._policy.cameras)
        elif self.trained:
            body, self.source = self._policy.card.body, self._policy.fingerprint
            self.viewing = body.viewing if body else Viewing()
        elif not self.built_in:
            policy = self.policy  # which refuses a bad one
            self.source = fingerprint(given if self._carried else policy)

    @property
    def policy(self) -> Any:
        policy = self._carried.load() if self._carried else self._policy
        if not (self.built_in or self.trained) and (not callable(policy) or isinstance(policy, type)):
            raise InputError(f"A policy is a name, a folder, an address, or something to call, not {quoted(policy)}.")
        return policy

    def actor(self, worlds: Worlds) -> Actor:
        if self.built_in:
            return make_actor(self.name, worlds)
        kind = _RemoteActor if isinstance(self._policy, RemotePolicy) else PolicyActor
        return kind(worlds, self.name, self.policy, self.viewing, self._chunk)

    def try_once(self, worlds: Worlds) -> None:
        """Ask a policy of the user's for one action, which shows most faults."""
        with contextlib.suppress(LayoutError), contextlib.closing(self.actor(worlds)) as actor:
            worlds.reset(0, 0)
            actor.begin(0)
            actor.act()


def named(contestants: Sequence[Contestant]) -> dict[str, Contestant]:
    """Two of one name are told apart by a number."""
    names = [each.name for each in contestants]
    return {
        f"{each.name} ({names[: n + 1].count(each.name)})" if names.count(each.name) > 1 else each.name: each
        for n, each in enumerate(contestants)
    }


class _RemoteActor(PolicyActor):
    """An answer that is no action is the server's fault."""

    def blame(self, fault: str) -> Exception:
        return self.policy.fault(fault)
