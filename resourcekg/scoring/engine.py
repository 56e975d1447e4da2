"""A scorer with its model and caches, each loaded only when something needs it."""

import hashlib
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from resourcekg.extras import require
from resourcekg.language import Phrase
from resourcekg.library import Library
from resourcekg.progress import Progress
from resourcekg.scoring.encoder.settings import ModelSettings, model_folder
from resourcekg.scoring.formula import SCORER_VERSION, Floats, Vectors, Weights
from resourcekg.scoring.judge import fitted
from resourcekg.scoring.library_vectors import shipped_vectors
from resourcekg.scoring.vectors import Batch, CachedEncoder, VectorStore
from resourcekg.text import fold

if TYPE_CHECKING:
    from resourcekg.scoring.encoder.cluster import ClusterEncoder
    from resourcekg.scoring.encoder.local import Encoder
    from resourcekg.scoring.scorer import Scored, Scorer

Key = TypeVar("Key")
OpenStore = Callable[[], VectorStore]

# A step is what a kill can lose. It grows until it takes this long, which keeps a GPU or a cluster busy.
_STEP_SECONDS = 2.0
_FIRST_STEP = 128
_LARGEST_STEP = 8192


@dataclass(frozen=True)
class Caches:
    """Each opens a store, which the engine closes after use."""

    passages: OpenStore
    library: OpenStore


class Engine:
    def __init__(
        self,
        library: Library,
        encoding: ModelSettings,
        weights: Weights,
        *,
        literal: bool,
        caches: Caches,
        progress: Progress,
        cluster: str | None = None,
    ) -> None:
        self.library = library
        self._encoding = encoding
        self._weights = weights
        self._literal = literal
        self._caches = caches
        self._progress = progress
        self._cluster = cluster
        self._opened = ExitStack()
        self._encoders: dict[ModelSettings, Encoder] = {}
        model = encoding.fingerprint()
        described = (SCORER_VERSION, fitted.digest(), library.fingerprint, model, weights, literal)
        self.key = hashlib.sha256(repr(described).encode()).hexdigest()[:16]
        """Equal keys give equal scores."""

    def close(self) -> None:
        self._opened.close()

    @cached_property
    def scorer(self) -> "Scorer":
        from resourcekg.scoring.scorer import Scorer

        close = self._encoding.for_close_reading(self._progress)
        read_closely = partial(self._all_vectors, close, self._caches.passages) if close else None
        return Scorer(
            self.library,
            self._library_vectors,
            self._weights,
            literal=self._literal,
            read_closely=read_closely,
            remember=self._remembered,
        )

    def vectors(self, texts: Sequence[str], *, shown: bool = False) -> Vectors:
        """Return a vector for each folded text. With `shown`, report progress."""
        return self._all_vectors(self._encoding, self._caches.passages, texts, "encoding" if shown else None)

    def score(
        self, resources: Iterable[tuple[Key, list[str]]], total: int
    ) -> Iterator[list[tuple[Key, "Scored"]]]:
        """Yield the resources that each step completes, with their scores. `total` counts all their passages."""
        waiting: deque[tuple[Key, int]] = deque()

        def passages() -> Iterator[str]:
            for key, texts in resources:
                waiting.append((key, len(texts)))
                yield from map(fold, texts)

        # Steps ignore the ends of resources, so a long one shows progress and its vectors are never all held.
        held = []
        judged = 0
        handed_over = 0
        for texts, vectors in self._steps(self._encoding, self._caches.passages, passages()):
            held.append(self.scorer.judge(texts, vectors))
            judged += len(texts)
            keys = []
            sizes = []
            while waiting and handed_over + waiting[0][1] <= judged:
                key, size = waiting.popleft()
                keys.append(key)
                sizes.append(size)
                handed_over += size
            if keys:
                ready, rest = np.split(np.concatenate(held), [sum(sizes)])
                held = [rest]
                yield list(zip(keys, self.scorer.best(ready, sizes), strict=True))
            self._progress("scoring", judged, total)

    def _library_vectors(self, texts: Sequence[str]) -> Vectors:
        found = shipped_vectors(self._encoding, texts)
        if missing := [text for text in texts if text not in found]:
            encoded = self._all_vectors(self._encoding, self._caches.library, missing, "library")
            found.update(zip(missing, encoded, strict=True))
        return np.array([found[text] for text in texts])

    def _remembered(self, key: str, compute: Callable[[], Floats]) -> Floats:
        with closing(self._caches.library()) as store:
            if store.known([key]):
                return np.frombuffer(store.load([key])[key], np.float64)
            numbers = compute()
            store.save({key: numbers.tobytes()})
            return numbers

    def _all_vectors(
        self, model: ModelSettings, open_store: OpenStore, texts: Sequence[str], stage: str | None = None
    ) -> Vectors:
        parts = []
        for _, vectors in self._steps(model, open_store, iter(texts)):
            parts.append(vectors)
            model_is_loaded = self._encoders or "_cluster_encoder" in vars(self)
            if stage and model_is_loaded:
                self._progress(stage, sum(map(len, parts)), len(texts))
        return np.concatenate(parts)

    def _steps(
        self, model: ModelSettings, open_store: OpenStore, texts: Iterator[str]
    ) -> Iterator[tuple[list[str], Vectors]]:
        """Yield texts with their vectors. The next step is started first, so the device works meanwhile."""
        size = _FIRST_STEP
        step = list(islice(texts, size))
        if not step:
            return
        with closing(open_store()) as store:
            encoder = CachedEncoder(
                store, model.fingerprint(), model.possible_bits, partial(self._start, model)
            )
            pending = encoder.start(step)
            while step:
                started = time.monotonic()
                next_step = list(islice(texts, size))
                next_pending = encoder.start(next_step)
                yield step, pending()
                pace = _STEP_SECONDS / max(time.monotonic() - started, 1e-3)
                size = int(np.clip(size * min(pace, 2), _FIRST_STEP, _LARGEST_STEP))
                step = next_step
                pending = next_pending

    def _start(self, model: ModelSettings, texts: Sequence[str]) -> Callable[[], list[Batch]]:
        if self._cluster:
            return self._cluster_encoder.start(model, texts)
        if model not in self._encoders:
            model_folder(model.name, self._progress)
            from resourcekg.scoring.encoder.local import Encoder

            self._encoders[model] = Encoder(model)
        encoder = self._encoders[model]
        pending = encoder.start(texts)
        return lambda: [Batch(encoder.bits, pending())]

    @cached_property
    def _cluster_encoder(self) -> "ClusterEncoder":
        require("distributed", "cluster", Phrase("在集群上评分", "Scoring on a cluster"))
        from resourcekg.scoring.encoder.cluster import ClusterEncoder

        assert self._cluster
        model_folder(self._encoding.name, self._progress)
        models = list(filter(None, [self._encoding, self._encoding.for_close_reading()]))
        return self._opened.enter_context(closing(ClusterEncoder(self._cluster, models)))
