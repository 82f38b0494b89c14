"""The names that ``compensate=`` takes."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

from simgen.core.errors import InputError
from simgen.policies.compensation.base import Compensator
from simgen.policies.compensation.baselines import BlindLora, Integral
from simgen.policies.compensation.lora import Lora
from simgen.policies.compensation.observer import Observer
from simgen.policies.compensation.response import Response
from simgen.policies.compensation.tap import Tap, network_in

METHODS: dict[str, type[Compensator]] = {
    "none": Compensator,
    "observer": Observer,
    "lora": Lora,
    "integral": Integral,
    "lora_zero": BlindLora,
}


def check_methods(methods: Iterable[str], policy: Any, name: str) -> None:
    """Raise an `InputError` unless each method suits the policy of that `name`."""
    for method in methods:
        if issubclass(METHODS[method], Lora) and network_in(policy) is None:
            raise InputError(
                f"compensate={method} adapts a torch network, and the policy {name} shows none. Give policy= a trained "
                "folder or an object with a `network`, or use compensate=observer, which wraps any policy."
            )


@contextlib.contextmanager
def compensator_for(method: str, response: Response, policy: Any) -> Iterator[Compensator]:
    if issubclass(kind := METHODS[method], Lora):
        with Tap(network_in(policy)) as tap:
            yield kind(response, tap)
    else:
        yield kind(response)
