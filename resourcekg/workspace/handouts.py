"""What students are given of a resource: only what was read and checked, and nothing private."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from resourcekg.course.reading import read_material
from resourcekg.course.resources import Resource
from resourcekg.course.sources import own_digest, place_in, source_in
from resourcekg.documents import Document, Passage
from resourcekg.documents.formats import FORMATS, MEDIA, PICTURES, suffix_of
from resourcekg.documents.formats.media import MEDIA_TYPES
from resourcekg.documents.formats.subtitles import as_webvtt, seconds_at
from resourcekg.documents.model import FIRST_READER_OF_PRIVACY
from resourcekg.documents.panoramas import Panorama, picture_panorama, video_panorama
from resourcekg.documents.sidecars import SUBTITLES
from resourcekg.errors import ResourceKGError
from resourcekg.store import Store
from resourcekg.store.courses import Reading, StoredFile
from resourcekg.store.resources import SharedMedium
from resourcekg.workspace.files import digest_of, load
from resourcekg.workspace.media import Scan, scan

_ONCE_MIXED = ("slides", "office")  # the formats in which earlier readers did not set private text apart
# Each question searches every shared file, so those of an earlier reader are parsed once.
_READ_AGAIN: dict[tuple[str, str], Document | None] = {}


@dataclass(frozen=True)
class Download:
    name: str
    size: int
    version: str
    """A digest of the bytes."""
    part: Callable[[int, int], Iterable[bytes]] = field(repr=False, compare=False)
    """Gives the bytes from a start to a stop. They end early if the file has changed meanwhile."""

    @property
    def chunks(self) -> Iterable[bytes]:
        return self.part(0, self.size)

    @property
    def media_type(self) -> str | None:
        """Return the type under which a browser may play it."""
        return MEDIA_TYPES.get(suffix_of(self.name))


@dataclass(frozen=True)
class Playable:
    """What a player needs to know before it asks for the file."""

    kind: str
    """video, audio, picture or scene"""
    format: str
    """The file's ending, such as mp4."""
    panorama: Panorama | None
    has_subtitles: bool
    starts: list[int | None]
    """The second at which each passage is spoken."""


class _Checked(NamedTuple):
    """A file that may be handed out. A medium's bytes are only its opening."""

    place: Path
    served: bytes


class Handouts:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._with_notes = store.resources.shared_with_notes()
        self._first_served: dict[int, SharedMedium] = {}

    def passages(self, resource: Resource) -> list[Passage]:
        passages: Iterable[Passage] = self._store.contents.passages(resource.id)
        if resource.id in self._with_notes:
            return list(passages)
        if self._is_mixed(resource):
            document = self._read_again(resource)
            passages = document.passages if document else ()
        return [passage for passage in passages if not passage.is_private]

    def has_download(self, resource: Resource) -> bool:
        return self._checked(resource) is not None

    def download(self, resource: Resource) -> Download | None:
        checked = self._checked(resource)
        if checked is None:
            return None
        name = Path(resource.file).name
        if suffix_of(name) not in MEDIA:
            data = checked.served
            version = hashlib.sha256(data).hexdigest()
            return Download(name, len(data), version, lambda start, stop: [data[start:stop]])
        scanned = self._scanned(resource)
        if scanned is None:
            return None
        medium, file = scanned
        # A share of a format 1 store knows only the medium's opening, until its first download.
        shared = self._store.resources.shared_medium(resource.id)
        if shared is None:
            self._first_served[resource.id] = medium
        elif shared != medium:
            return None
        return Download(name, file.size, file.whole, file.part)

    def playable(self, resource: Resource) -> Playable | None:
        """Return how a video, recording, panorama or scene is shown; None for anything else."""
        suffix = suffix_of(resource.file)
        if suffix not in MEDIA or resource.path != resource.file:
            return None
        kind = FORMATS[suffix].type
        if kind == "vr":
            kind = "picture" if suffix in PICTURES else "scene"
        checked = self._checked(resource)
        panorama = None
        if checked and kind == "video":
            panorama = video_panorama(checked.place)
        elif checked and kind == "picture":
            panorama = picture_panorama(checked.place)
        starts = [seconds_at(passage.place) for passage in self.passages(resource)]
        has_subtitles = any(start is not None for start in starts)
        return Playable(kind, suffix.removeprefix("."), panorama, has_subtitles, starts)

    def subtitles(self, resource: Resource) -> str | None:
        """Return a medium's subtitles as WebVTT, if they are still those that were read."""
        location = self._location(resource)
        source = location and source_in(*location)
        if not source or not self._checked(resource):
            return None
        for sidecar, data in zip(source.sidecars, self._as_read(resource)[1:], strict=False):
            if suffix_of(sidecar.path) in SUBTITLES:
                return as_webvtt(data)
        return None

    def keep_media(self) -> None:
        """Stores the digests that downloads have learnt."""
        for id, medium in self._first_served.items():
            self._store.resources.keep_medium(id, medium)

    def medium(self, resource: Resource) -> SharedMedium | None:
        """Return what a video, recording or scene is now. Its digests are empty if that is not what was read."""
        if suffix_of(resource.file) not in MEDIA:
            return None
        if scanned := self._scanned(resource, afresh=True):
            return scanned[0]
        contents = self._as_read(resource)
        return SharedMedium(hashlib.sha256(contents[0]).hexdigest() if contents else "", "")

    def _scanned(self, resource: Resource, *, afresh: bool = False) -> tuple[SharedMedium, Scan] | None:
        """Return a medium's digests and its scan, if it is the one that was read."""
        location = self._location(resource)
        place = location and place_in(*location)
        if not location or not place or not self._as_read(resource):
            return None
        try:
            file = scan(place, afresh=afresh)
        except OSError:
            return None
        medium = SharedMedium(own_digest(source_in(*location)), file.whole)
        return (medium, file) if self._as_read(resource) else None

    def _checked(self, resource: Resource) -> _Checked | None:
        """A file must lie inside its course and have been read in full: a roster may be the rest."""
        stored = self._stored(resource)
        location = self._location(resource)
        place = location and place_in(*location)
        if not stored or stored.problem or not location or not place:
            return None
        contents = self._as_read(resource)
        if not contents or not place.resolve().is_relative_to(location[0]):
            return None
        served = contents[0] if resource.id in self._with_notes else _handout(place.name, contents[0])
        return None if served is None else _Checked(place, served)

    def _as_read(self, resource: Resource) -> list[bytes]:
        """Return the bytes of the file and its sidecars; none if they are not those that were read."""
        stored = self._stored(resource)
        location = self._location(resource)
        source = location and source_in(*location)
        if not stored or stored.reading != Reading.READ or not source:
            return []
        try:
            contents = load(source)
        except ResourceKGError:
            return []
        return contents if digest_of(contents) == stored.digest else []

    def _is_mixed(self, resource: Resource) -> bool:
        file_format = FORMATS.get(suffix_of(resource.file))
        if not file_format or file_format.module not in _ONCE_MIXED:
            return False
        stored = self._stored(resource)
        reader = stored.reader.partition(":")[0] if stored else ""
        return not reader.isdigit() or int(reader) < FIRST_READER_OF_PRIVACY

    def _read_again(self, resource: Resource) -> Document | None:
        stored = self._stored(resource)
        if stored is None:
            return None
        key = (stored.path, stored.digest)
        if key not in _READ_AGAIN and (contents := self._as_read(resource)):
            try:
                material = read_material(stored.path, contents[0], [], self._store.verdicts.printed())
                _READ_AGAIN[key] = material[0][0]
            except ResourceKGError:
                _READ_AGAIN[key] = None
        return _READ_AGAIN.get(key)

    def _stored(self, resource: Resource) -> StoredFile | None:
        """Return the file that the resource is. A jsonl record is none."""
        if resource.course is None or resource.path != resource.file:
            return None
        return self._store.files.find(resource.course, resource.file)

    def _location(self, resource: Resource) -> tuple[Path, str] | None:
        if resource.course is None or resource.path != resource.file:
            return None
        return self._store.resources.location(resource.course, resource.file)


@lru_cache(maxsize=2)
def _handout(name: str, data: bytes) -> bytes | None:
    """A class asks for the same file at once."""
    from resourcekg.documents.handouts import handout

    return handout(name, data)
