"""Courses and their resources, and the names that users call them by."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase

CASE_PREFIX = "casebook:"


@dataclass(frozen=True, slots=True)
class Course:
    id: int
    name: str


@dataclass(frozen=True, slots=True)
class Resource:
    id: int
    course: Course | None
    path: str
    """Inside the course folder; or the id that a jsonl record, a catalogue or an export gave it."""
    file: str
    """The file that it was read from, if any."""
    title: str
    type: str = ""
    url: str = ""
    is_catalogued: bool = False
    is_numbered: bool = False
    """Its path is only a line's number in a jsonl file."""
    is_material: bool = True
    """False for a table of the product's own, of which only the teacher's changes are read."""

    @property
    def course_id(self) -> int | None:
        return self.course.id if self.course else None

    @property
    def course_name(self) -> str:
        return self.course.name if self.course else ""

    @property
    def case(self) -> str:
        """The id of the confirmed case that it presents to students, if it is one."""
        if self.file or not self.path.startswith(CASE_PREFIX):
            return ""
        return self.path.removeprefix(CASE_PREFIX)

    @property
    def is_stand_in(self) -> bool:
        """Whether it is known from activity alone."""
        return not self.file and not self.is_catalogued


class ResourceIndex:
    """The resources present now. Each goes by its path, or by COURSE/path where two hold that path."""

    def __init__(self, resources: Iterable[Resource], former_paths: Iterable[tuple[str, int]] = ()) -> None:
        self._by_id = {resource.id: resource for resource in resources}
        self._by_path: dict[str, list[Resource]] = defaultdict(list)
        for resource in self._by_id.values():
            self._by_path[resource.path].append(resource)
        self._by_former_path: dict[str, list[Resource]] = defaultdict(list)
        for path, id in former_paths:
            if id in self._by_id:
                self._by_former_path[path].append(self._by_id[id])

    def __iter__(self) -> Iterator[Resource]:
        return (resource for resource in self._by_id.values() if resource.is_material)

    def __contains__(self, id: int | None) -> bool:
        return id in self._by_id

    def __getitem__(self, id: int) -> Resource:
        return self._by_id[id]

    def of_course(self, course: Course | None) -> list[Resource]:
        """Return all that the course has, material or not; for None, the resources of no course."""
        return [resource for resource in self._by_id.values() if resource.course == course]

    def name(self, resource: Resource) -> str:
        if resource.course and len(self._by_path.get(resource.path, ())) > 1:
            return f"{resource.course.name}/{resource.path}"
        return resource.path

    def named(self, name: str) -> Resource | None:
        """Return the resource whose `name` is exactly this."""
        paths = [name, *(path for _, path in _splits(name))]
        holders = (resource for path in paths for resource in self._by_path.get(path, ()))
        return next((resource for resource in holders if self.name(resource) == name), None)

    def is_a_files_path(self, path: str) -> bool:
        return any(resource.file for resource in self._by_path.get(path, ()))

    def former_paths(self) -> Iterator[tuple[str, Resource]]:
        for path, holders in self._by_former_path.items():
            for resource in holders:
                yield path, resource

    def former_holders(self, name: str) -> list[Resource]:
        """Return the resources that once had this path, the latest first."""
        return _holders(self._by_former_path, name)

    def find(self, name: str, course: Course | None = None) -> Resource | None:
        """Return the resource that has this path, or else had it. With a course, other courses are not searched."""
        if name not in self._by_path:
            name = name.replace("\\", "/")
        for by_path in (self._by_path, self._by_former_path):
            holders = _holders(by_path, name)
            if course:
                own = [resource for resource in holders if resource.course == course]
                holders = own or [resource for resource in holders if resource.course is None]
            if holders:
                return self._only(name, holders)
        return None

    def get(self, name: str, course: Course | None = None) -> Resource:
        if resource := self.find(name, course):
            return resource
        raise ResourceKGError(
            name,
            Phrase("没有这项资源。", "no such resource."),
            Phrase(
                "请填写它在课程文件夹中的路径，或它的编号。",
                "Give its path inside the course folder, or its id.",
            ),
        )

    def _only(self, name: str, holders: list[Resource]) -> Resource:
        by_course: dict[Course | None, Resource] = {}
        for resource in holders:
            by_course.setdefault(resource.course, resource)
        # A resource of no course has no longer name to go by.
        if len(by_course) == 1 or None in by_course:
            return by_course.get(None, holders[0])
        choices = [f"{resource.course_name}/{name}" for resource in by_course.values()]
        raise ResourceKGError(
            name,
            Phrase("多门课程都有这个路径。", "more than one course holds this path."),
            Phrase(f"请写成 {' 或 '.join(choices)}。", f"Write {' or '.join(choices)}."),
        )


def _holders(by_path: dict[str, list[Resource]], name: str) -> list[Resource]:
    if name in by_path:
        return by_path[name]
    return [
        resource
        for course, path in _splits(name)
        for resource in by_path.get(path, ())
        if resource.course and resource.course.name == course
    ]


def _splits(name: str) -> list[tuple[str, str]]:
    """Return each way to read a name as COURSE/path, since a course may be called C/C++程序设计."""
    return [(name[:at], name[at + 1 :]) for at, letter in enumerate(name) if letter == "/"]


def check_course_name(name: str) -> None:
    if not name.replace("/", "").strip():
        raise ResourceKGError(
            "",
            Phrase(f"“{name}”不能用作课程名。", f"“{name}” cannot name a course."),
            Phrase("请填写课程的名称。", "Give the course a name."),
        )
