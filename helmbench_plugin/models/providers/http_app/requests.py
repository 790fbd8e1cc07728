"""The requests of an `http` entry: filling them in, sending them, and keeping values from their responses."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from http.cookiejar import CookieJar
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from helmbench_plugin.core.calls import Json, Trace
from helmbench_plugin.core.models import PLACEHOLDER
from helmbench_plugin.core.notes import Note, Outside
from helmbench_plugin.models.providers.environment import Environment
from helmbench_plugin.models.providers.errors import Fault, ProviderError
from helmbench_plugin.models.providers.http_app.entry import HttpEntry, HttpRequest, SetupStep
from helmbench_plugin.models.providers.http_app.events import AppEvent, EventParser, paths_in
from helmbench_plugin.models.providers.http_app.reading import search
from helmbench_plugin.models.providers.http_client import HttpClient
from helmbench_plugin.models.providers.http_errors import HttpResponse, http_error
from helmbench_plugin.models.providers.target import Target
from helmbench_plugin.models.providers.templates import filled
from helmbench_plugin.util.text import listed

_HEADERS = {
    "accept": "application/json, text/event-stream, application/x-ndjson, */*",
    "content-type": "application/json",
    "user-agent": "helmbench",
}
_FORM = "application/x-www-form-urlencoded"


class UnauthorizedError(ProviderError):
    """A 401, which a new login may mend."""


class FilledRequest(NamedTuple):
    url: str
    headers: dict[str, str]
    body: str


@dataclass
class Kept:
    """What earlier responses gave: the values of `keep`, and cookies."""

    values: Json = field(default_factory=dict)
    cookies: CookieJar = field(default_factory=CookieJar)

    def update(self, other: "Kept") -> None:
        self.values |= other.values
        for cookie in other.cookies:
            self.cookies.set_cookie(cookie)


class Caller:
    """Makes the requests of all the conversations with one app, and holds the login that they share."""

    def __init__(self, entry: HttpEntry, target: Target, environment: Environment) -> None:
        self.entry, self.target, self.environment = entry, target, environment
        self.parser = EventParser(lambda data: search(entry.text, data) is not None)
        self.has_answered = False
        self.greets: bool | None = None  # whether its WebSocket speaks first; None until that is known
        self.greets_late = False
        self._client = HttpClient()
        self._logging_in = asyncio.Lock()
        self._login: Kept | None = None
        self._login_refused: ProviderError | None = None

    async def login(self, trace: Trace, expired: Kept | None = None) -> Kept:
        """What the steps with `once` gave. They are run again if that has `expired`."""
        async with self._logging_in:
            if self._login_refused:  # Trying a wrong password for each case could lock the account.
                raise self._login_refused
            if self._login is None or self._login is expired:
                self._login = await self._log_in(trace)
            return self._login

    async def set_up(self, step: SetupStep, values: Json, kept: Kept, trace: Trace) -> None:
        """Its bodies are never traced, since they hold passwords and tokens that nothing would hide."""
        trace("setup", f"POST {step.url}")
        try:
            response = await self.post(self.fill(step, values | kept.values), kept.cookies)
            self.require_success(step, response)
            if step.keep:
                events, _ = EventParser(lambda _: False).parse(response)
                kept.values |= _all_kept(step, events)
        except ProviderError as error:
            error.note = Note(
                "setup", "in the setup request to {url}: {cause}", url=step.url, cause=error.note
            )
            raise
        trace("kept", ", ".join(step.keep) or "nothing")

    def fill(self, request: HttpRequest, values: Json) -> FilledRequest:
        # In a URL a value is quoted, so that it stays within its part of the path or the query.
        quoted = {
            name: quote(str(values.get(name, "")), safe="") for name in PLACEHOLDER.findall(request.url)
        }
        headers = dict(_HEADERS)
        for name, template in request.headers.items():
            value = str(filled(template, values, self.environment)).strip()
            if not (value.isascii() and value.isprintable()):
                raise ProviderError(
                    Note("bad_response", f"a value that was kept cannot go in the header {name}")
                )
            headers[name.lower()] = value
        body = filled({} if request.body is None else request.body, values, self.environment)
        if isinstance(request.body, str) and isinstance(body, str):
            text = body
        elif headers["content-type"].lower().startswith(_FORM) and isinstance(body, dict):
            text = urlencode({name: _as_field(value) for name, value in body.items()}, errors="replace")
        else:
            text = json.dumps(body)
        return FilledRequest(filled(request.url, quoted, self.environment), headers, text)

    async def post(self, request: FilledRequest, cookies: CookieJar) -> HttpResponse:
        body = request.body.encode(errors="replace")
        return await self._client.request("POST", request.url, request.headers, body, jar=cookies)

    def require_success(self, request: HttpRequest, response: HttpResponse) -> None:
        if response.status < 300:
            return
        error = http_error(
            response, response.json_object().get("error"), replace(self.target, url=request.url)
        )
        if response.status == 401 and error.fault is Fault.STOP:
            raise UnauthorizedError(error.note, error.fault, advice=error.advice)
        raise error

    async def close(self) -> None:
        await self._client.close()

    async def _log_in(self, trace: Trace) -> Kept:
        login = Kept()
        for step in self.entry.setup:
            if not step.once:
                break
            try:
                await self.set_up(step, {}, login, trace)
            except ProviderError as error:
                if error.fault in (Fault.TRANSIENT, Fault.RATE_LIMITED):
                    raise
                advice = Note(
                    "advice", "the login failed ({cause}). Check `setup` in models.yml", cause=error.note
                )
                self._login_refused = ProviderError(error.note, Fault.STOP, advice=advice)
                raise self._login_refused from None
            self.environment.hide([*map(str, login.values.values()), *(c.value or "" for c in login.cookies)])
        return login


def kept_from(request: HttpRequest, events: Iterable[AppEvent]) -> Json:
    """The last value that each expression of `keep` matches."""
    kept = {}
    for event in events:
        for name, expression in request.keep.items():
            value = search(expression, event.data)
            if value not in (None, ""):
                kept[name] = value
    return kept


def _all_kept(step: SetupStep, events: list[AppEvent]) -> Json:
    kept = kept_from(step, events)
    for name, expression in step.keep.items():
        if name not in kept:
            keys = listed([path for event in events for path, _ in paths_in(event.data)], 20) or "none"
            words = f"`{name}: {expression}` under `keep` matched nothing; the response's keys are {{keys}}"
            raise ProviderError(Note("bad_response", words, keys=Outside(keys)))
    return kept


def _as_field(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)
