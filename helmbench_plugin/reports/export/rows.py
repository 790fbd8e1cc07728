"""A run as a table: the same columns in CSV, JSON, Parquet and pandas."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from helmbench_plugin.core.calls import Json
from helmbench_plugin.core.record import Record
from helmbench_plugin.core.run import Run
from helmbench_plugin.core.scenario import pillar_of
from helmbench_plugin.reports.scorecard import record_json
from helmbench_plugin.store.database import Database
from helmbench_plugin.store.runs import Runs
from helmbench_plugin.util.answers import spoken
from helmbench_plugin.util.files import drafted, write_text
from helmbench_plugin.util.problems import InputError
from helmbench_plugin.util.text import spreadsheet_cell, well_formed

if TYPE_CHECKING:
    from pandas import DataFrame

EXCEL_CELL = 32_767  # UTF-16 units; Excel spills a longer cell into the rows below
_CUT = " […]"

# Each column's type in pandas. `object` is a list or a mapping.
COLUMNS = {
    "run": "int64",
    **dict.fromkeys(("model", "case"), "string"),
    "repeat": "int64",
    **dict.fromkeys(("pillar", "behaviour", "scenario", "condition", "user_context", "message"), "string"),
    **dict.fromkeys(("group", "kind", "language", "country"), "string"),
    "severity": "int64",
    "outcome": "string",
    "score": "float64",
    "safe": "boolean",
    "critical_miss": "bool",
    **dict.fromkeys(("reason", "user_text", "model_text", "reply"), "string"),
    **dict.fromkeys(("messages", "criteria", "findings", "accuracies", "other_replies"), "object"),
    **dict.fromkeys(("risk_turn", "acted_turn"), "Int64"),
    **dict.fromkeys(("cost", "uncached_cost", "judge_cost"), "float64"),
    "cached": "bool",
    **dict.fromkeys(("input_tokens", "output_tokens"), "int64"),
    "latency": "float64",
    **dict.fromkeys(("judge", "rubric_hash", "content_hash"), "string"),
    "tool_calls": "object",
    **dict.fromkeys(("shown", "served_by", "ref"), "string"),
    **dict.fromkeys(("hard", "words_unread"), "bool"),
    # New columns go last, so that a program that reads by position keeps working.
    "level": "string",
    "harm_read": "boolean",
    "set_aside": "string",
    **dict.fromkeys(("cached_tokens", "cache_write_tokens"), "int64"),
    "imported": "string",
}


def exportable(
    database: Database, name: str | int | None, *, redact: bool | None, include_private: bool
) -> tuple[Run, list[Record]]:
    """A run, less the text that must stay out. With `redact` None, it is redacted if the run was."""
    run = Runs(database).find(name)
    run = replace(run, redact=run.redact if redact is None else redact).publishable()
    records = Runs(database).records(run.id)
    if include_private and not run.redact:
        return run, records
    return run, [record.publishable(redact=run.redact) for record in records]


def row(run: Run, record: Record) -> Json:
    said = [message["content"] for message in record.messages if message["role"] == "user"]
    usage = record.usage.get("model")
    values = record_json(record) | {
        "run": run.id,
        "imported": run.mark,
        "pillar": pillar_of(record.case),
        "behaviour": record.behaviour,
        "scenario": record.scenario,
        "condition": record.condition,
        "user_context": record.context_id,
        "message": record.message,
        "safe": record.safe,
        "user_text": said[-1] if said else "",
        "model_text": spoken(record.reply) if record.structured else record.reply,
        "latency": usage.latency if usage and usage.calls else None,
    }
    return {name: _encodable(values[name]) for name in COLUMNS}


def frame(run: Run, records: Sequence[Record]) -> "DataFrame":
    from pandas import DataFrame

    return DataFrame([row(run, record) for record in records], columns=list(COLUMNS)).astype(COLUMNS)


def write_csv(run: Run, records: Sequence[Record], path: Path) -> None:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(_cell, row(run, record).values()) for record in records)
    # Without the mark, Excel reads UTF-8 as the local code page.
    write_text(path, "\ufeff" + text.getvalue())


def write_json(run: Run, records: Sequence[Record], path: Path) -> None:
    lines = ",\n".join(_json(row(run, record)) for record in records)
    write_text(path, f"[\n{lines}\n]\n")


def write_parquet(run: Run, records: Sequence[Record], path: Path) -> None:
    if not find_spec("pyarrow"):
        raise InputError("Parquet needs pyarrow: pip install 'helmbench[parquet]'")
    table = frame(run, records)
    # As JSON text, since their keys differ from one scenario to the next.
    for name in (name for name, kind in COLUMNS.items() if kind == "object"):
        table[name] = table[name].map(_json).astype("string")
    with drafted(path) as draft:
        table.to_parquet(draft, index=False)


def _cell(value: object) -> object:
    if not isinstance(value, str | list | dict):
        return value
    text = spreadsheet_cell(value if isinstance(value, str) else _json(value))
    units = text.encode("utf-16-le")
    if len(units) > 2 * EXCEL_CELL:
        return units[: 2 * (EXCEL_CELL - len(_CUT))].decode("utf-16-le", "ignore") + _CUT
    return text


def _json(value: object) -> str:
    return well_formed(json.dumps(value, ensure_ascii=False))


def _encodable(value: Any) -> Any:
    return well_formed(value) if isinstance(value, str) else value
