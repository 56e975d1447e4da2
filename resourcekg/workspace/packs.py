"""`pack`: a course for another teacher or school, and a chapter's reading for the school's platform."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.packs.archive import invalid, open_pack, write_pack
from resourcekg.packs.summary import PARTS, LeftOut, PackContents, checked_parts
from resourcekg.progress import Progress, no_progress
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.outputs import OutputKind
from resourcekg.workspace.pack_export import Export
from resourcekg.workspace.pack_import import Import
from resourcekg.workspace.reading_list import ReadingList, export_reading_list
from resourcekg.workspace.score import Scoring
from resourcekg.workspace.uploads import staging

# A colleague's pack has the shape of hers, so only a record proves that one may be replaced.
_PACK = OutputKind("pack", lambda path: False)
_TERMS = Phrase("仅供教学使用，使用时请注明来源。", "For teaching only. Please credit the source.")
_SHORTEN = Phrase("请缩短这一项，或少选一些内容。", "Shorten it, or choose less.")


@dataclass(frozen=True)
class ExportedPack:
    contents: PackContents
    left_out: tuple[LeftOut, ...]


@dataclass(frozen=True)
class ImportedPack:
    course: str
    added: dict[str, int]
    """How many resources, chapters, entries, cases and elements are new, by part."""
    left_out: tuple[LeftOut, ...]
    problems: tuple[str, ...]
    """Of the scoring that follows. The import stands, and the next `score` goes on."""


@dataclass(frozen=True)
class PartSource:
    course: str
    """Empty for a case or an element, which serve every course."""
    part: str
    name: str
    pack: str
    """The course's name in the pack."""
    credit: str
    terms: str
    file: str
    time: str


class Packs:
    """`chapters` are numbers from 1, and `parts` are among PARTS. Leaving either empty chooses all."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store

    def export(
        self,
        path: AnyPath,
        *,
        course: str | None = None,
        chapters: Collection[int] = (),
        resources: Collection[str] = (),
        parts: Collection[str] = (),
        credit: str = "",
        terms: str = "",
        notes: bool = False,
        force: bool = False,
        progress: Progress = no_progress,
    ) -> ExportedPack:
        """Return what was written and what stayed behind. With `notes`, the files go uncleaned."""
        parts = checked_parts(parts)
        output = self._context.output(path, _PACK, force=force)
        chosen = self._store.courses.single(course)
        terms = terms.strip() or _TERMS.say(self._context.language)
        with staging(self._store.folder) as folder:
            try:
                with self._store.transaction(writing=False):
                    export = Export(self._context, chosen, folder, chapters, resources, notes=notes)
                    manifest = export.manifest(parts, credit.strip(), terms, progress)
            except ValidationError as error:
                raise invalid(chosen.name, error, _SHORTEN) from error
            with output.writing() as draft:
                write_pack(draft, manifest, folder)
        return ExportedPack(PackContents.of(manifest), tuple(export.outgoing.left_out))

    def preview(self, path: AnyPath) -> PackContents:
        """Return what is inside. Nothing is unpacked or stored."""
        with open_pack(Path(path)) as pack:
            return PackContents.of(pack.manifest)

    def import_pack(
        self,
        path: AnyPath,
        *,
        course: str | None = None,
        chapters: Collection[int] = (),
        parts: Collection[str] = (),
        score: bool = True,
        progress: Progress = no_progress,
    ) -> ImportedPack:
        """Return what was added to `course`, which is made if need be. Without it, the pack names a new course.

        The outline and the decided entries are there at once. Suggestions need the scoring that follows.
        """
        parts = checked_parts(parts)
        with open_pack(Path(path)) as pack, staging(self._store.folder) as folder:
            taking = Import(self._context, pack, folder, chapters, parts)
            taking.unpack(progress)
            target = taking.apply(course, progress)
        problems = []
        if score and self._store.contents.having_text(target):
            try:
                problems = (
                    Scoring(self._context, progress).run([], target.name, self._context.settings).problems
                )
            except ResourceKGError as error:
                problems = [error.say(self._context.language)]
        added = {part: taking.added[part] for part in PARTS}
        return ImportedPack(target.name, added, tuple(taking.left_out), tuple(problems))

    def sources(self, *, course: str | None = None) -> list[PartSource]:
        """Return where each imported part came from, in the order of their coming."""
        names: dict[int | None, str] = {each.id: each.name for each in self._store.courses.chosen(course)}
        names[None] = ""
        return [
            PartSource(
                names[part.course],
                part.part,
                part.name,
                part.pack,
                part.credit,
                part.terms,
                part.file,
                datetime.fromtimestamp(part.time).astimezone().isoformat(timespec="seconds"),
            )
            for part in self._store.pack_parts.all()
            if part.course in names
        ]

    def reading_list(
        self,
        path: AnyPath,
        chapter: int,
        *,
        course: str | None = None,
        resources: Collection[str] = (),
        force: bool = False,
    ) -> ReadingList:
        """Return what was written to a zip or a new folder: a Word list, and the cleaned files in its order."""
        chosen = self._store.courses.single(course)
        return export_reading_list(self._context, Path(path), chosen, chapter, resources, force=force)
