"""`graph`: the workspace as a knowledge graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Literal

from resourcekg import graph
from resourcekg.activity.interest import interest
from resourcekg.course.resources import Course, ResourceIndex
from resourcekg.errors import ResourceKGError
from resourcekg.graph.points import TEACHES, stated_relations, taught_points
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Entry, Origin
from resourcekg.reports.shapes import is_graphml
from resourcekg.store.memo import RESOURCES_KEPT, Memo
from resourcekg.text import fold
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.knowledge_points import imported_points
from resourcekg.workspace.outputs import OutputKind, resembles_ending, table_kind
from resourcekg.workspace.score import Scoring

_GRAPHML = OutputKind("graph", is_graphml)
_NODES = table_kind(
    "nodes", lambda headings: graph.has_headings(headings, graph.NODE_HEADINGS) and "name_en" in headings
)
_EDGES = table_kind("edges", lambda headings: graph.has_headings(headings, graph.EDGE_HEADINGS))
_FILE_ENDINGS = (
    "graphml",
    "graph",
    "xml",
    "gml",
    "gexf",
    "csv",
    "xlsx",
    "json",
    "txt",
    "docx",
    "html",
    "zip",
)
_GRAPHS: Memo[graph.Graph] = Memo(4)
_FACTS: Memo[list[graph.Fact]] = Memo(RESOURCES_KEPT)


class KnowledgeGraph:
    """Its records are read from the store for each call, so it is never stale."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def build(
        self,
        *,
        students: bool = True,
        matching: bool = True,
        real_ids: bool = False,
        student_details: bool = True,
        course: str | None = None,
    ) -> graph.Graph:
        """Return the graph. Students go by keyed pseudonyms unless `real_ids` is set.

        `student_details` are major, year and friendships, which identify a student in a small class.
        """
        store = self._store
        with store.transaction(writing=False):
            index = store.resources.index()
            groups = store.courses.groups(course)
            entries = Entries(self._context)
            standing = {each: [entry for entry in entries.of_course(each) if entry.stands] for each in groups}
            unmatched = set() if students else self._unmatched(index)
            resources = [each for each in self._resources(index, standing) if each.id not in unmatched]
            elements = [
                graph.ElementRecord(e.id, e.name, e.name_en, e.group, e.description)
                for e in entries.library.elements
            ]
            relations = [
                each for each in self._relations(index) if course is None or each.course in (course, "")
            ]
            courses = [self._course(each, entries, standing[each], index) for each in groups if each]
            build = partial(
                graph.build_graph, resources, elements, relations, courses=courses, matching=matching
            )
            if not students:
                kept = _GRAPHS.get((course, matching), (resources, elements, relations, courses), build)
                return graph.Graph(dict(kept.nodes), list(kept.edges))
            people = self._students(real_ids, student_details)
            friends = store.students.friendships() if student_details else ()
            return build(
                self._usage(index, people),
                people.values(),
                sorted((people[one].id, people[other].id) for one, other in friends),
            )

    def load(
        self,
        uri: str,
        username: str,
        password: str,
        database: str | None = None,
        *,
        real_ids: bool = False,
        student_details: bool = False,
    ) -> graph.LoadSummary:
        """Make this workspace's part of a Neo4j database equal to the workspace, and return the counts."""
        return graph.load_graph(
            self._finished(real_ids, student_details),
            workspace_id=self._store.get("workspace"),
            uri=uri,
            username=username,
            password=password,
            database=database,
        )

    def export(
        self, path: AnyPath, *, real_ids: bool = False, student_details: bool = False, force: bool = False
    ) -> graph.Graph:
        """Return the graph, written as GraphML if the path ends in .graphml, else as a folder of two CSV files."""
        path = Path(path)
        if path.suffix.lower() == ".graphml":
            files = [(path, _GRAPHML, graph.write_graphml)]
        else:
            _check_folder(path)
            files = [
                (path / "nodes.csv", _NODES, graph.write_nodes),
                (path / "edges.csv", _EDGES, graph.write_edges),
            ]
        outputs = [(self._context.output(file, kind, force=force), write) for file, kind, write in files]
        built = self._finished(real_ids, student_details)
        with ExitStack() as drafts:
            for output, write in outputs:
                write(built, drafts.enter_context(output.writing()))
        return built

    def related(self, name: str, k: int = 10) -> list[graph.Match]:
        """Return the best matches of a resource or a knowledge point."""
        index = self._store.resources.index()
        resource = index.find(name)
        return graph.related(self.build(), index.name(resource) if resource else name, k)

    def rules(
        self,
        over: Literal["students", "concepts"] | None = None,
        *,
        min_support: float = 0.05,
        min_confidence: float = 0.5,
        max_length: int = 3,
        limit: int = 50,
    ) -> list[graph.Rule]:
        """Return association rules over students' baskets where there is activity, else over resources' concepts."""
        over = over or ("concepts" if self._store.events.is_empty() else "students")
        baskets, names = graph.rule_baskets(self.build(students=over == "students", matching=False), over)
        return graph.association_rules(
            baskets,
            names,
            min_support=min_support,
            min_confidence=min_confidence,
            max_length=max_length,
            limit=limit,
        )

    def _finished(self, real_ids: bool, student_details: bool) -> graph.Graph:
        Scoring(self._context).finish(self._store.courses.all())
        return self.build(real_ids=real_ids, student_details=student_details)

    def _resources(
        self, index: ResourceIndex, entries: dict[Course | None, list[Entry]]
    ) -> Iterator[graph.ResourceRecord]:
        links: dict[int, list[graph.ElementLink]] = defaultdict(list)
        for own in entries.values():
            for entry in own:
                if entry.ground and entry.origin == Origin.PASSAGE:
                    links[entry.ground.resource] += _links(entry)
        contents = self._store.contents
        fingerprints = {course: contents.fingerprints(course) for course in entries}
        for resource in index:
            if resource.course in entries:
                basis = (fingerprints[resource.course].get(resource.id),)
                yield graph.ResourceRecord(
                    index.name(resource),
                    resource.course_name,
                    resource.path,
                    resource.title,
                    resource.type,
                    resource.url,
                    _FACTS.get(resource.id, basis, partial(contents.facts, resource.id)),
                    sorted(links[resource.id], key=lambda link: -link.score),
                )

    def _course(
        self, course: Course, entries: Entries, standing: Sequence[Entry], index: ResourceIndex
    ) -> graph.CourseRecord:
        links: dict[int | None, list[graph.ElementLink]] = defaultdict(list)
        for entry in standing:
            if entry.origin == Origin.TEACHER:
                links[entry.number] += _links(entry)
        presenting = {each.case: index.name(each) for each in index.of_course(course) if each.case}
        cases = [
            graph.CaseRecord(
                entry.case,
                entry.story.title,
                entry.source,
                (entry.point, *entry.story.points),
                _links(entry)[0],
                entry.number,
                presenting.get(entry.case, ""),
            )
            for entry in standing
            if entry.story
        ]
        chapters = []
        for number, chapter in enumerate(entries.outline(course).chapters, 1):
            resources = [
                index.name(index[each.resource]) for each in chapter.sections if each.resource in index
            ]
            resources += [case.resource for case in cases if case.resource and case.chapter == number]
            chapters.append(graph.ChapterRecord(chapter.title, resources, links[number]))
        return graph.CourseRecord(course.name, chapters, links[None], entries.concepts(course), cases)

    def _unmatched(self, index: ResourceIndex) -> set[str]:
        """Return the imported titles that match no file and are in no relation: only students lead to them."""
        ids = {id for titles in self._store.titles.by_course().values() for id in titles.values()}
        for stored in self._store.knowledge.relations():
            ids -= {stored.head_resource, stored.tail_resource}
        return {index.name(each) for each in index if each.is_stand_in and each.id in ids}

    def _relations(self, index: ResourceIndex) -> Iterator[graph.Relation]:
        courses = {course.id: course for course in self._store.courses.all()}

        def name_of(course: int | None) -> str:
            return courses[course].name if course else ""

        def end(name: str, resource: int | None) -> str:
            return index.name(index[resource]) if resource else name

        for stored in self._store.knowledge.relations():
            if all(id is None or id in index for id in (stored.head_resource, stored.tail_resource)):
                head = end(stored.head, stored.head_resource)
                tail = end(stored.tail, stored.tail_resource)
                yield graph.Relation(head, stored.relation, tail, name_of(stored.course))
        for course, points in imported_points(self._store).items():
            for head, relation, tail in stated_relations(points):
                yield graph.Relation(head, relation, tail, name_of(course))
            for lesson, point in taught_points(points, self._store.titles.matcher(course)):
                yield graph.Relation(index.name(index[lesson]), TEACHES, point, name_of(course))

    def _students(self, real_ids: bool, details: bool) -> dict[int, graph.StudentRecord]:
        """Return the students in the order of their public names: that of the class list would give them away."""
        students = self._store.students
        public = str if real_ids else students.pseudonyms.of_student
        records = {}
        for student in sorted(students.all(), key=lambda each: public(each.code)):
            known = (student.major, student.year) if details else ()
            records[student.id] = graph.StudentRecord(public(student.code), *known)
        return records

    def _usage(
        self, index: ResourceIndex, students: dict[int, graph.StudentRecord]
    ) -> Iterator[tuple[str, str, float]]:
        codes = [student.id for student in students.values()]
        names = [index.name(resource) for resource in index]
        events = self._store.events.load(list(students), [resource.id for resource in index])
        weights = interest(
            events, (len(codes), len(names)), self._context.settings.recommending.interest
        ).tocoo()
        for row, column, weight in zip(
            weights.row.tolist(), weights.col.tolist(), weights.data.tolist(), strict=True
        ):
            if weight > 0:
                yield codes[row], names[column], weight


def _check_folder(path: Path) -> None:
    """A name that was meant for a file must not become a folder."""
    if path.is_file() or (not path.is_dir() and resembles_ending(path, _FILE_ENDINGS)):
        raise ResourceKGError(
            path,
            Phrase(
                "图谱只能导出为 .graphml 文件，或导出到文件夹。",
                "the graph is written as .graphml, or into a folder.",
            ),
            Phrase("请修改扩展名，或指定一个文件夹。", "Change the ending, or name a folder."),
        )


def _links(entry: Entry) -> list[graph.ElementLink]:
    ground = entry.ground
    is_scored = ground is not None and entry.origin == Origin.PASSAGE
    return [
        graph.ElementLink(
            element,
            score=entry.score if is_scored else 1.0,
            status=entry.status.value,
            passage=ground.passage if ground and is_scored else entry.passage,
            where=ground.place if ground else "",
            keywords=tuple(map(fold, ground.matched)) if ground else (),
            entry=entry.entry,
            chapter=entry.chapter,
        )
        for element in entry.elements
    ]
