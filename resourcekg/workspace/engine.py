"""A scorer with its model and caches, each loaded only when something needs it."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from resourcekg.documents import fold
from resourcekg.library import Library
from resourcekg.progress import Progress, no_progress
from resourcekg.scoring.formula import SCORER_VERSION, Vectors
from resourcekg.workspace.settings import Settings
from resourcekg.workspace.vectors import VectorCache, user_cache

if TYPE_CHECKING:
    from resourcekg.scoring.encoder import Encoder
    from resourcekg.scoring.scorer import Scored, Scorer

Key = TypeVar("Key")
_PASSAGES_PER_STEP = 256


class Engine:
    def __init__(self, folder: Path, library: Library, settings: Settings, progress: Progress) -> None:
        self.library, self._folder, self._settings, self._progress = library, folder, settings, progress
        self._model = settings.encoding.fingerprint()
        described = (SCORER_VERSION, library.fingerprint, self._model, settings.weights, settings.literal)
        self.key = hashlib.sha256(repr(described).encode()).hexdigest()[:16]
        """Equal keys give equal scores."""

    @cached_property
    def scorer(self) -> "Scorer":
        from resourcekg.scoring.scorer import Scorer

        return Scorer(
            self.library, self._library_vectors, self._settings.weights, literal=self._settings.literal
        )

    def vectors(self, texts: Sequence[str], *, shown: bool = False) -> Vectors:
        with closing(VectorCache(self._folder, self._model)) as cache:
            return cache.vectors(texts, self._encode, self._progress if shown else no_progress)

    def score(
        self, resources: Iterable[tuple[Key, list[str]]], total: int
    ) -> Iterator[list[tuple[Key, "Scored"]]]:
        """Each resource's row for every element, a step at a time. `total` counts all their passages."""
        done = 0
        for step in _steps(resources):
            scorer = self.scorer
            self._progress("scoring", done, total)
            texts = [fold(text) for _, passages in step for text in passages]
            rows = scorer.score(texts, self.vectors(texts), [len(passages) for _, passages in step])
            yield [(key, row) for (key, _), row in zip(step, rows, strict=True)]
            done += len(texts)
            self._progress("scoring", done, total)

    def _library_vectors(self, texts: Sequence[str]) -> Vectors:
        with closing(VectorCache(user_cache(), self._model)) as cache:
            return cache.vectors(
                texts, self._encode, lambda _, done, total: self._progress("library", done, total)
            )

    def _encode(self, texts: Sequence[str]) -> Vectors:
        return self._encoder.encode(texts)

    @cached_property
    def _encoder(self) -> "Encoder":
        from resourcekg.scoring.encoder import Encoder

        return Encoder(self._settings.encoding)


def _steps(resources: Iterable[tuple[Key, list[str]]]) -> Iterator[list[tuple[Key, list[str]]]]:
    step, size = [], 0
    for resource in resources:
        step.append(resource)
        size += len(resource[1])
        if size >= _PASSAGES_PER_STEP:
            yield step
            step, size = [], 0
    if step:
        yield step
