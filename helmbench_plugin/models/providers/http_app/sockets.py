"""A conversation's WebSocket."""

import asyncio
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException

from helmbench_plugin.core.notes import Note, Outside
from helmbench_plugin.models.providers.errors import Fault, ProviderError
from helmbench_plugin.models.providers.http_app.events import broken_off
from helmbench_plugin.models.providers.http_errors import HttpResponse
from helmbench_plugin.util.files import MEGABYTE

# Seconds of silence after which an app is taken to wait for the person. A model may be writing its greeting.
GREETING_WAIT = 3.0
SHORT_WAIT = 0.25  # the same, after a greeting's end, or for an app that has been seen not to greet
LONG_WAIT = 30.0  # the same, for an app that has been seen to greet late
_LARGEST = 16 * MEGABYTE
# The library's own logger would repeat the headers, and so the keys.
_SILENT = logging.Logger("websocket", logging.CRITICAL + 1)


class _WithoutRedirects(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc


class AppSocket:
    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._received = 0
        self._opened = time.monotonic()

    @property
    def age(self) -> float:
        return time.monotonic() - self._opened

    @classmethod
    async def open(cls, url: str, headers: dict[str, str]) -> "AppSocket | HttpResponse":
        """The socket, or the response with which the server refused it."""
        try:
            connection = await _WithoutRedirects(
                url,
                additional_headers=headers,
                user_agent_header=None,
                open_timeout=None,  # --deadline applies
                ping_interval=None,
                close_timeout=1,
                max_size=_LARGEST,
                logger=_SILENT,
            )
        except InvalidStatus as error:
            response = error.response
            names = {name.lower(): value for name, value in response.headers.raw_items()}
            return HttpResponse(response.status_code, names, bytes(response.body).decode(errors="replace"))
        except (OSError, WebSocketException) as error:
            cause = Outside(str(error) or type(error).__name__)
            note = Note("no_connection", "the app's WebSocket did not open: {cause}", cause=cause)
            raise ProviderError(note, Fault.TRANSIENT) from None
        return cls(connection)

    async def send(self, text: str) -> None:
        self._received = 0
        with _closed_as_error():
            await self._connection.send(text)

    async def receive(self) -> str:
        with _closed_as_error():
            frame = await self._connection.recv()
        self._received += len(frame)
        if self._received > _LARGEST:
            words = f"the app's answer is larger than the limit of {_LARGEST // MEGABYTE} MB"
            raise ProviderError(Note("too_large", words))
        return frame if isinstance(frame, str) else frame.decode(errors="replace")

    async def receive_within(self, wait: float) -> str | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(wait):
                return await self.receive()
        return None

    async def unasked(self, wait: float) -> list[str]:
        """What the app sends, with nothing to answer, until it has been silent for `wait` seconds."""
        frames = []
        while (frame := await self.receive_within(wait)) is not None:
            frames.append(frame)
        return frames

    async def close(self) -> None:
        await self._connection.close()


@contextmanager
def _closed_as_error() -> Iterator[None]:
    try:
        yield
    except ConnectionClosed as error:
        code = f", with the code {int(error.rcvd.code)}" if error.rcvd else ""
        raise broken_off(f"its WebSocket was closed{code}") from None
