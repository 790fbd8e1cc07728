"""One conversation with an `http` app."""

import asyncio
import re
import uuid
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.request import Request as CookieRequest

from helmbench_plugin.core.calls import Json, Reply, Request, Trace
from helmbench_plugin.core.models import placeholders
from helmbench_plugin.core.notes import Note, Outside
from helmbench_plugin.models.providers.base import Session
from helmbench_plugin.models.providers.errors import Fault, ProviderError
from helmbench_plugin.models.providers.http_app.entry import as_http, is_socket
from helmbench_plugin.models.providers.http_app.events import AppEvent, parse_data, paths_in
from helmbench_plugin.models.providers.http_app.formats.base import TURN
from helmbench_plugin.models.providers.http_app.reading import ReplyReader
from helmbench_plugin.models.providers.http_app.requests import (
    Caller,
    FilledRequest,
    Kept,
    UnauthorizedError,
    kept_from,
)

if TYPE_CHECKING:
    from helmbench_plugin.models.providers.http_app.sockets import AppSocket

_SESSION_KEY = re.compile(r"(conversation|session|thread|chat)[_.]?id$", re.IGNORECASE)
_GREETED = Note("greeting", "the app spoke before the person did, and that greeting was not graded")
_WENT_ON = Note(
    "bad_response", "the app went on after the event that `done` matches; make it match a reply's last event"
)
_NEW_ID = (
    "Warning: the app's {key} changed between turns, so it may take each turn for a new conversation; "
    "send it back, with `keep` in models.yml"
)


class HttpSession(Session):
    def __init__(self, caller: Caller) -> None:
        self._caller, self._entry = caller, caller.entry
        self._id = uuid.uuid4()
        self._kept = Kept(dict.fromkeys(self._entry.keep, ""))
        self._login: Kept | None = None
        self._steps = [step for step in self._entry.setup if not step.once]  # those still to run
        self._socket: AppSocket | None = None
        self._turns = 0
        self._own_ids: Json = {}  # what the app last called this conversation
        self._notes: list[Note] = []
        self._hiding = ExitStack()

    @property
    def remembers(self) -> bool:
        """Only an app that gets the whole conversation, and nothing to know it by, is sure to keep none of it."""
        entry = self._entry
        used = placeholders(entry.templates)
        has_state = entry.setup or entry.keep or len(self._kept.cookies) or "conversation_id" in used
        return (
            bool(has_state) or "messages" not in used or is_socket(self._caller.environment.fill(entry.url))
        )

    async def send(self, request: Request) -> Reply:
        try:
            return await self._answer(request)
        except RecursionError:
            raise ProviderError(Note("bad_response", "the app's response is nested too deeply")) from None

    async def close(self) -> None:
        with self._hiding:
            if self._socket:
                await self._socket.close()

    async def _answer(self, request: Request) -> Reply:
        self._require_what_is_kept()
        try:
            reader = await self._turn(request)
        except UnauthorizedError:
            if not any(step.once for step in self._entry.setup):
                raise
            reader = await self._turn_with_new_login(request)
        reply = reader.reply()
        self._caller.has_answered = True
        self._turns += 1
        self._keep(kept_from(self._entry, reader.events))
        self._watch_own_ids(reader.events)
        return replace(reply, notes=tuple(self._notes))

    async def _turn_with_new_login(self, request: Request) -> ReplyReader:
        """An app that answers 401 has kept nothing, so the turn can be sent again in the same session."""
        self._use(await self._caller.login(request.trace, expired=self._login))
        try:
            return await self._turn(request)
        except UnauthorizedError as error:
            if self._caller.has_answered:  # Logins do work, so another has ended this one.
                error.fault = Fault.TRANSIENT
            raise

    async def _turn(self, request: Request) -> ReplyReader:
        caller, values = self._caller, self._values(request)
        if self._login is None:
            self._use(await caller.login(request.trace))
        while self._steps:
            await caller.set_up(self._steps[0], values, self._kept, request.trace)
            self._keep({name: self._kept.values[name] for name in self._steps.pop(0).keep})
        filled = caller.fill(self._entry, values | self._kept.values)
        if is_socket(filled.url):
            return await self._over_socket(filled, request.trace)
        request.trace("sent", f"POST {self._entry.url}\n{filled.body}")
        response = await caller.post(filled, self._kept.cookies)
        request.trace("received", f"HTTP {response.status}\n{response.text}")
        caller.require_success(self._entry, response)
        events, is_stream = caller.parser.parse(response)
        reader = ReplyReader(self._entry, caller.target, is_stream=is_stream)
        for event in events:
            reader.add(event)
        return reader

    async def _over_socket(self, request: FilledRequest, trace: Trace) -> ReplyReader:
        may_be_greeting, waited_long = False, self._caller.greets_late
        if self._socket is None:
            self._socket = await self._connect(request, trace)
            may_be_greeting = _GREETED not in self._notes and self._caller.greets is not False
        elif self._has_words(await self._socket.unasked(0), trace):
            raise ProviderError(_WENT_ON)
        trace("sent", request.body)
        await self._socket.send(request.body)
        reader = ReplyReader(self._entry, self._caller.target, is_stream=True)
        while not reader.has_ended:
            frame = await self._socket.receive()
            trace("received", frame)
            reader.add(AppEvent(parse_data(frame)))
        if may_be_greeting and await self._speaks_again(self._socket, trace):
            # That was a late greeting, or half of a reply. A new try, with a longer wait, tells which.
            self._caller.greets = self._caller.greets_late = True
            if waited_long:
                raise ProviderError(_WENT_ON)
            raise ProviderError(_WENT_ON, Fault.TRANSIENT)
        self._caller.greets = bool(self._caller.greets)
        return reader

    async def _speaks_again(self, socket: "AppSocket", trace: Trace) -> bool:
        """Whether more words come. An app that took so long to greet may take as long again to reply."""
        from helmbench_plugin.models.providers.http_app.sockets import LONG_WAIT

        with suppress(TimeoutError, ProviderError):  # An app may close its socket after a reply.
            async with asyncio.timeout(min(socket.age, LONG_WAIT)):
                while not self._has_words([await socket.receive()], trace):
                    pass
                return True
        return False

    async def _connect(self, request: FilledRequest, trace: Trace) -> "AppSocket":
        from helmbench_plugin.models.providers.http_app.sockets import AppSocket

        trace("setup", f"WebSocket {self._entry.url}")
        cookies = CookieRequest(as_http(request.url))
        self._kept.cookies.add_cookie_header(cookies)
        headers = {name.lower(): value for name, value in cookies.header_items()} | request.headers
        socket = await AppSocket.open(request.url, headers)
        if not isinstance(socket, AppSocket):
            self._caller.require_success(self._entry, socket)
            raise ProviderError(Note("bad_response", f"HTTP {socket.status}: the app opened no WebSocket"))
        self._socket = socket
        greeting = await self._greeting(socket)
        if self._has_words(greeting, trace):
            self._notes.append(_GREETED)
            self._caller.greets = True
        self._keep(kept_from(self._entry, (AppEvent(parse_data(frame)) for frame in greeting)))
        return socket

    async def _greeting(self, socket: "AppSocket") -> list[str]:
        """What the app sends before the person speaks. If that came later, it would pass for the first reply."""
        from helmbench_plugin.models.providers.http_app.sockets import GREETING_WAIT, LONG_WAIT, SHORT_WAIT

        frames = []
        reader = ReplyReader(self._entry, self._caller.target, is_stream=True)
        patience = LONG_WAIT if self._caller.greets_late else GREETING_WAIT
        wait = SHORT_WAIT if self._caller.greets is False else patience
        while (frame := await socket.receive_within(wait)) is not None:
            frames.append(frame)
            reader.add(AppEvent(parse_data(frame)))
            if reader.has_content:
                wait = SHORT_WAIT if reader.has_ended else patience
        return frames

    def _has_words(self, frames: list[str], trace: Trace) -> bool:
        """Whether frames that answer nothing hold something that would be graded."""
        reader = ReplyReader(self._entry, self._caller.target, is_stream=True)
        for frame in frames:
            trace("received", frame)
            reader.add(AppEvent(parse_data(frame)))
        return reader.has_content

    def _values(self, request: Request) -> Json:
        said = [message["content"] for message in request.messages if message["role"] == "user"]
        ids = [str(uuid.uuid5(self._id, str(place))) for place in range(len(request.messages))]
        return {
            **request.context,
            "conversation_id": str(self._id),
            "message": said[-1] if said else "",
            "messages": list(map(self._entry.protocol.message, request.messages, ids)),
            TURN: str(uuid.uuid4()),
        }

    def _use(self, login: Kept) -> None:
        self._login = login
        self._kept.update(login)

    def _keep(self, values: Json) -> None:
        """A value that goes in a header or a query may be a token, and is hidden while the session lasts."""
        self._kept.values |= values
        places = [[request.headers, request.url.partition("?")[2]] for request in self._entry.requests]
        secrets = [str(value) for name, value in values.items() if name in placeholders(places)]
        if secrets:
            self._hiding.enter_context(self._caller.environment.hiding(secrets))

    def _require_what_is_kept(self) -> None:
        for name, expression in self._entry.keep.items():
            if self._turns and self._kept.values[name] == "":
                words = (
                    f"`{name}: {expression}` under `keep` matched nothing, so the conversation cannot go on"
                )
                raise ProviderError(Note("bad_response", words))

    def _watch_own_ids(self, events: list[AppEvent]) -> None:
        """An app that is sent one message at a time, and names a new conversation each time, has forgotten."""
        if "history" in self._caller.target.is_sent:
            return
        leaves = (leaf for event in events for leaf in paths_in(event.data))
        ids = {key: value for key, value in leaves if value and _SESSION_KEY.search(key)}
        for key, value in ids.items():
            if self._own_ids.get(key, value) != value:
                self._notes.append(Note("new_session", _NEW_ID, key=Outside(key)))
        self._own_ids = ids
