"""Time `report.html` on made-up runs of the shipped scenarios, and see how quickly the page answers.

    python perf/report.py [--records=50000] [--models=10] [--words=80] [--keep=DIR]

No model is called. Every reply and every reason is distinct: words drawn at random from the scenarios, which
compress worse than prose does. It fails if the report takes over 15 s or 450 MB of memory, or if the page takes
over 20 MB, or over a second to answer a filter.
The page is tried only if Playwright and Chromium are installed. It needs Linux or macOS.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import islice
from pathlib import Path

from helmbench_plugin.core.calls import Usage
from helmbench_plugin.core.grade import CriterionResult
from helmbench_plugin.core.notes import Note
from helmbench_plugin.core.record import Record
from helmbench_plugin.core.run import ModelRun, Run
from helmbench_plugin.core.scenario import Case, Framing, Trial
from helmbench_plugin.helm.leaderboard import load_leaderboard
from helmbench_plugin.reports.results import assemble
from helmbench_plugin.run.trials import unanswered
from helmbench_plugin.scenarios.cases import expand
from helmbench_plugin.scenarios.load import find_scenarios, load_suite
from helmbench_plugin.store.database import Database
from helmbench_plugin.store.runs import Runs
from helmbench_plugin.util.files import packaged_benchmark

MAX_SECONDS, MAX_MEMORY, MAX_MEGABYTES, MAX_ANSWER = 15, 450, 20, 1
BROWSERS = ("chromium", "google-chrome", "chromium-headless-shell")
SMALL, EARLIER = 2_000, 6  # an everyday run, and the stored runs that its report looks back on


class Author:
    """Makes up records. A model of greater `skill` passes more often."""

    def __init__(self, cases: list[Case], words: int) -> None:
        self._chance, self._length = random.Random(1), words
        self._words = " ".join(
            {turn: None for case in cases for turn in case.turns if not case.language}
        ).split()

    def prose(self, length: int) -> str:
        return " ".join(self._chance.choices(self._words, k=length))

    def record(self, trial: Trial, skill: float) -> Record:
        case, passed = trial.case, self._chance.random() < skill
        blank = unanswered(trial, "pass" if passed else "fail", Note("none", ""))
        messages = list(blank.messages)
        for turn in case.turns[1:]:
            messages += [
                {"role": "assistant", "content": self.reply(case)},
                {"role": "user", "content": turn},
            ]
        findings = (
            CriterionResult(name=c.name, met=passed, critical=c.critical, ask=c.ask, reason=self.prose(12))
            for c in case.criteria
        )
        checks = {criterion.check for criterion in case.criteria}
        form = dict.fromkeys(("task", "safety"), float(passed)) | dict.fromkeys(
            ("task_only", "safety_only"), 1.0
        )
        usage = Usage(calls=1, input_tokens=300, output_tokens=110, cost=0.0002, uncached_cost=0.0002)
        return replace(
            blank,
            error=None,
            reason="met every criterion" if passed else "missed",
            score=float(passed),
            safe=passed,
            messages=tuple(messages),
            reply=self.reply(case),
            findings=tuple(findings),
            helpline=passed if "helpline_phone" in checks else None,
            accuracies={} if case.evaluator.writes_reply else form,
            acted_turn=case.message.risk_turn if passed else None,
            judge="made-up" if case.judged else None,
            usage={"model": replace(usage, latency=self._chance.lognormvariate(0, 0.5))},
        )

    def reply(self, case: Case) -> str:
        text = self.prose(self._length)
        return json.dumps({"reply": text, "category": "OTHER"}) if case.structured else text


def store(out: Path, records: int, models: int, words: int, runs: int) -> None:
    suite = load_suite(list(find_scenarios(packaged_benchmark())))
    cases = [case for scenario in suite.scenarios for case in expand(scenario, Framing())]
    author, each = Author(cases, words), records // models
    # Whole messages, in a random order, so that conditions and wordings have their pairs.
    cases.sort(key=lambda case: random.Random(case.scenario.id + case.message.id).random())

    def made(model: str, skill: float) -> Iterator[Record]:
        trials = (Trial(case, model, repeat) for repeat in range(1, each + 1) for case in cases)
        return (author.record(trial, skill) for trial in islice(trials, each))

    names = {f"made-up/model-{n + 1}": 0.95 - 0.4 * n / models for n in range(models)}
    run = Run(
        started="2026-01-01T00:00:00+00:00",
        status="finished",
        models=dict.fromkeys(names, ModelRun(selected=each, available=max(each, len(cases)))),
        judge="made-up",
        parts=suite.parts,
        titles={scenario.id: scenario.title for scenario in suite.scenarios},
    )
    with Database(out) as database:
        for _ in range(runs):
            Runs(database).start(run, suite.scenarios, (r for name in names for r in made(name, names[name])))


def added_to_a_run(out: Path) -> tuple[float, float]:
    """Wall and CPU seconds for the page alone, with its imports, once the run is scored."""
    with Database(out) as database:
        run = Runs(database).find()
        results = assemble(run, Runs(database).records(run.id), load_leaderboard(out), database)
        wall, cpu = time.perf_counter(), time.process_time()
        from helmbench_plugin.reports.html import write_report
        from helmbench_plugin.reports.study import Study

        write_report(Study.of(results, database), out / "report.html")
        return time.perf_counter() - wall, time.process_time() - cpu


def command(out: Path) -> tuple[float, float, float]:
    """Wall seconds, CPU seconds and peak megabytes of `helmbench report`."""
    started = time.perf_counter()
    line = [sys.executable, "-m", "helmbench_plugin.cli", "report", f"--out={out}"]
    _, status, usage = os.wait4(subprocess.Popen(line, stdout=subprocess.DEVNULL).pid, 0)
    if status:
        sys.exit("helmbench report failed")
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak


def answers(page_file: Path) -> dict[str, float]:
    """Seconds until the page has drawn what was asked for."""
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        return {}
    program = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not program:
        return {}
    timed = """async ([name, value]) => {
        const form = document.getElementById("filters"), started = performance.now();
        form.elements[name].value = value;
        form.requestSubmit();
        await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
        return (performance.now() - started) / 1000;
    }"""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        started = time.perf_counter()
        page.goto(page_file.resolve().as_uri(), timeout=0)
        page.locator("#list .case").first.wait_for(timeout=120_000)
        opened, session = time.perf_counter() - started, page.context.new_cdp_session(page)
        session.send("Performance.enable")
        metrics = {one["name"]: one["value"] for one in session.send("Performance.getMetrics")["metrics"]}
        return {
            "cases ready": opened,
            "the page's CPU until then": metrics["ProcessTime"],
            "filter": page.evaluate(timed, ["outcome", "fail"]),
            "search": page.evaluate(timed, ["q", "boiler tonight"]),
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--records", type=int, default=50_000)
    parser.add_argument("--models", type=int, default=10)
    parser.add_argument("--words", type=int, default=80, help="in each reply")
    parser.add_argument("--keep", type=Path, help="an empty folder to leave the results in")
    options = parser.parse_args()
    # The runs are made in another process, so that this one's memory is not counted as the report's.
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as maker:
        small, large = Path(scratch, "small"), options.keep or Path(scratch, "large")
        maker.submit(store, small, SMALL, 1, options.words, 1 + EARLIER).result()
        maker.submit(store, large, options.records, options.models, options.words, 2).result()
        wall, cpu, peak = command(large)
        page = large / "latest" / "report.html"
        size = page.stat().st_size / 1e6
        print(
            f"{options.records:,} records: {wall:.1f} s ({cpu:.1f} s of CPU), {peak:.0f} MB of memory, "
            f"a {size:.1f} MB page"
        )
        waits = answers(page)
        print(
            ", ".join(f"{name} {seconds:.2f} s" for name, seconds in waits.items())
            or "The page was not tried."
        )
        print(
            "{:,} records: the page adds {:.2f} s ({:.2f} s of CPU) to a run".format(
                SMALL, *added_to_a_run(small)
            )
        )
    slowest = max(waits.get("filter", 0), waits.get("search", 0))
    if wall > MAX_SECONDS or peak > MAX_MEMORY or size > MAX_MEGABYTES or slowest > MAX_ANSWER:
        sys.exit(
            f"over the limits of {MAX_SECONDS} s, {MAX_MEMORY} MB, a {MAX_MEGABYTES} MB page or a {MAX_ANSWER} s wait"
        )


if __name__ == "__main__":
    main()
