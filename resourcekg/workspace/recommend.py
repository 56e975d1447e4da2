"""`recommend` and `evaluate recommend`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import accumulate, compress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from resourcekg.activity.event_table import read_events
from resourcekg.activity.events import ACTIONS, Events
from resourcekg.course.resources import Course, Resource, ResourceIndex
from resourcekg.documents import Passage
from resourcekg.errors import ResourceKGError
from resourcekg.graph import Graph, resource_links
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
from resourcekg.recommend.catalogue import Catalogue
from resourcekg.recommend.dataset import ELEMENT
from resourcekg.recommend.matrices import Indices, Mask
from resourcekg.recommend.places import Places
from resourcekg.recommend.query import NoMatchError as NoMatchError
from resourcekg.recommend.training import Training
from resourcekg.store.events import positions
from resourcekg.store.students import Student
from resourcekg.text import clean, fold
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
_ENDING = [ACTIONS.index(action) for action in ("finish", "dislike", "rate")]
_LATE = Phrase("课程：老师新加入的材料", "Course: newly added by your teacher")


class _Present(NamedTuple):
    """The resources of a fitted recommender, as they are now. The id of one that has gone is 0."""

    ids: Indices
    courses: Indices  # 0 for no course
    titles: list[str]
    late: list[Resource]  # added since the fitting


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
        shared = store.resources.shared() if shared_only else None
        if shared is not None and not shared:
            return iter(())
        recommender = self._fitted_for_students(model) if shared_only else self.fitted(model)
        present = _present(recommender.catalogue, store.resources.index())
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
        states = self._states(students, present, only)
        recommender = replace(recommender, catalogue=_showing(recommender.catalogue, present, shared))
        late = []
        if student is not None and not element and not revisit:
            late = self._late_rows(students[0], present.late, shared, only, query)
        try:
            rows = recommender.recommend(
                states, k=k, query=query, element=element, revisit=revisit, balance=balance, language=language
            )
        except NoMatchError:
            if not late:
                raise
            rows = iter(())
        if not late:
            return rows
        return (replace(row, rank=rank) for rank, row in enumerate([*rows, *late][:k], 1))

    def _fitted_for_students(self, model: str) -> Recommender:
        """A student cannot train the network that the settings name, so the list does without it."""
        network = self._settings.collaborative
        if network and not self._store.models.has(network):
            return Lists(self._context, replace(self._settings, collaborative=None)).fitted(model)
        return self.fitted(model)

    def _late_rows(
        self,
        student: Student,
        late: Sequence[Resource],
        shared: Collection[int] | None,
        only: Course | None,
        query: str,
    ) -> list[Recommendation]:
        """Return a row for each resource that the fitted recommender lacks and the student may be listed."""
        late = [each for each in late if shared is None or each.id in shared]
        if not late:
            return []
        store = self._store
        index = store.resources.index()
        handouts = Handouts(store)
        courses = {only.id} if only else store.students.courses(student).get(student.id)
        events = store.events.load([student.id], [each.id for each in late])
        on_pages = {resource for _, resource in store.events.only_on_pages(student.id)}
        opened = _only_opened(events, {row for row, each in enumerate(late) if each.id in on_pages})
        wanted = fold(clean(query)).strip()
        reason = _LATE.say(self._context.language)
        rows = []
        for row, resource in enumerate(late):
            if courses and resource.course and resource.course_id not in courses:
                continue
            at = None
            if wanted:
                passages = enumerate(handouts.passages(resource))
                at = next((at for at, passage in passages if wanted in fold(passage.text)), None)
                if at is None and wanted not in fold(resource.title):
                    continue
            elif row in events.resource and row not in opened:
                continue
            name = index.name(resource)
            title = resource.title or name
            rows.append(Recommendation(student.code, 0, name, title, 0.0, reason, at, opened=row in opened))
        return rows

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

    def states(self, students: Sequence[Student], names: Sequence[str]) -> list[StudentState]:
        """Return the students as they are now, against the resources of a fitted recommender."""
        return self._states(students, _look_up(names, self._store.resources.index()), None)

    def _states(
        self, students: Sequence[Student], present: _Present, only: Course | None
    ) -> list[StudentState]:
        store = self._store
        alone = students[0] if len(students) == 1 else None
        ids = present.ids.tolist()
        with store.transaction(writing=False):
            events = store.events.load([each.id for each in students], ids)
            enrolled = store.students.courses(alone)
            pairs = store.events.only_on_pages(alone.id if alone else None)
        rows = {id: row for row, id in enumerate(ids)}
        on_pages = defaultdict(set)
        for student_id, resource_id in pairs:
            if resource_id in rows:
                on_pages[student_id].add(rows[resource_id])

        @cache
        def scope(courses: frozenset[int] | None) -> Mask | None:
            return None if courses is None else np.isin(present.courses, [0, *courses])

        return [
            StudentState(
                student.code,
                history,
                student.profile,
                scope(frozenset([only.id]) if only else enrolled.get(student.id)),
                _only_opened(history, on_pages[student.id]),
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
            graph = KnowledgeGraph(self._context).build(students=False, matching=False)
            links = resource_links(graph, names)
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
            passages = [handouts.passages(each) for each in resources]
            texts = ["\n".join(passage.text for passage in own) for own in passages]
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
                others=np.array([not resource.is_stand_in for resource in resources], bool),
                places=self._places(resources, passages, _quoted(graph, names)),
            )

    def _places(
        self,
        resources: Sequence[Resource],
        shown: Sequence[list[Passage]],
        quoted: Sequence[list[tuple[str, str]]],
    ) -> Places:
        """Passages are counted as students are shown them, so without the private ones."""
        outline_of = cache(self._store.outlines.of)
        places = Places()
        for resource, passages, quotations in zip(resources, shown, quoted, strict=True):
            offsets = accumulate((len(passage.text) + 1 for passage in passages), initial=0)
            places.starts.append(list(offsets)[:-1])
            first_with = {passage.text: at for at, passage in reversed(list(enumerate(passages)))}
            entries: dict[str, int] = {}
            for element, text in quotations:
                if text in first_with:
                    entries.setdefault(element, first_with[text])
            places.entries.append(entries)
            outline = outline_of(resource.course)
            stored = self._store.contents.passages(resource.id)
            is_shown = (len(stored) == len(passages) or not passage.is_private for passage in stored)
            shown_before = list(accumulate(is_shown, initial=0))
            stretches = outline.stretches(resource.id, len(stored))
            places.chapter_starts.append([shown_before[stretch.first] for stretch in stretches])
            places.chapters.append([outline.title(stretch.number) for stretch in stretches])
        return places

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
        """Return which lead a list: the civic and the catalogued, and all files of a course that has nothing civic."""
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


@lru_cache(maxsize=1)
def _present(catalogue: Catalogue, index: ResourceIndex) -> _Present:
    """Every request needs it, and both arguments stay the same objects until something changes."""
    return _look_up(catalogue.resources, index)


def _look_up(names: Sequence[str], index: ResourceIndex) -> _Present:
    resources = [index.named(name) for name in names]
    known = {each.id for each in resources if each}
    return _Present(
        ids=np.array([each.id if each else 0 for each in resources], np.intp),
        courses=np.array([(each and each.course_id) or 0 for each in resources], np.intp),
        titles=[(each and each.title) or name for each, name in zip(resources, names, strict=True)],
        late=[each for each in index if each.id not in known and not each.is_stand_in],
    )


def _showing(catalogue: Catalogue, present: _Present, shared: Collection[int] | None) -> Catalogue:
    """Return the catalogue in which what has gone, or is not shared, is neither listed nor named."""
    shown = present.ids > 0 if shared is None else np.isin(present.ids, list(shared))
    return replace(
        catalogue,
        titles=present.titles,
        listable=catalogue.listable & shown,
        others=catalogue.others & shown,
        nameable=shown,
    )


def _only_opened(history: Events, on_pages: set[int]) -> tuple[int, ...]:
    """In an imported log a view is all there is, so only one on the pages falls short of studying."""
    if not on_pages:
        return ()
    ended = history.resource[np.isin(history.action, _ENDING)]
    return tuple(sorted(on_pages.intersection(history.resource.tolist()).difference(ended.tolist())))


def _quoted(graph: Graph, names: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Return each resource's entries as element and passage: the confirmed first, then by score."""
    carrying = [edge for edge in graph.edges if edge.relation == "CARRIES"]
    carrying.sort(key=lambda edge: (edge.properties.get("status") != "confirmed", -edge.weight))
    quoted = defaultdict(list)
    for edge in carrying:
        head = graph.nodes[edge.head]
        if head.label == "Resource":
            quoted[head.key].append((graph.nodes[edge.tail].key, str(edge.properties.get("passage", ""))))
    return [quoted[name] for name in names]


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
