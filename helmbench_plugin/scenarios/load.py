"""Finding and reading all the files of a run, with every mistake reported at once."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

from helmbench_plugin.core.models import ModelList
from helmbench_plugin.core.run import Content, Part
from helmbench_plugin.core.scenario import Scenario, behaviour_of, pillar_of
from helmbench_plugin.models.models_file import read_models
from helmbench_plugin.scenarios import borrowing
from helmbench_plugin.scenarios.helplines_file import read_helplines
from helmbench_plugin.scenarios.scenarios import read_scenario
from helmbench_plugin.scenarios.scoring_file import Scoring, read_scoring
from helmbench_plugin.util.filenames import is_scenario
from helmbench_plugin.util.files import packaged_benchmark, shown
from helmbench_plugin.util.problems import InputError, Problem, suggest
from helmbench_plugin.util.text import digest, natural
from helmbench_plugin.util.yaml_document import Document

T = TypeVar("T")


@dataclass(frozen=True, slots=True, kw_only=True)
class Suite:
    files: dict[Path, Scenario]
    parts: dict[str, Part]
    models: ModelList
    content: Content
    helm_mapping: Path

    @property
    def scenarios(self) -> list[Scenario]:
        return sorted(self.files.values(), key=lambda scenario: natural(scenario.id))


def is_hidden(path: Path) -> bool:
    return path.name.startswith(".") or path.name == "node_modules" or (path / "pyvenv.cfg").exists()


def find_scenarios(path: Path, ignore: Callable[[Path], object] = is_hidden) -> Iterator[Path]:
    if not path.is_dir():
        yield from [path] if is_scenario(path.name) else []
        return
    for folder, children, names in os.walk(path, followlinks=True):
        children[:] = sorted(name for name in children if not ignore(Path(folder, name)))
        # Editors and macOS leave hidden copies, such as `._P1.scenario.yaml`.
        files = (Path(folder, name) for name in sorted(names) if is_scenario(name) and name[0] != ".")
        yield from (file for file in files if not ignore(file))


def nearest(name: str, folder: Path) -> Path:
    """The file of that name at or above `folder`, or else the shipped one."""
    candidates = (parent / name for parent in (folder, *folder.parents))
    return next((path for path in candidates if path.is_file()), packaged_benchmark() / name)


def load_models(folder: Path) -> ModelList:
    return read_models(Document.read(nearest("models.yml", folder.absolute())))


def load_suite(files: Sequence[Path], private: Sequence[Path] = ()) -> Suite:
    """Raises `InputError` with every mistake in these files and in the settings that apply to them."""
    privacy = dict.fromkeys(map(_absolute, files), False) | dict.fromkeys(map(_absolute, private), True)
    loader = _Loader(privacy)
    found = {path: loader.scenario(path, private=hidden) for path, hidden in privacy.items()}
    folders = list(dict.fromkeys(path.parent for path in privacy)) or [Path.cwd()]
    lists = [loader.settings("models.yml", folder, read_models) or ModelList() for folder in folders]
    if loader.problems:
        raise InputError(*sorted(set(loader.problems), key=lambda problem: natural(str(problem))))
    scenarios = {path: scenario for path, scenario in found.items() if scenario}
    public = sorted((s for s in scenarios.values() if not s.private), key=lambda s: natural(s.id))
    hashes = {scenario.id: scenario.content_hash for scenario in public}
    parts = dict(sorted(loader.parts.items(), key=lambda entry: natural(entry[0])))
    return Suite(
        files=scenarios,
        parts=parts,
        models=replace(lists[0], aliases={k: v for one in reversed(lists) for k, v in one.aliases.items()}),
        content=content_of(loader.version, hashes, parts),
        helm_mapping=nearest("helm/model_mapping.json", folders[0]),
    )


def content_of(version: str | None, hashes: dict[str, str], parts: dict[str, Part]) -> Content:
    """`hashes` are those of the public scenarios. They and `parts` are in the natural order of their ids."""
    weights = [(name, part.weight) for name, part in parts.items()]
    return Content(version=version, hash=digest(hashes, weights)[:12], scenarios=hashes)


def _absolute(path: Path) -> Path:
    return Path(os.path.normpath(path.absolute()))


@dataclass
class _Loader:
    privacy: dict[Path, bool]  # each file of the run, and whether it is private
    problems: list[Problem | str] = field(default_factory=list)
    parts: dict[str, Part] = field(default_factory=dict)
    version: str | None = None
    _settings: dict[Path, Any] = field(default_factory=dict)
    _places: dict[str, str] = field(default_factory=dict)
    _weighed_in: dict[str, str] = field(default_factory=dict)
    _ids: borrowing.ScenarioIds = field(default_factory=borrowing.ScenarioIds)

    def settings(self, name: str, folder: Path, read: Callable[[Document], T]) -> T | None:
        path = nearest(name, folder)
        if path not in self._settings:
            try:
                self._settings[path] = read(Document.read(path))
            except InputError as error:
                self._settings[path] = None
                self.problems += error.problems
        value: T | None = self._settings[path]
        return value

    def scenario(self, path: Path, *, private: bool) -> Scenario | None:
        scoring = self.settings("scoring.yml", path.parent, read_scoring)
        try:
            document = Document.read(path)
        except InputError as error:
            self._report(path, error.problems)
            return None
        misnamed = document.line(("id",))
        scenario = self._read(document, (path,), private=private)
        self._report(path, document.problems)
        reported = len(document.problems)
        if isinstance(name := document.get("id"), str) and all(p.line != misnamed for p in document.problems):
            place = f"{shown(path)}:{misnamed}"
            if (first := self._places.setdefault(name, place)) != place:
                document.complain(
                    ("id",), f"duplicate id {name}, first at {first}", "give it another S number"
                )
            if scoring:
                self._weigh(document, name, scoring, private=private)
        self.problems += document.problems[reported:]  # These name only ids and weights.
        return scenario

    def _report(self, path: Path, problems: Sequence[Problem | str]) -> None:
        """The cause of a mistake can quote the file, and a run's output may be a public log."""
        if self.privacy.get(path):
            lines = (problem.line if isinstance(problem, Problem) else 0 for problem in problems)
            message = "has a mistake, which is not quoted here because the scenario is private"
            hint = f"`helmbench validate {shown(path)}` gives the cause"
            problems = [Problem(shown(path), line, message, hint) for line in lines]
        self.problems += problems

    def _read(self, document: Document, chain: tuple[Path, ...], *, private: bool) -> Scenario | None:
        """`chain` ends with the document's path. Before it are the files that borrow its criteria."""
        helplines = self.settings("helplines.yml", chain[-1].parent, read_helplines)
        if document.get(*borrowing.PLACE) is None:
            return read_scenario(document, helplines, private=private)
        lender = self._lender(document, chain, private=private)
        if lender is None:
            return None
        scenario = read_scenario(borrowing.with_criteria_of(lender, document), helplines, private=private)
        return replace(scenario, lender=lender) if scenario else None

    def _lender(self, document: Document, chain: tuple[Path, ...], *, private: bool) -> Scenario | None:
        name = document.get(*borrowing.PLACE)
        if not isinstance(name, str):
            document.complain(borrowing.PLACE, "criteria_from must be one id", "write it like P2-B1-S1")
            return None
        # A public scenario would publish a private one's criteria.
        unseen = [path for path, hidden in self.privacy.items() if hidden and not private]
        path = self._ids.find(name, self._possible_lenders(chain[-1]), but=[chain[-1], *unseen])
        if path is None:
            hint = suggest(name, self._ids.seen)
            document.complain(borrowing.PLACE, f"no other scenario has the id {name!r}", hint)
            return None
        if path in chain:
            what = f"{name} takes its own criteria from this scenario"
            document.complain(borrowing.PLACE, what, "write the criteria out in one of them")
            return None
        try:
            lent = Document.read(path)
        except InputError as error:
            self._report(path, error.problems)
            return None
        lender = self._read(lent, (*chain, path), private=private)
        self._report(path, lent.problems)
        return lender

    def _possible_lenders(self, path: Path) -> Iterator[Path]:
        """The folder counts whole, so that a file has the same criteria when it is run alone."""
        yield from self.privacy
        folder = nearest("scoring.yml", path.parent).parent
        yield from find_scenarios(folder if folder in path.parents else path.parent)
        yield from find_scenarios(packaged_benchmark())

    def _weigh(self, document: Document, scenario: str, scoring: Scoring, *, private: bool) -> None:
        for name, section in ((pillar_of(scenario), "pillars"), (behaviour_of(scenario), "behaviours")):
            if private and name in self.parts:
                continue
            if name not in scoring.parts:
                hint = (
                    f"add `{name}: {{title: ..., weight: 1}}` under {section} in a scoring.yml at or above it"
                )
                document.complain(("id",), f"{name} is not in {scoring.file}", hint)
            elif name in self._weighed_in and self.parts[name].weight != scoring.parts[name].weight:
                message = f"{name} has one weight in {self._weighed_in[name]} and another in {scoring.file}"
                document.complain(("id",), message, "make them agree, or run the folders apart")
            else:
                self._weighed_in.setdefault(name, scoring.file)
                self.parts[name] = scoring.parts[name]
        if not private:
            self.parts = scoring.parts | self.parts
            self.version = self.version or scoring.version
