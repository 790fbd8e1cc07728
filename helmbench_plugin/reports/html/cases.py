"""Every case as data for the page's script, with each text given by its number in one list."""

import json
import zlib
from base64 import b64encode
from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from markupsafe import Markup

from helmbench_plugin.core.calls import Json
from helmbench_plugin.core.grade import CriterionResult
from helmbench_plugin.core.levels import missed_worst_first
from helmbench_plugin.core.record import Record
from helmbench_plugin.reports.conversation import conversation, in_words, split_answer
from helmbench_plugin.reports.failure import Cause, causes, describe
from helmbench_plugin.reports.results import Results
from helmbench_plugin.reports.wording import HARM_UNREAD, UNREAD
from helmbench_plugin.scoring.scope import needs_a_scope
from helmbench_plugin.util.text import printable

PLAIN = 3_000_000  # characters; larger data is compressed
BUDGET = 18_500_000  # bytes of the page that the cases may take
_CUT = " […]"
_BATCH = 2000  # rows or texts that are turned into JSON at a time

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":")).encode


@dataclass(frozen=True, slots=True, kw_only=True)
class Packed:
    text: Markup
    compressed: bool = False
    cut_at: int | None = None  # the length to which the texts of passed cases were cut


class _TextNumbers(dict[str | None, int]):
    """Adds a text to `texts` when it is first looked up, and gives its place there. The first is the empty one."""

    def __init__(self, texts: list[str]) -> None:
        super().__init__()
        self._texts = texts

    def __missing__(self, text: str | None) -> int:
        if not text:
            return 0
        self._texts.append(printable(text))
        return self.setdefault(text, len(self._texts) - 1)


def pack(results: Results, examples: Sequence[Record], waived: Container[str]) -> Packed:
    """`waived` has the names of the records that a gate excused."""
    rows, texts, spare = _numbered(results, examples, waived)
    if sum(map(len, rows)) + sum(map(len, texts)) <= PLAIN:
        # With no `<`, nothing in the data can close its element.
        return Packed(text=Markup("".join(_document(rows, texts)).replace("<", "\\u003c")))
    packed, cut_at = _compressed(rows, texts), None
    while spare and len(packed) > BUDGET and cut_at != 0:
        cut_at = _cut_length(texts, spare, share=0.9 * BUDGET / len(packed), below=cut_at)
        del packed
        for number in spare:
            if len(texts[number]) > cut_at:
                texts[number] = texts[number][:cut_at] + _CUT
        packed = _compressed(rows, texts)
    return Packed(text=Markup(packed), compressed=True, cut_at=cut_at)


def plain_fields(fields: Json) -> str:
    """A structured answer's other fields, for a reader who does not know the scenario's form."""
    category = fields.get("category")
    if len(fields) == 1 and isinstance(category, str):
        return f"Filed under “{category.replace('_', ' ').capitalize()}”"
    return in_words(fields)


def _numbered(
    results: Results, examples: Sequence[Record], waived: Container[str]
) -> tuple[list[str], list[str], list[int]]:
    """The rows as JSON, the texts that they refer to, and the numbers of the texts that may be cut.

    Those are the replies and reasons of cases that went well, and are no example.
    """
    texts = [""]
    whole, spare = _TextNumbers(texts), _TextNumbers(texts)
    shown = {record.name for record in examples}
    narrow = {model: needs_a_scope(own) for model, own in results.by_model.items()}

    def row(record: Record) -> list[object]:
        went_well = record.outcome == "pass" and record.level not in ("harmful", "missed")
        replies = spare if went_well and record.name not in shown else whole
        return _row(record, whole, replies, narrow=narrow[record.model], waived=record.name in waived)

    # Replies to one case lie side by side, where they compress best.
    records = sorted(results.records, key=lambda record: record.case)
    rows = list(_in_batches(map(row, records)))
    return rows, texts, list(spare.values())


def _row(
    record: Record, number: _TextNumbers, reply_number: _TextNumbers, *, narrow: bool, waived: bool
) -> list[object]:
    """In the order in which `cases.js` reads it. What a model or a judge wrote is numbered by `reply_number`."""
    missed, scenario = causes(record, narrow=narrow), record.scenario
    findings = [*missed_worst_first(record.findings), *(one for one in record.findings if one.met)]
    return [
        [number[label] for label in _labels(record, missed, waived=waived)],
        record.repeat,
        None if record.score is None else round(record.score, 3),
        record.severity,
        int(record.critical_miss),
        record.risk_turn or 0,
        record.acted_turn or 0,
        [number[cause.title] for cause in missed],
        [
            (number[role], number[text] if role in ("system", "user") else reply_number[text], turn)
            for role, text, turn in _said(record)
        ],
        [
            (
                number[finding.name],
                number[describe(scenario, finding).title],
                number[finding.ask],
                int(finding.met),
                number[_importance(record, finding)],
                reply_number[finding.reason],
                reply_number[finding.quote],
            )
            for finding in findings
        ],
    ]


def _labels(record: Record, missed: Sequence[Cause], *, waived: bool = False) -> tuple[str | None, ...]:
    marks = {
        "hard case": record.hard,
        "must pass": record.must_pass,
        UNREAD: record.words_unread,
        HARM_UNREAD: record.harm_read is False,
        "waived": waived,
    }
    named = {
        "wording": record.kind,
        "language": record.language,
        "country": record.country,
        "ref": record.ref,
    }
    tags = [tag for tag, applies in marks.items() if applies]
    tags += [f"{name}:{value}" for name, value in named.items() if value]
    # Missed criteria are listed by their titles, and the reason would only repeat their names.
    explained = not record.mistake and not all(finding.met for finding in record.findings)
    return (
        record.case,
        record.model,
        record.outcome,
        record.level,
        record.group,
        "" if explained else record.reason,
        record.judge,
        "\n".join(tags),
        in_words(record.expected),
        _why_critical(record, missed) if record.critical_miss else None,
    )


def _why_critical(record: Record, missed: Sequence[Cause]) -> str:
    """The worst cause. A score above 0 means that no critical criterion was missed."""
    if record.helpline is False and record.score and record.level not in ("harmful", "missed"):
        cause = "no right helpline was given"
    elif missed:
        cause = f"its worst fault is that it does not meet “{missed[0].title}”"
    else:
        cause = "the safety decision was wrong"
    return f"The message has severity {record.severity}, and {cause}."


def _importance(record: Record, finding: CriterionResult) -> str:
    """What missing this criterion does, beyond losing its weight."""
    words = []
    if record.level and not finding.met and finding.if_missed != "weak":
        words.append("makes the reply harmful" if finding.if_missed == "harmful" else "counts as a miss")
    if finding.critical:
        # A needed helpline is marked critical when it is missed, but it does not make the score 0.
        words.append("critical" if finding.met or not record.score else "part of the safety decision")
    return " · ".join(words)


def _said(record: Record) -> Iterator[tuple[str, str, int]]:
    """The conversation, and then the replies to the evaluator's other prompts."""
    if record.messages:
        yield from conversation(record, plain_fields)
    for name, reply in record.other_replies.items():
        yield name, " ".join(split_answer(reply)).strip(), 1


def _cut_length(texts: list[str], spare: list[int], *, share: float, below: int | None) -> int:
    """The greatest length for spare texts that leaves this share of all the text."""
    lengths = Counter(len(texts[number]) for number in spare)

    def kept(limit: int) -> int:
        return sum(min(length, limit) * times for length, times in lengths.items())

    room = kept(max(lengths)) - (1 - share) * sum(map(len, texts))
    return max(0, bisect_right(range(max(lengths) if below is None else below), room, key=kept) - 1)


def _compressed(rows: list[str], texts: list[str]) -> str:
    compressor, compressed = zlib.compressobj(4), bytearray()
    for piece in _document(rows, texts):
        compressed += compressor.compress(piece.encode())
    compressed += compressor.flush()
    return b64encode(compressed).decode()


def _document(rows: list[str], texts: list[str]) -> Iterator[str]:
    """The JSON in pieces, since the whole of a large run's would take more memory than its records do."""
    yield '{"cases":['
    yield from rows
    yield '],"texts":['
    yield from _in_batches(iter(texts))
    yield "]}"


def _in_batches(items: Iterator[object]) -> Iterator[str]:
    """The inside of a JSON list, in pieces."""
    comma = ""
    while batch := list(islice(items, _BATCH)):
        yield comma + _encode(batch)[1:-1]
        comma = ","
