"""The lessons in teaching order and what comes before what: all that a path needs of the graph."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import NamedTuple, Self

from resourcekg.graph import Graph, Node
from resourcekg.graph.concepts.model import Link
from resourcekg.graph.concepts.relations import without_cycles
from resourcekg.graph.lookup import names_to_ids
from resourcekg.graph.model import node_id
from resourcekg.text import fold, natural_key

BEFORE = frozenset({"prerequisite_of", "precedes", "前置", "先修"})
AFTER = frozenset({"requires", "前置知识点", "依赖"})
_POINT_LABELS = ("KnowledgePoint", "Entity")
_TOPIC_LABELS = (*_POINT_LABELS, "Work", "Author", "Person", "Event")
_SENTENCE_END = re.compile(r"[。！？!?]|[a-z]\.(?:\s|$)")
_FEWEST_SENTENCES = 3


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    course: str = ""
    chapters: Sequence[str] = ()
    elements: Sequence[tuple[str, str]] = ()
    """Their Chinese and English names."""
    points: Sequence[str] = ()
    """The names of its knowledge points."""
    topics: Sequence[str] = ()
    """The keys of its points, works and authors, each as such and as its course's own."""


class Quiz(NamedTuple):
    course: str
    subject: str
    resource: str
    """The lesson that it tested; empty if its subject is a knowledge point."""
    share: float
    time: float
    """A lesson that is finished after this has been reviewed."""


class Placement(NamedTuple):
    """A resource in a chapter."""

    course: str
    number: int
    chapter: str
    resource: str


@dataclass(frozen=True, eq=False)
class Curriculum:
    """A key is a lesson's id or stands for a topic. What one course says of a topic holds in that course alone."""

    lessons: Sequence[Lesson]
    prerequisites: Sequence[tuple[str, str]]
    """Pairs of keys, the earlier first."""
    names: Mapping[str, str]
    """By key."""
    topics: Mapping[str, str]
    """Their keys by folded name and alias."""
    placements: Sequence[Placement]
    """In the outline's order, of lessons and other resources alike."""

    @classmethod
    def of(cls, graph: Graph, blank: Collection[str]) -> Self:
        """`blank` are the resources with next to no text. They are lessons only if they are linked to something."""
        lessons = [
            lesson for lesson in _lessons(graph) if lesson.elements or lesson.topics or lesson.id not in blank
        ]
        names = {lesson.id: lesson.title for lesson in lessons}
        prerequisites = []
        for edge in graph.edges:
            name = str(edge.properties.get("name", "")).casefold()
            if edge.relation == "RELATES_TO" and name in BEFORE | AFTER:
                course = str(edge.properties.get("course", ""))
                head, tail = (_key(graph.nodes[end], course) for end in (edge.head, edge.tail))
                names |= {head: graph.nodes[edge.head].name, tail: graph.nodes[edge.tail].name}
                prerequisites.append((head, tail) if name in BEFORE else (tail, head))
        for earlier, later, course in _between_concepts(graph, "confirmed"):
            names |= {_key(node, course): node.name for node in (earlier, later)}
            prerequisites.append((_key(earlier, course), _key(later, course)))
        prerequisites += _inferred(graph, lessons, prerequisites)
        for lesson in lessons:
            for key in lesson.topics:
                if key in graph.nodes:
                    names[key] = names[_in_course(key, lesson.course)] = graph.nodes[key].name
        entities = {fold(node.name): node.id for node in graph.nodes.values() if node.label == "Entity"}
        return cls(lessons, prerequisites, names, entities | names_to_ids(graph), _placements(graph))

    def showing(self, visible: Collection[str]) -> Self:
        """Return it with only these lessons. The others are not even named."""
        hidden = {lesson.id: "…" for lesson in self.lessons if lesson.id not in visible}
        lessons = [lesson for lesson in self.lessons if lesson.id in visible]
        return replace(self, lessons=lessons, names={**self.names, **hidden})

    def latest_attempts(self, quizzes: Iterable[Quiz]) -> dict[str, Quiz]:
        """Return the last of these attempts at each lesson or topic, by key."""
        attempts = {}
        for quiz in quizzes:
            if quiz.resource:
                attempts[quiz.resource] = quiz
            elif topic := self.topics.get(fold(quiz.subject)):
                attempts.pop(topic, None)
                attempts[_in_course(topic, quiz.course)] = quiz
        return {key: quiz for key, quiz in attempts.items() if key in self.names}

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        if "placements" not in fields:
            raise ValueError("an earlier version's curriculum")
        fields["lessons"] = [Lesson(**lesson) for lesson in fields["lessons"]]
        fields["placements"] = [Placement(*placement) for placement in fields["placements"]]
        return cls(**fields)


def _placements(graph: Graph) -> list[Placement]:
    placements = []
    for edge in graph.edges:
        chapter = graph.nodes[edge.head]
        if chapter.label == "Chapter" and edge.relation == "CONTAINS":
            course = str(chapter.properties["course"])
            number = int(str(chapter.properties["order"]))
            placements.append(Placement(course, number, chapter.name, graph.nodes[edge.tail].key))
    return placements


def _between_concepts(graph: Graph, status: str) -> Iterator[tuple[Node, Node, str]]:
    """Yield the earlier concept, the later one and their course."""
    for edge in graph.edges:
        if edge.relation == "PREREQUISITE_OF" and edge.properties["status"] == status:
            yield graph.nodes[edge.head], graph.nodes[edge.tail], str(edge.properties["course"])


def _inferred(
    graph: Graph, lessons: Sequence[Lesson], stated: Sequence[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Return the pairs of one chapter's lessons that unconfirmed prerequisites order, where nothing else does."""
    by_node = {node_id("Resource", lesson.id): lesson for lesson in lessons}
    homes = {
        (edge.tail, by_node[edge.head].course): by_node[edge.head]
        for edge in reversed(graph.edges)
        if edge.relation == "COVERS" and edge.weight == 1 and edge.head in by_node
    }
    ordered = {key for pair in stated for key in pair}
    votes: Counter[tuple[str, str]] = Counter()
    for earlier, later, course in _between_concepts(graph, "suggested"):
        first = homes.get((earlier.id, course))
        second = homes.get((later.id, course))
        if not (first and second and first.chapters and first.chapters == second.chapters):
            continue
        if ordered.isdisjoint([first.id, second.id, *first.topics, *second.topics]):
            votes[first.id, second.id] += 1
    links = (Link(first, "", second) for (first, second), _ in votes.most_common())
    return [(link.head, link.tail) for link in without_cycles(links)]


def has_substance(text: str) -> bool:
    """Whether a file is more than a blank form."""
    return len(_SENTENCE_END.findall(text)) >= _FEWEST_SENTENCES


def _lessons(graph: Graph) -> list[Lesson]:
    """Return a lesson for each resource, by course, in the order of its outline, with further material last."""
    linked: dict[str, list[Node]] = defaultdict(list)
    position: dict[str, int] = {}
    for edge in graph.edges:
        head = graph.nodes[edge.head]
        tail = graph.nodes[edge.tail]
        if head.label == "Chapter" and edge.relation == "CONTAINS":
            position.setdefault(tail.id, len(position))
        is_an_order = str(edge.properties.get("name", "")).casefold() in BEFORE | AFTER
        if not is_an_order and (edge.relation == "CARRIES" or "Element" not in (head.label, tail.label)):
            linked[head.id].append(tail)
            linked[tail.id].append(head)

    def order(node: Node) -> tuple[object, ...]:
        return (
            natural_key(str(node.properties.get("course", ""))),
            position.get(node.id, len(position)),
            natural_key(node.key),
        )

    resources = sorted((node for node in graph.nodes.values() if node.label == "Resource"), key=order)
    return [_lesson(resource, linked[resource.id]) for resource in resources]


def _lesson(resource: Node, linked: Sequence[Node]) -> Lesson:
    course = str(resource.properties.get("course", ""))
    elements = {
        (node.name, str(node.properties.get("name_en", node.name)))
        for node in linked
        if node.label == "Element"
    }
    topics = {_key(node, owner) for node in linked if node.label in _TOPIC_LABELS for owner in ("", course)}
    return Lesson(
        id=resource.key,
        title=resource.name,
        course=course,
        chapters=[node.name for node in linked if node.label == "Chapter"],
        elements=sorted(elements),
        points=sorted({node.name for node in linked if node.label in _POINT_LABELS}),
        topics=sorted(topics),
    )


def _key(node: Node, course: str) -> str:
    return node.key if node.label == "Resource" else _in_course(node.id, course)


def _in_course(topic: str, course: str) -> str:
    return f"{topic}\0{course}" if course else topic
