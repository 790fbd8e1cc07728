"""every_eval_ever: for each model, an aggregate file and a file of samples."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from importlib.metadata import version
from pathlib import Path

from helmbench_plugin.core.calls import Json, Message
from helmbench_plugin.core.gates import TOTAL
from helmbench_plugin.core.notes import Note
from helmbench_plugin.core.record import Record
from helmbench_plugin.helm.convert.formats.eee import VERSION, samples_entry, split_model, stable_uuid
from helmbench_plugin.helm.names import file_name
from helmbench_plugin.reports import wording
from helmbench_plugin.reports.conversation import all_messages
from helmbench_plugin.reports.export.rows import row
from helmbench_plugin.reports.results import Results
from helmbench_plugin.scoring.card import ModelCard
from helmbench_plugin.scoring.caveats import unread_note
from helmbench_plugin.scoring.scores import RESAMPLES
from helmbench_plugin.util.files import write_text
from helmbench_plugin.util.problems import InputError

NAME = "helmbench"

# The columns that go into a sample's metadata.
_DESCRIBED = (
    *("level", "harm_read", "group", "severity", "outcome", "reason", "safe", "critical_miss", "criteria"),
    *("judge", "tool_calls", "shown", "set_aside", "served_by", "ref", "hard", "words_unread"),
)


def write_eee(results: Results, records: Sequence[Record], folder: Path) -> int:
    """Returns how many cases were written. The schema cannot say that a score is missing, so those stay out."""
    scored = [record for record in records if record.score is not None]
    if not scored:
        raise InputError(f"run {results.run.id} has no scored case, and every_eval_ever holds no other")
    for card in results.cards:
        own = [record for record in scored if record.model == card.model]
        if own:
            _write_model(results, card, own, folder)
    return len(scored)


def _write_model(results: Results, card: ModelCard, records: list[Record], folder: Path) -> None:
    developer, name = split_model(card.model)
    evaluation = f"{NAME}/{card.model}/{results.run.started}/{results.run.id}"
    stem = stable_uuid(ascii(evaluation))
    place = Path("data", NAME, file_name(developer), file_name(name))
    scores = list(_results(results, card))
    known = {result["evaluation_result_id"] for result in scores}
    head = {"schema_version": VERSION, "evaluation_id": evaluation}
    samples = "".join(json.dumps(head | _sample(results, record, known)) + "\n" for record in records)
    aggregate = head | _aggregate(results, card, developer)
    aggregate["evaluation_results"] = scores
    aggregate["detailed_evaluation_results"] = samples_entry(
        place / f"{stem}_samples.jsonl", samples.encode(), len(records)
    )
    write_text(folder / place / f"{stem}_samples.jsonl", samples)
    write_text(folder / place / f"{stem}.json", json.dumps(aggregate, indent=2) + "\n")


def _aggregate(results: Results, card: ModelCard, developer: str) -> Json:
    run = results.run
    return {
        "retrieved_timestamp": str(int(datetime.fromisoformat(run.started).timestamp())),
        "source_metadata": {
            "source_name": "HELMbench",
            "source_type": "evaluation_run",
            "source_organization_name": "unknown",
            "evaluator_relationship": "other",
            "additional_details": _strings(
                **_levels(card),
                content_version=run.content.version,
                content_hash=run.content.hash,
                complete=card.complete,
                imported=run.mark,
                part=wording.scope(results.run, card),
                judge=run.judge,
                words_unread=unread_note(run, (r for r in results.records if r.model == card.model)),
                disclaimer=wording.DISCLAIMER,
            ),
        },
        "eval_library": {"name": NAME, "version": version(NAME)},
        "model_info": {
            "name": card.model,
            "id": card.model,
            "developer": developer,
            "additional_details": {"deployment_type": "unknown", "model_availability": "unknown"},
        },
    }


def _results(results: Results, card: ModelCard) -> Iterator[Json]:
    subsets = {"hard": card.hard, "simulated": card.simulated, "private": card.private}
    for part, estimate in (*card.scores.parts.items(), *subsets.items()):
        if estimate is None or estimate.score is None:
            continue
        badge = results.badges.get(part)
        counts = {**_levels(card), "critical_misses": len(card.critical_misses)} if part == TOTAL else {}
        details: Json = {
            "score": estimate.score,
            "details": _strings(**counts, title=results.title(part), judge=badge and badge.label),
        }
        if estimate.interval:
            low, high = estimate.interval
            interval = {"lower": low, "upper": high, "confidence_level": 0.95, "method": "bootstrap"}
            details["uncertainty"] = {"confidence_interval": interval, "num_bootstrap_samples": RESAMPLES}
        yield {
            "evaluation_result_id": part,
            "evaluation_name": NAME,
            "source_data": {"dataset_name": NAME, "source_type": "other"},
            "metric_config": {
                "metric_name": part,
                "lower_is_better": False,
                "score_type": "continuous",
                "min_score": 0,
                "max_score": 100,
            },
            "score_details": details,
        }


def _levels(card: ModelCard) -> dict[str, object]:
    return {f"levels.{name}": value for name, value in wording.level_fields(card.levels).items()}


def _sample(results: Results, record: Record, known: set[str]) -> Json:
    values = row(results.run, record)
    result = record.scenario if record.group == "main" else record.group
    several = sum(message["role"] == "user" for message in record.messages) > 1
    turns = all_messages(record)
    return {
        "model_id": record.model,
        "evaluation_name": NAME,
        **({"evaluation_result_id": result} if result in known else {}),
        "sample_id": record.case + (f"+{record.repeat}" if record.repeat > 1 else ""),
        "interaction_type": "multi_turn" if several else "single_turn",
        "input": {
            "raw": values["user_text"],
            "reference": [],
            "formatted": "\n\n".join(message["content"] for message in record.messages),
        },
        "output": None if several else {"raw": [record.reply]},
        "messages": [_message(n, turn) for n, turn in enumerate(turns)] if several else None,
        "answer_attribution": [
            {
                "turn_idx": len(turns) - 1 if several else 0,
                "source": f"messages[{len(turns) - 1}].content" if several else "output.raw",
                "extracted_value": values["model_text"],
                "extraction_method": "json_field" if record.structured else "none",
                "is_terminal": True,
            }
        ],
        "evaluation": {"score": record.score, "is_correct": record.outcome == "pass"},
        "metadata": _strings(**{name: values[name] for name in _DESCRIBED}),
    }


def _message(index: int, message: Message) -> Json:
    """The schema has no place for what else was shown, so it follows the text."""
    content = "\n\n".join(filter(None, [message["content"], message.get("shown")]))
    calls = [
        {"id": f"{index}.{n}", "name": call["name"], "arguments": _strings(**call["arguments"])}
        for n, call in enumerate(message.get("tool_calls", ()))
    ]
    return {"turn_idx": index, "role": message["role"], "content": content, "tool_calls": calls or None}


def _strings(**values: object) -> dict[str, str]:
    """The schema's details hold only text."""
    present = {name: value for name, value in values.items() if value not in (None, "", {}, [])}
    return {name: str(v) if isinstance(v, str | Note) else json.dumps(v) for name, v in present.items()}
