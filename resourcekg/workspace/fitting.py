"""A fitted recommender is kept until the data or the settings change."""

import hashlib
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.recommend import (
    Dataset,
    Recommender,
)
from resourcekg.recommend.models import check_model, network_behind
from resourcekg.recommend.neural.learned import learned_from
from resourcekg.store import Store
from resourcekg.workspace.settings import Settings

# Students who ask at once wait for one fitting.
_FITTING = threading.Lock()


def fitted_recommender(
    store: Store, settings: Settings, model: str, dataset_of: Callable[[], Dataset]
) -> Recommender:
    check_model(model)
    recommending = settings.recommending
    key = hashlib.sha256(repr((recommending, settings.all_resources)).encode()).hexdigest()[:12]
    with _FITTING:
        path = store.models.derived(f"{model}-{key}.npz")
        # A missing or damaged file only means fitting again.
        with suppress(ResourceKGError, FileNotFoundError):
            return _loaded(path, path.stat().st_mtime_ns)
        network = network_behind(model, recommending)
        checkpoint = store.models.recommender(network) if network else None
        dataset = dataset_of()
        recommender = Recommender.fit(
            dataset, recommending, model, checkpoint and learned_from(checkpoint, dataset)
        )
        recommender.save(path)
        store.models.drop_stale()
        return recommender


@lru_cache(maxsize=1)
def _loaded(path: Path, written: int) -> Recommender:
    return Recommender.load(path)
