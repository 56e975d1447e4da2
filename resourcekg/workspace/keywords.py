"""`keywords`: showing, checking and changing a workspace's keyword library."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from resourcekg.bundled import KEYWORDS
from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.library import Element, Example, Library, editing, load_library, sheet
from resourcekg.library.checking import Fault, check_library
from resourcekg.library.corpus import build_elements, labelled_passages, read_corpus
from resourcekg.library.differences import Difference, differences
from resourcekg.library.editing import Change
from resourcekg.library.folder import copy_library, dated_copy_path, read_element_files, rewrite_element_files
from resourcekg.library.registers import register_of
from resourcekg.library.words import WordCutter
from resourcekg.progress import Progress, no_progress
from resourcekg.saving import draft_folder
from resourcekg.scoring.expanding import Proposal, propose
from resourcekg.store.library import LibraryStep
from resourcekg.text import decode
from resourcekg.workspace.context import AnyPath, Context
from resourcekg.workspace.outputs import table_kind

Edit = Callable[[Library], Sequence[Element]]
_LIST = table_kind("keywords", lambda headings: list(headings) == sheet.HEADINGS)


@dataclass(frozen=True)
class Expansion:
    proposals: list[Proposal]
    unread: list[str]
    """One message for each file that was passed over."""


class Keywords:
    """The workspace's keywords/ folder is the library. The first change copies the shipped one there."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._store = context.store
        self._own = context.store.folder / "keywords"

    @property
    def library(self) -> Library:
        return self._context.library

    @property
    def folder(self) -> Path:
        """Where the library in use lies."""
        return self._context.library_folder

    def show(self, element: str | None = None) -> tuple[Element, ...]:
        return self.library.elements if element is None else (self.library.element(element),)

    def search(self, query: str) -> dict[str, list[str]]:
        """Return, by element id, the names, keywords or description that hold the query."""
        found = {element.id: editing.containing(element, query) for element in self.library.elements}
        return {id: texts for id, texts in found.items() if texts}

    def is_shipped(self) -> bool:
        return not self._own.is_dir()

    def stale_courses(self) -> list[str]:
        """Return the courses that were scored with another library than the present one. No model is loaded."""
        stale = self._store.library.courses_scored_otherwise(self.library.fingerprint)
        return [course.name for course in self._store.courses.all() if course.id in stale]

    def check(self, path: AnyPath | None = None) -> list[Fault]:
        """Return errors and warnings for this library, or for another folder, an element file or a table."""
        return check_library(self.folder if path is None else Path(path))

    def add(
        self,
        element: str,
        words: Sequence[str] = (),
        *,
        weight: float | None = None,
        classical: bool = False,
        examples: Sequence[str] = (),
        exclude: Sequence[str] = (),
        name: str = "",
        group: str = "",
        description: str = "",
    ) -> Change:
        """Return what was added. With a name, group or description, a missing element is created.

        A known word keeps its weight unless one is given, and its register unless `classical` is set.
        """
        addition = Element(
            id=element.strip(),
            name=name.strip() or element.strip(),
            group=group.strip(),
            description=description.strip(),
            keywords=tuple(editing.given_keywords(editing.split_words(*words), weight, classical or None)),
            exclude=tuple(editing.split_words(*exclude)),
            examples=tuple(
                Example(text.strip(), register_of(text, classical)) for text in examples if text.strip()
            ),
        )
        describes = bool(addition.group or addition.description or name.strip())
        if not (describes or addition.keywords or addition.exclude or addition.examples):
            raise ResourceKGError(
                element,
                Phrase("没有要添加的内容。", "nothing to add."),
                Phrase("请给出关键词、--example 或 --exclude。", "Give words, --example or --exclude."),
                on_page=Phrase("请输入关键词。", "Type some words."),
            )

        def edit(library: Library) -> Sequence[Element]:
            if describes and editing.find(library.elements, element) is None:
                _check_free(library.elements, addition.name)
                return editing.merged(library.elements, [addition])
            old = library.element(element)
            new = editing.extended(old, addition)
            return [replace(new, name=name.strip() or old.name) if e is old else e for e in library.elements]

        return self._change(edit)

    def create(self, name: str, words: Sequence[str], *, group: str = "", description: str = "") -> Change:
        """Return what was added. Unlike `add`, it refuses a name that is taken. The name is also the id."""
        name = " ".join(name.split())
        new = Element(
            id=name,
            name=name,
            group=group.strip(),
            description=description.strip(),
            keywords=tuple(editing.given_keywords(editing.split_words(*words), None, None)),
        )

        def edit(library: Library) -> Sequence[Element]:
            _check_free(library.elements, name)
            return editing.merged(library.elements, [new])

        return self._change(edit)

    def edit(
        self,
        element: str,
        *,
        name: str | None = None,
        group: str | None = None,
        description: str | None = None,
        method: str | None = None,
    ) -> Change:
        """Set the texts that are given; an empty one clears its field. The id stays, and so do its entries."""
        given = {"name": name, "group": group, "description": description, "method": method}
        texts: dict[str, Any] = {field: text.strip() for field, text in given.items() if text is not None}

        def edit(library: Library) -> Sequence[Element]:
            old = library.element(element)
            _check_free([e for e in library.elements if e is not old], name or "")
            return [replace(old, **texts) if e is old else e for e in library.elements]

        return self._change(edit)

    def reweigh(
        self,
        element: str,
        words: Sequence[str],
        *,
        weight: float | None = None,
        classical: bool | None = None,
    ) -> Change:
        """Give known keywords a weight, a register or both."""
        keywords = tuple(editing.given_keywords(editing.split_words(*words), weight, classical))

        def edited(old: Element) -> Element:
            # It refuses a word that the element lacks.
            editing.without(old, words, (), ())
            return editing.extended(old, Element("", "", keywords=keywords))

        return self._change_one(element, edited)

    def reword_example(self, element: str, example: str, text: str) -> Change:
        """Give the example that holds `example` another text. Its register and source stay."""
        if not text.strip():
            raise ResourceKGError(
                "",
                Phrase("例句没有内容。", "the example has no text."),
                Phrase("请填写，或删除这条例句。", "Write it, or remove the example."),
            )

        def edited(old: Element) -> Element:
            others = editing.without(old, (), [example], ()).examples
            examples = (each if each in others else replace(each, text=text.strip()) for each in old.examples)
            return replace(old, examples=tuple(examples))

        return self._change_one(element, edited)

    def remove(
        self,
        element: str,
        words: Sequence[str] = (),
        *,
        examples: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> Change:
        """Return what was removed. A part of an example's text is enough to name it."""
        if not (words or examples or exclude):
            raise ResourceKGError(
                element,
                Phrase("没有要删除的内容。", "nothing to remove."),
                Phrase(
                    "请给出关键词、--example、--exclude 或 --whole-element。",
                    "Give words, --example, --exclude or --whole-element.",
                ),
                on_page=Phrase("请选择要删除的关键词。", "Pick some words."),
            )

        return self._change_one(element, lambda old: editing.without(old, words, examples, exclude))

    def remove_element(self, element: str) -> Change:
        return self._change(
            lambda library: [e for e in library.elements if e is not library.element(element)], keep_old=True
        )

    def import_list(self, path: AnyPath, *, replace: bool = False) -> Change:
        """Take in a school's list, an exported library or proposals, and return what changed."""
        return self._take(sheet.read_list(Path(path)), replace)

    def preview_list(self, path: AnyPath, *, replace: bool = False) -> list[Difference]:
        """Return what `import_list` would change, element by element."""
        before = self.library.elements
        combine = editing.replaced if replace else editing.merged
        after = combine(before, sheet.read_list(Path(path)))
        editing.check_usable(after)
        return differences(before, after)

    def export(self, path: AnyPath, *, blank: bool = False, force: bool = False) -> None:
        """Write the library, or a blank list, as a table. Only `force` replaces a file that is not an unedited export."""
        with self._context.output(path, _LIST, force=force).writing() as draft:
            if blank:
                sheet.write_blank_list(draft, self._context.language)
            else:
                sheet.write_list(draft, self.library.elements)

    def build(self, source: AnyPath, *, replace: bool = False) -> Change:
        """Return what was built from labelled passages: a table, or a folder whose subfolders or files are labels."""
        passages, unread = labelled_passages(Path(source))
        library = self.library
        known = () if replace else library.elements
        elements = build_elements(passages, library.background, WordCutter(self.folder))
        return self._take(editing.only_new_words(elements, known), replace)._replace(
            unread=tuple(self._told(unread))
        )

    def expand(
        self, *corpora: AnyPath, element: str | None = None, k: int = 5, progress: Progress = no_progress
    ) -> Expansion:
        """Return up to `k` new keywords and `k` new examples for each element. It changes nothing."""
        library = self.library
        wanted = self.show(element)
        passages, unread = read_corpus([Path(corpus) for corpus in corpora], progress)
        engine = self._context.engine(library, self._context.settings, progress)
        cutter = WordCutter(self.folder)
        return Expansion(
            propose(library, wanted, passages, engine.scorer, engine.vectors, cutter, k, progress),
            self._told(unread),
        )

    def accept(self, proposals: Sequence[Proposal]) -> Change:
        return self._take([proposal.as_element() for proposal in proposals], False)

    def put(self, elements: Sequence[Element]) -> Change:
        """Return what changed. Each takes the place of the element with its id, or is added."""
        return self._change(lambda library: list({e.id: e for e in (*library.elements, *elements)}.values()))

    def reset(self) -> Path | None:
        """Go back to the shipped library. Return the dated copy of the workspace's own, if it had one."""
        with self._changing():
            if self.is_shipped():
                return None
            # A reset is also the way out of a broken library.
            with suppress(ResourceKGError):
                self._store.library.note_earlier_scorers(self.library.fingerprint)
            copy = dated_copy_path(self._store.folder)
            self._store.library.add_step(LibraryStep(reset_copy=copy.name))
            return self._own.rename(copy)

    def last_change(self) -> int | None:
        """Return the number of the latest change that can be undone."""
        return max(self._store.library.steps(), default=None)

    def undo(self, number: int | None = None) -> None:
        """Take back the last change, or the one with this number. The files return to what they were."""
        records = self._store.library
        with self._changing(), draft_folder(self._store.folder) as draft:
            number = number or self.last_change()
            if number is None or number not in records.steps():
                raise ResourceKGError(
                    "",
                    Phrase("没有可以撤销的修改，它可能已经撤销过了。", "There is no such change to undo."),
                    Phrase("请直接修改词库。", "Change the library itself."),
                )
            step = records.step(number)
            records.remove_step(number)
            if step.reset_copy:
                copy = self._store.folder / Path(step.reset_copy).name
                if not (self.is_shipped() and copy.is_dir()):
                    raise _changed_since()
                copy.rename(self._own)
                return
            if self.is_shipped() or self._texts(step.after) != step.after:
                raise _changed_since()
            trial = self._trial(draft, step.before)
            editing.check_usable(load_library(trial).elements)
            if _contents(trial) == _contents(KEYWORDS):
                self._own.rename(draft / "undone")
            else:
                rewrite_element_files(self._own, step.before)

    def _told(self, problems: Sequence[Problem]) -> list[str]:
        return [problem.say(self._context.language) for problem in problems]

    def _take(self, incoming: Sequence[Element], replacing: bool) -> Change:
        combine = editing.replaced if replacing else editing.merged
        return self._change(lambda library: combine(library.elements, incoming), keep_old=replacing)

    def _texts(self, names: Iterable[str]) -> dict[str, str | None]:
        """Return the text of each of these element files, or None if there is no such file."""
        contents = {path.name: content for path, content in read_element_files(self.folder).items()}
        return {name: decode(contents[name]) if name in contents else None for name in names}

    def _trial(self, draft: Path, texts: Mapping[str, str | None]) -> Path:
        """Return a copy of the library that has these element files."""
        copy_library(self.folder, draft / "trial")
        rewrite_element_files(draft / "trial", texts)
        return draft / "trial"

    def _change_one(self, element: str, edited: Callable[[Element], Element]) -> Change:
        def edit(library: Library) -> Sequence[Element]:
            old = library.element(element)
            return [edited(e) if e is old else e for e in library.elements]

        return self._change(edit)

    def _change(self, edit: Edit, *, keep_old: bool = False) -> Change:
        """Return what changed. The change is tried on a copy and read back before the library gets it."""
        from resourcekg.library.writing import changed_files

        with self._changing(), draft_folder(self._store.folder) as draft:
            # Read afresh, under the lock: another command may have changed it.
            before = load_library(self.folder)
            elements = edit(before)
            editing.check_usable(elements)
            if tuple(elements) == before.elements:
                return Change()
            texts = changed_files(self.folder, elements)
            trial = self._trial(draft, texts)
            change = Change.between(before.elements, load_library(trial).elements)
            self._store.library.note_earlier_scorers(before.fingerprint)
            self._store.library.add_step(LibraryStep(self._texts(texts), texts))
            if self.is_shipped():
                trial.rename(self._own)
                return change
            if keep_old:
                copy_library(self._own, draft / "old")
                change = change._replace(copy=(draft / "old").rename(dated_copy_path(self._store.folder)))
            rewrite_element_files(self._own, texts)
            return change

    @contextmanager
    def _changing(self) -> Iterator[None]:
        # Marked beforehand too, or a kill before the commit would leave lists that were made with the old library.
        self._store.mark_changed()
        try:
            with self._store.transaction():
                yield
                self._store.mark_changed()
        except OSError as error:
            raise ResourceKGError(
                self._own,
                Phrase(f"词库无法修改（{error.strerror}）。", f"it cannot be changed ({error.strerror})."),
                Phrase(
                    "请检查剩余空间，并在其他程序中关闭其中的文件后再试。",
                    "Check the free space, close its files in other programs and run again.",
                ),
            ) from error


def _check_free(elements: Sequence[Element], name: str) -> None:
    if editing.find(elements, name):
        raise ResourceKGError(
            name,
            Phrase("已有同名的思政元素。", "an element already has this name."),
            Phrase("请换一个名称，或直接添加到那个元素中。", "Add to that one, or choose another name."),
        )


def _changed_since() -> ResourceKGError:
    return ResourceKGError(
        "",
        Phrase(
            "词库此后又有改动，这一步无法撤销。", "The library has changed since, so this cannot be undone."
        ),
        Phrase(
            "请先撤销后来的修改，或直接改回。", "Undo the later changes first, or change it back yourself."
        ),
    )


def _contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
