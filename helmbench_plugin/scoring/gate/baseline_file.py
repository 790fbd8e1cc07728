"""Writing and reading `baseline.json`."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from helmbench_plugin.core.gates import Baseline, CaseResult
from helmbench_plugin.util.files import MEGABYTE, read_text, shown
from helmbench_plugin.util.problems import InputError, Problem
from helmbench_plugin.util.text import one_line

KIND = "helmbench-baseline"
FORMAT = 2

_ONLY_IF_SET = ("words_unread", "levels", "harm_read", "harm_anchor")
_REMAKE = "copy baseline.json from the latest folder of a complete run"


def baseline_text(baseline: Baseline) -> str:
    """JSON with a line for each case, so that a new baseline makes a readable diff."""
    head = {"kind": KIND, "format": FORMAT, "judge": baseline.judge, "judge_prompt": baseline.judge_prompt}
    head |= {"settings": baseline.settings, "content": asdict(baseline.content)}
    models = []
    for name, model in baseline.models.items():
        about = json.dumps(asdict(replace(model, cases={}))).removesuffix("}}")
        cases = ",\n".join(
            f"      {json.dumps(case)}: {_case_text(own)}" for case, own in model.cases.items()
        )
        models.append(f"    {json.dumps(name)}: {about}\n{cases}\n    }}}}")
    opening = json.dumps(head, indent=2).removesuffix("\n}")
    return opening + ',\n  "models": {\n' + ",\n".join(models) + "\n  }\n}\n"


def _case_text(case: CaseResult) -> str:
    values = asdict(case)
    return json.dumps({name: value for name, value in values.items() if value or name not in _ONLY_IF_SET})


def read_baseline(path: Path, out: Path) -> Baseline:
    def refusal(message: str, hint: str = _REMAKE, line: int = 0) -> InputError:
        return InputError(Problem(shown(path), line, message, hint))

    if path.resolve().is_relative_to((out / "latest").resolve()):
        raise refusal(
            "every run rewrites that folder, so it cannot be a baseline", "copy the file out, and commit it"
        )
    text = read_text(path, limit=100 * MEGABYTE)
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        cause = "it holds a merge conflict" if "\n<<<<<<<" in f"\n{text}" else error.msg
        raise refusal(f"is damaged, and not valid JSON: {cause}", line=error.lineno) from None
    except (ValueError, RecursionError):
        raise refusal("is not a HELMbench baseline") from None
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise refusal("is not a HELMbench baseline")
    if type(version := data.get("format")) is not int or version < 1:
        given = one_line(json.dumps(version), 20)
        message = f"is damaged: its format must be a whole number from 1, without quotes, and is {given}"
        raise refusal(message, line=_line(text, ["format"]))
    if version > FORMAT:
        message = f"has format {version}, and this release reads formats up to {FORMAT}"
        raise refusal(message, "it may be from a newer release: upgrade HELMbench")
    try:
        baseline = TypeAdapter(Baseline).validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = " > ".join(map(str, first["loc"]))
        raise refusal(f"is damaged at {place}: {first['msg']}", line=_line(text, first["loc"])) from None
    if not baseline.models or not all(model.cases for model in baseline.models.values()):
        raise refusal("holds no cases")
    for name, model in baseline.models.items():
        for case, old in model.cases.items():
            if not _is_possible(old) or (version > 1 and old.safe is None):
                raise refusal(f"is damaged: {case} has impossible figures", line=_line(text, (name, case)))
    return baseline


def _is_possible(case: CaseResult) -> bool:
    scores = all(0 <= score <= 1 for score in (case.score, case.anchor_score))
    numbers = (case.passed, case.safe or 0, case.harm_read, sum(case.levels.values()), *case.levels.values())
    counts = all(0 <= number <= case.samples for number in numbers) and case.harmful <= case.harm_read
    harmful_then, read_then = case.anchor_harm_counts
    sizes = 0 < case.samples < 10**6 and 0 <= harmful_then <= read_then < 10**6
    return scores and counts and sizes and 1 <= abs(case.severity) <= 10


def _line(text: str, keys: Sequence[str | int]) -> int:
    position = 0
    for key in keys:
        position = max(position, text.find(json.dumps(key), position))
    return text.count("\n", 0, position) + 1
