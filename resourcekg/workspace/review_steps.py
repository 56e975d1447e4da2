"""What one step of reviewing changed, so that it can be taken back exactly."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from resourcekg.cases.model import Case
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Origin, Verdict
from resourcekg.store import Store
from resourcekg.store.verdicts import VerdictRow


@dataclass(frozen=True)
class ReviewStep:
    """Plain data that its caller keeps, so it outlasts a restart. It is filled when its block ends."""

    before: list[VerdictRow] = field(default_factory=list)
    after: list[Verdict] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)
    """Those that it made her own."""


@contextmanager
def recording(store: Store) -> Iterator[ReviewStep]:
    step = ReviewStep()
    with store.transaction():
        before = store.verdicts.rows()
        cases = set(store.cases.all())
        yield step
        after = store.verdicts.rows()
        step.before.extend(row for entry, row in before.items() if after.get(entry) != row)
        step.after.extend(row.verdict for entry, row in after.items() if before.get(entry) != row)
        step.cases.extend(case for case in store.cases.all() if case not in cases)


def take_back(store: Store, step: ReviewStep) -> None:
    left = {verdict.entry: verdict for verdict in step.after}
    earlier = {row.verdict.entry: row for row in step.before}
    with store.transaction():
        is_as_left = all(store.verdicts.find(entry) == left.get(entry) for entry in left.keys() | earlier)
        is_as_left = is_as_left and set(step.cases).issubset(store.cases.all())
        if not is_as_left or not all(_can_return(store, row.verdict) for row in step.before):
            raise ResourceKGError(
                "",
                Phrase(
                    "这一条后来又有改动，无法撤销。", "It has been changed since, so this cannot be undone."
                ),
                Phrase("请直接修改它。", "Change it by hand."),
            )
        for entry in left.keys() - earlier:
            store.verdicts.delete(entry)
        for row in step.before:
            store.verdicts.put_back(replace(row, verdict=_placed(store, row.verdict)))
        for case in step.cases:
            # Keeping it twice has stored it twice.
            while case in store.cases.all() and store.cases.undo(case.id):
                pass


def _can_return(store: Store, verdict: Verdict) -> bool:
    """Whether its file or course is still there, and it can be read."""
    if verdict.resource is not None:
        return verdict.course is None and store.resources.by_id(verdict.resource) is not None
    if verdict.origin == Origin.CASE:
        try:
            Case.from_json(verdict.passage)
        except (ValueError, TypeError, AttributeError):
            return False
    return any(course.id == verdict.course for course in store.courses.all())


def _placed(store: Store, verdict: Verdict) -> Verdict:
    """Return it as further material if its chapter has gone meanwhile."""
    course = next((each for each in store.courses.all() if each.id == verdict.course), None)
    if store.outlines.of(course).number_of(verdict.chapter) is None:
        return replace(verdict, chapter=None)
    return verdict
