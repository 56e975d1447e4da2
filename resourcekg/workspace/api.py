"""The public API. The command line and the web pages call this and nothing under it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Self

from resourcekg.activity.times import DateOrder
from resourcekg.graph import Era
from resourcekg.language import Language
from resourcekg.library import Library
from resourcekg.matrix.findings import Finding, top_resources
from resourcekg.progress import Progress, no_progress
from resourcekg.recommend import DEFAULT_MODEL, Evaluation, Recommendation
from resourcekg.scoring.engine import Engine
from resourcekg.store import Store
from resourcekg.store.store import FOLDERS
from resourcekg.workspace.concepts import Concepts
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.course_states import CourseState, course_states
from resourcekg.workspace.courses import CourseSummary, OpenCourse, add_course, add_sample, summaries
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.outline import Outlines
from resourcekg.workspace.outputs import Output, OutputKind
from resourcekg.workspace.places import chosen_folder
from resourcekg.workspace.review import Review
from resourcekg.workspace.score import FileState, Scoring, ScoringRun
from resourcekg.workspace.settings import Settings
from resourcekg.workspace.uploads import Uploads

# What `score` does not need is imported where it is first used, so that every command starts sooner.
if TYPE_CHECKING:
    from resourcekg.activity.roster import Roster
    from resourcekg.scoring.evaluation import ScoringEvaluation
    from resourcekg.study.path import StudyPath
    from resourcekg.study.profile import Profile
    from resourcekg.workspace.access import Access
    from resourcekg.workspace.assist import Assist
    from resourcekg.workspace.cases import Cases
    from resourcekg.workspace.class_progress import ClassProgress
    from resourcekg.workspace.classifier import Classifier
    from resourcekg.workspace.display import Displays
    from resourcekg.workspace.graph import KnowledgeGraph
    from resourcekg.workspace.hand_in import HandIn
    from resourcekg.workspace.imports import Imported, Imports
    from resourcekg.workspace.keywords import Keywords
    from resourcekg.workspace.marks import Marks
    from resourcekg.workspace.model import LanguageModel
    from resourcekg.workspace.networks import Networks
    from resourcekg.workspace.outcomes import Outcomes
    from resourcekg.workspace.packs import Packs
    from resourcekg.workspace.questions import Answer
    from resourcekg.workspace.recommend import Lists
    from resourcekg.workspace.spread import Spreading


class Workspace:
    """One folder with all of a user's data. Use one object per thread.

    Methods that take `settings` use the workspace's own when none are given, and `course` limits them to one course.
    Without `waits`, lists and paths come from the last fit, and renewing that is left to `refit`.
    """

    def __init__(
        self, folder: AnyPath | None = None, *, language: Language = "zh", waits: bool = True
    ) -> None:
        self.folder = chosen_folder(folder)
        self.language = language
        self.waits = waits
        self._store = Store(self.folder)
        self._context.upgrade_library()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def settings(self) -> Settings:
        return self._context.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._store.put("settings", settings.to_json())

    @property
    def library(self) -> Library:
        """The workspace's own keywords/ folder if it has one, else the shipped library."""
        return self._context.library

    @property
    def keywords(self) -> "Keywords":
        from resourcekg.workspace.keywords import Keywords

        return Keywords(self._context)

    @property
    def imports(self) -> "Imports":
        from resourcekg.workspace.imports import Imports

        return Imports(self._context)

    @property
    def outline(self) -> Outlines:
        return Outlines(self._context)

    @property
    def review(self) -> Review:
        return Review(self._context)

    @property
    def graph(self) -> "KnowledgeGraph":
        from resourcekg.workspace.graph import KnowledgeGraph

        return KnowledgeGraph(self._context)

    @property
    def cases(self) -> "Cases":
        from resourcekg.workspace.cases import Cases

        return Cases(self._context)

    @property
    def assist(self) -> "Assist":
        from resourcekg.workspace.assist import Assist

        return Assist(self._context)

    @property
    def concepts(self) -> Concepts:
        return Concepts(self._context)

    @property
    def hand_in(self) -> "HandIn":
        from resourcekg.workspace.hand_in import HandIn

        return HandIn(self._context)

    @property
    def model(self) -> "LanguageModel":
        from resourcekg.workspace.model import LanguageModel

        return LanguageModel(self._context)

    @property
    def packs(self) -> "Packs":
        from resourcekg.workspace.packs import Packs

        return Packs(self._context)

    @property
    def access(self) -> "Access":
        from resourcekg.workspace.access import Access

        return Access(self._store, self.language)

    @property
    def displays(self) -> "Displays":
        from resourcekg.workspace.display import Displays

        return Displays(self._store, self.language)

    @property
    def marks(self) -> "Marks":
        from resourcekg.workspace.marks import Marks

        return Marks(self._context)

    @property
    def uploads(self) -> Uploads:
        return Uploads(self._store)

    @property
    def classifier(self) -> "Classifier":
        from resourcekg.workspace.classifier import Classifier

        return Classifier(self._store)

    @property
    def outcomes(self) -> "Outcomes":
        from resourcekg.workspace.outcomes import Outcomes

        return Outcomes(self._context)

    @property
    def spread(self) -> "Spreading":
        from resourcekg.workspace.spread import Spreading

        return Spreading(self._context)

    def is_empty(self) -> bool:
        return self._store.is_empty()

    def is_unused(self) -> bool:
        """Return whether it holds nothing at all: no data, settings, library or model."""
        has_folders = any((self.folder / name).exists() for name in FOLDERS)
        has_own = self._store.get("settings") or self._store.holds_work()
        return not has_folders and not has_own

    def output(
        self, path: AnyPath, kind: OutputKind, *, force: bool = False, inputs: Iterable[AnyPath] = ()
    ) -> Output:
        """Return a file to write with `writing()`, or refuse it if what is there must stay."""
        return self._context.output(path, kind, force=force, inputs=inputs)

    def courses(self) -> list[str]:
        return [course.name for course in self._store.courses.all()]

    def course_names(self) -> dict[int, str]:
        """Return each course's name by its id, which outlasts a renaming."""
        return {course.id: course.name for course in self._store.courses.all()}

    def course_summaries(self) -> list[CourseSummary]:
        return summaries(self._context)

    def course_states(self) -> list[CourseState]:
        return course_states(self._context)

    def add_course(self, name: str) -> OpenCourse:
        """Return a new course that has no files yet."""
        return add_course(self._context, name)

    def add_sample(self) -> OpenCourse:
        """Return the sample course, whose files wait among the uploads to be scored."""
        return add_sample(self._context)

    def course(self, name: str) -> OpenCourse:
        """Return a course, to rename, move, copy or remove."""
        return OpenCourse(self._context, self._store.courses.get(name))

    def unfinished_courses(self) -> list[str]:
        """Return the courses whose scoring is going on, or was cut off."""
        scoring = Scoring(self._context)
        return [course.name for course in self._store.courses.all() if scoring.is_unfinished(course)]

    def score(
        self,
        *paths: AnyPath,
        course: str | None = None,
        cluster: str | None = None,
        settings: Settings | None = None,
        progress: Progress = no_progress,
    ) -> ScoringRun:
        """Scores what is new or changed in these folders, files or zips; with none, in the whole workspace."""
        return Scoring(self._context, progress).run(
            [Path(path) for path in paths], course, settings or self.settings, cluster
        )

    def files(self, *, course: str | None = None) -> list[FileState]:
        """Return every file met while scoring, and whether it was read."""
        return Scoring(self._context).files(course)

    def findings(
        self,
        run: ScoringRun | None = None,
        *,
        all_elements: bool = False,
        element: str | None = None,
        era: Era | None = None,
        top: int | None = None,
    ) -> Iterator[Finding]:
        """Return the suggested elements, or every element, of one run's resources or of all.

        With `top`, the best resources only, each by its best row.
        """
        index = self._store.resources.index()
        element = element and self.library.element(element).id
        resources = index if run is None else (index[id] for id in run.resources if id in index)
        each = Entries(self._context).findings(resources, all_elements=all_elements, element=element)
        each = (rows for rows in each if rows and era in (None, rows[0].era))
        return iter(top_resources(each, top)) if top else chain.from_iterable(each)

    def engine(self, settings: Settings | None = None, progress: Progress = no_progress) -> Engine:
        """Return the scorer as the library and the teacher's decisions make it, for texts that are not stored."""
        return self._context.engine(self._context.taught_library(), settings or self.settings, progress)

    def evaluate_scoring(
        self,
        path: AnyPath,
        *,
        include: Sequence[str] = (),
        settings: Settings | None = None,
        progress: Progress = no_progress,
    ) -> "list[ScoringEvaluation]":
        """Return the score's quality on a file of tagged works. `include` names fields to read beside title and text."""
        from resourcekg.scoring.evaluation import evaluate_scoring

        chosen = settings or self.settings
        literal = self.engine(replace(chosen, literal=True), progress)
        return evaluate_scoring(self.engine(chosen, progress), literal, Path(path), include)

    def import_table(
        self,
        kind: str,
        path: AnyPath,
        *,
        dates: DateOrder | None = None,
        columns: Mapping[str, str] | None = None,
        course: str | None = None,
    ) -> "Imported":
        """`kind` is events, resources, relations, friends, students, scores or knowledge.

        `columns` maps a field to its heading in the file. `course` says whose the records are, and enrols their students.
        """
        return self.imports.add(kind, Path(path), dates, columns or {}, course)

    def export_knowledge(self, path: AnyPath, *, course: str | None = None, force: bool = False) -> int:
        """Writes the teaching platforms' knowledge-point workbook, and returns the number of points."""
        from resourcekg.workspace.knowledge_points import export_points

        return export_points(self._context, Path(path), course, force=force)

    def record(
        self, student: str, resource: str, action: str = "view", *, rating: float | None = None
    ) -> None:
        """One event, now. It changes the student's next list without a refit. A mark replaces the earlier one."""
        self.marks.record(student, resource, action, rating=rating)

    def recommend(
        self,
        student: str | None = None,
        *,
        k: int = 10,
        model: str = DEFAULT_MODEL,
        query: str = "",
        element: str | None = None,
        balance: bool = True,
        revisit: bool = False,
        shared_only: bool = False,
        course: str | None = None,
        settings: Settings | None = None,
    ) -> Iterator[Recommendation]:
        """Return one student's list, or everyone's, within their courses. With a query, the student need not be known."""
        return self.lists(settings).recommend(
            student,
            k=k,
            model=model,
            query=query,
            element=element,
            balance=balance,
            revisit=revisit,
            shared_only=shared_only,
            course=course,
        )

    def is_refit_due(self) -> bool:
        """Return whether there are students, and anything has been changed or recorded since the last `refit`."""
        return self._store.get("refitted") != self._learnt_from() and bool(self._store.students.count())

    def refit(self) -> None:
        """Lets lists and paths learn from all that has been changed and recorded."""
        from resourcekg.workspace.curriculum import derived_curriculum

        state = self._learnt_from()
        if any(self._store.resources.index()):
            derived_curriculum(self._context).current()
            self.lists().derived(DEFAULT_MODEL).renew()
        self._store.put("refitted", state)

    def progress(self, *, course: str | None = None) -> "ClassProgress":
        """Return what the class has opened and finished: by student, chapter, element and entry."""
        from resourcekg.workspace.class_progress import ClassProgress

        return ClassProgress(self._context, course)

    def profile(self, student: str, *, course: str | None = None) -> "Profile":
        """Return interest by element and knowledge point, progress and study rhythm."""
        from resourcekg.workspace.study import Study

        return Study(self._context).profile(student, course)

    def path(
        self, student: str, *, k: int = 10, shared_only: bool = False, course: str | None = None
    ) -> "StudyPath":
        """Return what to study next, in order."""
        from resourcekg.workspace.study import Study

        return Study(self._context).path(student, k, course, shared_only=shared_only)

    def ask(
        self,
        question: str,
        *,
        k: int = 3,
        shared_only: bool = False,
        student: str | None = None,
        course: str | None = None,
    ) -> "list[Answer]":
        """Return the best passages on a question, from the student's courses if one is named; none if nothing fits."""
        from resourcekg.workspace.questions import Questions

        return Questions(self._context).ask(question, k, student, course, shared_only=shared_only)

    def evaluate_recommend(
        self,
        test: AnyPath | None = None,
        *,
        k: int = 20,
        models: Sequence[str] = (),
        balance: bool = True,
        settings: Settings | None = None,
        progress: Progress = no_progress,
    ) -> list[Evaluation]:
        """Return the hybrid beside its baselines, on a file of held-out events or else on a split of the stored ones."""
        path = None if test is None else Path(test)
        return self.lists(settings).evaluate(path, k=k, models=models, balance=balance, progress=progress)

    def lists(self, settings: Settings | None = None) -> "Lists":
        """Return the recommender's side of the workspace: its data set and its fitted models."""
        from resourcekg.workspace.recommend import Lists

        return Lists(self._context, settings or self.settings)

    def networks(self, settings: Settings | None = None) -> "Networks":
        """Return the neural recommenders: train them, and draw what they have learnt."""
        from resourcekg.workspace.networks import Networks

        return Networks(self._context, settings or self.settings)

    def roster(self, path: AnyPath) -> "Roster":
        """Return names from a class list, to look students up and show them. Nothing of it is stored."""
        from resourcekg.activity.roster import Roster

        students = self._store.students
        return Roster(Path(path), {student.code for student in students.all()}, students.pseudonyms)

    def forget(self, student: str, *, roster: "Roster | None" = None) -> int:
        """Removes a person, their records and what has learnt from students, and returns the number of records.

        A roster says under which other ids, names and addresses the person may be known.
        """
        return self.imports.forget(student, roster)

    def backup(self, path: AnyPath, passphrase: str, *, force: bool = False) -> None:
        from resourcekg.store.backup import back_up, check_passphrase
        from resourcekg.store.encryption import is_encrypted

        check_passphrase(passphrase)
        with self.output(path, OutputKind("backup", is_encrypted), force=force).writing() as draft:
            back_up(self._store, draft, passphrase)

    @classmethod
    def restore(cls, path: AnyPath, passphrase: str, folder: AnyPath | None = None) -> Self:
        """Unpacks a backup into a new or empty workspace, and opens it."""
        from resourcekg.store.backup import restore

        restore(Path(path), chosen_folder(folder), passphrase)
        return cls(folder)

    def _learnt_from(self) -> str:
        return " ".join(map(self._store.get, ("revision", "activity", "erasure", "settings")))

    @property
    def _context(self) -> Context:
        return Context(self._store, self.language, self.waits)
