"""Where a job's shards run: the `runner` and `address` keys that commands share, and their checks."""

import re
import socket
import sys
from typing import Literal, NamedTuple, get_args

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.extras import require

Runner = Literal["local", "ray"]

RETRIES = 3
"""How often a shard is tried again after its process or its machine died. An error that it raises is not retried."""

_CONNECT_SECONDS = 10.0
_ADDRESS = re.compile(r"(?:\[(?P<v6>[0-9A-Fa-f:.]+)\]|(?P<host>[A-Za-z0-9][\w.-]{0,252})):(?P<port>[0-9]{1,5})")


class Crew(NamedTuple):
    """Where shards run, as `Job.run` takes it. It has no bearing on the data."""

    workers: int | None
    runner: Runner
    address: str | None


class Endpoint(NamedTuple):
    host: str
    port: int


def check_runner(runner: str, address: str | None) -> None:
    """Raise an `InputError` unless the two keys make sense together. Nothing is contacted."""
    if runner not in get_args(Runner):
        raise unknown("runner", runner, get_args(Runner))
    if runner == "local":
        if address is not None:
            raise InputError("address is of no use to runner=local. Add runner=ray, or leave it out.")
        return
    require("cluster", "runner=ray", "ray")
    if address is not None:
        endpoint_of(address)
    elif not ("ray" in sys.modules and sys.modules["ray"].is_initialized()):
        raise InputError(
            "runner=ray needs address=HOST:PORT, as `ray start --head` prints it. simgen starts no cluster itself."
        )


def endpoint_of(address: str) -> Endpoint:
    """Only a host and a port pass. Given ``local`` Ray would start a cluster, and given ``auto`` search for one."""
    match = _ADDRESS.fullmatch(address)
    if not match or not 0 < int(match["port"]) < 2**16:
        raise InputError(
            f"address is the HOST:PORT of a Ray cluster's head, such as 10.0.0.5:6379, not {quoted(address)}. "
            "Run the command on a machine of that cluster."
        )
    return Endpoint(match["v6"] or match["host"], int(match["port"]))


def check_listening(address: str) -> None:
    """Fail at once where Ray would try for many minutes."""
    try:
        socket.create_connection(endpoint_of(address), _CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"No Ray cluster answers at {address} ({cause}). Start it, or mend the address.") from None
