"""The models by name. A new one is a dataclass with `fit` and `parts`, and a line in this table."""

from collections.abc import Callable

from resourcekg.errors import ResourceKGError
from resourcekg.recommend.batch import Model
from resourcekg.recommend.hybrid import GraphAlone, Hybrid
from resourcekg.recommend.terms.collaborative import Collaborative
from resourcekg.recommend.terms.content import Content
from resourcekg.recommend.terms.peers import UserCF
from resourcekg.recommend.terms.popularity import Popularity
from resourcekg.recommend.training import Training

DEFAULT_MODEL = "hybrid"
MODELS: dict[str, Callable[[Training], Model]] = {
    "hybrid": Hybrid.fit,
    "popularity": Popularity.fit,
    "user-cf": UserCF.fit,
    "content": Content.fit,
    "collaborative": Collaborative.fit,
    "graph": GraphAlone.fit,
}
TUNED_MODELS = frozenset({"hybrid", "collaborative", "graph"})


def check_model(name: str) -> None:
    if name not in MODELS:
        raise ResourceKGError(f"There is no model called {name!r}. Use one of {', '.join(MODELS)}.")
