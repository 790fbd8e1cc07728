"""What a report is about: one run, or several. Those that are comparable are joined, and ranked."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from helmbench_plugin.core.coordination import StorageError
from helmbench_plugin.core.notes import Note
from helmbench_plugin.core.record import Record
from helmbench_plugin.core.run import ModelRun, Run
from helmbench_plugin.helm.leaderboard import Leaderboard
from helmbench_plugin.reports import wording
from helmbench_plugin.reports.advice import Fix
from helmbench_plugin.reports.history import History, history
from helmbench_plugin.reports.results import Results, assemble
from helmbench_plugin.reports.verdict import Verdict, explain
from helmbench_plugin.scoring.card import ModelCard
from helmbench_plugin.scoring.comparable import Mismatch, Setup, mismatches, reasons_not_to_rank
from helmbench_plugin.store.database import Database
from helmbench_plugin.store.runs import Runs
from helmbench_plugin.util.text import count

# Runs are joined in order to compare these, so a difference in them needs no warning.
_UNDER_TEST = ("commit", "model", "endpoint", "request", "prompt", "parameters")


@dataclass(frozen=True, slots=True)
class SetApart:
    """A run that is unfinished, or was not measured like the ranked ones. It is scored by itself."""

    results: Results
    reason: str


@dataclass(frozen=True, kw_only=True)
class Study:
    results: Results
    runs: list[Run]  # those that are ranked, the oldest first
    sources: dict[str, Run]  # the run that each model comes from
    history: dict[str, History]
    verdicts: list[Verdict]  # of the runs that had a gate
    apart: Sequence[SetApart] = ()

    @classmethod
    def of(cls, results: Results, database: Database | None) -> "Study":
        sources = dict.fromkeys(results.run.models, results.run)
        past: dict[str, History] = {}
        # A run's own results matter more than its predecessors'.
        with suppress(StorageError):
            past = history(database, sources) if database else {}
        verdicts = [results.verdict] if results.verdict else []
        return cls(results=results, runs=[results.run], sources=sources, history=past, verdicts=verdicts)

    @classmethod
    def stored(
        cls, database: Database, names: Sequence[str], leaderboard: Leaderboard, *, redact: bool
    ) -> "Study":
        """The named runs, or the latest. A model that is in several keeps its bare name in the newest."""
        store = Runs(database)
        found = {run.id: run for run in map(store.find, names or ["latest"])}
        redact = redact or any(run.redact for run in found.values())
        every = [replace(_with_cut_noted(found[number]), redact=redact) for number in sorted(found)]
        stored = {run.id: store.records(run.id) for run in every}
        unfinished = {run.id: _why_unfinished(run, stored[run.id]) for run in every}
        runs = _largest_comparable([run for run in every if not unfinished[run.id]] or every)
        newest = {model: run.id for run in runs for model in run.models}
        sources: dict[str, Run] = {}
        model_runs: dict[str, ModelRun] = {}
        records: list[Record] = []
        verdicts: list[Verdict] = []
        apart = []
        for run in every:
            own = stored[run.id]
            if run not in runs:
                differences = _differences(sorted([run, runs[-1]], key=lambda one: one.id), _in_ranking)
                reason = " ".join([*differences, *unfinished[run.id]])
                apart.append(SetApart(assemble(run, own, leaderboard, database), reason))
                continue
            verdict = explain(run.publishable(), (one.publishable(redact=redact) for one in own), database)
            if verdict:
                verdicts.append(verdict)
            labels = {
                model: model if newest[model] == run.id else _older(model, run.id) for model in run.models
            }
            sources |= dict.fromkeys(labels.values(), run)
            model_runs |= {labels[model]: model_run for model, model_run in run.models.items()}
            records += [
                record if newest[record.model] == run.id else replace(record, model=labels[record.model])
                for record in own
            ]
        whole = replace(_joined(runs), models=model_runs, verdict=None)
        return cls(
            results=assemble(whole, records, leaderboard, database),
            runs=runs,
            sources=sources,
            history=history(database, sources),
            verdicts=verdicts,
            apart=apart,
        )

    @cached_property
    def ranked(self) -> list[ModelCard]:
        """Every model, the best first."""
        totals = {card.model: card.scores.total.score for card in self.results.cards}
        return sorted(self.results.cards, key=lambda c: (totals[c.model] is None, -(totals[c.model] or 0)))

    @cached_property
    def cards(self) -> list[ModelCard]:
        """The models that have any score, the best first."""
        return [card for card in self.ranked if card.scored]

    @cached_property
    def records(self) -> dict[str, list[Record]]:
        return {card.model: self.results.by_model[card.model] for card in self.ranked}

    @cached_property
    def fixes(self) -> dict[str, list[Fix]]:
        """What to change, with the models in their ranked order."""
        return {model: self.results.fixes[model] for model in self.records if model in self.results.fixes}

    @cached_property
    def main(self) -> dict[str, list[Record]]:
        """Each model's records that count towards the total."""
        return {model: [r for r in own if r.group == "main"] for model, own in self.records.items()}

    @cached_property
    def short(self) -> dict[str, str]:
        """Each model's name without its vendor, unless another would then share it."""
        tails = {model: model.rpartition("/")[2] or model for model in self.sources}
        every = list(tails.values())
        return {model: tail if every.count(tail) == 1 else model for model, tail in tails.items()}

    def label(self, model: str, run: int) -> str:
        """What a run's model is called here."""
        return _older(model, run) if _older(model, run) in self.sources else model

    def scope(self, card: ModelCard) -> str | None:
        return wording.plain_scope(self.sources[card.model], card)

    def tied(self, model: str) -> list[str]:
        """The models that are within noise of this one, the best first."""
        pairs = {frozenset((pair.first, pair.second)) for pair in self.results.differences if pair.tied}
        return [card.model for card in self.cards if frozenset((model, card.model)) in pairs]

    def tied_in_words(self, model: str) -> str:
        names = [self.short[other] for other in self.tied(model)]
        if len(names) == 1 or (len(names) == 2 and len("".join(names)) <= 30):
            return " and ".join(names)
        return f"{len(names)} others"

    def mismatches(self) -> Iterator[str]:
        """Which runs are not ranked, and how the ranked ones differ in their settings."""
        for one in self.apart:
            yield f"Run {one.results.run.id} is not ranked. {one.reason}"
        yield from _differences(self.runs, lambda mismatch: mismatch.trait not in _UNDER_TEST)


def comparable(first: Run, second: Run) -> bool:
    """Whether each model of either run was measured like some model of the other."""
    ones, others = _setups(first), _setups(second)
    alike = [[not reasons_not_to_rank(one, other) for other in others] for one in ones]
    return all(map(any, alike)) and all(map(any, zip(*alike, strict=True)))


def _setups(run: Run) -> list[Setup]:
    return [Setup.of_run(run, model) for model in run.models]


def _why_unfinished(run: Run, records: Sequence[Record]) -> list[str]:
    """A case with no score is left out of the total, so a run that lacks its worst cases would rise."""
    reasons = []
    if run.shard:
        reasons.append("It is one shard of a run.")
    selected = sum(model_run.selected for model_run in run.models.values())
    unscored = selected - sum(record.score is not None for record in records)
    if unscored > 0:
        reasons.append(f"It has no score for {unscored:,} of {count(selected, 'selected case')}.")
    return reasons


def _largest_comparable(runs: Sequence[Run]) -> list[Run]:
    """The largest group of runs that all compare with each other. Of equal groups, that with the newest run."""
    groups: list[list[Run]] = []
    for run in runs:
        for group in groups:
            if all(comparable(run, other) for other in group):
                group.append(run)
                break
        else:
            groups.append([run])
    return max(groups, key=lambda group: (len(group), group[-1].id))


def _in_ranking(mismatch: Mismatch) -> bool:
    return mismatch.bearing != "target"


def _differences(runs: Sequence[Run], matters: Callable[[Mismatch], bool]) -> Iterator[str]:
    """A sentence on each way in which the runs differ from the last of them."""
    labels: dict[str, str] = {}
    for run in runs[:-1]:
        for one, other in product(_setups(run), _setups(runs[-1])):
            labels |= {found.trait: found.label for found in mismatches(one, other) if matters(found)}
    # A run with no judge differs from the others in `judged`, and the judge's name says more.
    if labels.pop("judged", None):
        labels["judge"] = "judge"
    if labels.pop("content", None):
        yield runs[0].content.warning(runs[-1].content) or ""
    for trait, label in labels.items():
        values = {run.id: " or ".join(sorted({one.in_words(trait) for one in _setups(run)})) for run in runs}
        if len(set(values.values())) > 1:
            each = "; ".join(f"run {number}: {value}" for number, value in values.items())
            yield f"The runs differ in {label} ({each})."


def _older(model: str, run: int) -> str:
    return f"{model} (run {run})"


def _with_cut_noted(run: Run) -> Run:
    """The first release, which did not record its number, stored no more than 50 flipped cases of a model."""
    if run.release or not (result := run.verdict):
        return run
    sizes = (Counter(flip.model for flip in flips) for flips in (result.broken, result.mended))
    if not any(50 in size.values() for size in sizes):
        return run
    note = "The release that stored this run kept only 50 flipped cases a model. `helmbench compare` finds them all."
    return replace(run, verdict=replace(result, notes=[Note("flips_cut", note), *result.notes]))


def _joined(runs: list[Run]) -> Run:
    if len(runs) == 1:
        return runs[0]
    return replace(
        runs[-1],
        status="finished" if all(run.status == "finished" for run in runs) else "interrupted",
        parts={name: part for run in runs for name, part in run.parts.items()},
        titles={name: title for run in runs for name, title in run.titles.items()},
        notes=[
            Note(note.kind, "Run {run}: {note}", run=run.id, note=note) for run in runs for note in run.notes
        ],
    )
