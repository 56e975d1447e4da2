"""What a recommender learns from, what it is asked about and what it answers."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from resourcekg.activity.events import Events
from resourcekg.recommend.matrices import Mask
from resourcekg.recommend.places import Places

ELEMENT = "Element"
TOPIC = "KnowledgePoint"


@dataclass(frozen=True)
class Entity:
    """A node of the graph that is not a resource."""

    kind: str  # such as Element or Author
    key: str  # unique within the kind, such as patriotism
    name: str
    name_en: str = ""


@dataclass(frozen=True, eq=False)
class Dataset:
    """Students, resources and entities are known by their place in these lists."""

    students: list[str]
    resources: list[str]
    titles: list[str]
    texts: list[str]
    catalogue: Mask  # the resources that lead a list, and that are evaluated
    events: Events
    profiles: list[str]  # each student's major and interests, as text
    friends: csr_array  # students × students
    links: csr_array  # resources × entities
    entities: list[Entity]
    direct: list[tuple[int, str, int]] = field(default_factory=list)  # resource, relation, resource
    entity_texts: dict[int, str] = field(default_factory=dict)  # such as an element's keywords
    courses: list[list[int]] = field(default_factory=list)
    """Each course's resources, in teaching order. A resource stands in one place at most."""
    others: Mask | None = None
    """The resources outside the catalogue that follow it in a list, and that a query finds."""
    places: Places = field(default_factory=Places)

    def states(self, students: NDArray[np.integer] | None = None) -> list["StudentState"]:
        """Return the given students, or all of them, ready to be served."""
        histories = self.events.by_student(len(self.students))
        chosen = range(len(self.students)) if students is None else students
        return [StudentState(self.students[i], histories[i], self.profiles[i]) for i in chosen]


@dataclass(frozen=True)
class StudentState:
    """A student as of now, who need not have been known at fitting. `events.student` is not read."""

    id: str
    events: Events = field(default_factory=Events.of)
    profile: str = ""
    scope: Mask | None = None
    """The resources, by position, that may be listed for this student. None is all."""
    opened: tuple[int, ...] = ()
    """The resources that the student has only opened on the pages, which stay listed."""


@dataclass(frozen=True)
class Recommendation:
    student: str
    rank: int
    resource: str
    title: str
    score: float
    reason: str
    at: int | None = None
    """The passage to open it at: the query's match, or else its best entry."""
    chapter: str = ""
    opened: bool = False
    """The student has opened it on the pages, and not finished it."""
