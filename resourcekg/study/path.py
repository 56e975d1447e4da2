"""What a student should study next, in order."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import islice

from resourcekg.language import Language, Phrase
from resourcekg.study.curriculum import Curriculum, Lesson, Quiz
from resourcekg.study.history import History
from resourcekg.study.profile import Completion, completion, parts_of

PASS_MARK = 0.6
_REASONS = {
    "review": Phrase(
        "“{name}”的测验得分率为 {share:.0%}，建议复习", "Review: the quiz on “{name}” scored {share:.0%}"
    ),
    "prerequisite": Phrase("学习“{name}”之前应先掌握", "Needed before “{name}”"),
    "continue": Phrase("已经打开，尚未学完", "Opened but not finished"),
    "next": Phrase("按课程顺序，尚未学习", "Not yet studied, in course order"),
}


@dataclass(frozen=True)
class Step:
    student: str
    rank: int
    resource: str
    title: str
    chapter: str
    kind: str
    reason: str
    course: str = ""


@dataclass(frozen=True)
class StudyPath:
    steps: list[Step]
    cycle: list[str]
    """The names around one prerequisite cycle, with the first repeated at the end; empty if there is none."""
    progress: list[Completion] = field(default_factory=list)


@dataclass(frozen=True)
class _Review:
    """What failed quizzes still ask of a student."""

    subjects: dict[str, str]
    """The key of the worst quiz that each lesson answers for, the worst first."""
    due: set[str]
    """Those lessons and what they need, unless it was finished after the quiz."""
    attempts: dict[str, Quiz]


class Planner:
    """The paths through some lessons. What does not depend on the student is worked out once."""

    def __init__(self, curriculum: Curriculum) -> None:
        self._curriculum = curriculum
        self._lessons = {lesson.id: lesson for lesson in curriculum.lessons}
        self._declared = _declared(curriculum)
        self._teaching: dict[str, list[str]] = defaultdict(list)
        for lesson in curriculum.lessons:
            for topic in lesson.topics:
                self._teaching[topic].append(lesson.id)
        self._needs = _needs(curriculum.lessons, self._declared, self._teaching)
        self._cycle = [curriculum.names[key] for key in _cycle(self._declared)]
        self._parts = parts_of(curriculum.lessons)

    def path(
        self, student: str, history: History, quizzes: Iterable[Quiz], k: int, language: Language
    ) -> StudyPath:
        """Return up to k steps: review where a quiz was failed, then what is unfinished, each after what it needs."""
        lessons = self._lessons
        review = self._review(history, quizzes)
        first = _ordered(review.subjects, self._needs)
        unfinished = (id for id in lessons if id not in history.finished)
        pulled_by = _ordered([*first, *unfinished], self._needs) | first
        # Lessons that teach several points can imply a loop; the declared relations then have the last word.
        ordered = _ordered(pulled_by, self._declared)

        due = (id for id in ordered if id in lessons and (id in review.due or id not in history.finished))
        steps = []
        for rank, id in enumerate(islice(due, k), 1):
            later = ordered[id] or pulled_by.get(id)
            subject = review.subjects.get(id)
            if subject:
                kind = "review"
            elif later:
                kind = "prerequisite"
            else:
                kind = "continue" if id in history.opened else "next"
            name = self._curriculum.names[subject or later or id]
            share = review.attempts[subject].share if subject else None
            reason = _REASONS[kind].say(language, name=name, share=share)
            lesson = lessons[id]
            chapter = next(iter(lesson.chapters), "")
            steps.append(Step(student, rank, id, lesson.title, chapter, kind, reason, lesson.course))
        return StudyPath(steps, list(self._cycle), completion(self._parts, history))

    def to_review(self, history: History, quizzes: Iterable[Quiz]) -> set[str]:
        """Return the lessons that stay on the path until they are finished again."""
        return self._review(history, quizzes).due & history.finished

    def _review(self, history: History, quizzes: Iterable[Quiz]) -> _Review:
        attempts = self._curriculum.latest_attempts(quizzes)
        failed = sorted((quiz.share, key) for key, quiz in attempts.items() if quiz.share < PASS_MARK)
        subjects: dict[str, str] = {}
        since: dict[str, float] = {}
        for _, key in failed:
            time = attempts[key].time
            for id in self._teaching.get(key, [key]):
                if not history.finished_after(id, time):
                    subjects.setdefault(id, key)
                    since[id] = max(time, since.get(id, time))
        # What several quizzes need answers to the latest of them, so that one goes first.
        needed_by = _ordered(sorted(since, key=lambda id: -since[id]), self._needs)
        for id, later in reversed(needed_by.items()):
            since[id] = since[later or id]
        due = {id for id, time in since.items() if not history.finished_after(id, time)}
        return _Review(subjects, due, attempts)


@lru_cache(maxsize=32)
def planner_of(curriculum: Curriculum, visible: frozenset[str]) -> Planner:
    """Return the planner that all students share who are given these lessons."""
    return Planner(curriculum.showing(visible))


def _declared(curriculum: Curriculum) -> dict[str, list[str]]:
    """Return what was imported as coming before each key, in course order."""
    position = {lesson.id: at for at, lesson in enumerate(curriculum.lessons)}
    declared = defaultdict(list)
    for earlier, later in sorted(curriculum.prerequisites, key=lambda pair: position.get(pair[0], -1)):
        declared[later].append(earlier)
    return dict(declared)


def _needs(
    lessons: Sequence[Lesson], declared: Mapping[str, list[str]], teaching: Mapping[str, list[str]]
) -> dict[str, list[str]]:
    """Return the same, and what follows from it: a topic needs its lessons, and a lesson what its topics need."""
    needs = defaultdict(list, {key: list(earlier) for key, earlier in declared.items()})
    for topic, ids in teaching.items():
        needs[topic] += ids
    for lesson in lessons:
        for topic in lesson.topics:
            needs[lesson.id] += [key for key in declared.get(topic, ()) if key not in lesson.topics]
    return needs


def _ordered(goals: Iterable[str], needs: Mapping[str, list[str]]) -> dict[str, str]:
    """Return each goal after all that it needs, mapped to what brought it forward, if anything did."""
    ordered: dict[str, str] = {}
    seen = set()
    stack = [("", iter(goals))]
    while stack:
        id, waiting = stack[-1]
        earlier = next((other for other in waiting if other not in seen), None)
        if earlier is not None:
            seen.add(earlier)
            stack.append((earlier, iter(needs.get(earlier, ()))))
            continue
        stack.pop()
        if stack:
            ordered[id] = stack[-1][0]
    return ordered


def _cycle(needs: Mapping[str, list[str]]) -> list[str]:
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []
