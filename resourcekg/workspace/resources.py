"""The stored resources: the names that users call them by, and their passages."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from resourcekg.documents import Document, Passage
from resourcekg.errors import ResourceKGError
from resourcekg.graph import Fact
from resourcekg.workspace.store import Store


class Resource(NamedTuple):
    id: int
    course: str
    path: str
    title: str
    type: str
    url: str
    imported: bool


class _Index(NamedTuple):
    by_id: dict[int, Resource]
    by_path: dict[str, list[Resource]]

    @classmethod
    def of(cls, store: Store) -> "_Index":
        query = (
            "SELECT id, course, path, title, type, url, imported FROM resources WHERE NOT removed ORDER BY id"
        )
        by_id, by_path = {row[0]: Resource(*row) for row in store.rows(query)}, defaultdict(list)
        for resource in by_id.values():
            by_path[resource.path].append(resource)
        return cls(by_id, dict(by_path))


# Every web request needs the index, so the last one is kept until a trigger changes the store's stamp.
_LAST_INDEX: dict[bytes, _Index] = {}


class Resources:
    """Those present now. Each goes by its path, or by COURSE/path where two courses hold that path."""

    def __init__(self, store: Store) -> None:
        with store.transaction(writing=False):
            stamp = store.value("SELECT stamp FROM resources_stamp")
            if (index := _LAST_INDEX.get(stamp)) is None:
                index = _Index.of(store)
                _LAST_INDEX.clear()
                _LAST_INDEX[stamp] = index
        self._by_id, self._by_path = index

    def __iter__(self) -> Iterator[Resource]:
        return iter(self._by_id.values())

    def __contains__(self, id: int | None) -> bool:
        return id in self._by_id

    def __getitem__(self, id: int) -> Resource:
        return self._by_id[id]

    def name(self, resource: Resource) -> str:
        is_shared = resource.course and len(self._by_path.get(resource.path, ())) > 1
        return f"{resource.course}/{resource.path}" if is_shared else resource.path

    def id_of(self, name: str) -> int | None:
        """Of the resource that goes by exactly this name."""
        holders = (*self._by_path.get(name, ()), *self._by_path.get(name.partition("/")[2], ()))
        return next((resource.id for resource in holders if self.name(resource) == name), None)

    def find(self, name: str) -> Resource | None:
        name = name if name in self._by_path else name.replace("\\", "/")
        holders = self._by_path.get(name, [])
        if len(holders) > 1:
            choices = " or ".join(map(self.name, holders))
            raise ResourceKGError(f"{name}: more than one course holds this path. Write {choices}.")
        course, _, path = name.partition("/")
        return next(iter(holders or (r for r in self._by_path.get(path, []) if r.course == course)), None)

    def get(self, name: str) -> Resource:
        if resource := self.find(name):
            return resource
        raise ResourceKGError(f"{name}: no such resource. Give its path inside the course folder, or its id.")


def content_digest(document: Document) -> str:
    return hashlib.sha256("\0".join(passage.text for passage in document.passages).encode()).hexdigest()[:32]


def save_content(store: Store, resource: int, document: Document, facts: list[Fact]) -> None:
    """Scores go when the text has changed, since they point into it."""
    digest = content_digest(document)
    if store.run("UPDATE resources SET digest = ? WHERE id = ? AND digest != ?", digest, resource, digest):
        store.run("DELETE FROM scores WHERE resource = ?", resource)
    passages = [(passage.text, passage.place, passage.heading) for passage in document.passages]
    encoded = (json.dumps(value, ensure_ascii=False) for value in (passages, facts))
    store.run("INSERT OR REPLACE INTO contents VALUES (?, ?, ?)", resource, *encoded)


def passages_of(store: Store, resource: int) -> list[Passage]:
    stored = store.value("SELECT passages FROM contents WHERE resource = ?", resource)
    return [Passage(*passage) for passage in json.loads(stored or "[]")]


def facts_of(store: Store, resource: int) -> list[Fact]:
    stored = store.value("SELECT facts FROM contents WHERE resource = ?", resource)
    return [Fact(*fact) for fact in json.loads(stored or "[]")]
