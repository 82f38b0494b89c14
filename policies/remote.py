"""A vision-language-action model on a server that speaks openpi's protocol."""

import contextlib
import socket
import threading
import time
from collections.abc import Mapping
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from simgen.core.errors import InputError, SimgenError, quoted
from simgen.core.extras import require
from simgen.policies.openpi_wire import pack, unpack

LIBERO_INPUTS = {
    "observation/image": "front",
    "observation/wrist_image": "wrist",
    "observation/state": "libero_state",
    "prompt": "instruction",
}
"""What openpi's LIBERO policies take."""

NOT_CAMERAS = ("instruction", "libero_state", "proprio", "state")
_MAX_BYTES = 64 * 2**20  # of one message from the server


class ServerError(SimgenError):
    """The server is dead, slow or garbled. That says nothing of the policy."""


def is_address(policy: object) -> bool:
    return isinstance(policy, str) and policy.lower().startswith(("ws://", "wss://"))


class RemotePolicy:
    """It takes the observation of an environment that has its `cameras`, and returns the server's chunk of actions.

    It connects at the first call and after a fault, and only to `address`: through no proxy, and by no redirect.

    Args:
        inputs: For each of the server's keys, a camera or one of `NOT_CAMERAS`.
        seconds: How long connecting, or one answer, may take.

    Attributes:
        latencies: Of each answer so far, in seconds.
    """

    wants_halves = True  # It is shown `proprio` and `state` by name, even with no camera.

    def __init__(self, address: str, inputs: Mapping[str, str] | None = None, seconds: float = 60.0) -> None:
        try:
            parts = urlsplit(address)
            self._host, self._port = parts.hostname, parts.port or (443 if parts.scheme == "wss" else 80)
        except ValueError:
            self._host = None
        if "@" in address or "?" in address:
            raise InputError("A policy's address takes no password or query, since reports show it.")
        if not (is_address(address) and self._host and address.isprintable()):
            raise InputError(f"{quoted(address)} is no address. One looks like ws://127.0.0.1:8000.")
        require("agents", "A remote policy", "websockets", "msgpack")
        self.address, self.inputs, self.seconds = address, dict(inputs or LIBERO_INPUTS), seconds
        self.cameras = list(dict.fromkeys(source for source in self.inputs.values() if source not in NOT_CAMERAS))
        self.latencies: list[float] = []
        self._instruction = ""
        self._open = contextlib.ExitStack()
        self._link: tuple[Any, socket.socket] | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.address, self.inputs, self.seconds)

    def instruct(self, text: str) -> None:
        self._instruction = text

    def __call__(self, observation: Mapping[str, np.ndarray]) -> np.ndarray:
        sources = {**observation, "instruction": self._instruction}
        if "libero_state" in self.inputs.values():
            sources["libero_state"] = _libero_state(observation["proprio"])
        request = pack({key: sources[source] for key, source in self.inputs.items()})
        self.connect()
        start = time.monotonic()
        answer = self._exchange(request)
        self.latencies.append(time.monotonic() - start)
        try:
            actions = np.array(answer["actions"], float, ndmin=2)
        except (LookupError, TypeError, ValueError):
            raise self.fault(f"answered with no array of actions: {quoted(answer)}.") from None
        if actions.ndim != 2 or not actions.size or not np.isfinite(actions).all():
            raise self.fault(f"answered with actions of shape {actions.shape}, which are not rows of finite numbers.")
        return actions

    def connect(self) -> None:
        from websockets.exceptions import WebSocketException
        from websockets.sync.client import connect

        if self._link is not None:
            return
        try:
            raw = self._open.enter_context(socket.create_connection((self._host, self._port), self.seconds))
            raw.settimeout(None)
            raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # No pings: a server that is busy with its model answers none.
            options: dict[str, Any] = {"compression": None, "max_size": _MAX_BYTES, "ping_interval": None}
            opening = connect(self.address, sock=raw, open_timeout=self.seconds, close_timeout=1, **options)
            self._link = self._open.enter_context(opening), raw
        except (OSError, ValueError, WebSocketException) as error:
            raise self.fault(f"could not be reached ({error}). Is it running?") from None
        self._exchange(None)  # The server speaks first, with its metadata.

    def close(self) -> None:
        self._link = None
        with contextlib.suppress(OSError):
            self._open.close()

    def fault(self, what: str) -> ServerError:
        """Hang up, so that a late answer is never taken for the next one, and return the error."""
        self.close()
        return ServerError(f"The policy's server at {self.address} {what}")

    def _exchange(self, request: bytes | None) -> Any:
        from websockets.exceptions import WebSocketException

        assert self._link is not None
        (link, raw), deadline = self._link, time.monotonic() + self.seconds
        # Sending has no limit of its own, and blocks if the server stops reading.
        watchdog = threading.Timer(self.seconds + 1, _cut, [raw])
        watchdog.start()
        try:
            if request is not None:
                link.send(request)
            data = link.recv(max(deadline - time.monotonic(), 0))
        except (OSError, WebSocketException) as error:
            if isinstance(error, TimeoutError) or time.monotonic() > deadline:
                raise self.fault(
                    f"took more than {self.seconds:g} s. If it is only slow, raise policy_timeout."
                ) from None
            raise self.fault(f"hung up ({error}).") from None
        finally:
            watchdog.cancel()
        if isinstance(data, str):  # which is how it sends its traceback
            raise self.fault(f"reported an error: {quoted(data.strip().rpartition(chr(10))[2])}.")
        try:
            return unpack(data)
        except ValueError as error:
            raise self.fault(f"sent something that is not openpi's msgpack ({error}).") from None


def _cut(raw: socket.socket) -> None:
    with contextlib.suppress(OSError):
        raw.shutdown(socket.SHUT_RDWR)


def _libero_state(proprio: np.ndarray) -> np.ndarray:
    """The tool's position and rotation vector, and each finger's place. Those end `proprio`, with a wxyz quaternion."""
    position, w, axis, opening = proprio[-8:-5], float(proprio[-5]), proprio[-4:-1], proprio[-1]
    if abs(np.linalg.norm(proprio[-5:-1]) - 1) > 1e-4:
        raise InputError(
            "libero_state describes one bolted arm with a gripper. For this robot, send proprio in policy_inputs=."
        )
    turn = axis * 2 * np.arccos(np.clip(w, -1, 1)) / max(float(np.linalg.norm(axis)), 1e-9)
    return np.array([*position, *turn, opening / 2, -opening / 2], np.float32)
