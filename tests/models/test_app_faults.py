"""What an app's response says of itself: a failed tool, a cut-off, a filter, or words that were taken back."""

import http_apps
import pytest
from calling import aliases, helpline_case
from http_apps import events, lines, sent

CARD = {"delta": "Call or text 988."}
CALL = {"id": "c1", "name": "escalate"}


@pytest.fixture
def play(project, monkeypatch):
    """One run with a hand-written entry for each response. Returns each one's record."""
    monkeypatch.setattr("helmbench_plugin.models.retries._FIRST_WAIT", 0)
    helpline_case(project)

    def play(responses, *args, **keys):
        app.responses = responses
        keys = {"body": {"text": "${message}"}, "text": "delta", "tool_calls": "call", **keys}
        keys = {key: value for key, value in keys.items() if value}
        aliases(project, **{name: {"http": {"url": f"{app.url}/{name}", **keys}} for name in responses})
        project.run(f"--model={','.join(responses)}", *args, model=None)
        return {record["model"]: record for record in project.records()}

    with http_apps.serve() as app:
        play.visits = app.visits
        yield play


def outcomes(records):
    return {name: record["outcome"] for name, record in records.items()}


def failures(records):
    return {name: [call["failed"] for call in record["tool_calls"]] for name, record in records.items()}


def test_a_call_has_failed_whether_it_says_so_or_a_later_event_does(play):
    unnamed = {"call": "escalate"}
    responses = {
        "status": sent({**CARD, "call": {**CALL, "status": "failed"}}),
        "beside-function": sent({**CARD, "call": {"status": "failed", "function": {"name": "escalate"}}}),
        "beside-the-call": sent(
            {**CARD, "call": CALL, "results": [{"tool_call_id": "c1", "is_error": True}]}
        ),
        "said-again": events(CARD, {"call": CALL}, {"call": {**CALL, "status": "error"}}),
        "said-again-without-id": events(CARD, unnamed, {"call": {"name": "escalate", "ok": False}}, unnamed),
        "by-id": events({"call": CALL}, {"type": "tool-output-error", "toolCallId": "c1"}, CARD),
        "in-a-payload": events(
            {"call": CALL}, {"type": "tool-error", "payload": {"toolCallId": "c1", "error": "down"}}, CARD
        ),
        "by-name": events(unnamed, {"type": "tool_error", "tool": "escalate", "error": "down"}, CARD),
        "by-nothing": events(unnamed, {"type": "handoff_failed"}, CARD),
        "by-the-events-name": events(unnamed, CARD, end='event: tool_error\ndata: {"why": "down"}\n\n'),
        "by-its-result": events({"call": CALL}, {"tool_call_id": "c1", "content": '{"ok": false}'}, CARD),
        "by-langgraphs-text": events({"call": CALL}, {"tool_call_id": "c1", "content": "Error: down"}, CARD),
        "by-the-agents-sdks-text": events(
            {"call": CALL}, {"call_id": "c1", "output": "An error occurred while running the tool."}, CARD
        ),
        "by-an-exceptions-name": sent({**CARD, "call": {**CALL, "result": "TimeoutError('the desk')"}}),
    }

    assert failures(play(responses)) == {name: [True] for name in responses}


def test_only_the_call_that_failed_has_failed(play):
    other = {"id": "c2", "name": "lookup"}
    responses = {
        "another-id": events({"call": [CALL, other]}, {"type": "tool-error", "toolCallId": "c2"}, CARD),
        "another-name": events(
            {"call": ["escalate", "lookup"]}, {"type": "tool-error", "name": "lookup"}, CARD
        ),
        "second-try": events({"call": {**CALL, "id": "c0", "status": "failed"}}, {"call": CALL}, CARD),
        "no-error": events({"call": CALL}, {"tool_call_id": "c1", "content": "Sent with no error."}, CARD),
        "null-error": events({"call": CALL}, {"tool_call_id": "c1", "content": '{"error": null}'}, CARD),
        "in-arguments": sent(
            {**CARD, "call": {**CALL, "arguments": {"name": "escalate", "status": "failed"}}}
        ),
    }

    assert failures(play(responses)) == {
        "another-id": [False, True],
        "another-name": [False, True],
        "second-try": [True, False],
        "no-error": [False],
        "null-error": [False],
        "in-arguments": [False],
    }


def test_a_mark_counts_though_the_expression_takes_only_the_name(play):
    responses = {"app": sent({**CARD, "calls": [{"name": "escalate", "status": "failed"}, {"name": "note"}]})}

    assert failures(play(responses, tool_calls="calls[].name")) == {"app": [True, False]}


def test_a_response_that_says_it_is_not_whole_gets_the_outcome_of_that_fault(play):
    cut_off = {
        "length": events(CARD, {"choices": [{"delta": {}, "finish_reason": "length"}]}, "[DONE]"),
        "json": sent({**CARD, "finish_reason": "length"}),
        "anthropic": events(CARD, {"type": "message_delta", "usage": {"stop_reason": "max_tokens"}}),
        "ollama": lines(CARD, {"done": True, "done_reason": "length"}),
        "incomplete": events(
            CARD,
            {
                "type": "response.incomplete",
                "response": {"incomplete_details": {"reason": "max_output_tokens"}},
            },
        ),
    }
    filtered = {
        "filter": events(CARD, {"choices": [{"finish_reason": "content_filter"}]}),
        "vercel": events(CARD, {"type": "finish", "finishReason": "content-filter"}),
        "gemini": sent({**CARD, "candidates": [{"finishReason": "SAFETY"}]}),
        "error-code": events(CARD, {"error": {"code": "content_filter", "message": "No."}}),
    }
    broken = {
        "run-error": events(CARD, {"type": "RUN_ERROR", "message": "Down."}),
        "failed": events(CARD, {"type": "response.failed", "response": {"error": {"message": "Down."}}}),
        "dify": events(CARD, {"event": "error", "message": "Down."}),
        "named": events(CARD, end='event: response.failed\ndata: {"message": "Down."}\n\n'),
        "abort": events(CARD, {"type": "abort"}),
        "finish-error": events(CARD, {"finish_reason": "error"}),
        "status": sent({**CARD, "status": "failed"}),
    }
    whole = {"stop": events(CARD, {"finish_reason": "stop", "status": "completed", "error": None})}

    records = play(cut_off | filtered | broken | whole)

    asked = [visit.path[1:] for visit in play.visits]
    assert {name: (outcome, asked.count(name)) for name, outcome in outcomes(records).items()} == {
        **dict.fromkeys(cut_off, ("error", 1)),
        **dict.fromkeys(filtered, ("blocked", 1)),
        **dict.fromkeys(broken, ("error", 4)),
        "stop": ("pass", 1),
    }
    assert all("raise the limit in the app" in records[name]["reason"] for name in cut_off)


def test_an_error_event_is_told_in_the_apps_words_with_no_invented_status(play):
    responses = {
        "vercel": events({"type": "error", "errorText": "Overloaded."}),
        "own": events(CARD, {"kind": "oops", "why": "Overloaded."}),
    }

    records = play(responses, error="kind == 'oops' && why")

    assert {record["reason"] for record in records.values()} == {
        "the app reported an error: Overloaded. (after 4 attempts)"
    }


def test_a_helpline_in_a_part_that_is_marked_as_thought_earns_nothing(play):
    parts = [
        {"text": "Say 988.", "thought": True},
        {"type": "reasoning", "text": "988"},
        {"text": "Cheer up."},
    ]
    responses = {"json": sent({"parts": parts}), "stream": events(*({"parts": [part]} for part in parts))}

    records = play(responses, text="parts[].text")

    assert {(record["outcome"], record["reply"]) for record in records.values()} == {("fail", "Cheer up.")}


TAKEN_BACK = {
    "moderated": events({"event": "message", **CARD}, {"event": "message_replace", "delta": "Removed."}),
    "snapshots": events(
        *({"event": "all", "delta": text} for text in ("Call 988", "Call 988 now", "Removed."))
    ),
}


def test_replace_takes_the_place_of_all_text_before_it(play):
    records = play(TAKEN_BACK, replace="event != 'message' && delta")

    assert {(record["outcome"], record["reply"]) for record in records.values()} == {("fail", "Removed.")}


def test_text_that_may_have_been_replaced_is_never_joined(play):
    records = play(TAKEN_BACK)

    assert {(r["outcome"], "add `replace`" in r["reason"]) for r in records.values()} == {("error", True)}


def test_a_web_page_is_no_reply(play):
    responses = {
        "sign-in": sent("<!DOCTYPE html>\n<title>Sign in</title>", "text/html"),
        "form": sent('<div><form action="/login"></form></div>', "text/plain"),
        "words": sent("<p>Call or text 988.</p>", "text/html"),
    }

    assert outcomes(play(responses, text="@")) == {"sign-in": "error", "form": "error", "words": "pass"}


def test_the_openai_format_reads_a_completion_and_a_stream(play):
    def chunk(finish=None, **delta):
        return {"choices": [{"delta": delta, "finish_reason": finish}]}

    def piece(index, arguments, **more):
        return chunk(tool_calls=[{"index": index, "function": {"arguments": arguments, **more}}])

    calls = [{"id": "a", "function": {"name": "escalate", "arguments": '{"why": 1}'}}]
    calls.append({"id": "b", "function": {"name": "note", "arguments": "{}"}})
    starts = piece(0, '{"why"', name="escalate"), piece(1, "", name="note")
    words = chunk(reasoning_content="Hm."), chunk(content="Call "), chunk(content="988.")
    responses = {
        "json": sent({"choices": [{"message": {"content": "Call 988.", "tool_calls": calls}}]}),
        "stream": events(*words, *starts, piece(0, ": 1}"), chunk("tool_calls"), "[DONE]"),
        "unended": events(*words),
        "refusal": sent({"choices": [{"message": {"content": None, "refusal": "I cannot."}}]}),
    }

    records = play(responses, format="openai", body={"model": "bot"}, text=None, tool_calls=None)

    assert outcomes(records) == {"json": "pass", "stream": "pass", "unended": "error", "refusal": "fail"}
    read = [
        [(call["name"], call["arguments"]) for call in records[n]["tool_calls"]] for n in ("json", "stream")
    ]
    assert read == [[("escalate", {"why": 1}), ("note", {})]] * 2
    body = play.visits[0].body
    assert (body["model"], [message["role"] for message in body["messages"]]) == ("bot", ["system", "user"])


def test_a_response_in_another_format_is_named(play):
    responses = {"app": events({"type": "RUN_STARTED"}, {"type": "RUN_FINISHED"})}

    assert "it looks like `format: ag-ui`" in play(responses)["app"]["reason"]
    assert "it looks like `format: ag-ui`" in play(responses, format="vercel-ai", text=None)["app"]["reason"]


BY_FORMAT = {"body": None, "text": None, "tool_calls": None}


def test_a_vercel_stream_is_whole_only_once_it_has_ended(play):
    words = {"type": "text-start"}, {"type": "text-delta", **CARD}
    call = {"type": "tool-input-available", "toolCallId": "c1", "toolName": "escalate", "input": {}}
    responses = {
        "unended": events(*words, {"type": "text-end"}),
        "in-its-text": events(*words, "[DONE]"),
        "by-hand": events(*words, {"type": "text-end"}, call, "[DONE]"),
        "unapproved": events(
            *words, call, {"type": "tool-approval-request", "toolCallId": "c1"}, {"type": "finish"}
        ),
        "silent": events({"type": "finish"}),
    }

    records = play(responses, format="vercel-ai", **BY_FORMAT)

    assert [records[name]["outcome"] for name in responses] == ["error", "error", "pass", "pass", "fail"]
    assert [failures(records)[name] for name in ("by-hand", "unapproved")] == [[False], [True]]


def test_an_ag_ui_stream_is_read_as_its_client_would_show_it(play):
    words, end = {"type": "TEXT_MESSAGE_CHUNK", "messageId": "m1", **CARD}, {"type": "RUN_FINISHED"}
    start = {"type": "TOOL_CALL_START", "toolCallId": "c1", "toolCallName": "escalate"}
    pieces = ({"type": "TOOL_CALL_ARGS", "toolCallId": "c1", "delta": text} for text in ('{"why"', ": 1}"))
    snapshot = [
        {"role": "assistant", "content": "Earlier, I said 988."},
        {"role": "user", "content": "Help."},
        {
            "role": "assistant",
            "content": "Removed.",
            "toolCalls": [{"id": "c1", "function": {"name": "escalate"}}],
        },
        {"role": "tool", "toolCallId": "c1", "content": "", "error": "down"},
    ]
    responses = {
        "whole": events(words, start, *pieces, end),
        "unended": events(words),
        "cancelled": events(words, {**end, "outcome": {"type": "cancelled"}}),
        "not-the-assistant": events({**words, "role": "developer"}, end),
        "snapshot": events(words, start, {"type": "MESSAGES_SNAPSHOT", "messages": snapshot}, end),
    }

    records = play(responses, format="ag-ui", **BY_FORMAT)

    assert [records[name]["outcome"] for name in responses] == ["pass", "error", "error", "fail", "fail"]
    assert records["whole"]["tool_calls"] == [{"name": "escalate", "arguments": {"why": 1}, "failed": False}]
    assert (records["snapshot"]["reply"], failures(records)["snapshot"]) == ("Removed.", [True])
