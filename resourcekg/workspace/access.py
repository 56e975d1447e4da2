"""`share` and `links`: what students may reach on the web pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from resourcekg.course.resources import Resource
from resourcekg.documents import Passage
from resourcekg.errors import ResourceKGError
from resourcekg.store import Store
from resourcekg.store.students import Link
from resourcekg.text import web_address
from resourcekg.workspace.handouts import Download, Handouts, Playable

__all__ = ["Access", "Download", "Link", "Listed", "Material"]


@dataclass(frozen=True)
class Listed:
    resource: str
    title: str
    shared: bool
    notes: bool = False
    """Students get its speaker notes, hidden slides and comments too."""


@dataclass(frozen=True)
class Material:
    resource: str
    title: str
    url: str
    passages: list[Passage]


class Access:
    def __init__(self, store: Store) -> None:
        self._store = store

    def links(self, *, course: str | None = None) -> list[Link]:
        """Return every student's link, or those of a course's students. One who has never had a link gets one."""
        links = self._store.links.all()
        if course is None:
            return links
        id = self._store.courses.get(course).id
        enrolled = self._store.students.courses()
        codes = {student.code for student in self._store.students.all() if id in enrolled.get(student.id, ())}
        return [link for link in links if link.student in codes]

    def renew(self, student: str) -> Link:
        """The old link stops working."""
        return self._store.links.renew(student)

    def revoke(self, student: str) -> Link:
        return self._store.links.revoke(student)

    def student_of(self, token: str) -> str | None:
        return self._store.links.owner(token)

    def resources(self, *, course: str | None = None) -> list[Listed]:
        """Return what can be shared: not the stand-ins that activity has named, which have no content yet."""
        with_notes = self._store.resources.shared_with_notes()
        index = self._store.resources.index()
        shared = self.shared()
        groups = self._store.courses.groups(course)
        return [
            Listed(index.name(each), each.title, each.id in shared, each.id in with_notes)
            for each in index
            if each.course in groups and not each.is_stand_in
        ]

    def shared(self) -> set[int]:
        return self._store.resources.shared()

    def shared_names(self) -> set[str]:
        return self._store.resources.shared_names()

    def share(
        self,
        resources: Iterable[str],
        *,
        shared: bool = True,
        course: str | None = None,
        notes: bool | None = None,
    ) -> int:
        """Return how many were shared, or taken back. Stand-ins are passed over.

        With `notes`, students also get speaker notes, hidden slides and comments. None keeps an earlier choice.
        """
        index = self._store.resources.index()
        within = None if course is None else self._store.courses.get(course)
        chosen = [index.get(name, within) for name in resources]
        handouts = Handouts(self._store)
        media = {resource.id: handouts.medium(resource) for resource in chosen if shared}
        with self._store.transaction():
            for id, medium in media.items():
                if medium:
                    self._store.resources.keep_medium(id, medium)
            return self._store.resources.share([each.id for each in chosen], shared=shared, notes=notes)

    def is_shared(self, name: str) -> bool:
        return self._if_shared(name) is not None

    def material(self, name: str) -> Material | None:
        """Return a shared resource's text, as it was scored, less what is private."""
        with self._store.transaction(writing=False):
            resource = self._if_shared(name)
            if resource is None:
                return None
            passages = Handouts(self._store).passages(resource)
        return Material(name, resource.title, web_address(resource.url), passages)

    def download(self, name: str) -> Download | None:
        """Return a shared resource's file, less what is private; None unless it is still the one that was read."""
        with self._store.transaction(writing=False):
            resource = self._if_shared(name)
            handouts = Handouts(self._store)
            download = handouts.download(resource) if resource else None
        handouts.keep_media()
        return download

    def playable(self, name: str) -> Playable | None:
        """Return how a shared video, recording, panorama or scene is shown; None for anything else."""
        resource = self._if_shared(name)
        return Handouts(self._store).playable(resource) if resource else None

    def subtitles(self, name: str) -> str | None:
        """Return a shared medium's subtitles as WebVTT, without their comments."""
        resource = self._if_shared(name)
        return Handouts(self._store).subtitles(resource) if resource else None

    def has_download(self, name: str) -> bool:
        resource = self._if_shared(name)
        return resource is not None and Handouts(self._store).has_download(resource)

    def original(self, name: str) -> Path | None:
        """Return where a shared file lies, if it needs no cleaning. It may change there: serve `download` instead."""
        resource = self._if_shared(name)
        return Handouts(self._store).original(resource) if resource else None

    def _if_shared(self, name: str) -> Resource | None:
        try:
            resource = self._store.resources.index().get(name)
        except ResourceKGError:
            return None
        return resource if resource.id in self.shared() else None
