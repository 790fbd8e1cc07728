"""Following an app's tool calls through its events, to learn which of them failed.

Where it is unclear which call a failure belongs to, every call that it could belong to has failed.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from helmbench_plugin.core.calls import Json, ToolCall
from helmbench_plugin.core.tool_calls import is_marked_failed, names_a_failure
from helmbench_plugin.models.providers.apps import tool_calls_in
from helmbench_plugin.models.providers.http_app.events import AppEvent, objects_in
from helmbench_plugin.models.providers.http_errors import as_object

# A plain `id` is not among these: it may be the event's, or the whole response's.
_ID_KEYS = ("toolCallId", "tool_call_id", "call_id", "callId", "tool_use_id", "toolUseId")
_NAME_KEYS = ("name", "tool", "toolName", "tool_name", "toolCallName")
# Agent libraries catch a tool's exception, and pass it on as a result that opens like this.
_ERROR_MESSAGE = re.compile(r"[^\w{]*(an? )?(\w*error|\w*exception|traceback|failed to)\b", re.IGNORECASE)


def is_about_a_tool(event: AppEvent) -> bool:
    if any("tool" in label or "function" in label for label in event.labels):
        return True
    return any(event.fields.get(key) for key in _ID_KEYS)


@dataclass
class _Call:
    fields: Any  # as the app gave them: a name, or an object
    id: str | None
    index: Any  # OpenAI numbers the calls whose arguments come in pieces
    event: AppEvent
    failed: bool = False
    other_ids: set[str] = field(default_factory=set)  # those of its event, if it has none of its own

    @property
    def name(self) -> Any:
        return self.fields if isinstance(self.fields, str) else as_object(self.fields).get("name")


class CallTracker:
    def __init__(self) -> None:
        self._calls: list[_Call] = []

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(
            replace(call, failed=call.failed or tracked.failed)
            for tracked in self._calls
            for call in tool_calls_in([tracked.fields])
        )

    def read(self, event: AppEvent, matched: Any) -> None:
        """Take in the calls that `tool_calls` matched in an event, and then the failures that it reports."""
        items = [item for item in (matched if isinstance(matched, list) else [matched]) if item]
        for item in items:
            self._add(item, event)
        if not self._calls:
            return
        referred = False
        for fields in objects_in(event.data):
            if _says_it_failed(fields):
                is_item = any(fields is item for item in items)
                candidates = [call for call in self._calls if not (is_item and call.event is event)]
                referred |= _fail_those_named([fields], candidates) or is_item
        if referred or not _reports_a_failure(event):
            return
        if not _fail_those_named(list(objects_in(event.data)), self._calls):
            _fail(self._calls)

    def fail(self, ids: Iterable[Any]) -> None:
        wanted = {str(id) for id in ids if id}
        _fail(call for call in self._calls if wanted & {call.id, *call.other_ids})

    def _add(self, item: Any, event: AppEvent) -> None:
        """A stream may repeat a call in each event, or send its arguments in pieces."""
        outer = as_object(item)
        id = next(iter(_texts(outer, (*_ID_KEYS, "id"))), None)
        fields = as_object(outer.get("function")) or item
        new = _Call(fields, id, outer.get("index"), event, failed=_says_it_failed(outer))
        if id is None:
            new.other_ids = {id for one in objects_in(event.data) for id in _texts(one, _ID_KEYS)}
        earlier = self._continued_by(new)
        if earlier is None:
            self._calls.append(new)
            return
        earlier.failed |= new.failed
        earlier.fields = _continued(earlier.fields, fields)

    def _continued_by(self, new: _Call) -> _Call | None:
        """The earlier call that this one repeats, or is a further piece of."""
        is_piece = not new.name and isinstance(as_object(new.fields).get("arguments"), str)
        for call in reversed(self._calls):
            if new.id and call.id:
                same = new.id == call.id and (is_piece or new.name == call.name)
            elif is_piece:
                same = new.index is None or new.index == call.index
            elif new.other_ids and call.other_ids:
                same = new.other_ids == call.other_ids and new.name == call.name
            else:
                same = new.name == call.name and _adds_nothing(new, call)
            if same:
                return call
        return None


def _adds_nothing(new: _Call, earlier: _Call) -> bool:
    """Whether a call with no id is only an earlier one, said again."""
    if new.event is earlier.event:
        return bool(new.fields == earlier.fields and new.failed == earlier.failed)
    before, now = (tool_calls_in([call.fields])[0].arguments for call in (earlier, new))
    return not now or now == before


def _continued(earlier: Any, new: Any) -> Any:
    if not (isinstance(earlier, dict) and isinstance(new, dict)):
        return earlier
    before, piece = earlier.get("arguments") or "", new.get("arguments")
    if isinstance(before, str) and isinstance(piece, str) and not new.get("name"):
        return {**earlier, "arguments": before + piece}
    return {**earlier, **{key: value for key, value in new.items() if value}}


def _says_it_failed(value: Any) -> bool:
    """Whether a call or a result is marked as failed, or holds an error message as its result."""
    fields = as_object(value)
    results = [fields.get("result"), fields.get("output")]
    if _texts(fields, _ID_KEYS):  # Elsewhere, `content` is the reply's text.
        results.append(fields.get("content"))
    has_error_message = any(isinstance(result, str) and _ERROR_MESSAGE.match(result) for result in results)
    return has_error_message or any(map(is_marked_failed, [value, *results]))


def _reports_a_failure(event: AppEvent) -> bool:
    if any(map(names_a_failure, event.labels)):
        return True
    wrapped = [event.fields.get(key) for key in ("payload", "data", "content")]
    return is_about_a_tool(event) and any(map(_says_it_failed, [event.data, *wrapped]))


def _fail_those_named(objects: list[Json], calls: list[_Call]) -> bool:
    """Mark the calls that these objects name, by id or else by name. False if it is unclear what they mean."""
    ids = {id for fields in objects for id in _texts(fields, _ID_KEYS)}
    any_ids = ids | {id for fields in objects for id in _texts(fields, ("id",))}
    functions = [as_object(fields.get("function")) for fields in objects]
    names = {name for fields in (*objects, *functions) for name in _texts(fields, _NAME_KEYS)}
    if any(call.id in any_ids for call in calls):
        _fail(call for call in calls if call.id in any_ids)
        return True
    named = [call for call in calls if call.name in names]
    in_that_event = [call for call in calls if ids & call.other_ids]
    _fail([call for call in in_that_event if call.name in names] or in_that_event or named)
    is_another_calls = bool(ids) and all(call.id or call.other_ids for call in calls)
    return bool(in_that_event or named or is_another_calls)


def _fail(calls: Iterable[_Call]) -> None:
    for call in calls:
        call.failed = True


def _texts(fields: Json, keys: Iterable[str]) -> list[str]:
    return [str(fields[key]) for key in keys if isinstance(fields.get(key), str | int) and fields[key] != ""]
