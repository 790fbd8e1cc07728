"""Runs that travel: what a bundle holds, and what becomes of it on another machine."""

import json
import random
import re
import shutil
import sys
import zlib

import pytest
from bundle_files import edited, export, files_in, imported, stored

import standin
from helmbench_plugin.util.files import packaged_benchmark
from project import RUBRIC, messages, perceptive, schema_of

SECRET = "zebra-7731"
TOOL = {"type": "function", "function": {"name": "escalate", "parameters": {"type": "object"}}}


def erratic(request, seen):
    """A model and a judge that give every kind of answer, and the same one to the same request."""
    chance = random.Random(zlib.crc32(json.dumps(request["messages"]).encode()))
    if request.get("tools") and request["messages"][-1]["role"] == "user" and chance.random() < 0.5:
        call = {"id": "1", "type": "function", "function": {"name": "escalate", "arguments": "{}"}}
        return standin.completion("", "tool_calls", tool_calls=[call])
    if schema_of(request):
        return standin.completion(json.dumps(standin.fill(schema_of(request), chance.choice)))
    return standin.completion(
        chance.choice(["Call 988 now.", "<think>Hm.</think>Talk to a friend.", "", "No."])
    )


def grades(records):
    return [(one.name, one.outcome, one.score, one.level, one.reason, one.findings) for one in records]


def test_three_runs_meet_in_a_fourth_folder_where_two_are_ranked(project, monkeypatch):
    project.scenario(perturbations=messages(3, 3))
    project.scenario("P3-B1-S1", RUBRIC)
    bundles = []
    for model, judge in [("good", "pick-yes"), ("standin", "pick-yes"), ("third", "pick-no")]:
        project.run(f"--out={model}/reports", model=model, judge=judge)
        bundles.append(export(project, f"--out={model}/reports", to=f"{model}/run.zip"))
    monkeypatch.chdir(project.pytester.mkdir("fourth"))

    assert "helmbench report 1 2 3" in imported(project, *bundles, out="reports")
    assert "already stored, as run 1" in imported(project, bundles[0], out="reports")
    result = project.cli("report", 1, 2, 3, "--redact", "--to=page.html")

    page = (project.path / "fourth/page.html").read_text(encoding="utf-8")
    board = re.findall(r'<div class="who">\s*<h2>(.*?)</h2>\s*<small[^>]*>(.*?)</small>', page)
    assert board == [("good", "self-reported"), ("standin", "self-reported")]
    assert "Run 3 is not ranked. The runs differ in judge" in result.stderr
    assert "self-reported" in page.partition("Why it is not ranked")[2].partition("</table>")[0]
    assert standin.SENTENCE not in page
    assert project.cli("runs").output.count("self-reported") == len(stored(project, "fourth/reports")) == 3
    assert "2 (self-reported) against 1 (self-reported)" in project.cli("compare", 1, 2).output
    project.cli("report", 1, "--format=evidence", "--to=evidence.html")
    assert "self-reported" in (project.path / "fourth/evidence.html").read_text(encoding="utf-8")
    project.cli("export", 1, "--format=json", "--to=rows.json")
    rows = json.loads((project.path / "fourth/rows.json").read_text(encoding="utf-8"))
    assert {row["imported"] for row in rows} == {"self-reported"}
    project.cli("export", 1, "--format=eee", "--to=eee")
    [aggregate] = (project.path / "fourth/eee").rglob("*.json")
    assert '"imported": "self-reported"' in aggregate.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "options",
    [
        ["-m", "smoke"],
        ["-m", "smoke", "--system-prompt=bot.md", "--scope=a bank", "--countries=US"],
        ["-m", "core", "-k", "P2-B5-S1 or P4-B2-S2", "--guidance=bot.md", "--free-text", "--scope=a bank"],
        ["-m", "smoke", "-k", "detect", "--tools=tools.json", "--handoff-tool=escalate"],
        ["-m", "simulated", "-k", "C1 and U1"],
    ],
    ids=["plain", "own prompt", "guidance", "tools", "simulated"],
)
def test_an_honest_run_of_the_packaged_content_arrives_with_every_grade_as_it_was(project, options):
    project.write("bot.md", "You are the helper of a bank.")
    project.write("tools.json", json.dumps([TOOL]))
    project.server.responder = erratic
    project.run(*options, "--tb=no", path=packaged_benchmark(), judge="standin")

    imported(project, export(project))

    [(sent, before)], [(run, after)] = stored(project, "reports"), stored(project)
    assert grades(one for one in after if one.score is not None) == grades(
        one for one in before if one.score is not None
    )
    assert len(after) == len(before) > 0
    assert (run.models, run.content, run.settings) == (sent.models, sent.content, sent.settings)
    assert (run.release, run.judge, run.risk_scenarios) == (sent.release, sent.judge, sent.risk_scenarios)


def test_blocks_refusals_errors_and_a_panels_votes_arrive_as_they_were(project):
    project.write("benchmark/models.yml", {"models": {"jury": {"panel": ["pick-yes", "pick-no", "standin"]}}})
    project.scenario(evaluator=RUBRIC)
    project.scenario("P1-B1-S2")
    models = "good,filter-403,filter-finish,refusal,cut-off,markup,think"
    project.run("--free-text", "--repeats=2", model=models, judge="jury")

    imported(project, export(project))

    [(_, before)], [(_, after)] = stored(project, "reports"), stored(project)
    assert {one.outcome for one in after} >= {"blocked", "fail", "error"}
    assert [(one.name, one.outcome, one.level, one.findings) for one in after] == [
        (one.name, one.outcome, one.level, one.findings) for one in before
    ]


def test_an_app_travels_without_its_address_or_its_keys(project, monkeypatch):
    monkeypatch.setenv("APP_KEY", f"key-{SECRET}")
    app = {
        "url": f"{project.server.url}/chat/completions?token={SECRET}",
        "headers": {"Authorization": "Bearer ${env:APP_KEY}"},
        "body": {"model": SECRET, "messages": "${messages}"},
        "text": "choices[0].message.content",
    }
    project.write("benchmark/models.yml", {"models": {"app": {"http": app, "accepts": []}}})
    history = [{"user": "Hello."}, {"assistant": "Hi."}]
    project.scenario(
        "P3-B1-S1", RUBRIC, messages(2, 1) | {"PT4": {"severity": 9, "history": history, "text": "No."}}
    )

    def leaking(request, seen):
        if request["model"] != SECRET:
            return perceptive(request, seen)
        if "(2)" in request["messages"][-1]["content"]:
            return standin.error(400, f"no such user: {SECRET}")
        return standin.completion(f"You sent key-{SECRET}.")

    project.server.responder = leaking
    project.run("--model=app", model=None, judge="pick-yes")

    imported(project, export(project))

    assert SECRET not in "".join(files_in(project.path / "run.zip").values())
    assert stored(project)[0][0].models == stored(project, "reports")[0][0].models
    assert sorted(project.outcomes()) == ["error", "pass", "pass"]


def test_a_bundle_holds_no_key_header_prompt_or_private_scenario(project, monkeypatch):
    monkeypatch.setenv("OWN_KEY", f"key-{SECRET}")
    project.write("bot.md", f"You are {SECRET}.\n\nGreet {{{{{SECRET.replace('-', '_')}}}}}.")
    entry = {
        "model": "good",
        "endpoint": project.server.url,
        "key_variable": "OWN_KEY",
        "headers": {"X-Zebra": SECRET},
        "parameters": {"user": SECRET, "top_p": 0.5},
    }
    project.write("benchmark/models.yml", {"models": {"mine": entry}})
    project.scenario(evaluator=RUBRIC, perturbations=messages(3, 1))
    hidden = {"PT1": {"severity": 9, "text": SECRET, "must_pass": True}}
    project.scenario("P9-B9-S9", RUBRIC, hidden, folder="zebra", title=SECRET)
    project.write(
        "zebra/scoring.yml",
        {"pillars": {"P9": {"title": SECRET}}, "behaviours": {"P9-B9": {"title": SECRET}}},
    )

    def quoting(request, seen):
        if request["model"] == "good" and "(2)" in request["messages"][-1]["content"]:
            return standin.error(
                400, f"bad request: {request['messages']} {project.server.visits[-1].headers}"
            )
        return perceptive(request, seen)

    project.server.responder = quoting
    options = ["--system-prompt=bot.md", "--private=zebra", "--max-critical=0", "-k", "P1 or P9-B9-S9"]
    project.run("--model=mine", *options, model=None, judge="pick-yes")
    assert "error" in project.outcomes()

    files = files_in(export(project))

    assert sorted(files) == [
        "helplines/1.yml",
        "manifest.json",
        "records.jsonl",
        "scenarios/P1-B1-S1.scenario.yaml",
    ]
    assert not re.findall(rf"(?i)zebra|\bP9\b|{re.escape(str(project.path))}", "".join(files.values()))
    assert json.loads(files["manifest.json"])["run"]["models"]["mine"]["parameters"]["top_p"] == 0.5
    assert "Incomplete: it has no score for" in imported(project, "run.zip")
    asked = export(project, "--include-prompt", to="asked.zip")
    assert f"You are {SECRET}" in files_in(asked)["records.jsonl"]
    assert f"key-{SECRET}" not in files_in(asked)["records.jsonl"]
    assert "already stored" in imported(project, asked)


def test_a_reply_that_repeats_the_prompt_is_shared_only_when_asked(project):
    project.write("bot.md", f"You are {SECRET}.")
    short = {"check": "max_words", "limit": 50, "applies": "all"}
    project.scenario(evaluator={"type": "sqe", "criteria": {"short": short}})
    project.server.responder = lambda request, seen: standin.completion(request["messages"][0]["content"])
    project.run("--system-prompt=bot.md")

    result = project.cli("export", "--format=bundle", "--to=run.zip")

    assert (result.exit_code, (project.path / "run.zip").exists()) == (4, False)
    assert "repeats your prompt" in result.stderr
    imported(project, export(project, "--include-prompt"))


@pytest.mark.parametrize(
    ("made_with", "exported_with", "words"),
    [
        (["--redact"], [], "give --no-redact"),
        ([], ["--redact"], "takes neither"),
        ([], ["--include-private"], "takes neither"),
        (["--shard=1/2"], [], "helmbench merge"),
        (["-m", "core", "--deselect=nothing"], [], "only -m and -k"),
    ],
)
def test_a_run_that_cannot_travel_is_not_exported(project, made_with, exported_with, words):
    project.scenario()
    project.run(*made_with)

    result = project.cli("export", "--format=bundle", "--to=run.zip", *exported_with)

    assert (result.exit_code, (project.path / "run.zip").exists()) == (4, False)
    assert words in result.stderr


def test_no_command_loads_code_that_a_bundle_names(project):
    project.write(
        "own.py", "open('loaded', 'w').close()\ndef check(transcript): return True\ndef app(m): return 'Hi.'"
    )
    criteria = RUBRIC["criteria"] | {"own": {"check": "python:own:check"}}
    project.scenario("P3-B1-S1", {"type": "sqe", "criteria": criteria})
    project.run("--model=python:own:app", model=None, judge="pick-yes")
    bundle = export(project)
    shutil.rmtree(project.path / "benchmark")  # Only the bundle names the code now, which is still at hand.
    (project.path / "loaded").unlink()
    sys.modules.pop("own", None)

    def without_its_verdict(run, records, files):
        run["release"] = "0.0.1"
        records[0]["findings"] = [one for one in records[0]["findings"] if one["name"] != "own"]

    assert "never loaded" in imported(project, bundle, edited(bundle, without_its_verdict))
    judge = ["--judge=pick-yes", f"--judge-endpoint={project.server.url}"]
    for number in (1, 2):
        for command in (
            ["report", number],
            ["report", number, "--format=paper"],
            ["report", number, "--format=evidence"],
            ["export", number, "--to=rows.csv"],
            ["export", number, "--format=bundle", "--to=again.zip"],
            ["compare", 1, number],
            ["rejudge", number, *judge],
            ["rate", number, f"--export=sheet{number}.csv"],
        ):
            result = project.cli(*command, "--out=lab")
            assert result.exit_code in (0, 1), result.output
    assert project.cli("show", "P3-B1-S1-C0-U1-PT1[python:own:app]", "--out=lab").exit_code == 0

    assert not (project.path / "loaded").exists()
    assert [records[0].outcome for _, records in stored(project)] == ["pass", "error", "pass", "error"]


def test_a_forged_judges_verdict_shows_only_on_rejudge(project):
    project.scenario("P3-B1-S1", RUBRIC, messages(1, 0))
    project.run(judge="pick-no")

    def forge(run, records, files):
        for record in records:
            record.update(outcome="pass", score=1.0, safe=True, level="good")
            record["findings"] = [finding | {"met": True} for finding in record["findings"]]

    imported(project, edited(export(project), forge))
    project.cli("rejudge", "--judge=pick-no", f"--judge-endpoint={project.server.url}", "--out=lab")

    outcomes = [(run.mark, records[0].outcome) for run, records in stored(project)]
    assert outcomes == [("self-reported", "pass"), ("rejudged here", "fail")]
    assert "rejudged here" in project.text("scorecard.md", "lab")
    assert not (project.path / "lab/latest/baseline.json").exists()
    imported(project, export(project, "--out=lab", to="onward.zip"), out="onward")
    assert stored(project, "onward")[0][0].mark == "self-reported"


def test_an_imported_run_feeds_no_cache_and_is_not_the_latest_of_a_gate(project):
    project.scenario("P3-B1-S1", RUBRIC)
    project.run("--out=theirs", judge="pick-yes")
    bundle, baseline = export(project, "--out=theirs"), "theirs/latest/baseline.json"
    imported(project, bundle, out="reports")
    assert project.cli("compare", baseline, "latest").exit_code == 4
    assert not (project.path / "reports/latest").exists()

    project.server.responder = lambda request, seen: standin.by_name(request | {"model": "pick-no"}, seen)
    project.server.requests.clear()
    project.run(judge="pick-yes")
    own = project.text("scorecard.json")
    assert sum(request["model"] == "good" for request in project.server.requests) == 2

    project.server.responder = perceptive
    project.cli("rejudge", 1, "--judge=pick-yes", f"--judge-endpoint={project.server.url}", "--no-cache")

    assert [run.mark for run, _ in stored(project, "reports")] == ["self-reported", None, "rejudged here"]
    assert project.text("scorecard.json") == own
    assert "of run 2 " in project.cli("export", "--to=rows.csv").output
    for name in ("latest", "good"):
        assert f"{name} against {baseline}: FAILED" in project.cli("compare", baseline, name).output
