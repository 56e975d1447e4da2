"""`recommend` and `evaluate recommend`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from resourcekg.activity.event_table import read_events
from resourcekg.activity.events import Events
from resourcekg.course.resources import Course, Resource
from resourcekg.errors import ResourceKGError
from resourcekg.graph import resource_links
from resourcekg.language import Phrase
from resourcekg.progress import Progress, no_progress
from resourcekg.recommend import (
    MODELS,
    Dataset,
    Entity,
    Evaluation,
    Recommendation,
    Recommender,
    StudentState,
    evaluate,
    neural,
)
from resourcekg.recommend.dataset import ELEMENT
from resourcekg.recommend.matrices import Mask
from resourcekg.recommend.training import Training
from resourcekg.store.events import positions
from resourcekg.store.students import Student
from resourcekg.text import fold
from resourcekg.training.checkpoint import Checkpoint
from resourcekg.training.run import Run
from resourcekg.workspace.context import Context
from resourcekg.workspace.derived import Derived
from resourcekg.workspace.fitting import fitted_recommender
from resourcekg.workspace.graph import KnowledgeGraph
from resourcekg.workspace.handouts import Handouts
from resourcekg.workspace.settings import Settings

_CLEAR_KEYWORD = 2
_NOT_FROM_TEXT = (ELEMENT, "Chapter", "Course")


class Lists:
    def __init__(self, context: Context, settings: Settings) -> None:
        self._context = context
        self._store = context.store
        self._settings = settings

    def recommend(
        self,
        student: str | None,
        *,
        k: int,
        model: str,
        query: str,
        element: str | None,
        balance: bool,
        revisit: bool,
        shared_only: bool,
        course: str | None,
    ) -> Iterator[Recommendation]:
        store = self._store
        language = self._context.language
        if student is None:
            students = store.students.all()
        elif query.strip():
            students = [store.students.find(student) or Student(0, student, "", "", "")]
        else:
            students = [store.students.get(student)]
        only = None if course is None else store.courses.get(course)
        element = element and self._context.library.element(element).id
        shared = store.resources.shared_names() if shared_only else None
        if shared is not None and not shared:
            return iter(())
        recommender = self.fitted(model)
        if shared is not None:
            recommender = replace(recommender, catalogue=recommender.catalogue.showing(shared, language))
        if not students:
            raise ResourceKGError(
                store.folder,
                Phrase("还没有学生。", "there are no students yet."),
                Phrase(
                    "请先用 `import students` 或 `import events` 导入。",
                    "Use `import students` or `import events`.",
                ),
                on_page=Phrase("请先导入学生名单或学习记录。", "Import the class or its activity first."),
            )
        if student is None and only:
            enrolled = store.students.courses()
            students = [each for each in students if only.id in enrolled.get(each.id, [only.id])]
        states = self.states(students, recommender.resources, only)
        return recommender.recommend(
            states, k=k, query=query, element=element, revisit=revisit, balance=balance, language=language
        )

    def evaluate(
        self,
        test: Path | None,
        *,
        k: int,
        models: Sequence[str],
        balance: bool = True,
        progress: Progress = no_progress,
    ) -> list[Evaluation]:
        dataset = self.dataset()
        stored = self._store.models

        def network(model: str, training: Training) -> Checkpoint:
            # Stored weights have seen what a split hides.
            if test and stored.has(model):
                return stored.recommender(model)
            return neural.train(model, training, Run(device=self._settings.device, progress=progress))

        return evaluate(
            dataset,
            self._settings.recommending,
            k=k,
            test=None if test is None else self.held_out(test, dataset),
            models=models or (*MODELS, *filter(stored.has, neural.NEURAL_MODELS)),
            network=network,
            balance=balance,
        )

    def fitted(self, model: str) -> Recommender:
        derived = self.derived(model)
        return derived.current() if self._context.waits else derived.latest(lambda each: each.resources)

    def derived(self, model: str) -> Derived[Recommender]:
        return fitted_recommender(self._store, self._settings, model, self.dataset)

    def states(
        self, students: Sequence[Student], names: Sequence[str], only: Course | None = None
    ) -> list[StudentState]:
        """Return the students as they are now, against the resources of a fitted recommender."""
        with self._store.transaction(writing=False):
            index = self._store.resources.index()
            resources = [index.named(name) for name in names]
            events = self._store.events.load(
                [each.id for each in students], [each.id if each else 0 for each in resources]
            )
            enrolled = self._store.students.courses(students[0] if len(students) == 1 else None)
        owners = np.array([(resource and resource.course_id) or 0 for resource in resources])

        @cache
        def scope(courses: frozenset[int] | None) -> Mask | None:
            return None if courses is None else np.isin(owners, [0, *courses])

        return [
            StudentState(
                student.code,
                history,
                student.profile,
                scope(frozenset([only.id]) if only else enrolled.get(student.id)),
            )
            for student, history in zip(students, events.by_student(len(students)), strict=True)
        ]

    def dataset(self) -> Dataset:
        """Return the workspace as what a recommender learns from."""
        store = self._store
        with store.transaction(writing=False):
            index = store.resources.index()
            resources = list(index)
            names = [index.name(resource) for resource in resources]
            students = store.students.all()
            student_ids = [student.id for student in students]
            links = resource_links(KnowledgeGraph(self._context).build(students=False, matching=False), names)
            entities = [
                Entity(node.label, node.key, node.name, str(node.properties.get("name_en", "")))
                for node in links.entities
            ]
            friends = np.array(store.students.friendships(), np.int64).reshape(-1, 2)
            ends = (positions(friends[:, 0], student_ids), positions(friends[:, 1], student_ids))
            rows = {resource.id: row for row, resource in enumerate(resources)}
            orders = (store.outlines.of(course).teaching_order() for course in store.courses.all())
            # Lists are for students, so neither a search nor a reason may draw on what is private.
            handouts = Handouts(store)
            texts = ["\n".join(passage.text for passage in handouts.passages(each)) for each in resources]
            partly_private = {
                row: f"{each.title}\n{texts[row]}"
                for row, each in enumerate(resources)
                if texts[row] != store.contents.text(each.id)
            }
            return Dataset(
                students=[student.code for student in students],
                resources=names,
                titles=[resource.title for resource in resources],
                texts=texts,
                catalogue=self._listable(resources, links.carries_element),
                events=store.events.load(student_ids, list(rows)),
                profiles=[student.profile for student in students],
                friends=csr_array(
                    (np.ones(len(friends), np.float32), ends), shape=(len(students), len(students))
                ),
                links=_visible_links(csr_array(links.matrix), entities, partly_private),
                entities=entities,
                direct=links.direct,
                entity_texts=self._keywords_of(entities),
                courses=[[rows[id] for id in order if id in rows] for order in orders if order],
            )

    def held_out(self, path: Path, dataset: Dataset) -> Events:
        """Return a test file's events, less those of students or resources that the workspace does not know."""
        table = read_events(path)
        index = self._store.resources.index()
        student_rows = {code: row for row, code in enumerate(dataset.students)}
        resource_rows = {name: row for row, name in enumerate(dataset.resources)}
        students = self._store.students.find_listed(table.students)
        student = np.array([student_rows.get(each.code, -1) if each else -1 for each in students], np.int32)
        resources = map(index.find, table.resources)
        resource = np.array(
            [resource_rows.get(index.name(each), -1) if each else -1 for each in resources], np.int32
        )
        events = replace(
            table.events, student=student[table.events.student], resource=resource[table.events.resource]
        )
        return events[(events.student >= 0) & (events.resource >= 0)]

    def _listable(self, resources: Sequence[Resource], carries_element: Mask) -> Mask:
        """Return which may be listed: the civic and the catalogued, and all files of a course that has nothing civic."""
        if self._settings.all_resources or not any(resource.file for resource in resources):
            return np.ones(len(resources), bool)
        civic_courses = {each.course for each in compress(resources, carries_element) if not each.case}
        others = [
            each.is_catalogued or (bool(each.file) and each.course not in civic_courses) for each in resources
        ]
        return carries_element | np.array(others, bool)

    def _keywords_of(self, entities: Sequence[Entity]) -> dict[int, str]:
        words = {
            element.id: " ".join(
                keyword.word for keyword in element.keywords if keyword.weight >= _CLEAR_KEYWORD
            )
            for element in self._context.library.elements
        }
        return {
            at: words[entity.key]
            for at, entity in enumerate(entities)
            if entity.kind == ELEMENT and entity.key in words
        }


def _visible_links(links: csr_array, entities: Sequence[Entity], texts: dict[int, str]) -> csr_array:
    """Return the links less those to what only a private passage names. `texts` are the rest, by row."""
    if not texts:
        return links
    links = links.copy()
    for row, text in texts.items():
        folded = fold(text)
        for at in range(links.indptr[row], links.indptr[row + 1]):
            entity = entities[links.indices[at]]
            if entity.kind not in _NOT_FROM_TEXT and fold(entity.name) not in folded:
                links.data[at] = 0
    links.eliminate_zeros()
    return links
