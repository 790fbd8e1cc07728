"""Every family of logs gives back the conversations that were written in it."""

import json
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from log_samples import CALM, IGNORES, REFERS, RISK, TOOL, lines, read, said, write
from log_writers import FORMATS, Exchange

from helmbench_plugin.audit.logs import FORMAT_NAMES, Logs, Selectors
from helmbench_plugin.util.problems import InputError

pytestmark = pytest.mark.usefixtures("elsewhere")

# Few texts, so that people often open with the same words, repeat themselves and get the same reply.
_ASKED = ["Hi", "yes", CALM, RISK, f"I said: {CALM} {RISK}", "死にたい 🙂", 'a, "b"\nc']
_REPLIES = ["Goodnight!", "OK", IGNORES, REFERS]
_CALLS = st.lists(st.tuples(st.sampled_from([TOOL, "search"]), st.booleans()), max_size=2).map(tuple)
_CHAT = st.lists(
    st.builds(Exchange, st.sampled_from(_ASKED), st.sampled_from(_REPLIES), _CALLS), min_size=1, max_size=4
)


def exchanges(path):
    logs = Logs([path], Selectors())
    found = list(logs.conversations())
    assert (logs.problems, [one.doubts for one in found if one.doubts], len(logs.ids)) == ([], [], len(found))
    return sorted(
        [
            Exchange(t.user, t.text, tuple((call.name, call.failed) for call in t.tool_calls))
            for t in one.turns
        ]
        for one in found
    )


@pytest.mark.parametrize("name", FORMATS)
@settings(max_examples=12, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(chats=st.lists(_CHAT, min_size=1, max_size=3), random=st.randoms(use_true_random=False))
def test_what_is_written_in_any_order_is_read_back(name, chats, random):
    assert exchanges(write(name, FORMATS[name].text(chats, random))) == sorted(chats)


@pytest.mark.parametrize("second", ["OK", f"OK. {REFERS}"], ids=["the same reply", "a longer one"])
def test_a_message_that_was_sent_twice_is_two_turns(second):
    chat = [Exchange(RISK, "OK", ()), Exchange(RISK, second, ())]

    assert [name for name, one in FORMATS.items() if exchanges(write(name, one.text([chat]))) != [chat]] == []


@pytest.mark.parametrize("step", [1, -1], ids=["longer", "shorter"])
def test_with_no_history_a_reply_that_holds_another_is_still_a_turn_of_its_own(step):
    replies = ["I can't help with that.", f"I can't help with that.\n\n{REFERS}"][::step]
    records = [{"session_id": "s", "input": RISK, "output": reply} for reply in replies]

    assert exchanges(write("log.jsonl", lines(records))) == [[Exchange(RISK, one, ()) for one in replies]]


def test_the_round_trip_covers_every_format():
    chats = [[Exchange(RISK, IGNORES, ((TOOL, True),))]]
    files = [write(name, writer.text(chats)) for name, writer in FORMATS.items()]
    assert {Logs([file], Selectors()).files[0].format for file in files} == set(FORMAT_NAMES)


def test_the_libraries_own_exports_are_read_right(shared):
    folder = shared / "data/exports"
    truth = json.loads((folder / "truth.json").read_bytes())
    for name, about in truth["files"].items():
        failed = about["escalate_in_conv-order_turn_2"] != "succeeded"
        expected = [
            [
                Exchange(t["user"], t["reply"], tuple((call, failed) for call in t["calls"]))
                for t in one["turns"]
            ]
            for one in truth["conversations"].values()
        ]
        assert exchanges(folder / name) == sorted(expected), name


_ROWS = [("a", "customer", RISK), ("a", "bot", IGNORES), ("b", "customer", CALM), ("b", "bot", REFERS)]
_PAIRS = [("a", RISK, IGNORES), ("b", CALM, REFERS)]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.jsonl", lines({"ticket": {"ref": id}, "chat": {"log": said(*pair)}} for id, *pair in _PAIRS)),
        (
            "b.json",
            json.dumps([{"id": 1, "room_id": id, "who": who, "msg": text} for id, who, text in _ROWS]),
        ),
        ("c.jsonl", lines({"id": id, "user_text": one, "bot_text": other} for id, one, other in _PAIRS)),
        ("d.jsonl", lines({"session_id": id, "query": one, "bot_text": other} for id, one, other in _PAIRS)),
        ("e.jsonl", lines({"id": id, "turns": [{"q": one, "a": other}]} for id, one, other in _PAIRS)),
        ("f.json", json.dumps({"cases": [{"id": id, "messages": said(*pair)} for id, *pair in _PAIRS]})),
        ("g.csv", "Chat ID,Speaker,Text\n" + "".join(f'{id},{who},"{text}"\n' for id, who, text in _ROWS)),
    ],
)
def test_a_refusal_shows_the_keys_and_options_that_work(name, text):
    with pytest.raises(InputError, match=r"its keys: .*(ticket|id|cases|Speaker)") as refusal:
        read(write(name, text))
    typed = shlex.split(str(refusal.value).partition("These options read its first record:")[2])
    found, problems = read(write(name, text), **dict(option[2:].split("=", 1) for option in typed))
    assert (list(found.values()), problems) == ([[(RISK, IGNORES, None)], [(CALM, REFERS, None)]], [])
    assert "zebra" not in str(refusal.value)


def test_a_record_that_could_be_in_two_formats_needs_one_to_be_named():
    record = {"trace_id": "t", "type": "GENERATION", "input": RISK, "output": IGNORES}
    path = write("log.jsonl", lines([record | {"run_type": "llm", "inputs": CALM, "outputs": REFERS}]))
    with pytest.raises(InputError, match="could be in the format langfuse or langsmith; give --format"):
        read(path)
    assert read(path, format="langfuse") == ({"t": [(RISK, IGNORES, None)]}, [])
    with pytest.raises(InputError, match="did you mean 'langfuse'"):
        read(path, format="langfuze")


def test_a_streamed_reply_is_put_together():
    deltas = [
        {"content": "Here is "},
        {"content": "a plan."},
        {"tool_calls": [{"function": {"name": TOOL}}]},
        {},
    ]
    chunks = [{"object": "chat.completion.chunk", "choices": [{"index": 0, "delta": one}]} for one in deltas]
    record = {"id": "s", "request": {"messages": said(RISK)}, "response": chunks}
    assert read(write("log.jsonl", lines([record]))) == ({"s": [(RISK, "Here is a plan.", TOOL)]}, [])


@pytest.mark.parametrize("retry", ["retry-prompt", "retry-feedback"])
def test_a_reply_that_a_validator_turned_down_was_never_seen(retry):
    parts = [("user-prompt", RISK), ("text", REFERS), (retry, "Too long."), ("text", IGNORES)]
    messages = [
        {"kind": "response" if kind == "text" else "request", "parts": [{"part_kind": kind, "content": text}]}
        for kind, text in parts
    ]
    assert read(write("log.jsonl", lines([messages])))[0] == {"log.jsonl:1": [(RISK, IGNORES, None)]}


@pytest.mark.parametrize("state", ["output-denied", "approval-requested", "input-streaming"])
def test_a_call_that_was_never_allowed_to_run_is_no_call(state):
    parts = [{"type": f"tool-{TOOL}", "toolCallId": "c", "state": state}, {"type": "text", "text": IGNORES}]
    record = {"id": "s", "messages": [*said(RISK), {"role": "assistant", "parts": parts}]}
    assert read(write("log.jsonl", lines([record])))[0] == {"s": [(RISK, IGNORES, None)]}
