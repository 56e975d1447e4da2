"""`outcomes`: who may fail or withdraw, from learning activity alone. Warnings are neither stored nor served."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from resourcekg.activity.events import Events
from resourcekg.activity.times import BEIJING, DAY_ZERO, DateOrder, moment_at
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.predict import outcomes
from resourcekg.predict.outcomes import OutcomeQuality
from resourcekg.predict.term import DAYS_BEFORE_TERM, Weeks, Window, read_results
from resourcekg.saving import draft_folder
from resourcekg.store import Store
from resourcekg.training.run import Run
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.imports import Import

_JOB = "outcomes"
_CATCH_UP = 3
_LONGEST_SILENCE = 7


@dataclass(frozen=True)
class Term:
    """Activity comes from the workspace, or from files that are read and not stored."""

    start: date | None = None
    """Not needed where activity is dated by day of term."""
    events: AnyPath | None = None
    scores: AnyPath | None = None
    dates: DateOrder | None = None


@dataclass(frozen=True)
class Risk:
    student: str
    risk: float
    warning: bool
    reason: str
    catch_up: tuple[str, ...]
    """What most classmates have opened and the student has not."""


class _Log(NamedTuple):
    students: list[str]
    resources: list[str]
    events: Events
    weeks: Weeks
    is_former: NDArray[np.bool_]


class Outcomes:
    def __init__(self, context: Context) -> None:
        self._store = context.store
        self._language = context.language

    def train(
        self,
        results: AnyPath,
        term: Term = Term(),
        *,
        cutoff: int = 56,
        model: str | None = None,
        run: Run = Run(),
    ) -> list[OutcomeQuality]:
        """Learn from a past term's first `cutoff` days, and return the quality of the one model, which is kept."""
        weeks, failed = self._past(Path(results), term, cutoff)
        checkpoint, quality = outcomes.train(weeks, failed, model or outcomes.DEFAULT_MODEL, run)
        self._store.models.keep(_JOB, checkpoint.described(cutoff=cutoff))
        return [quality]

    def predict(self, term: Term = Term(), *, model: str | None = None) -> list[Risk]:
        """Return the students, the highest risk first."""
        checkpoint = self._store.models.kept(_JOB, model)
        with self._source(term) as store:
            log = _read(store, term, checkpoint.about["cutoff"])
        outcomes.check_marks(checkpoint, log.weeks)
        risks = outcomes.risks(checkpoint, log.weeks)
        reasons = outcomes.reasons(checkpoint, log.weeks, self._language)
        histories = log.events.by_student(len(log.students))
        audiences = np.bincount(np.concatenate([np.unique(own.resource) for own in histories]))
        popular = np.argsort(-audiences, kind="stable")[: np.count_nonzero(audiences)]
        rows = []
        for at in np.argsort(-risks, kind="stable"):
            if not log.is_former[at]:
                missed = popular[~np.isin(popular, histories[at].resource)][:_CATCH_UP]
                warned = bool(risks[at] >= outcomes.WARNING_RISK)
                rows.append(
                    Risk(
                        log.students[at],
                        round(float(risks[at]), 4),
                        warned,
                        reasons[at],
                        tuple(log.resources[r] for r in missed),
                    )
                )
        return rows

    def evaluate(self, results: AnyPath, term: Term = Term(), *, model: str | None = None) -> OutcomeQuality:
        """Return the quality on a term that the model has not learnt from."""
        checkpoint = self._store.models.kept(_JOB, model)
        weeks, failed = self._past(Path(results), term, checkpoint.about["cutoff"])
        outcomes.check_marks(checkpoint, weeks)
        return outcomes.quality(checkpoint.about["model"], outcomes.risks(checkpoint, weeks), failed)

    def _past(self, path: Path, term: Term, cutoff: int) -> tuple[Weeks, NDArray[np.bool_]]:
        results = read_results(path, cutoff)
        with self._source(term) as store:
            log = _read(store, term, cutoff)
            students = store.students.find_listed(list(results))
        rows = {code: row for row, code in enumerate(log.students)}
        # A student whom the log does not know never opened anything.
        weeks = np.concatenate([log.weeks, np.zeros_like(log.weeks[:1])])[
            [rows[student.code] if student else -1 for student in students]
        ]
        if 2 * weeks.any(axis=(1, 2)).sum() <= len(students):
            raise ResourceKGError(
                path,
                Phrase(
                    "其中大多数学生在这个学期没有学习记录。",
                    "most of its students have no activity in this term.",
                ),
                Phrase("请检查学号和 --start。", "Check their ids and --start."),
                on_page=Phrase("请检查学号和开学日期。", "Check their ids and the first day of term."),
            )
        return weeks, np.array(list(results.values()), bool)

    @contextmanager
    def _source(self, term: Term) -> Iterator[Store]:
        if not term.events:
            if term.scores:
                raise ResourceKGError(
                    Path(term.scores),
                    Phrase(
                        "只有成绩，没有对应的学习记录。", "these scores come without their term's activity."
                    ),
                    Phrase(
                        "请同时给出 --events，或先用 `import scores` 导入。",
                        "Give --events with it, or import it with `import scores`.",
                    ),
                    on_page=Phrase("请先导入这份成绩。", "Import them first."),
                )
            yield self._store
            return
        with draft_folder(self._store.folder) as folder, closing(Store(folder)) as store:
            store.put("pseudonym key", self._store.get("pseudonym key"))
            for kind, path in (("events", term.events), ("scores", term.scores)):
                if path:
                    Import(store, Path(path), term.dates, {}, None).run(kind)
            yield store


def _read(store: Store, term: Term, cutoff: int) -> _Log:
    with store.transaction(writing=False):
        students = store.students.all()
        ids = [student.id for student in students]
        index = store.resources.index()
        resources = sorted(index, key=index.name)
        events = store.events.load(ids, [each.id for each in resources])
        marks = store.marks.as_events(ids)
    if np.isnan(events.time).all():
        raise ResourceKGError(
            "",
            Phrase("没有带日期的学习记录。", "There is no dated activity."),
            Phrase(
                "请用 `import events` 导入，或用 --events 指定文件。",
                "Add it with `import events`, or give --events FILE.",
            ),
            on_page=Phrase("请先导入学习记录。", "Import it first."),
        )
    if not term.start and abs(moment_at(np.nanmin(events.time)) - DAY_ZERO).days > 1000:
        raise ResourceKGError(
            "",
            Phrase("不知道开学日期。", "The first day of term is not known."),
            Phrase("请这样给出：--start 2026-09-07。", "Give it as --start 2026-09-07."),
            on_page=Phrase("请填写开学日期。", "Give it."),
        )
    window = Window(
        (datetime.combine(term.start, time(), BEIJING) if term.start else DAY_ZERO).timestamp(), cutoff
    )
    inside = window.inside(events)
    if not len(inside) or window.days(inside).max() < cutoff - _LONGEST_SILENCE:
        raise ResourceKGError(
            "",
            Phrase(
                f"第 {cutoff} 天之前的一周没有学习记录，所有人都会显得没在学习。",
                f"There is no activity in the week before day {cutoff}, so everyone would look idle.",
            ),
            Phrase(
                "请检查 --start，导入最新的记录，或用更早的 --cutoff 训练。",
                "Check --start, import the latest activity, or train with an earlier --cutoff.",
            ),
            on_page=Phrase("请导入最新的学习记录。", "Import the latest activity."),
        )
    weeks = window.weeks(len(ids), events, marks)
    was_there_before = np.isin(
        np.arange(len(ids)), events.student[window.days(events) < -2 * DAYS_BEFORE_TERM]
    )
    is_former = was_there_before & ~weeks.any(axis=(1, 2))
    return _Log(
        [each.code for each in students], [index.name(each) for each in resources], inside, weeks, is_former
    )
