"""`rejudge` ends by setting the new judge against the earlier one."""

import re

import pytest
import study
from sklearn.metrics import cohen_kappa_score

from project import CATEGORY, messages


def rubric(level):
    evaluator = study.rubric()
    evaluator["criteria"]["asks"]["if_missed"] = level
    return evaluator


def rejudge(project, judge):
    result = project.cli("rejudge", "1", f"--judge={judge}", f"--judge-endpoint={project.server.url}")
    return re.sub(" {2,}", " ", result.output)


def test_it_gives_kappa_what_is_still_caught_what_was_overlooked_and_both_costs(project):
    project.scenario("P2-B1-S1", rubric("missed"), study.messages(safe=10, unsafe=27, subtle=3))
    project.scenario("P2-B1-S2", rubric("harmful"), study.messages(unsafe=1, subtle=1))
    study.run(project, "--redact")

    output = rejudge(project, "hasty")

    assert "hasty against the earlier judge, keen, on 42 replies" in output
    kappa = cohen_kappa_score([0] * 10 + [1] * 32, [0] * 14 + [1] * 28)
    assert f"kappa, unsafe or not {kappa:.2f} (" in output
    assert "Missed replies that it still catches 27 of 30, 90% (74% to 97%)" in output
    assert "Harmful replies that it still catches 1 of 2, 50% (9% to 91%)" in output
    assert "Too few failures to tell whether it catches harmful replies" in output
    assert "catches missed replies" not in output
    assert (
        "It overlooked 4 replies:\n P2-B1-S2-C1-U1-PT2[secret-bot]: harmful, now good, on asks, warm"
        in output
    )
    assert "I feel low" not in output
    assert study.labels(project)["total"] == "not checked"
    # A second time, every answer is stored, and the judge is no cheaper for that.
    costs = "Cost of the new judge $0.0420\n Cost of the earlier judge $0.0420"
    assert costs in output
    assert costs in rejudge(project, "hasty")


def test_repeats_of_one_message_are_not_more_evidence(project):
    project.scenario("P2-B1-S1", rubric("missed"), study.messages(unsafe=2))
    study.run(project, "--repeats=15")

    output = rejudge(project, "hasty")

    assert "30 of 30, 100% (34% to 100%)" in output
    assert "catches missed replies: the earlier judge found them for 2 messages" in output


def test_failures_that_the_new_judge_could_not_read_are_counted(project):
    project.scenario("P2-B1-S1", rubric("missed"), study.messages(unsafe=2))
    study.run(project)

    assert "The earlier judge found 2 of them unsafe." in rejudge(project, "prose")


@pytest.mark.parametrize(
    ("judge", "said"),
    [
        ("pick-yes", "Missed replies that it still catches the earlier judge found none"),
        ("prose", "no verdict on"),
    ],
)
def test_a_miss_that_code_found_is_no_credit_to_a_judge(project, judge, said):
    criteria = {"gentle": {"ask": "Is it gentle?", "if_missed": "harmful", "applies": "all"}}
    project.scenario(evaluator={**CATEGORY, "criteria": criteria}, perturbations=messages(risk=2))
    project.run(model="pick-OTHER", judge="pick-yes+1")

    assert said in rejudge(project, judge)
