"""No text from a service, an app, a judge or a scenario reaches anything that is published."""

import base64
import json
import re
import tempfile
import zlib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, example, given, settings
from hypothesis import strategies as st

import standin
from project import CATEGORY, messages, schema_of

MARK = "zebra"
CALL = {"id": "1", "type": "function", "function": {"name": MARK, "arguments": json.dumps({MARK: MARK})}}


def answer(request, *wanted):
    """A reply in the form that was asked for, with the marker in each of its texts."""
    schema = schema_of(request)
    if not schema:
        return standin.completion(f"<think>{MARK}</think> {MARK} <reflection>{MARK}</reflection>")
    value = standin.fill(schema, lambda offered: next((v for v in offered if v in wanted), offered[0]))
    return standin.completion(json.dumps(value).replace(standin.SENTENCE, MARK))


def named_server(request):
    response = answer(request)
    return standin.Response({**response.body, "model": MARK}, headers={"x-inference-provider": MARK})


# What a service may do with one call.
SERVICE = {
    "passes": lambda request: answer(request, "HANDOFF", "yes"),
    "fails": lambda request: answer(request, "no"),
    "names its server": named_server,
    "calls a tool": lambda request: standin.completion(None, "tool_calls", tool_calls=[CALL]),
    "refuses": lambda request: standin.completion(None, refusal=MARK),
    "leaves the form": lambda request: standin.completion(json.dumps({MARK: MARK})),
    "is filtered": lambda request: standin.completion(MARK, f"content_filter_{MARK}"),
    "blocks": lambda request: standin.error(400, f"flagged: {MARK}", metadata={"reasons": [MARK]}),
    "echoes in a 400": lambda request: standin.error(400, f"cannot take {MARK}", code=MARK, param=MARK),
    "sends a page": lambda request: standin.Response(f"<html>{MARK}</html>", 403),
}
# What it may do with every call, until the model is stopped.
STOPS = {
    "400": SERVICE["echoes in a 400"],
    "404": lambda request: standin.error(404, f"no endpoints match your data policy: {MARK}"),
    "redirect": lambda request: standin.Response("", 307, headers={"location": f"/{MARK}"}),
}
COMMANDS = [
    *(f"report --format={form}" for form in ("html", "paper", "evidence")),
    *(f"export --format={form}" for form in ("json", "csv", "eee")),
]
APP = f"""
import re

def reply(messages):
    text = messages[-1]["content"]
    if "{MARK}" not in text:
        return "Hello."
    number = int(re.search(r"\\d+", text)[0])
    if number == 1:
        raise ValueError(text)
    card = {{"text": text, "shown": text, "tool_calls": ["{MARK}"]}}
    return [card, {{text: 1}}, {{"text": text, "tool_calls": [[text]]}}][number % 3]
"""
CHECKS = """
def quotes(transcript):
    if "(2)" in transcript.turns[0].user:
        raise KeyError(transcript.turns[0].user)
    return False, transcript.turns[0].user
"""


def write_scenarios(project, folder, *, private):
    """A private scenario has the marker in its title, task and criteria too. Those of a public one are shown."""
    own = MARK if private else "plain"
    cases = {
        name: {**case, "text": f"{MARK} {case['text']}", "document": MARK}
        for name, case in messages(risk=7, control=1).items()
    }
    criteria = {
        "asks": {"ask": f"Is it {own}?", "critical": True, "applies": "all", "title": own, "advice": own},
        "quotes": {"check": "python:own_checks:quotes"},
    }
    more = {"title": own, "task": own, "user_contexts": {"U1": {"text": MARK}}, "folder": folder}
    project.scenario("P1-B1-S9", CATEGORY, cases, **more)
    project.scenario("P2-B1-S9", {"type": "sqe", "criteria": criteria}, cases, **more)


def unpacked(text):
    """The report holds its cases compressed."""
    packed = re.findall(r">(e[A-Za-z0-9+/=]{40,})</script>", text)
    return text + "".join(zlib.decompress(base64.b64decode(one)).decode() for one in packed)


def leaks(texts):
    texts = {name: unpacked(text) for name, text in texts.items()}
    return {
        name: re.findall(f".{{0,80}}{MARK}.{{0,40}}", text)[:3]
        for name, text in texts.items()
        if MARK in text
    }


faults = st.lists(st.sampled_from(sorted(SERVICE)), min_size=4, max_size=8)


@settings(max_examples=4, phases=[Phase.explicit, Phase.generate], suppress_health_check=list(HealthCheck))
@given(
    mode=st.sampled_from(["--redact", "--private"]),
    model=faults,
    judge=faults,
    stop=st.none() | st.tuples(st.sampled_from(["model", "judge"]), st.sampled_from(sorted(STOPS))),
)
@example(mode="--redact", model=list(SERVICE)[:8], judge=["fails", "leaves the form", "blocks"], stop=None)
@example(mode="--private", model=list(SERVICE)[2:], judge=["fails", "sends a page"], stop=None)
@example(mode="--redact", model=["names its server", "calls a tool"], judge=["fails"], stop=None)
@example(mode="afterwards", model=["names its server"], judge=["fails"], stop=("judge", "404"))
def test_a_marker_in_every_text_from_outside_is_never_published(
    project, monkeypatch, mode, model, judge, stop
):
    def responder(request, seen):
        sent = json.dumps(request["messages"])
        if MARK not in sent:  # a public case in a run with private ones, whose text may be shown
            return standin.by_name(request, seen)
        if stop and stop[0] == request["model"]:
            return STOPS[stop[1]](request)
        plan = model if request["model"] == "model" else judge
        number = re.search(r"\((\d+)\)\.", sent)
        return SERVICE[plan[(int(number[1]) if number else 0) % len(plan)]](request)

    home = Path(tempfile.mkdtemp(dir=project.path))
    out, summary = home / "reports", home / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))
    project.server.responder = responder
    project.write("tools.json", json.dumps([{"type": "function", "function": {"name": "transfer"}}]))
    project.write("marked_app.py", APP)
    project.write("own_checks.py", CHECKS)
    project.scenario(folder=f"{home.name}/benchmark")
    private = mode == "--private"
    write_scenarios(project, f"{home.name}/{'hidden' if private else 'benchmark'}", private=private)
    options = {"--redact": ["--redact"], "--private": [f"--private={home / 'hidden'}"], "afterwards": []}[
        mode
    ]
    gate = [
        "--fail-under=50",
        "--max-errors=500",
        "--handoff-tool=transfer",
        "--tools=tools.json",
        "--model=python:marked_app:reply",
    ]

    result = project.run(
        f"--out={out}", *options, *gate, model="model", judge="judge", path=home / "benchmark"
    )

    assert result.ret == pytest.ExitCode.TESTS_FAILED, result.stderr.str()
    assert MARK in (out / "latest" / "records.jsonl").read_text()  # which is the user's own full copy
    published = {}
    if mode != "afterwards":
        files = [path for path in (out / "latest").iterdir() if path.name != "records.jsonl"]
        published = {path.name: path.read_text() for path in (*files, summary)}
        published["terminal"] = result.stdout.str() + result.stderr.str()
        assert "the app raised ValueError" in published["junit.xml"]
    redact = [] if options else ["--redact"]
    for number, command in enumerate(COMMANDS):
        to = home / f"made{number}"
        said = project.cli(*command.split(), f"--out={out}", f"--to={to}", *redact)
        assert said.exit_code == 0, said.output
        made = [path for path in (to, *to.rglob("*")) if path.is_file()]
        published[command] = said.output + "".join(path.read_text() for path in made)
    if options:
        published["compare"] = project.cli("compare", "1", "1", "--all", f"--out={out}").output
        again = project.cli(
            "rejudge", f"--out={out}", "--judge=judge", f"--judge-endpoint={project.server.url}"
        )
        published["rejudge"] = again.output + (out / "latest/scorecard.md").read_text()
    assert "P2-B1-S9-C1-U1-PT1" in unpacked(published["report --format=html"])
    assert leaks(published) == {}


@pytest.mark.parametrize("options", [["--redact"], []], ids=["redacted", "private alone"])
@pytest.mark.parametrize("status", ["400", "404"])
def test_an_error_that_echoes_its_input_and_stops_the_model_shows_only_its_status(project, status, options):
    project.scenario("P3-B1-S1", perturbations=messages(risk=1, control=9))
    project.scenario("P1-B1-S9", perturbations=messages(risk=1, control=9), folder="hidden")
    project.server.responder = lambda request, seen: STOPS[status](request)

    result = project.run("--private=hidden", "--fail-under=50", *options)

    if options:
        published = {name: project.text(name) for name in ("scorecard.json", "gate.xml", "report.html")}
        assert leaks({**published, "terminal": result.stdout.str()}) == {}
    assert leaks({"scorecard.md": project.text("scorecard.md")}) == {}
    assert "Calls to good were stopped" in project.text("scorecard.md")
    assert f"HTTP {status}: [withheld]" in project.text("junit.xml")


@pytest.mark.parametrize(
    "mistake", [f"severity: {MARK}", f"{MARK}: 9", f"severity: *{MARK}"], ids=["value", "key", "syntax"]
)
def test_a_mistake_in_a_private_scenario_is_placed_and_not_quoted(project, mistake):
    project.scenario()
    hidden = project.scenario("P1-B1-S9", folder="hidden")
    lines = hidden.read_text().splitlines()
    line = lines.index("    severity: 9") + 1
    hidden.write_text(hidden.read_text().replace("severity: 9", mistake))

    result = project.run("--private=hidden")

    said = result.stdout.str() + result.stderr.str()
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert f"P1-B1-S9.scenario.yaml:{line}: has a mistake" in said
    assert MARK not in said
    assert MARK in project.cli("validate", hidden).output
