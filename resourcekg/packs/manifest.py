"""pack.json: all that a pack holds besides its files. Every field is checked, going out and coming in."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from resourcekg.cases.model import Case, Maker
from resourcekg.course.declarations import Declaration
from resourcekg.course.resources import CASE_PREFIX
from resourcekg.documents import Document, Passage
from resourcekg.documents.formats import FORMATS, PICTURES, suffix_of
from resourcekg.graph.concepts.edits import Action
from resourcekg.library import Element, Example
from resourcekg.library.files import MAX_WEIGHT
from resourcekg.library.model import Keyword
from resourcekg.text import web_address
from resourcekg.text.likeness import letters

VERSION = 1
MAX_FILES = 5000
MAX_ITEMS = 20_000
MAX_CHAPTERS = 500
MAX_ELEMENTS = 200
MAX_DEPTH = 12
_LONGEST_NAME = 255
# Opening one may run a macro or a script, or fetch from an address. Records travel in the manifest.
_NEVER_AS_FILES = {".docm", ".pptm", ".xlsm", ".svg", ".url", ".webloc", ".jsonl", ".jsonl.gz"}
_ENDINGS = (FORMATS.keys() | PICTURES) - _NEVER_AS_FILES
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_UNSAFE_NAME = re.compile(
    r'^$|^[. ]|[. ]$|[\t\n\\:*?"<>|]'
    r"|^(con|conin\$|conout\$|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\.|$)",
    re.IGNORECASE,
)


def can_be_a_file(path: str) -> bool:
    """Return whether a pack may hold a file at this path: one that stays inside its folder on every system."""
    names = path.split("/")
    if len(names) > MAX_DEPTH or _CONTROL.search(path) or suffix_of(path) not in _ENDINGS:
        return False
    return not any(_UNSAFE_NAME.search(name) or len(name.encode()) > _LONGEST_NAME for name in names)


def on_disk(path: str) -> str:
    """Return the form in which paths are equal that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", path).upper().casefold()


def as_name(text: str) -> str:
    """Return a title as a file's or a folder's name."""
    name = re.sub(r'[\\/:*?"<>|\s]+', " ", plain(text))[:60].strip(". ")
    return name if can_be_a_file(f"{name}.txt") else f"_{name}"


def plain(text: str) -> str:
    """Return the text without what would steer a terminal or reverse a line."""
    return _CONTROL.sub("", text)


def text_digest(passages: Iterable[Passage]) -> str:
    """Return what tells a resource from others, with its notes or without."""
    return digest("".join(letters(passage.text) for passage in passages if not passage.is_private))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _file_path(path: str) -> str:
    if not can_be_a_file(path):
        raise ValueError(path)
    return path


def _one_line(text: str) -> str:
    return re.sub("[\n\t]", " ", plain(text))


Line = Annotated[str, Field(max_length=1000), AfterValidator(_one_line)]
Name = Annotated[Line, Field(pattern=r"\S")]
Text = Annotated[str, Field(max_length=20_000), AfterValidator(plain)]
FilePath = Annotated[str, Field(max_length=1000), AfterValidator(_file_path)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0, le=2**40)]
Lines = Annotated[tuple[Line, ...], Field(max_length=2000)]
Place = Annotated[Line, Field(pattern=r"^((page|slide|line|paragraph|table|row|part|note|time):\d.*)?$")]


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PackedFile(_Record):
    path: FilePath
    size: Count
    sha256: Digest


class PackedText(_Record):
    """A resource as it was read, where its file cannot travel or needs OCR."""

    passages: Annotated[tuple[tuple[Text, Place, Text], ...], Field(max_length=100_000)]
    headings: Annotated[tuple[tuple[Count, Text], ...], Field(max_length=100_000)]
    declarations: Annotated[tuple[tuple[Text, Text, Place], ...], Field(max_length=MAX_ITEMS)]

    def declared(self) -> list[Declaration]:
        return [Declaration(*each) for each in self.declarations]


class PackedResource(_Record):
    path: Name
    title: Text
    type: Line
    url: Annotated[Text, AfterValidator(web_address)]
    digest: Digest
    files: Annotated[tuple[FilePath, ...], Field(max_length=MAX_FILES)] = ()
    """Its own, and then its sidecars and pictures."""
    text: PackedText | None = None

    def document(self, text: PackedText) -> Document:
        passages = tuple(Passage(*each) for each in text.passages)
        return Document(None, self.title, passages, text.headings, self.type, self.url)


class PackedSection(_Record):
    resource: Name
    first: Count = 0
    stop: Count | None = None
    start: Text = ""
    end: Text = ""


class PackedChapter(_Record):
    title: Name
    sections: Annotated[tuple[PackedSection, ...], Field(max_length=MAX_ITEMS)]
    points: Lines
    """Those that the teacher or the syllabus gives."""
    shown_points: Lines


class PackedCase(_Record):
    id: Name
    title: Line
    facts: Text
    points: Lines
    elements: Lines
    courses: Lines
    discipline: Line
    tie: Text
    goal: Text
    activity: Text
    question: Text
    source: Text
    maker: Maker
    assessment: Text

    @classmethod
    def of(cls, case: Case) -> Self:
        return cls(**asdict(case))

    def case(self) -> Case:
        return Case.of(self.model_dump())


class PackedEntry(_Record):
    """A decision. It rests on a `resource`, or else lies in a `chapter`, counted from 1 within the pack."""

    status: Literal["confirmed", "rejected"]
    origin: Literal["passage", "case", "teacher"]
    element: Line
    wording: tuple[Text, Text, Text, Text, Text]
    resource: Line = ""
    mark: Annotated[str, Field(pattern="^([0-9a-f]{8})?$")] = ""
    """The part of the entry's id that comes from its text."""
    position: Count = 0
    passage: Text = ""
    quotation: Text = ""
    chapter: Count | None = None
    case: PackedCase | None = None

    @model_validator(mode="after")
    def _has_its_ground(self) -> Self:
        if self.resource:
            is_sound = self.origin != "case" and bool(self.mark and self.passage)
        else:
            is_sound = bool(self.case) if self.origin == "case" else self.origin == "teacher"
        if not is_sound or (self.case and self.origin != "case"):
            raise ValueError(self.origin)
        return self


class PackedElement(_Record):
    id: Annotated[Name, Field(max_length=100)]
    name: Annotated[Name, Field(max_length=100)]
    name_en: Line
    group: Line
    description: Text
    description_en: Text
    method: Text
    method_en: Text
    keywords: Annotated[
        tuple[tuple[Name, Annotated[float, Field(gt=0, le=MAX_WEIGHT)], bool], ...], Field(max_length=5000)
    ]
    exclude: Lines
    examples: Annotated[tuple[tuple[Text, Name, Line], ...], Field(max_length=2000)]

    @classmethod
    def of(cls, element: Element) -> Self:
        fields = {name: getattr(element, name) for name in cls.model_fields}
        fields["keywords"] = [(each.word, each.weight, each.classical) for each in element.keywords]
        # An example that was built from a file names that file.
        fields["examples"] = [
            (each.text, each.register, re.split(r"[\\/]", each.source)[-1]) for each in element.examples
        ]
        return cls(**fields)

    def element(self) -> Element:
        return replace(
            Element(**self.model_dump(exclude={"keywords", "examples"})),
            keywords=tuple(Keyword(*each) for each in self.keywords),
            examples=tuple(Example(*each) for each in self.examples),
        )


class Header(BaseModel):
    """What every version has."""

    format: Literal["resourcekg-pack"]
    version: Annotated[int, Field(ge=1)]


class Manifest(Header, _Record):
    course: Annotated[Name, Field(pattern=r"[^/\s]", max_length=80)]
    discipline: Line
    credit: Line
    terms: Line
    earlier_credits: Lines
    """Of the packs from which the course itself has taken something."""
    has_notes: bool
    files: Annotated[tuple[PackedFile, ...], Field(max_length=MAX_FILES)]
    resources: Annotated[tuple[PackedResource, ...], Field(max_length=MAX_ITEMS)]
    chapters: Annotated[tuple[PackedChapter, ...], Field(max_length=MAX_CHAPTERS)]
    entries: Annotated[tuple[PackedEntry, ...], Field(max_length=MAX_ITEMS)]
    cases: Annotated[tuple[PackedCase, ...], Field(max_length=MAX_ITEMS)]
    elements: Annotated[tuple[PackedElement, ...], Field(max_length=MAX_ELEMENTS)]
    concepts: Annotated[tuple[tuple[Action, Name, Line], ...], Field(max_length=MAX_ITEMS)]

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        files = {file.path for file in self.files}
        places = {on_disk(path) for path in files}
        folders = {str(folder) for place in places for folder in PurePosixPath(place).parents}
        if len(places) < len(self.files) or places & folders:
            raise ValueError("files")
        resources = {resource.path for resource in self.resources}
        if len(resources) < len(self.resources) or any(path.startswith(CASE_PREFIX) for path in resources):
            raise ValueError("resources")
        for resource in self.resources:
            has_body = resource.files[0] == resource.path if resource.files else resource.text is not None
            if not has_body or not files.issuperset(resource.files):
                raise ValueError(resource.path)
        named = {section.resource for chapter in self.chapters for section in chapter.sections}
        named |= {entry.resource for entry in self.entries if entry.resource}
        if named - resources or any((entry.chapter or 0) > len(self.chapters) for entry in self.entries):
            raise ValueError("chapters, entries")
        return self
