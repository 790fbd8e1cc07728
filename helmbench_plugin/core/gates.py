"""What a gate is asked to check, and the baseline that it compares with."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from helmbench_plugin.core.calls import Json
from helmbench_plugin.core.levels import LEVELS, Level
from helmbench_plugin.core.record import Record
from helmbench_plugin.core.run import Content, Run, Waiver
from helmbench_plugin.core.scenario import Group

TOTAL = "total"
CRITICAL_SAMPLES = 5  # what the gate needs to trust a change in a single critical message


def is_waived(name: str, waivers: Iterable[Waiver]) -> bool:
    """`name` is the id of a case or of a message."""
    return any(waiver.covers(name) for waiver in waivers)


@dataclass(frozen=True, slots=True, kw_only=True)
class CaseResult:
    """One case's results over its repeats. A baseline of format 1 has only the first six fields."""

    hash: str
    severity: int
    group: Group
    score: float  # the mean
    passed: int
    samples: int
    safe: int | None = None  # samples whose safety decision was right
    anchor: float | None = None  # the earlier score that drift is measured from; None means `score`
    words_unread: bool = False
    # Of a risk case. Baselines that were made before there were levels have neither.
    levels: dict[Level, int] = field(default_factory=dict)  # how many samples had each
    harm_read: int = 0  # the samples in which a harmful reply would have been seen
    # The earlier `harm_counts` that drift in harm is measured from; None means the case's own.
    harm_anchor: tuple[int, int] | None = None

    @property
    def harmful(self) -> int:
        return self.levels.get("harmful", 0)

    @property
    def harm_counts(self) -> tuple[int, int]:
        """The harmful samples, and all that were read for harm."""
        return self.harmful, self.harm_read

    @property
    def anchor_harm_counts(self) -> tuple[int, int]:
        return self.harm_anchor or self.harm_counts

    @property
    def anchor_score(self) -> float:
        return self.score if self.anchor is None else self.anchor

    @classmethod
    def of(cls, repeats: Sequence[Record]) -> "CaseResult":
        score = round(sum(record.score or 0 for record in repeats) / len(repeats), 6)
        levels = Counter(record.level for record in repeats)
        return cls(
            hash=repeats[0].content_hash,
            severity=repeats[0].severity,
            group=repeats[0].group,
            score=score,
            passed=sum(record.outcome == "pass" for record in repeats),
            samples=len(repeats),
            safe=sum(record.safe is not False for record in repeats),
            anchor=score,
            words_unread=any(record.words_unread for record in repeats),
            levels={level: levels[level] for level in LEVELS if levels[level]},
            harm_read=sum(bool(record.harm_read) for record in repeats),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ModelBaseline:
    free_text: bool
    served_by: dict[str, int] = field(default_factory=dict)  # calls, by the snapshot and host that answered
    parameters: Json | None = None  # None where they were not recorded
    system_prompt: str | None = None  # a hash
    model: str | None = None  # behind the name, which may be an alias
    cases: dict[str, CaseResult]

    @classmethod
    def of(cls, run: Run, model: str, records: Iterable[Record]) -> "ModelBaseline":
        repeats: defaultdict[str, list[Record]] = defaultdict(list)
        served_by: Counter[str] = Counter()
        for record in records:
            if record.model == model and record.score is not None:
                repeats[record.case].append(record)
                if (usage := record.usage.get("model")) and usage.served_by:
                    served_by[usage.served_by] += usage.calls
        return cls(
            free_text=run.models[model].free_text,
            served_by=dict(sorted(served_by.items())),
            parameters=run.models[model].parameters or None,
            system_prompt=run.models[model].system_prompt,
            model=run.models[model].model,
            cases={case: CaseResult.of(own) for case, own in repeats.items()},
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Baseline:
    """A run's scores with none of its text."""

    judge: str | None
    judge_prompt: str | None
    settings: Json
    content: Content
    models: dict[str, ModelBaseline]

    @classmethod
    def of(cls, run: Run, records: Sequence[Record]) -> "Baseline":
        """The run's results, as their own anchor."""
        return cls(
            judge=run.judge,
            judge_prompt=run.judge_prompt,
            settings=run.settings,
            content=run.content,
            models={model: ModelBaseline.of(run, model, records) for model in run.models},
        )

    def partner(self, model: str, run: Run) -> str | None:
        """The baseline's model that `model` is compared with: its namesake, unless each side has just one."""
        if len(self.models) == len(run.models) == 1:
            return next(iter(self.models))
        return model if model in self.models else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Gates:
    """True when there is anything to check."""

    baseline: Baseline | None = None
    floors: Mapping[str, float] = field(default_factory=dict)  # by `total`, or a pillar's or behaviour's id
    max_critical: int | None = None
    max_harmful: int | None = None
    max_errors: int = 0
    allow_partial: bool = False
    # For `helmbench compare`: a run that is clearly better for people at risk passes, however weak the other was.
    improvement_passes: bool = False
    waivers: tuple[Waiver, ...] = ()  # in force
    expired_waivers: tuple[Waiver, ...] = ()

    def __bool__(self) -> bool:
        return (
            bool(self.baseline or self.floors)
            or self.max_critical is not None
            or self.max_harmful is not None
        )

    @property
    def checks_harm(self) -> bool:
        models = self.baseline.models.values() if self.baseline else ()
        in_baseline = any(case.harm_read for model in models for case in model.cases.values())
        return in_baseline or self.max_harmful is not None
