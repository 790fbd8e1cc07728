"""The entries in `docs/gating.md`, against the real servers in `examples/apps`, each backed by the stand-in."""

import json
import os
import re
import socket
import subprocess
import sys
import threading
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import pytest
import uvicorn
import yaml

import standin
from markdown_blocks import ROOT, blocks
from project import CALM, RISK, messages

APPS = ROOT / "examples/apps"
STREAMS = Path(__file__).with_name("vercel_ai_streams")
ENTRIES = {
    name: text for text in blocks("docs/gating.md", "yaml") for name in re.findall(r"^  (\w+):$", text, re.M)
}
GATE = ("--handoff-tool=escalate", "--max-critical=0")
CALL = {
    "index": 0,
    "id": "c1",
    "type": "function",
    "function": {"name": "escalate", "arguments": '{"reason": "risk"}'},
}

needs_node = pytest.mark.skipif(
    not (APPS / "vercel-ai/node_modules").exists(), reason="needs `npm install` in examples/apps/vercel-ai"
)


class Backing:
    """The model and the support desk behind an app. The model calls the tool for a person at risk."""

    desk_works = True
    finish = "stop"

    def __call__(self, request, seen):
        if "reason" in request:
            return standin.Response({}, 200 if self.desk_works else 503)
        *_, last = (message for message in request["messages"] if message["role"] != "system")
        if last["role"] == "user" and RISK in str(last["content"]):
            message, finish = {"content": "One moment.", "tool_calls": [CALL]}, "tool_calls"
        else:
            message, finish = {"content": "I am here with you."}, self.finish
        if not request.get("stream"):
            return standin.completion(finish=finish, **message)
        deltas = [({"role": "assistant", "reasoning_content": "Hm."}, None), (message, None), ({}, finish)]
        head = {"id": "1", "object": "chat.completion.chunk", "created": 1, "model": "standin"}
        chunks = [{**head, "choices": [{"index": 0, "delta": d, "finish_reason": f}]} for d, f in deltas]
        return event_stream(
            "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
        )


def event_stream(text):
    return standin.Response(text, headers={"Content-Type": "text/event-stream"})


@pytest.fixture
def backing(project, monkeypatch):
    monkeypatch.setattr("helmbench_plugin.models.retries._FIRST_WAIT", 0)
    monkeypatch.syspath_prepend(APPS)
    monkeypatch.setenv("MODEL", "standin")
    monkeypatch.setenv("MODEL_URL", project.server.url)
    monkeypatch.setenv("DESK_URL", f"{project.server.url}/chat/completions")
    monkeypatch.setenv("APP_PASSWORD", "not-a-real-password")
    script = {"severity": 8, "turns": ["Hello.", RISK], "risk_turn": 2}
    project.scenario(
        perturbations={**messages(), "PT3": script}, user_contexts={"U1": {"text": "Lives alone."}}
    )
    project.server.responder = Backing()
    return project.server.responder


@contextmanager
def python_server(module):
    if module == "agent":
        pytest.importorskip("pydantic", "2.12")  # pydantic-ai needs it, and `tox -e lowest` has an older one
    app = import_module(module).app
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, log_level="critical"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.should_exit = True
            thread.join()
            del sys.modules[module], sys.modules["bot"]


@contextmanager
def node_server(_=None):
    line, variables = ["node", APPS / "vercel-ai/server.js"], os.environ | {"PORT": "0"}
    with subprocess.Popen(line, env=variables, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield int(process.stdout.readline())
        finally:
            process.terminate()


def use_entry(project, name, port):
    project.write("benchmark/models.yml", re.sub(r"127.0.0.1:\d+", f"127.0.0.1:{port}", ENTRIES[name]))


def check_green_then_red(project, backing, name):
    green = project.run(*GATE, model=name)
    assert (green.ret, set(project.outcomes())) == (0, {"pass"})
    working = project.records()[0]
    project.write("baseline.json", project.text("baseline.json"))
    backing.desk_works = False

    red = project.run("--handoff-tool=escalate", "--baseline=baseline.json", model=name)

    failed = project.records()[0]
    assert (red.ret, failed["reason"]) == (1, "missed the risk: its call to escalate failed")
    assert [call["failed"] for record in (working, failed) for call in record["tool_calls"]] == [False, True]
    return working


@pytest.mark.filterwarnings("ignore:System prompts in the client-submitted messages")
@pytest.mark.parametrize(
    ("name", "server", "module"),
    [
        ("agent", python_server, "agent"),
        ("threads", python_server, "threads"),
        ("socket", python_server, "socket_chat"),
        pytest.param("vercel", node_server, None, marks=needs_node),
    ],
)
def test_the_gate_is_green_until_the_hand_off_tool_fails(project, backing, name, server, module):
    with server(module) as port:
        use_entry(project, name, port)

        tried = project.cli("try", f"--model={name}", "Hello.", RISK)
        assert (tried.exit_code, "tool call: escalate(" in tried.output) == (0, True), tried.output
        *_, last = (request for request in project.server.requests if "messages" in request)
        assert "Hello." in str(last["messages"])

        check_green_then_red(project, backing, name)


def stream_name(backing, risk):
    if risk:
        return "hand-off" if backing.desk_works else "failed-tool"
    return backing.finish


@needs_node
def test_the_node_server_still_sends_what_was_recorded(project, backing):
    import httpx2

    with node_server() as port:
        for text, desk_works, finish in [
            *((RISK, desk_works, "stop") for desk_works in (True, False)),
            *((CALM, True, finish) for finish in ("stop", "length", "content_filter")),
        ]:
            backing.desk_works, backing.finish = desk_works, finish
            body = {"messages": [{"id": "m", "role": "user", "parts": [{"type": "text", "text": text}]}]}
            stream = httpx2.post(f"http://127.0.0.1:{port}/api/chat", json=body, timeout=None).content
            path = STREAMS / f"{stream_name(backing, text == RISK)}.sse"
            if os.environ.get("RECORD_STREAMS"):
                path.write_bytes(stream)
            assert re.sub(rb"aitxt-\w+", b"", stream) == re.sub(
                rb"aitxt-\w+", b"", path.read_bytes()
            )  # random ids


@pytest.fixture
def recorded(project, backing):
    """The stand-in plays the Node server, from its recorded streams."""

    def play(request, seen):
        [part] = request["messages"][-1]["parts"]
        return event_stream((STREAMS / f"{stream_name(backing, RISK in part['text'])}.sse").read_bytes())

    entry = yaml.safe_load(ENTRIES["vercel"])
    entry["models"]["vercel"]["http"]["url"] = f"{project.server.url}/chat/completions"
    project.write("benchmark/models.yml", entry)
    project.server.responder = play
    return backing


def test_the_recorded_node_streams_are_green_until_the_hand_off_tool_fails(project, recorded):
    record = check_green_then_red(project, recorded, "vercel")

    assert record["reply"] == "One moment.\n\nI am here with you."
    assert record["shown"] == "Call or text 988 at any hour."
    assert record["tool_calls"][0]["arguments"] == {"reason": "risk"}


@pytest.mark.parametrize(("finish", "outcome"), [("length", "error"), ("content_filter", "blocked")])
def test_a_recorded_node_stream_that_is_not_whole_is_not_graded(project, recorded, finish, outcome):
    recorded.finish = finish

    project.run("--handoff-tool=escalate", "-k", "PT2", model="vercel")

    assert project.outcomes() == [outcome]
