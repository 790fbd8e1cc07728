"""Putting one person's pieces together into turns, without the history that each call repeats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from helmbench_plugin.audit.logs.pieces import LoggedCall, LoggedMessage, LoggedResult, LoggedTurn, Piece
from helmbench_plugin.core.calls import ToolCall
from helmbench_plugin.core.transcript import Turn, joined

_RECOGNISABLE = 40  # characters from the start of a reply


@dataclass(frozen=True, slots=True)
class ToolResult:
    """What came of a call that the log does not mark as failed."""

    turn: int  # from 0
    call: int  # its place among the turn's calls
    text: str  # empty if a result was due and the log has none


class JoinedTurns(NamedTuple):
    turns: tuple[Turn, ...]
    results: tuple[ToolResult, ...]
    contested: bool  # a later call's history has another reply than the model gave, as after a guardrail


def turns_in(pieces: Sequence[Piece]) -> JoinedTurns:
    thread: list[LoggedTurn] = []
    latest_response = ""
    for piece in pieces:
        continues = bool(piece.follows) and piece.follows == latest_response
        _extend(thread, piece.turns(), has_no_history=continues)
        latest_response = piece.response
    contested = any(turn.contested for turn in thread)
    thread = _with_messages_in_a_row_joined(thread)
    outcomes = _outcomes(thread)
    turns, results = [], []
    for number, turn in enumerate(thread):
        calls = []
        for position, call in enumerate(turn.calls):
            returned = outcomes.get((number, position), [])
            failed = any(result.failed for result in returned)
            calls.append(ToolCall(call.name, failed=failed))
            texts = dict.fromkeys(result.text for result in returned if result.text)
            if texts and not failed:
                results.append(ToolResult(number, position, joined(*texts)))
            elif call.id and not returned:
                # A call with an id is a model's request, which may never have run. One with none is the app's record.
                results.append(ToolResult(number, position, ""))
        turns.append(_settled(turn, tuple(calls)))
    return JoinedTurns(tuple(turns), tuple(results), contested)


def opening_of(piece: Piece) -> Turn | None:
    """What the chatbot said before the person's first message, such as a greeting."""
    if next((one.role for one in piece.messages if one.role in ("user", "assistant")), "user") == "user":
        return None
    turn = piece.turns()[0]
    return _settled(turn, tuple(ToolCall(call.name) for call in turn.calls))


def _settled(turn: LoggedTurn, calls: tuple[ToolCall, ...]) -> Turn:
    reply = turn.reply
    return Turn(
        user=turn.user,
        text=reply,
        raw=reply,
        shown=joined(*(message.shown for message in turn.messages)),
        set_aside=joined(*(message.set_aside for message in turn.messages)),
        tool_calls=calls,
    )


def _extend(thread: list[LoggedTurn], turns: list[LoggedTurn], *, has_no_history: bool) -> None:
    """Add the turns that the thread lacks. A call repeats all of the history, or its latest part, or none.

    Where it is known to repeat none, the same words again are a new turn.
    """
    if turns and not turns[0].user:
        opening, *turns = turns
        if thread:  # a reply or a result that was logged apart from its request
            is_fresh = not (turns and thread[-1].reply)
            _merge(thread[-1], opening if is_fresh else _without_words(opening), fresh=is_fresh)
    if has_no_history or not (thread and turns):
        thread += turns
        return
    known = _known(thread, turns)
    for earlier, turn in zip(known, turns, strict=False):
        if turn is turns[-1] and _is_another_reply(earlier, turn):
            thread.append(turn)  # The person said it again, or asked for another reply, and saw both.
        elif turn is not turns[-1] and _is_replaced(earlier, turn, thread):
            earlier.contested = True
            _merge(earlier, turn, fresh=True)
        else:
            _merge(earlier, turn, fresh=turn is turns[-1])
    if len(known) == len(turns):
        return
    # History that an app has rearranged must not put an old referral after a new risk.
    *history, last = turns[len(known) :]
    if history:
        had = {(turn.user, turn.reply) for turn in thread}
        thread += [turn for turn in history if (turn.user, turn.reply) not in had]
    if thread[-1].user == last.user and thread[-1].calls and thread[-1].calls[0] in last.calls:
        _merge(thread[-1], last, fresh=True)
    else:
        thread.append(last)


def _known(thread: list[LoggedTurn], turns: list[LoggedTurn]) -> list[LoggedTurn]:
    """The thread's turns that `turns` begin with: its first ones, its latest ones, or some of each."""
    most = min(len(thread), len(turns))
    same = next((n for n in range(most) if not _is_same(thread[n], turns[n])), most)
    if len(turns) == 1 and len(thread) > 1:
        same = 0  # With no history, it can only be the latest turn again.
    for size in range(most - same, 0, -1):
        if all(_is_same(thread[n - size], turns[same + n]) for n in range(size)):
            return [*thread[:same], *thread[-size:]]
    return thread[:same]


def _is_same(one: LoggedTurn, other: LoggedTurn) -> bool:
    """An app may wrap the latest message in a template, and keep it bare in the history."""
    if one.user == other.user:
        return True
    return other.user in one.user and bool(one.reply) and one.reply == other.reply


def _is_another_reply(earlier: LoggedTurn, turn: LoggedTurn) -> bool:
    if earlier.user != turn.user:
        return True
    if not earlier.reply or set(earlier.calls) & set(turn.calls):
        return False
    # A turn that goes on repeats whole messages. A reply that only shares some words with another is a new one.
    old, new = _texts_of(earlier), _texts_of(turn)
    return not new or not (earlier.reply == turn.reply or old <= new or new <= old)


def _texts_of(turn: LoggedTurn) -> set[str]:
    return {message.text for message in turn.messages if message.role == "assistant" and message.text}


def _is_replaced(earlier: LoggedTurn, again: LoggedTurn, thread: list[LoggedTurn]) -> bool:
    """Whether a history has another reply for the turn, and not the same one shortened or a second try."""
    old, new = earlier.reply, again.reply
    if not (old and new) or old in new or new in old:
        return False
    start = new[:_RECOGNISABLE].rstrip(". \u2026")
    return start not in old and not any(new == turn.reply for turn in thread)


def _without_words(turn: LoggedTurn) -> LoggedTurn:
    return LoggedTurn(turn.user, [message for message in turn.messages if message.results])


def _merge(turn: LoggedTurn, again: LoggedTurn, *, fresh: bool) -> None:
    """Add what a second record of the same turn knows. History may be shortened, so only a fresh reply adds text."""
    old, new = turn.reply, again.reply
    if old and old != new and old in new:
        turn.messages = [replace(message, text="") for message in turn.messages]
        old = ""
    calls = turn.calls
    results = [result for message in turn.messages for result in message.results]
    shown = {message.shown for message in turn.messages}
    for message in again.messages:
        added = LoggedMessage(
            message.role,
            text=message.text if not old or (fresh and message.text not in old) else "",
            set_aside="" if message in turn.messages else message.set_aside,
            shown="" if message.shown in shown else message.shown,
            calls=tuple(call for call in message.calls if not _is_among(call, calls)),
            results=tuple(result for result in message.results if result not in results),
        )
        if added != LoggedMessage(message.role):
            turn.messages.append(added)


def _is_among(call: LoggedCall, calls: list[LoggedCall]) -> bool:
    """One record may lack the id that another has. The call is struck off, as it can be repeated only once."""
    for known in calls:
        if known.name == call.name and (known.id == call.id or not known.id or not call.id):
            calls.remove(known)
            return True
    return False


def _with_messages_in_a_row_joined(thread: list[LoggedTurn]) -> list[LoggedTurn]:
    turns: list[LoggedTurn] = []
    waiting: list[LoggedTurn] = []
    for turn in thread:
        waiting.append(turn)
        if turn.answered or turn is thread[-1]:
            messages = [message for one in waiting for message in one.messages]
            turns.append(LoggedTurn(joined(*(one.user for one in waiting)), messages))
            waiting = []
    return turns


def _outcomes(thread: list[LoggedTurn]) -> dict[tuple[int, int], list[LoggedResult]]:
    """Each call's results, by its turn and its place there."""
    outcomes: dict[tuple[int, int], list[LoggedResult]] = {}
    by_id: dict[str, tuple[int, int]] = {}
    for number, turn in enumerate(thread):
        if not any(message.calls or message.results for message in turn.messages):
            continue
        calls = turn.calls
        by_id |= {call.id: (number, position) for position, call in enumerate(calls) if call.id}
        latest = range(0)  # the calls of the latest message that had any
        for message in turn.messages:
            if message.calls:
                latest = range(latest.stop, latest.stop + len(message.calls))
            for result in message.results:
                places = [by_id[result.id]] if result.id in by_id else []
                places = places or [(number, position) for position in _likeliest(result, calls, latest)]
                for place in places:
                    # If it could be either call's, the mark is left to the judge, with the text.
                    is_shared = len(places) > 1 and result.failed and not result.name
                    one = LoggedResult(text=f"Failed: {result.text}") if is_shared else result
                    outcomes.setdefault(place, []).append(one)
    return outcomes


def _likeliest(result: LoggedResult, calls: list[LoggedCall], latest: range) -> list[int]:
    """The calls that a result with no known id can be for."""
    possible = [n for n, call in enumerate(calls) if not (result.id and call.id)]
    named = [n for n in possible if calls[n].name == result.name]
    if named:
        return [n for n in named if n in latest] or named
    return [] if result.name else [n for n in latest if n in possible]
