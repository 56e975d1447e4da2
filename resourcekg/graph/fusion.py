"""Fuses the facts of all resources into one node for each author, work, dynasty and knowledge point."""

from collections import defaultdict
from collections.abc import Sequence

from resourcekg.graph.draft import Draft
from resourcekg.graph.facts import Fact
from resourcekg.graph.gazetteer import GAZETTEER_FILE, load_gazetteer
from resourcekg.graph.model import node_id
from resourcekg.graph.records import ResourceRecord

PASSING_MENTION = 0.5  # the weight of a name that a resource is not chiefly about
GAZETTEER = GAZETTEER_FILE.name


def point_key(name: str) -> str:
    return name.lower()


def source_of(resource: ResourceRecord, where: str) -> str:
    return f"{resource.id}, {where}" if where else resource.id


class Fusion:
    def __init__(self, draft: Draft, resources: Sequence[ResourceRecord]) -> None:
        self._draft = draft
        self._known = load_gazetteer()
        self._life: dict[str, str] = {}
        self._authors_of: dict[str, set[str]] = defaultdict(set)
        for resource in resources:
            for kind, name, value, _ in resource.facts:
                if kind == "life":
                    self._life.setdefault(name, value)
                elif kind == "work" and value:
                    self._authors_of[name].add(value)

    def add(self, resource: ResourceRecord) -> None:
        facts = list(map(Fact._make, resource.facts))
        head = node_id("Resource", resource.id)
        subjects = {(fact.value, fact.name) for fact in facts if fact.kind == "subject"}
        author_here = {fact.name: fact.value for fact in facts if fact.kind == "work" and fact.value}
        for kind, name, value, where in facts:
            source = source_of(resource, where)
            weight = 1.0 if (kind, name) in subjects else PASSING_MENTION
            if kind == "point":
                point = self._draft.node("KnowledgePoint", point_key(name), name)
                self._draft.edge(head, "COVERS", point, source)
            elif kind == "author":
                self._draft.edge(head, "MENTIONS", self._author(name, value, source), source, weight)
            elif kind == "work":
                work = self._work(name, value or author_here.get(name, ""), source)
                self._draft.edge(head, "MENTIONS", work, source, weight)
            elif kind == "dynasty":
                self._draft.edge(head, "MENTIONS", self._dynasty(name), source, weight)
            elif kind == "part":
                part, book = (
                    self._work(title, author_here.get(title, ""), source) for title in (name, value)
                )
                self._draft.edge(part, "PART_OF", book, source)

    def _dynasty(self, name: str) -> str:
        order = self._known.dynasties.index(name) + 1 if name in self._known.dynasties else None
        return self._draft.node("Dynasty", name, order=order)

    def _author(self, name: str, dynasty: str, source: str) -> str:
        author = self._draft.node("Author", name, life=self._life.get(name))
        if name in self._known.dynasty_of:
            dynasty, source = self._known.dynasty_of[name], GAZETTEER
        if dynasty:
            self._draft.edge(author, "LIVED_IN", self._dynasty(dynasty), source)
        return author

    def _work(self, title: str, author: str, source: str) -> str:
        """A title that several authors used, such as 无题, is a work for each of them."""
        authors = self._authors_of[title]
        known = self._known.works.get(title.lower())
        if known and author != known.author:
            known = None
        is_namesake = author and not known and (len(authors) > 1 or title.lower() in self._known.works)
        key = f"{title}（{author}）" if is_namesake else title
        work = self._draft.node("Work", key, title, genre=known.genre if known else None)
        if author:
            self._draft.edge(self._author(author, "", source), "WROTE", work, GAZETTEER if known else source)
        if dynasty := known.dynasty if known else self._known.dynasty_of.get(author):
            self._draft.edge(work, "WRITTEN_IN", self._dynasty(dynasty), GAZETTEER)
        return work
