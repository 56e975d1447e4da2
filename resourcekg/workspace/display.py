"""A resource as its page shows it. Whether the reader may see it is for `Access` to say."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from threading import Condition
from typing import NamedTuple
from weakref import ref

from cachetools import LRUCache, cached

from resourcekg.course.resources import Resource
from resourcekg.course.sources import place_in
from resourcekg.documents import Passage
from resourcekg.documents.display import office, render_file, render_passages
from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.locating import highlighted
from resourcekg.documents.display.model import Figure, Rendition, Section
from resourcekg.documents.formats import DESCRIBED, FORMATS, PICTURES, format_of, suffix_of
from resourcekg.documents.limits import MAX_TEXT_BYTES, MEGABYTE
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language
from resourcekg.store import Store
from resourcekg.workspace.handouts import Handouts

__all__ = ["Display", "Displays", "Figure", "Section"]

_RENDITION_BYTES = 256 * MEGABYTE
_FIGURE_BYTES = 128 * MEGABYTE
_ENTRY_BYTES = 4096  # so that empty entries count too


@dataclass(frozen=True)
class Display:
    resource: str
    title: str
    sections: list[Section]
    gaps: list[str]
    """A sentence for each way in which the sections fall short of the file."""
    has_file: bool
    """The checked file can be downloaded."""
    quote: str = ""
    """The passage asked for, if it could not be marked in the sections."""


class _Source(NamedTuple):
    resource: Resource
    handouts: Handouts
    location: tuple[Path, str] | None
    version: tuple[object, ...]
    passages: tuple[Passage, ...]
    language: Language


class _Converted(NamedTuple):
    rendition: Rendition
    has_file: bool


class Displays:
    def __init__(self, store: Store, language: Language) -> None:
        self._store = store
        self._language = language

    def show(self, resource: str, *, at: int | None = None, course: str | None = None) -> Display:
        """Return a resource, shared or not, as students would see it, with passage number `at` (from 0) marked."""
        source = self._source(resource, course)
        rendition, has_file = _converted(source)
        sections = list(rendition.sections)
        quote = ""
        if at is not None and 0 <= at < len(source.passages):
            if span := rendition.spans[at]:
                section = sections[span.section]
                sections[span.section] = replace(
                    section, html=highlighted(section.html, span), is_marked=True
                )
            else:
                quote = source.passages[at].text
        gaps = [gap.value.say(self._language) for gap in rendition.gaps]
        return Display(resource, source.resource.title, sections, gaps, has_file, quote)

    def figure(self, resource: str, number: int, *, course: str | None = None) -> Figure | None:
        """Return the picture or page that an <img> names in `data-figure`; None if there is none to show."""
        figures = _converted(self._source(resource, course)).rendition.figures
        if not 0 <= number < len(figures):
            return None
        return _drawn(figures[number])

    def _source(self, name: str, course: str | None) -> _Source:
        with self._store.transaction(writing=False):
            within = None if course is None else self._store.courses.get(course)
            resource = self._store.resources.index().get(name, within)
            handouts = Handouts(self._store)
            passages = tuple(handouts.passages(resource))
            if resource.course is None or resource.path != resource.file:
                return _Source(resource, handouts, None, (), passages, self._language)
            location = self._store.resources.location(resource.course, resource.file)
            stored = self._store.files.find(resource.course, resource.file)
            with_notes = resource.id in self._store.resources.shared_with_notes()
        checked = stored and (stored.digest, stored.reading, bool(stored.problem))
        version = (checked, with_notes, _stamp(location))
        return _Source(resource, handouts, location, version, passages, self._language)


def _key(source: _Source) -> tuple[object, ...]:
    """Return all that a rendition depends on."""
    return (source.location, source.version, source.passages, source.language)


def _rendition_size(converted: _Converted) -> int:
    return min(_ENTRY_BYTES + converted.rendition.size, _RENDITION_BYTES // 2)


def _figure_size(figure: Figure | None) -> int:
    return _ENTRY_BYTES + (len(figure.data) if figure else 0)


# With a condition, the first request converts and the rest of the class waits for its result.
@cached(LRUCache(_RENDITION_BYTES, _rendition_size), key=_key, condition=Condition())
def _converted(source: _Source) -> _Converted:
    suffix = suffix_of(source.resource.file)
    is_all_text = suffix in DESCRIBED or suffix not in FORMATS or FORMATS[suffix].module == "subtitles"
    if source.location is None or is_all_text:
        has_file = source.handouts.has_download(source.resource)
        return _Converted(render_passages(source.passages, source.language, is_lossy=False), has_file)
    download = source.handouts.download(source.resource)
    rendition = None
    if download:
        rendition = _from_file(source, source.location, b"".join(download.chunks))
    if rendition is None:
        rendition = render_passages(source.passages, source.language, is_lossy=suffix != ".txt")
    return _Converted(rendition, download is not None)


# A weak key lets go of the file when its rendition does.
@cached(LRUCache(_FIGURE_BYTES, _figure_size), key=ref, condition=Condition())
def _drawn(draw: Callable[[], Figure | None]) -> Figure | None:
    return draw()


def _from_file(source: _Source, location: tuple[Path, str], cleaned: bytes) -> Rendition | None:
    root, name = location
    place = place_in(root, name)
    if place is None:
        return None
    removed: set[int] = set()
    if format_of(name, cleaned).module == "slides" and cleaned.startswith(b"PK"):
        # Only the hidden slides' numbers are taken from the teacher's own file.
        try:
            removed = office.hidden_numbers(place.read_bytes()) - office.hidden_numbers(cleaned)
        except (OSError, ResourceKGError):
            return None
    canvas = Canvas(source.language, partial(_picture_beside, root, place.parent))
    return render_file(name, cleaned, source.passages, canvas, removed=removed)


def _picture_beside(root: Path, folder: Path, address: str) -> bytes:
    """Return the picture that a lesson names by a relative path, if it lies in the course; else nothing."""
    # Windows would connect to another computer just to resolve its path.
    if address.startswith("/") or ":" in address or suffix_of(address) not in PICTURES:
        return b""
    try:
        place = (folder / address).resolve()
        is_hidden = any(part.startswith(".") for part in place.relative_to(root.resolve()).parts)
        if is_hidden or not place.is_file() or place.stat().st_size > MAX_TEXT_BYTES:
            return b""
        return place.read_bytes()
    except (OSError, ValueError, RuntimeError):
        return b""


def _stamp(location: tuple[Path, str] | None) -> tuple[int, int] | None:
    """Return a file's time and size, which tell cheaply that it must be checked again."""
    place = location and place_in(*location)
    try:
        status = place.stat() if place else None
    except OSError:
        return None
    return (status.st_mtime_ns, status.st_size) if status else None
