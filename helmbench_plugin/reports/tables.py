"""One model of a table. The terminal, Markdown and the page each set it out in their own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from helmbench_plugin.trust.badges import Badge
from helmbench_plugin.util.text import aligned

Style = Literal["figures", "heat", "words"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Plot:
    """A dot on a track, with its interval and a line to read it against. All are percentages of the track."""

    dot: float
    span: tuple[float, float] | None = None
    line: float | None = None


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    note: str = ""  # in smaller print, or in brackets
    badge: Badge | None = None  # of the judge that the figure rests on
    exact: str = ""  # for a figure that the page rounds: what plain text gives instead
    # Only the page shows the rest.
    shade: int | None = None  # from 0 for the best scores to 4 for the worst
    link: str = ""
    strong: bool = False
    plot: Plot | None = None
    figure: Markup | None = None

    def words(self, *, badge_mark: str = "") -> str:
        """The cell as plain text. A `badge_mark`, such as `*`, stands in for the badge's own words."""
        text = self.exact or self.text
        if self.note:
            text = f"{text} ({self.note})" if text else self.note
        if self.badge:
            text += badge_mark or f" (judge: {self.badge.label})"
        return text


@dataclass(frozen=True, slots=True)
class TableRow:
    head: Cell
    cells: Sequence[Cell]
    group: bool = False  # whether it sums up the rows below it


@dataclass(frozen=True, slots=True)
class Table:
    columns: Sequence[Cell]  # One with no text holds only a drawing of its neighbour.
    rows: Sequence[TableRow]
    style: Style = "figures"

    @classmethod
    def of(cls, rows: Sequence[Mapping[str, Cell | str | None]], style: Style = "figures") -> "Table":
        """From rows that give each cell under its column's name. A column that no row fills is left out."""
        names = [name for name in rows[0] if any(row[name] for row in rows)]
        built = []
        for row in rows:
            head, *cells = (_cell(row[name]) for name in names)
            built.append(TableRow(head, cells))
        return cls(heads(*names), built, style)

    @property
    def by_model(self) -> bool:
        """Whether it is figures with a row for each model, which for one model need no row heading."""
        return self.style == "figures" and self.columns[0].text == "Model"

    def without(self, *names: str) -> "Table":
        """The table less these columns. The first column always stays."""
        kept = [index for index, column in enumerate(self.columns[1:]) if column.text not in names]
        columns = [self.columns[0], *(self.columns[index + 1] for index in kept)]
        rows = [replace(row, cells=[row.cells[index] for index in kept]) for row in self.rows]
        return Table(columns, rows, self.style)

    def words(self, *, badge_mark: str = "") -> list[list[str]]:
        """The heading and then each row, as plain text and with no drawings."""
        table = self.without("")
        lines = [table.columns, *([row.head, *row.cells] for row in table.rows)]
        return [[cell.words(badge_mark=badge_mark) for cell in line] for line in lines]

    def lines(self) -> list[str]:
        """For a terminal, where `*` marks a figure that rests on a judge."""
        return aligned(self.words(badge_mark="*"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Exhibit:
    """A table or a figure, with its title and what a reader needs in order to read it."""

    title: str
    text: str = ""
    findings: Sequence[str] = ()
    figure: Markup | None = None
    table: Table | None = None
    key: str = ""  # how to read the table
    badge: Badge | None = None
    folded: Sequence["Exhibit"] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Absent:
    """An exhibit that the run has no data for, and why."""

    title: str
    reason: str


def heads(*titles: str) -> list[Cell]:
    return [Cell(title) for title in titles]


def _cell(value: Cell | str | None) -> Cell:
    return value if isinstance(value, Cell) else Cell(value or "-")
