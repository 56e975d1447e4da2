"""What every part of the API works with: the store, the language, the settings and the library."""

import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from resourcekg.bundled import KEYWORDS
from resourcekg.errors import ResourceKGError
from resourcekg.language import Language
from resourcekg.library import Library, load_library
from resourcekg.library.folder import is_up_to_date, stamps
from resourcekg.matrix.entry import Origin, Status
from resourcekg.progress import Progress, no_progress
from resourcekg.scoring.engine import Caches, Engine
from resourcekg.store import Store
from resourcekg.store.vectors import VectorCache, user_cache
from resourcekg.workspace.outputs import Output, OutputKind
from resourcekg.workspace.settings import Settings

AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class Context:
    store: Store
    language: Language
    waits: bool = True
    """Whether lists and paths wait for a refit, or make do with the last."""

    @property
    def settings(self) -> Settings:
        return Settings.from_json(self.store.get("settings"))

    @property
    def library_folder(self) -> Path:
        own = self.store.folder / "keywords"
        return own if own.is_dir() else KEYWORDS

    @property
    def library(self) -> Library:
        folder = self.library_folder
        return _library(folder, stamps(folder))

    @property
    def shipped_library(self) -> Library:
        return _library(KEYWORDS, stamps(KEYWORDS))

    def upgrade_library(self) -> None:
        """Bring the workspace's own library to the present edition, or leave that to the next opening."""
        own = self.store.folder / "keywords"
        # Whatever stands in the way must not keep the workspace shut: a command that needs the library reports it.
        with suppress(ResourceKGError, OSError, ValueError):
            if not own.is_dir() or is_up_to_date(own):
                return
            from resourcekg.library import edition

            # A broken file ends it here, before any waiting for the lock.
            gains = not edition.is_schools_own(self.library.elements)
            if gains:
                # Marked beforehand too, or a kill would leave lists that were made with the old library.
                self.store.mark_changed()
            with self.store.transaction():
                edition.upgrade(own)
                if gains:
                    self.store.mark_changed()

    def output(
        self, path: AnyPath, kind: OutputKind, *, force: bool = False, inputs: Iterable[AnyPath] = ()
    ) -> Output:
        """Return a file to write with `writing()`, or refuse it now. `inputs` are never replaced."""
        return Output(self.store, Path(path), kind, force=force, inputs=map(Path, inputs))

    def taught_library(self) -> Library:
        """Return the library with the passages that the teacher has accepted and rejected."""
        decided: dict[tuple[str, Status], set[str]] = defaultdict(set)
        for verdict in self.store.verdicts.all():
            if verdict.origin == Origin.PASSAGE:
                decided[verdict.element, verdict.status].add(verdict.passage)
        library = self.library
        if not decided:
            return library
        elements = (
            replace(
                element,
                accepted=tuple(sorted(decided[element.id, Status.CONFIRMED])),
                rejected=tuple(sorted(decided[element.id, Status.REJECTED])),
            )
            for element in library.elements
        )
        return replace(library, elements=tuple(elements))

    def engine(
        self,
        library: Library,
        settings: Settings,
        progress: Progress = no_progress,
        cluster: str | None = None,
    ) -> Engine:
        caches = Caches(
            passages=lambda: VectorCache(self.store.folder), library=lambda: VectorCache(user_cache())
        )
        return Engine(
            library,
            settings.encoding,
            settings.weights,
            literal=settings.literal,
            caches=caches,
            progress=progress,
            cluster=cluster,
        )


@lru_cache(maxsize=4)
def _library(folder: Path, stamps: object) -> Library:
    """It is read again whenever a file's time stamp has changed."""
    return load_library(folder)
