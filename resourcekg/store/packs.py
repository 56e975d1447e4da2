"""Which pack each imported part came from."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from resourcekg.course.resources import Course

if TYPE_CHECKING:
    from resourcekg.store import Store


class StoredPart(NamedTuple):
    course: int | None
    """None for a case or an element, which serve every course."""
    part: str
    key: str
    """A digest of it as it was packed, by which it is not taken twice."""
    name: str
    resource: int | None
    chapter: int | None
    pack: str
    credit: str
    terms: str
    file: str
    time: float

    @property
    def credit_line(self) -> str:
        """Return whom to credit for it. A part called "credit" hands on the line of an earlier pack."""
        return (
            self.name
            if self.part == "credit"
            else " · ".join(filter(None, [self.pack, self.credit, self.terms]))
        )


class PackParts:
    def __init__(self, store: "Store") -> None:
        self._store = store

    def all(self) -> list[StoredPart]:
        return [StoredPart(*row) for row in self._store.rows("SELECT * FROM pack_parts ORDER BY rowid")]

    def add(self, parts: Iterable[StoredPart]) -> None:
        self._store.run_each("INSERT INTO pack_parts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", parts)

    def copy(
        self, course: Course, copy: Course, resources: Mapping[int, int], chapters: Mapping[int, int]
    ) -> None:
        self.add(
            part._replace(
                course=copy.id,
                resource=resources.get(part.resource or 0),
                chapter=chapters.get(part.chapter or 0),
            )
            for part in self.all()
            if part.course == course.id
        )

    def add_text_resource(self, course: Course, path: str, kind: str, url: str, *, is_material: bool) -> int:
        """Return a new resource that has no file, like a catalogue's."""
        id = self._store.resources.add_stand_in(course, path, "")
        self._store.run(
            "UPDATE resources SET type = ?, url = ?, material = ?, catalogued = 1 WHERE id = ?",
            *(kind, url, is_material, id),
        )
        return id
