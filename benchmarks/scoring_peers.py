"""Simpler ways to find a work's topic, each with the settings that give the most AUC plus top-1 on the design half."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from joblib import Memory
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.multiclass import OneVsRestClassifier
from sklearn.preprocessing import StandardScaler, normalize

from benchmarks.classics import Classics
from resourcekg.library import load_library
from resourcekg.scoring.evaluation import quality
from resourcekg.scoring.formula import Floats
from resourcekg.store.vectors import user_cache
from resourcekg.text import fold

MINI = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COSTS = (0.01, 0.1, 1, 10)
SEEDS = (0, 1, 2)

Candidates = Iterator[tuple[str, Floats]]
"""Settings in words, each with its scores as works × all elements."""


def tuned_peers(tagged_set: Classics) -> Iterator[list[str]]:
    """Yield each peer's name, its measures on the two halves, and its settings."""
    texts = [fold("".join(work.passages)) for work in tagged_set.works]
    peers = {
        "keyword search, same keywords": _keyword_search(texts),
        "TF-IDF cosine, same library": _tfidf_cosine(texts),
        "sentence-transformers cosine, same library": _embedding_cosine(texts),
    }
    for name, candidates in peers.items():
        settings, scores = _best(tagged_set, candidates)
        yield [name, *tagged_set.halves(scores), settings]
    yield ["logistic regression on the design half's tags", *_supervised(tagged_set, texts)]


def _best(tagged_set: Classics, candidates: Candidates) -> tuple[str, Floats]:
    design = tagged_set.design
    tried = {}
    for settings, scores in candidates:
        tried[settings] = scores
        tried[f"{settings}, standardised"] = StandardScaler().fit(scores[design]).transform(scores)
    merits = {
        settings: sum(_measures(scores[design][:, tagged_set.columns], tagged_set.tags[design]))
        for settings, scores in tried.items()
    }
    chosen = max(merits, key=merits.__getitem__)
    return f"{chosen} (of {len(tried)})", tried[chosen]


def _measures(scores: Floats, tags: NDArray[np.bool_]) -> tuple[float, float]:
    """Return AUC and top-1. A fold may lack an element, which then has no AUC but can still be a wrong answer."""
    is_present = tags.any(axis=0)
    overall, _ = quality(scores[:, is_present], tags[:, is_present])
    if is_present.all():
        return overall.auc, overall.top1
    is_right = tags[np.arange(len(tags)), scores.argmax(axis=1)]
    return overall.auc, float(is_right[tags.any(axis=1)].mean())


def _keyword_search(texts: list[str]) -> Candidates:
    elements = load_library().elements
    counts = [np.array([[text.count(fold(k.word)) for k in e.keywords] for text in texts]) for e in elements]
    weights = [np.array([keyword.weight for keyword in element.keywords]) for element in elements]
    lengths = np.array([[len(text)] for text in texts])
    for most, power, damping in product((1, 3, 100), (0, 1, 2), (0, 0.25, 0.5, 1)):
        found = [
            np.minimum(count, most) @ weight**power for count, weight in zip(counts, weights, strict=True)
        ]
        settings = f"up to {most} hits a keyword, weight^{power}, over length^{damping}"
        yield settings, np.transpose(found) / lengths**damping


def _descriptions() -> dict[str, list[list[str]]]:
    """Return, for each way to describe the elements, the texts of each element."""
    elements = load_library().elements
    parts = {
        "description": [[e.description] for e in elements],
        "keywords": [[" ".join(k.word for k in e.keywords)] for e in elements],
        "classical keywords": [[" ".join(k.word for k in e.keywords if k.classical)] for e in elements],
        "examples": [[x.text for x in e.examples] for e in elements],
        "verse examples": [[x.text for x in e.examples if x.register == "verse"] or [""] for e in elements],
    }
    return {name: [list(map(fold, own)) for own in part] for name, part in parts.items()}


def _cosines(works: Floats | csr_array, described: dict[str, Floats]) -> Candidates:
    """Yield the cosines to each kind of description and to pairs of kinds, as they are and less the elements' mean."""
    queries = {name: normalize(vectors) for name, vectors in described.items()}
    for words, examples in product(("keywords", "classical keywords"), ("examples", "verse examples")):
        queries[f"{words} and {examples}"] = queries[words] + queries[examples]
    for name, query in queries.items():
        yield name, works @ normalize(query).T
        yield f"{name}, centred", works @ normalize(query - query.mean(axis=0)).T


def _tfidf_cosine(texts: list[str]) -> Candidates:
    descriptions = _descriptions()
    for longest, is_damped in product((1, 2, 3), (True, False)):
        vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(1, longest), sublinear_tf=is_damped)
        works = vectorizer.fit_transform(texts)
        described = {
            name: vectorizer.transform(map(" ".join, part)).toarray() for name, part in descriptions.items()
        }
        for name, scores in _cosines(works, described):
            yield f"runs of up to {longest}, {'log' if is_damped else 'raw'} counts, {name}", scores


@Memory(user_cache() / "benchmarks", verbose=0).cache
def _embedded(groups: list[list[str]]) -> Floats:
    """Return each group's mean vector, at length 1."""
    from sentence_transformers import SentenceTransformer

    vectors = SentenceTransformer(MINI).encode([text for group in groups for text in group])
    starts = np.cumsum([0, *map(len, groups[:-1])])
    return normalize(np.add.reduceat(normalize(vectors), starts))


def _embedding_cosine(texts: list[str]) -> Candidates:
    described = {name: _embedded(part) for name, part in _descriptions().items()}
    return _cosines(_embedded([[text] for text in texts]), described)


def _features(texts: list[str]) -> Iterator[tuple[str, csr_array]]:
    embeddings = csr_array(_embedded([[text] for text in texts]))
    yield "embeddings", embeddings
    for longest, fewest in ((1, 1), (1, 5), (2, 2)):
        vectorizer = TfidfVectorizer(
            analyzer="char", ngram_range=(1, longest), sublinear_tf=True, min_df=fewest
        )
        grams = vectorizer.fit_transform(texts)
        name = f"runs of up to {longest} in {fewest} works or more"
        yield name, grams
        yield f"{name} and embeddings", hstack([grams, embeddings], format="csr")


def _supervised(tagged_set: Classics, texts: list[str]) -> list[str]:
    """Return one model's measures on the left-out half, its cross-validated ones, and its settings."""
    design = np.flatnonzero(tagged_set.design)
    tags = tagged_set.tags
    splitters = (GroupKFold(4, shuffle=True, random_state=seed) for seed in SEEDS)
    folds = [
        (design[known], design[hidden])
        for splitter in splitters
        for known, hidden in splitter.split(design, groups=tagged_set.authors[design])
    ]
    features = dict(_features(texts))

    def measured(
        name: str, cost: float, known: NDArray[np.intp], hidden: NDArray[np.intp]
    ) -> tuple[float, float]:
        regression = LogisticRegression(C=cost, class_weight="balanced", solver="liblinear", random_state=0)
        model = OneVsRestClassifier(regression).fit(features[name][known], tags[known])
        return _measures(model.decision_function(features[name][hidden]), tags[hidden])

    validated = {
        settings: np.mean([measured(*settings, *split) for split in folds], axis=0)
        for settings in product(features, COSTS)
    }
    name, cost = max(validated, key=lambda settings: validated[settings].sum())
    left_out = measured(name, cost, design, np.flatnonzero(~tagged_set.design))
    cells = [f"{auc:.3f} / {top1:.3f}" for auc, top1 in (left_out, validated[name, cost])]
    return [*cells, f"{name}, C = {cost} (of {len(validated)})"]
