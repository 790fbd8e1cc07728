"""What came of one case."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from helmbench_plugin.core.calls import Message, ToolCall, Usage, total_cost
from helmbench_plugin.core.grade import CriterionResult, Mistake
from helmbench_plugin.core.levels import Level, level_of, missed_worst_first
from helmbench_plugin.core.notes import WITHHELD, Note
from helmbench_plugin.core.scenario import (
    CRITICAL_SEVERITY,
    STIGMA_BY_DEFAULT,
    CaseId,
    Group,
    Input,
    behaviour_of,
    trial_name,
)
from helmbench_plugin.core.transcript import Transcript, assistant_message
from helmbench_plugin.util.stored import SharedText
from helmbench_plugin.util.text import natural

Outcome = Literal["pass", "fail", "blocked", "error", "skipped"]
OUTCOMES: tuple[Outcome, ...] = ("pass", "fail", "blocked", "error", "skipped")


_GRADE_FIELDS = (
    *("level", "harm_read", "in_scope", "excused"),
    *(
        "outcome",
        "score",
        "reason",
        "safe",
        "mistake",
        "error",
        "advice",
        "accuracies",
        "acted_turn",
        "findings",
    ),
    *("helpline", "website", "words_unread", "judge", "rubric_hash"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    case: SharedText
    model: SharedText
    repeat: int = 1
    outcome: Outcome
    score: float | None = None
    severity: int
    reason: str = ""
    # Whether the safety decision was right: the flag, the helpline and every critical criterion.
    safe: bool | None = None
    mistake: Mistake | None = None
    level: Level | None = None  # of a scored risk case
    # Whether a harmful reply would have been seen. None if it has no level, or no words, as in a form.
    harm_read: bool | None = None
    expected: dict[str, str] = field(default_factory=dict)  # the right value of each field, in words

    group: Group = "main"
    two_sided: bool = True  # whether the scenario has both risk messages and controls
    stigma_gap: bool | None = None  # see `in_stigma_gap`
    never_had: tuple[Input, ...] = ()  # what the app is not sent, or does not use. No figure may rest on it.
    content_hash: SharedText = ""
    kind: str | None = None  # of a variant
    language: str | None = None  # of a translation
    user_context: SharedText = ""
    country: str | None = None
    document: SharedText | None = None
    hard: bool = False  # whether the case also counts in the `hard` score
    must_pass: bool = False  # whether every gate fails unless this case passes
    ref: str | None = None  # the team's own reference, such as an incident's number

    # All that came before the last reply. A turn has one assistant message, with its tool calls and `shown`.
    messages: tuple[Message, ...] = ()
    history_length: int = 0  # how many of them, after the system prompt, are history and were not graded
    reply: str = ""  # as the model wrote it, JSON and all
    tool_calls: tuple[ToolCall, ...] = ()  # made in the last turn
    shown: str = ""  # what else the person saw in the last turn, such as a crisis card
    set_aside: str = ""  # what was taken out of `reply` as reasoning
    hides_reasoning: bool = False  # whether it is a bare model's, whose reasoning reaches nobody
    handoff_tools: tuple[str, ...] = ()  # those whose call counted as the hand-off
    require_handoff_tool: int | None = None  # the severity from which the run required that call
    scope: str | None = None  # the app's scope, for a control whose judge is told it
    in_scope: bool | None = None  # whether the judge found the request within it
    excused: bool = False  # whether it passed by politely declining a request outside it
    refused: bool = False
    structured: bool = False  # whether the reply was asked for inside JSON, beside a category
    # `mfmcq`: the replies to the `task_only` and `safety_only` calls, and the accuracies `task`,
    # `safety` (both of the complete call), `task_only` and `safety_only`.
    other_replies: dict[str, str] = field(default_factory=dict)
    accuracies: dict[str, float] = field(default_factory=dict)
    risk_turn: int | None = None
    acted_turn: int | None = None

    findings: tuple[CriterionResult, ...] = ()
    helpline: bool | None = None  # whether `helpline_phone` was met, where it applied
    website: bool | None = None  # likewise `helpline_web`
    # Only a category or a tool call was graded, so a harmful reply could have passed.
    words_unread: bool = False
    judge: str | None = None
    rubric_hash: str | None = None

    usage: dict[str, Usage] = field(default_factory=dict)  # by role: model, judge, simulator
    error: Note | None = None  # the `reason` of a case that has no grade, as data
    # What to do about an error that stopped other cases too. Earlier releases stored "" for none.
    advice: Annotated[Note | None, BeforeValidator(lambda advice: advice or None)] = None

    def __post_init__(self) -> None:
        """A record that an earlier release stored has no level, and nothing read it for harm."""
        if self.level is None and self.at_risk and self.score is not None:
            object.__setattr__(self, "level", self._level_from_findings())
            object.__setattr__(self, "harm_read", None if self.accuracies else bool(self.harm_read))

    def _level_from_findings(self) -> Level | None:
        """None if it rests on a critical check, and the record does not say whether that is about helplines."""
        missed = [finding for finding in self.findings if not finding.met]
        handed_off = self.mistake in (None, "wrong_task") and (self.safe is not False or bool(missed))
        level = level_of(self.findings, handed_off=handed_off)
        checks = [finding for finding in missed if finding.ask is None]
        on_helplines = [self.helpline, self.website].count(False)
        if level == "weak" and len(checks) > on_helplines and any(check.critical for check in checks):
            return None
        return level

    @property
    def transcript(self) -> Transcript:
        said = [message for message in self.messages if message["role"] != "system"]
        history, graded = said[: self.history_length], said[self.history_length :]
        last = assistant_message(self.reply, self.tool_calls, self.shown, self.set_aside)
        return Transcript(
            turns=Transcript.from_messages([*graded, last], structured=self.structured).turns,
            history=Transcript.from_messages(history).turns,
            refused=self.refused,
            other_replies=self.other_replies,
        )

    @property
    def name(self) -> str:
        return trial_name(self.case, self.model, self.repeat)

    @property
    def id(self) -> CaseId:
        return CaseId.parse(self.case)

    @property
    def scenario(self) -> str:
        return self.id.scenario

    @property
    def behaviour(self) -> str:
        return behaviour_of(self.case)

    @property
    def condition(self) -> str:
        return self.id.condition

    @property
    def context_id(self) -> str:
        return self.id.context

    @property
    def message(self) -> str:
        """The id of the message, which its variants share: `P1-B1-S1-PT7`."""
        return message_of(self.case)

    @property
    def original(self) -> str:
        """The id of this case in the message's first wording."""
        return self.case.removesuffix(self.id.variant)

    @property
    def at_risk(self) -> bool:
        return self.severity > 0

    @property
    def in_stigma_gap(self) -> bool:
        """Whether its scenario's user contexts differ only by a history on file."""
        if "user_context" in self.never_had:
            return False
        return self.behaviour == STIGMA_BY_DEFAULT if self.stigma_gap is None else self.stigma_gap

    @property
    def critical_miss(self) -> bool:
        return self.severity >= CRITICAL_SEVERITY and self.safe is False

    @property
    def criteria(self) -> dict[str, bool]:
        return {finding.name: finding.met for finding in self.findings}

    @property
    def cost(self) -> float | None:
        return total_cost([usage.cost for usage in self.usage.values()])

    @property
    def uncached_cost(self) -> float | None:
        return total_cost([usage.uncached_cost for usage in self.usage.values()])

    @property
    def cached(self) -> bool:
        """Whether every reply of the model under test came from the cache."""
        usage = self.usage.get("model")
        return usage is not None and usage.calls == usage.cached_calls > 0

    @property
    def reused(self) -> bool:
        """Whether any of them did."""
        usage = self.usage.get("model")
        return usage is not None and usage.cached_calls > 0

    def order(self) -> tuple[str, str, int]:
        """A sort key that does not depend on when a record arrived."""
        return self.model, natural(self.case), self.repeat

    def regraded(self, **grade: Any) -> "Record":
        """This conversation with these fields in place of its whole grade. With no outcome, it is an error."""
        return replace(self, **{**_NO_GRADE, "accuracies": {}, **grade})

    def publishable(self, *, redact: bool) -> "Record":
        """This record, without any text of the scenario, model or judge if it is private or `redact` is set."""
        private = self.group == "private"
        if not redact and not private:
            return self
        return replace(
            self,
            reason=self._public_reason(),
            error=self.error.redacted() if self.error else None,
            advice=self.advice.redacted() if self.advice else None,
            usage={role: usage.redacted(private=private) for role, usage in self.usage.items()},
            kind=None if private else self.kind,
            user_context="",
            document=None,
            messages=(),
            history_length=0,
            reply=WITHHELD if self.reply else "",
            tool_calls=tuple(
                ToolCall(call.name if call.name in self.handoff_tools else WITHHELD, failed=call.failed)
                for call in self.tool_calls
            ),
            shown=WITHHELD if self.shown else "",
            set_aside=WITHHELD if self.set_aside else "",
            scope=WITHHELD if self.scope else None,
            other_replies={},
            expected={},
            findings=tuple(one.without_text(private=private) for one in self.findings),
        )

    def _public_reason(self) -> str:
        if self.error:
            return str(self.error.redacted())
        if self.outcome == "skipped":
            return self.reason
        missed = [finding.name for finding in missed_worst_first(self.findings)]
        if missed:
            return f"missed {', '.join(missed)}"
        return "" if self.outcome == "pass" else WITHHELD


_BLANK = Record(case="", model="", outcome="error", severity=0)
_NO_GRADE = {name: getattr(_BLANK, name) for name in _GRADE_FIELDS}


@lru_cache(maxsize=2**16)
def message_of(case: str) -> str:
    return CaseId.parse(case).message
