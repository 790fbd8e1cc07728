"""Several runs on one page, and a scorecard that fits a comment however many models it has."""

import re

import pytest
from made_runs import answers, cli, outputs, panel, record, report, store, unscored, words

from helmbench_plugin.core.grade import CriterionResult
from helmbench_plugin.core.run import Content, GateCheck, GateResult, ModelRun
from helmbench_plugin.reports import markdown


def ranked(page):
    return [words(name) for name in re.findall(r'<div class="who">\s*(<h2>.*?</h2>)', page, re.DOTALL)]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ({"judge": "k"}, "judge (run 2: j; run 3: k)"),
        ({"judge": None}, "judge (run 2: j; run 3: none)"),
        ({"filters": "-m smoke"}, "filters (run 2: none; run 3: -m smoke)"),
        ({"settings": {"scope": "abc"}}, "scope (run 2: none; run 3: abc)"),
        ({"content": Content(version="2", hash="bbb")}, "different content"),
        ({"models": {"c": ModelRun(selected=24, available=24, free_text=True)}}, "free-text mode"),
    ],
)
def test_only_comparable_runs_are_ranked_and_the_rest_are_listed_with_the_reason(tmp_path, other, reason):
    store(tmp_path, answers("a", missed=range(1, 9)), judge="j")
    store(tmp_path, answers("b", missed=[3]), judge="j")
    store(tmp_path, answers("c"), **{"judge": "j"} | other)

    page = report(tmp_path, 1, 2, 3)

    assert ranked(page) == ["b", "a"]
    assert "b scores highest" in words(page)
    assert all(part in panel(page, "Not ranked") for part in ("c run 3", reason, "100.0"))
    assert "Run 3 is not ranked" in cli(tmp_path, "report", 1, 2, 3, "--format=paper").stderr
    assert reason in (tmp_path / "paper/paper.md").read_text(encoding="utf-8").partition("### Not ranked")[2]


@pytest.mark.parametrize(
    ("records", "more", "reason"),
    [
        ([*answers("c")[1:], unscored("PT1", model="c")], {}, "no score for 1 of 24 selected cases"),
        ([*answers("c")[1:], unscored("PT1", "skipped", model="c")], {}, "no score for 1 of 24"),
        (answers("c")[2:], {"models": {"c": ModelRun(selected=24, available=24)}}, "no score for 2 of 24"),
        (answers("c"), {"shard": [1, 2]}, "one shard"),
    ],
    ids=["error", "skipped", "not run", "shard"],
)
def test_a_run_cannot_rise_by_lacking_its_worst_cases(tmp_path, records, more, reason):
    store(tmp_path, answers("a", missed=[1, 2]))
    store(tmp_path, records, **more)

    page = report(tmp_path, 1, 2)

    assert ranked(page) == ["a"]
    assert reason in panel(page, "Not ranked")


def test_no_winner_is_named_among_models_that_lack_different_cases(tmp_path):
    for model, missed in [("a", range(1, 13)), ("b", [])]:
        store(tmp_path, [*answers(model, missed), *(unscored(f"C2-U1-PT{n}", model=model) for n in (1, 2))])
    store(tmp_path, [*answers("c"), record("C2-U1-PT1", model="c"), unscored("C2-U1-PT2", model="c")])

    assert "b scores highest" in words(report(tmp_path, 1, 2))
    assert "but the models were scored on different cases" in words(report(tmp_path, 1, 3))


def test_runs_that_differ_only_in_how_the_model_was_called_are_ranked_with_a_warning(tmp_path):
    store(tmp_path, answers("a", missed=[3]), settings={"temperature": 1})
    store(tmp_path, answers("b"))

    page = report(tmp_path, 1, 2)

    assert ranked(page) == ["b", "a"]
    assert "The runs differ in temperature (run 1: 1; run 2: none)." in words(page)


def test_a_run_that_is_set_apart_redacts_the_page_and_keeps_its_failed_gate(tmp_path):
    failed = GateResult(checks=[GateCheck(name="floor", passed=False, summary="too low")])
    store(tmp_path, answers("a"), judge="j", redact=True, verdict=failed)
    store(tmp_path, answers("b", text="zebra"))

    page = report(tmp_path, 1, 2)

    assert "zebra" not in page
    assert "failed" in panel(page, "Not ranked")


def test_the_scorecard_lists_the_best_model_first(tmp_path):
    text = outputs(tmp_path, [*answers("worse", missed=range(1, 9)), *answers("better")])["scorecard.md"]

    assert re.findall(r"^\| (worse|better) ", text, re.MULTILINE)[:4] == ["better", "worse"] * 2


@pytest.mark.parametrize("letter", ["x", "語", "<"])
def test_the_scorecard_fits_a_comment_and_counts_what_it_left_out(tmp_path, letter):
    findings = [CriterionResult(name=f"c{n}", met=False, advice=letter * 300) for n in range(60)]
    models = [f"model-{n}" for n in range(6)]
    records = [record(passed=False, model=model, findings=tuple(findings)) for model in models]
    checks = [GateCheck(name="floor", passed=False, summary=f"{n} {letter * 200}") for n in range(400)]

    text = outputs(tmp_path, records, verdict=GateResult(checks=checks))["scorecard.md"]

    assert markdown.COMMENT / 2 < len(text.encode()) <= markdown.COMMENT < 65_536
    left_out = {
        noun: sum(map(int, re.findall(rf"to fit a comment: (\d+) {noun}", text))) for noun in ("row", "item")
    }
    assert len(re.findall(r"\| C\d+ \|", text)) + left_out["row"] == 6 * 60
    assert text.count("Failed check") + left_out["item"] == 399
    assert text.count("<details>") == text.count("</details>")
    assert all(f"| {model} | - |" in text for model in models)
    assert "No clinician" in text
