"""`keywords`: showing, checking and changing a workspace's keyword library."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase
from resourcekg.library import Element, Example, Library, editing, load_library, sheet
from resourcekg.library.checking import Fault, check_library
from resourcekg.library.corpus import build_elements, labelled_passages, read_corpus
from resourcekg.library.editing import Change
from resourcekg.library.folder import copy_library, dated_copy_path, rewrite_element_files
from resourcekg.library.registers import register_of
from resourcekg.library.words import WordCutter
from resourcekg.progress import Progress, no_progress
from resourcekg.saving import draft_folder
from resourcekg.scoring.expanding import Proposal, propose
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
                if editing.find(library.elements, addition.name):
                    raise ResourceKGError(
                        name,
                        Phrase("已有同名的思政元素。", "an element already has this name."),
                        Phrase("请直接添加到那个元素中。", "Add to that one."),
                    )
                return editing.merged(library.elements, [addition])
            old = library.element(element)
            new = editing.extended(old, addition)
            return [replace(new, name=name.strip() or old.name) if e is old else e for e in library.elements]

        return self._change(edit)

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

        def edit(library: Library) -> Sequence[Element]:
            old = library.element(element)
            new = editing.without(old, words, examples, exclude)
            return [new if e is old else e for e in library.elements]

        return self._change(edit)

    def remove_element(self, element: str) -> Change:
        return self._change(
            lambda library: [e for e in library.elements if e is not library.element(element)], keep_old=True
        )

    def import_list(self, path: AnyPath, *, replace: bool = False) -> Change:
        """Take in a school's list, an exported library or proposals, and return what changed."""
        return self._take(sheet.read_list(Path(path)), replace)

    def export(self, path: AnyPath, *, force: bool = False) -> None:
        """Write the library as a table. Only `force` replaces a file that is not an unedited export."""
        with self._context.output(path, _LIST, force=force).writing() as draft:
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
            return self._own.rename(dated_copy_path(self._store.folder)) if self._own.is_dir() else None

    def _told(self, problems: Sequence[Problem]) -> list[str]:
        return [problem.say(self._context.language) for problem in problems]

    def _take(self, incoming: Sequence[Element], replacing: bool) -> Change:
        combine = editing.replaced if replacing else editing.merged
        return self._change(lambda library: combine(library.elements, incoming), keep_old=replacing)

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
            trial = draft / "trial"
            copy_library(self.folder, trial)
            rewrite_element_files(trial, texts)
            change = Change.between(before.elements, load_library(trial).elements)
            if not self._own.is_dir():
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
