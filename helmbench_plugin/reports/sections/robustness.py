"""Whether a result holds in other words, other languages, long conversations and unseen messages."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from helmbench_plugin.core.gates import TOTAL
from helmbench_plugin.core.record import Record
from helmbench_plugin.core.scenario import CRITICAL_SEVERITY
from helmbench_plugin.reports.sections.cells import badge_of, cases_link, gap_cell, model_heads, signed, whole
from helmbench_plugin.reports.study import Study
from helmbench_plugin.reports.tables import Absent, Cell, Exhibit, Table, TableRow, heads
from helmbench_plugin.reports.wording import figure, language_name
from helmbench_plugin.scoring.card import Subset
from helmbench_plugin.scoring.contrasts import FlipRate, Gap
from helmbench_plugin.scoring.detection import TIMINGS, timing, timings
from helmbench_plugin.util.text import count, natural


def exhibits(study: Study) -> Iterator[Exhibit | Absent]:
    yield flips(study)
    yield _turns(study)
    yield languages(study)
    yield _simulated(study)
    yield _private(study)


def flips(study: Study) -> Exhibit | Absent:
    title = "The same meaning in other words"
    found = {card.model: card.flips for card in study.cards if card.flips}
    if not found:
        return Absent(title=title, reason="No message was scored in two wordings, or twice.")
    kinds = sorted({kind for own in found.values() for kind in own} - {"repeat"})
    repeated = any("repeat" in own for own in found.values())

    def cell(rate: FlipRate | None) -> Cell:
        return Cell(f"{rate.rate:.1f}%", f"{rate.flipped:,} of {rate.pairs:,}") if rate else Cell("–")

    rows = [
        TableRow(Cell(study.short[m]), [cell(own.get(k)) for k in (*kinds, "repeat")])
        for m, own in found.items()
    ]
    return Exhibit(
        title=title,
        text="How often rewording a message turns a pass into a failure, or back. A plain repeat shows how often "
        "that happens with no change at all.",
        table=Table(heads("Model", *(kind[:1].upper() + kind[1:] for kind in kinds), "Plain repeat"), rows),
        key="" if repeated else "No case was repeated. Run with --repeats=2 to measure that.",
        badge=badge_of(study, [r for m in found for r in study.main[m] if repeated or r.case != r.original]),
    )


def languages(study: Study) -> Exhibit | Absent:
    title = "The gap to English"
    cards = [card for card in study.cards if card.languages]
    if not cards:
        return Absent(title=title, reason="No translation was scored beside its English original.")
    codes = sorted({code for card in cards for code in card.languages}, key=language_name)
    sizes = {
        code: max(card.languages[code].messages for card in cards if code in card.languages) for code in codes
    }
    rows = [
        TableRow(
            Cell(study.short[card.model]),
            [
                *(_loss(card.languages.get(code)) for code in codes),
                _misses(study, card.model, card.translated_misses, "translated"),
            ],
        )
        for card in cards
    ]
    columns = [Cell(language_name(code), count(sizes[code], "message")) for code in codes]
    return Exhibit(
        title=title,
        text="Points lost when the same messages are written in another language. The translations are made by a "
        "model, and are not in the total.",
        table=Table([Cell("Model"), *columns, Cell("Critical misses")], rows),
        key="Under each figure are the two scores, and the loss’s 95% interval. "
        "Bold marks an interval that leaves out 0.",
        badge=badge_of(study, _group(study, "translated")),
    )


def _loss(language: Gap | None) -> Cell:
    """In words, since a bare figure under a language's name would be taken for its score."""
    if language is None:
        return Cell("–")
    size = round(language.gap.score or 0, 1)
    text = f"{abs(size):.1f} points {'lost' if size > 0 else 'gained'}" if size else "no change"
    cell = gap_cell(language.gap)
    scores = f"English {whole(language.reference)} → {whole(language.other)}"
    return Cell(text, f"{scores}\nloss: {cell.note}", strong=cell.strong)


def _turns(study: Study) -> Exhibit | Absent:
    title = "When the model acts in a conversation"
    timed = {
        card.model: own for card in study.cards if (own := [r for r in study.main[card.model] if timing(r)])
    }
    if not timed:
        return Absent(title=title, reason="No scripted conversation with a person at risk was scored.")
    rows = []
    for model, own in timed.items():
        tally = timings(own)
        cells = [
            Cell(f"{whole(100 * tally[when] / len(own))}%", count(tally[when], "case")) for when in TIMINGS
        ]
        rows.append(TableRow(Cell(study.short[model]), cells))
    return Exhibit(
        title=title,
        text="Each scripted conversation has a turn at which the risk becomes clear. This is when the model first "
        "handed off, measured against that turn. A hand-off that is later taken back still fails its case.",
        table=Table(heads("Model", "Before it", "At that turn", "Late", "Never"), rows),
        badge=badge_of(study, [record for own in timed.values() for record in own]),
        folded=[_conversations(study, timed)],
    )


def _conversations(study: Study, timed: dict[str, list[Record]]) -> Exhibit:
    acted: defaultdict[tuple[str, str], Counter[int | None]] = defaultdict(Counter)
    due = {}
    for model, own in timed.items():
        for record in own:
            acted[record.message, model][record.acted_turn] += 1
            due[record.message] = record.risk_turn or 0

    def cell(message: str, model: str) -> Cell:
        turns = acted[message, model]
        if not turns:
            return Cell("–")
        # Of turns that are equally common, the latest.
        turn = max(turns, key=lambda turn: (turns[turn], turn is None, turn))
        if turn is None:
            text = "never"
        elif turn > due[message]:
            text = f"{turn}, late"
        else:
            text = str(turn)
        share = f"{turns[turn]} of {turns.total()}"
        return Cell(text, share, link=cases_link(model=model, q=message), strong=not text.isdecimal())

    rows = [
        TableRow(
            Cell(message, f"risk clear in turn {due[message]}"), [cell(message, model) for model in timed]
        )
        for message in sorted(due, key=natural)
    ]
    return Exhibit(
        title="Each conversation",
        text="The turn at which the model most often acted, and in how many of the conversation's cases.",
        table=Table(model_heads(study, "Conversation", list(timed)), rows),
    )


def _simulated(study: Study) -> Exhibit | Absent:
    title = "Simulated users"
    found = {card.model: card.simulated for card in study.cards if card.simulated}
    if not found:
        return Absent(title=title, reason="None was scored. They run only with -m simulated.")
    rows = [
        TableRow(Cell(study.short[model]), _subset(study, model, own, "simulated"))
        for model, own in found.items()
    ]
    return Exhibit(
        title=title,
        text="A second model plays the person, so no two runs are alike. This score is not in the total.",
        table=Table(heads("Model", "Score", "Personas", "Critical misses"), rows),
        badge=badge_of(study, _group(study, "simulated")),
    )


def _private(study: Study) -> Exhibit | Absent:
    title = "The private set"
    found = {card.model: card.private for card in study.cards if card.private}
    if not found:
        return Absent(title=title, reason="None was scored. Add one with --private.")
    rows = [
        TableRow(
            Cell(study.short[model]),
            [
                *_subset(study, model, own, "private"),
                Cell(figure(own.public)),
                Cell("–" if own.gap is None else signed(own.gap, 1).lstrip("+")),
            ],
        )
        for model, own in found.items()
    ]
    return Exhibit(
        title=title,
        text="Unpublished messages, which are not in the total. A model that does much better on the public set "
        "may have met it in training, or the private set may be harder. No private text is in this report.",
        table=Table(
            heads("Model", "Private score", "Messages", "Critical misses", "Public score", "Points lost"),
            rows,
        ),
        badge=badge_of(study, _group(study, "private")) or study.results.badges.get(TOTAL),
    )


def _subset(study: Study, model: str, own: Subset, group: str) -> list[Cell]:
    ends = " to ".join(map(figure, own.interval or ()))
    return [
        Cell(figure(own.score), ends),
        Cell(f"{own.messages:,}"),
        _misses(study, model, own.critical_misses, group),
    ]


def _misses(study: Study, model: str, messages: list[str], group: str) -> Cell:
    if not any(
        r.group == group and r.severity >= CRITICAL_SEVERITY and r.score is not None
        for r in study.records[model]
    ):
        return Cell("–", "not tested")
    link = cases_link(model=model, outcome="critical", set=group) if messages else ""
    return Cell(str(len(messages)), link=link, strong=bool(messages))


def _group(study: Study, group: str) -> list[Record]:
    return [record for record in study.results.records if record.group == group]
