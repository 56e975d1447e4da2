"""`share` and `links`: what students may reach on the web pages."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from resourcekg.activity.roster import Roster
from resourcekg.course.resources import Resource
from resourcekg.documents import Passage
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language, Phrase
from resourcekg.reports.cards import Card, card_sheet
from resourcekg.store import Store
from resourcekg.store.students import Link, Newcomer
from resourcekg.tables.writing import write_table
from resourcekg.text import natural_key, web_address
from resourcekg.workspace.handouts import Download, Handouts, Playable
from resourcekg.workspace.uploads import staging

__all__ = ["Access", "Card", "Download", "Link", "Listed", "Material", "Shareable", "ShareableChapter"]

_NETWORK_HOST = "students' network"
_WITH_NOTES = (".ppt", ".pps", ".doc", ".xls", ".od", ".pdf", ".rtf", ".wps", ".dps", ".et", ".htm")
_HEADINGS = (Phrase("学号", "Student"), Phrase("姓名", "Name"), Phrase("链接", "Link"))


@dataclass(frozen=True)
class Listed:
    resource: str
    title: str
    shared: bool
    notes: bool = False
    """Students get its speaker notes, hidden slides and comments too."""


@dataclass(frozen=True, kw_only=True)
class Shareable(Listed):
    file: str
    """Its name, without folders."""
    chapters: int
    """How many it runs through. It is shared whole."""

    @property
    def may_have_notes(self) -> bool:
        return PurePosixPath(self.file).suffix.lower().startswith(_WITH_NOTES)


@dataclass(frozen=True)
class ShareableChapter:
    title: str
    """Empty for further material."""
    resources: list[Shareable]


@dataclass(frozen=True)
class Material:
    resource: str
    title: str
    url: str
    passages: list[Passage]


class Access:
    def __init__(self, store: Store, language: Language = "zh") -> None:
        self._store = store
        self._language = language

    @property
    def network_host(self) -> str:
        """This computer's address at which `serve` also offers the students' pages, or empty."""
        return self._store.get(_NETWORK_HOST)

    @network_host.setter
    def network_host(self, host: str) -> None:
        self._store.put(_NETWORK_HOST, host)

    def links(self, *, course: str | None = None, unenrolled: bool = False) -> list[Link]:
        """Return every student's link, or those of a course's students. One who has never had a link gets one.

        `unenrolled` adds the students of no course, who see them all.
        """
        links = self._store.links.all()
        if course is None:
            return links
        id = self._store.courses.get(course).id
        enrolled = self._store.students.courses()
        otherwise = [id] if unenrolled else []
        codes = {each.code for each in self._store.students.all() if id in enrolled.get(each.id, otherwise)}
        return [link for link in links if link.student in codes]

    def cards(self, links: Iterable[Link], url: str, names: Mapping[str, str] | None = None) -> list[Card]:
        """Return the links in full, under the address of the pages, with their students' names."""
        names = names or {}
        return [
            Card(
                link.student, names.get(link.student, ""), link.token and f"{url.rstrip('/')}/s/{link.token}"
            )
            for link in links
        ]

    def card_sheet(self, cards: Sequence[Card], course: str = "") -> str:
        """Return a page of QR codes to print, as HTML. Revoked links are left out."""
        return card_sheet(cards, course, self._language)

    def link_workbook(self, cards: Iterable[Card]) -> bytes:
        with staging(self._store.folder) as folder:
            path = folder / "links.xlsx"
            headings = [each.say(self._language) for each in _HEADINGS]
            write_table(path, headings, ((card.number, card.name, card.link) for card in cards))
            return path.read_bytes()

    def matched(self, roster: Roster) -> Roster:
        """Return the roster against the students that there are now. Its file is not read again."""
        students = self._store.students
        return roster.among({student.code for student in students.all()}, students.pseudonyms)

    def newcomer(self, course_id: int) -> str:
        """Return a student who has just joined the course, to ask lists, paths and answers for. Nothing is stored."""
        student = Newcomer("newcomer")
        student.course = course_id
        return student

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

    def by_chapter(self, course: str) -> list[ShareableChapter]:
        """Return what a course can share: each resource in its first chapter, and further material last."""
        store = self._store
        with store.transaction(writing=False):
            outline = store.outlines.of(store.courses.get(course))
            index = store.resources.index()
            listed = {each.resource: each for each in self.resources(course=course)}
        order = {id: position for position, id in enumerate(outline.teaching_order())}
        own = [resource for resource in index if index.name(resource) in listed]
        own.sort(key=lambda resource: (order.get(resource.id, len(order)), natural_key(resource.path)))
        chapters: dict[int | None, list[Shareable]] = {}
        for resource in own:
            numbers = outline.numbers_holding(resource.id)
            state = vars(listed[index.name(resource)])
            shareable = Shareable(**state, file=PurePosixPath(resource.file).name, chapters=len(numbers))
            chapters.setdefault(numbers[0] if numbers else None, []).append(shareable)
        return [ShareableChapter(outline.title(number), held) for number, held in chapters.items()]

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

    def restore(self, states: Sequence[Listed], *, course: str | None = None) -> None:
        """Shares these resources just as `resources` once listed them."""
        # What is taken back goes first, so that a failure never leaves more shared than she meant.
        for shared, notes in ((False, False), (True, False), (True, True)):
            names = [each.resource for each in states if (each.shared, each.notes) == (shared, notes)]
            if names:
                self.share(names, shared=shared, course=course, notes=notes)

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

    def _if_shared(self, name: str) -> Resource | None:
        try:
            resource = self._store.resources.index().get(name)
        except ResourceKGError:
            return None
        return resource if resource.id in self.shared() else None
