"""The one client for language models. It speaks OpenAI's chat API to the address that the user gave, and to no other.

::

    model = LanguageModel(Endpoint.of(url, name, seconds), cache=out / "replies")
    text = model.reply([{"role": "user", "content": "..."}], schema)
    data = json_object(text)  # Validate it: a server may ignore the schema.
"""

import hashlib
import ipaddress
import json
import math
import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

from simgen.core import atomic
from simgen.core.errors import InputError, SimgenError, quoted
from simgen.core.extras import require
from simgen.core.llm_budget import Budget
from simgen.core.llm_json import json_object

FORMAT = "simgen.reply/1"
URL_VARIABLE, KEY_VARIABLE = "OPENAI_BASE_URL", "OPENAI_API_KEY"
MAX_TOKENS = 1024  # of a reply, which is a few times the longest task that a model has cause to write
MAX_BYTES = 2**20  # of a server's answer, whatever it makes of that
RETRY_SECONDS = (0.5, 2.0)  # before each further try at a server that says it is busy or broken
_SHORTEST_SECRET = 8  # A shorter key is a stand-in such as "none", and hiding it would mangle ordinary words.

Message = Mapping[str, str]


class ModelError(SimgenError):
    """The server is dead, slow, garbled or refuses."""


class NoAnswer(ModelError):
    """The server is there, but this reply took too long or was garbled."""


class Endpoint(NamedTuple):
    """`seconds` is how long one reply may take."""

    url: str
    model: str
    seconds: float

    @classmethod
    def of(cls, url: str | None, model: str, seconds: float) -> Self:
        """Check an address, which is the environment's if none is given. There is no default."""
        if not (url := (url or os.environ.get(URL_VARIABLE, "")).strip()):
            raise InputError(
                "A language model needs its server's address, and simgen has no default. "
                f"Add llm_url=http://127.0.0.1:8080/v1 or the like, or set {URL_VARIABLE}."
            )
        try:
            parts = urlsplit(url)
            sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and url.isprintable()
        except ValueError:
            sound = False
        if "@" in url or "?" in url:
            raise InputError(f"llm_url takes no password or query, since errors show it. Put a key in {KEY_VARIABLE}.")
        if not sound:
            raise InputError(f"llm_url={quoted(url)} is no address. One looks like http://127.0.0.1:8080/v1.")
        require("agents", "A language model", "openai")
        return cls(url, model, seconds)


class _Refused(Exception):
    def __init__(self, status: int, body: str) -> None:
        self.status, self.body = status, body


class LanguageModel:
    """Each reply is kept in `cache` under a hash of what was asked, so that asking again calls nothing.

    Args:
        budget: What it may spend. With one, a `NoAnswer` is kept too, so that a run which went on after it repeats.

    Attributes:
        calls, cached: How many replies came from the server, and how many from the cache.
    """

    def __init__(self, endpoint: Endpoint, cache: Path, budget: Budget | None = None) -> None:
        self.endpoint, self._cache, self._budget = endpoint, cache, budget
        self.calls = self.cached = 0
        # What is sent in place of the options, each time that the server refuses those. A budget needs some limit.
        limits = [{"max_tokens": MAX_TOKENS}, {"max_completion_tokens": MAX_TOKENS}]
        self._fallbacks: list[dict[str, int]] = limits if budget else [{}]
        self._plain: dict[str, int] | None = None

    def reply(self, messages: Sequence[Message], schema: Mapping[str, Any] | None = None, seed: int = 0) -> str:
        """The model's next message, held to a JSON schema if the server can do that. Raises `ModelError`."""
        request = {"model": self.endpoint.model, "messages": [dict(message) for message in messages]}
        options: dict[str, Any] = {"temperature": 0, "seed": seed % 2**31, "max_tokens": MAX_TOKENS}
        if schema is not None:
            options["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
        file = self._cache / f"{hashlib.sha256(json.dumps(request | options).encode()).hexdigest()[:32]}.json"
        if file.exists():
            stored = json_object(file.read_text("utf-8", "replace")) or {}
            if stored.get("format") != FORMAT or not isinstance(stored.get("text"), str):
                raise InputError(f"The cached reply {file} is damaged. Delete it, and the model is asked again.")
            self.cached += 1
            if stored.get("failed"):
                raise NoAnswer(stored["text"])
            return str(stored["text"])
        most = len(json.dumps(request | options)) + MAX_TOKENS  # No token is shorter than a byte.
        if self._budget:
            self._budget.reserve(most)
        entry, tokens = {"format": FORMAT, "model": self.endpoint.model}, None
        try:
            text, tokens = self._ask(request, options)
            atomic.write_json(file, entry | {"text": text})
        except NoAnswer as fault:
            if self._budget:
                atomic.write_json(file, entry | {"text": str(fault), "failed": True})
            raise
        except ModelError:
            tokens = 0
            raise
        finally:
            if self._budget and tokens is not None:
                self._budget.refund(most - tokens)
        self.calls += 1
        return text

    def _ask(self, request: dict[str, Any], options: dict[str, Any]) -> tuple[str, int | None]:
        """The reply, and the tokens that the server charged, if it says."""
        waits = list(RETRY_SECONDS)
        while True:
            try:
                body = self._post(request | (options if self._plain is None else self._plain))
                break
            except _Refused as refusal:
                if refusal.status in (400, 422) and self._fallbacks:
                    # Some servers know no schemas, and some models take no temperature.
                    self._plain = self._fallbacks.pop(0)
                elif (refusal.status == 429 or refusal.status >= 500) and waits:
                    time.sleep(waits.pop(0))
                else:
                    hint = f" Check {KEY_VARIABLE}." if refusal.status in (401, 403) else ""
                    hint = " Check llm_url and llm_model." if refusal.status == 404 or refusal.status < 400 else hint
                    raise self._error(f"answered with status {refusal.status}: {quoted(refusal.body)}.{hint}") from None
        try:
            answer = json.loads(body)
            text, tokens = (
                answer["choices"][0]["message"]["content"] or "",
                (answer.get("usage") or {}).get("total_tokens"),
            )
            return text.encode("utf-8", "replace").decode(), tokens if isinstance(tokens, int) and tokens > 0 else None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._error(
                f"answered with something that is no chat completion: {quoted(body)}.", NoAnswer
            ) from None

    def _post(self, request: dict[str, Any]) -> str:
        import openai

        url, _, seconds = self.endpoint
        deadline = math.inf
        slow = self._error(f"took more than {seconds:g} s to reply. If it is only slow, raise llm_timeout.", NoAnswer)

        def read(response: Any) -> str:
            body = b""
            for chunk in response.iter_bytes():
                if len(body := body + chunk) > MAX_BYTES:
                    raise self._error(f"sent more than {MAX_BYTES // 2**20} MiB in one reply.", NoAnswer)
                if time.monotonic() > deadline:
                    raise slow
            return _without_key(body.decode("utf-8", "replace"))

        def refuse_errors(response: Any) -> None:  # before the library reads their bodies, which it does without limit
            if response.status_code != 200:
                raise _Refused(response.status_code, read(response))

        # A redirect leads to an address that the user did not give, and a proxy has no way to this machine's loopback.
        hooks = {"response": [refuse_errors]}
        http = openai.DefaultHttpxClient(follow_redirects=False, trust_env=not _is_loopback(url), event_hooks=hooks)
        key = _key() or "none"
        if not (key.isascii() and key.isprintable()):
            raise InputError(f"{KEY_VARIABLE} holds characters that no key has. Set it again.")
        try:
            with openai.OpenAI(base_url=url, api_key=key, timeout=seconds, max_retries=0, http_client=http) as client:
                completions = client.chat.completions.with_streaming_response
                deadline = time.monotonic() + seconds  # Only now, since the library's lazy imports can take seconds.
                with completions.create(**request) as response:
                    return read(response)
        except (ModelError, _Refused):
            raise
        except Exception as error:  # noqa: BLE001 - the HTTP library's own errors escape while a body is being read
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) and error.__cause__ else error
            if isinstance(cause, ModelError | _Refused):
                raise cause from None
            if time.monotonic() >= deadline:
                raise slow from None
            raise self._error(f"could not be reached, or hung up ({cause}). Is it running?") from None

    def _error(self, what: str, kind: type[ModelError] = ModelError) -> ModelError:
        return kind(_without_key(f"The language model's server at {self.endpoint.url} {what}"))


def _key() -> str:
    return os.environ.get(KEY_VARIABLE, "").strip()


def _without_key(text: str) -> str:
    """A server may echo the key, and what it says is stored and shown."""
    return text.replace(_key(), "[key]") if len(_key()) >= _SHORTEST_SECRET else text


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
