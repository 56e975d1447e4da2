"""The fitted recommender."""

import hashlib
from collections.abc import Callable

from resourcekg.recommend import Dataset, Recommender
from resourcekg.recommend.models import check_model, network_behind
from resourcekg.recommend.neural.learned import learned_from
from resourcekg.store import Store
from resourcekg.workspace.derived import Derived
from resourcekg.workspace.settings import Settings


def fitted_recommender(
    store: Store, settings: Settings, model: str, dataset_of: Callable[[], Dataset]
) -> Derived[Recommender]:
    """Return the recommender that holds until the data or the settings change."""
    check_model(model)
    recommending = settings.recommending

    def version() -> str:
        key = hashlib.sha256(repr((recommending, settings.all_resources)).encode()).hexdigest()
        return f"{store.revision}-{key[:12]}"

    def fit() -> Recommender:
        network = network_behind(model, recommending)
        checkpoint = store.models.recommender(network) if network else None
        dataset = dataset_of()
        return Recommender.fit(dataset, recommending, model, checkpoint and learned_from(checkpoint, dataset))

    return Derived(store, f"{model}.npz", version, fit, Recommender.save, Recommender.load)
