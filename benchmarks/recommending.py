"""The hybrid recommender beside ALS, EASE and RP3beta: accuracy, exposure, cold start, decay and cost.

Times are CPU seconds; run with OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1.
"""

import csv
import gzip
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from benchmarks.harness import main, peak_megabytes, print_table
from benchmarks.interactions import fill, load
from resourcekg.activity.events import Events
from resourcekg.activity.interest import SECONDS_PER_DAY, InterestSettings
from resourcekg.recommend import Dataset, Entity, Recommender, RecommendSettings, evaluate
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.evaluation import measure
from resourcekg.recommend.holdout import relevant, split
from resourcekg.recommend.matrices import divide_rows, largest_per_row
from resourcekg.recommend.terms.peers import Ratings
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import tuned
from resourcekg.workspace import Workspace

K = 20
Scorer = Callable[[Batch], np.ndarray]


@dataclass(frozen=True)
class Baseline:
    score: Scorer

    def parts(self, batch: Batch) -> list[Part]:
        return [Part(batch.relative(self.score(batch)), lambda rows, *_: [""] * len(rows))]


def als(training: Training, confidence: float, penalty: float) -> Scorer:
    from implicit.als import AlternatingLeastSquares

    model = AlternatingLeastSquares(128, penalty, confidence, num_threads=1, random_state=0, use_gpu=False)
    model.fit(csr_matrix(training.baskets), show_progress=False)
    rows = {student: row for row, student in enumerate(training.dataset.students)}
    return lambda batch: model.user_factors[[rows[s] for s in batch.students]] @ model.item_factors.T


def ease(training: Training, penalty: float) -> Scorer:
    from scipy.linalg import inv

    together = (training.baskets.T @ training.baskets).toarray()
    inverse = inv(together + penalty * np.eye(len(together), dtype=np.float32))
    weights = np.ascontiguousarray(inverse / -inverse.diagonal())
    np.fill_diagonal(weights, 0)
    return lambda batch: batch.activity.used @ weights


def rp3beta(training: Training, beta: float) -> Scorer:
    baskets = training.baskets
    audiences = np.maximum(baskets.sum(axis=0), 1)
    walk = divide_rows(baskets.T.tocsr(), audiences) @ divide_rows(baskets, baskets.sum(axis=1))
    weights = largest_per_row(csr_array(walk / audiences**beta), 500)
    return lambda batch: (batch.activity.used @ weights).toarray()


BASELINES = {
    "lastfm": {
        "ALS": partial(als, confidence=30, penalty=100),
        "EASE": partial(ease, penalty=100),
        "RP3beta": partial(rp3beta, beta=0.15),
    },
    "mooc": {
        "ALS": partial(als, confidence=2, penalty=50),
        "EASE": partial(ease, penalty=1000),
        "RP3beta": partial(rp3beta, beta=0.6),
    },
}


def accuracy(data: Path, name: str) -> None:
    dataset, test = load(data, name)
    training = tuned(Training.of(dataset, RecommendSettings()))
    print(f"\n{name}: {training.mix}")
    plain = Recommender.unbalanced(training, "hybrid")
    balanced = plain.balanced(dataset)
    runs = [("hybrid", balanced, K), ("hybrid, no balancing", plain, K)]
    runs += [("hybrid", balanced, 10), ("hybrid, no balancing", plain, 10)]
    runs += [
        (label, replace(plain, model=Baseline(fit(training))), K) for label, fit in BASELINES[name].items()
    ]
    active = np.union1d(dataset.events.student, test.student)
    states, wanted = dataset.states(active), relevant(training, test)[active]
    found = (measure(label, recommender, states, wanted, k) for label, recommender, k in runs)
    print_table(
        [name, "k", "ndcg", "recall", "AUC", "coverage", "listed once"],
        ([e.model, e.k, f"{e.ndcg:.4f}", e.recall, e.auc, e.coverage, e.listed_once] for e in found),
    )


def ratings(data: Path) -> None:
    dataset, test = load(data, "filmtrust")
    known = Training.of(dataset, RecommendSettings()).activity.ratings
    means, predicted = Ratings.fit(known).predict(known)
    has_rated = np.diff(known.indptr)[test.student] > 0
    rows = []
    for label, guesses in (
        ("student's mean", means[test.student, 0]),
        ("mean-centred cf", predicted[test.student, test.resource]),
    ):
        clipped = np.clip(np.where(has_rated, guesses, known.data.mean()), known.data.min(), known.data.max())
        rows.append([label, len(test), float(np.sqrt(np.mean((clipped - test.rating) ** 2)))])
    print_table(["filmtrust", "test ratings", "RMSE"], rows)


def cold(data: Path) -> None:
    """A tenth of the courses lose all their events, and are then ranked among themselves.

    The second row is a yardstick, not a rival: it is told how many students each of them really has.
    """
    dataset, test = load(data, "mooc")
    size = len(dataset.resources)
    is_cold = np.random.default_rng(0).permutation(size) < size // 10
    warm = replace(dataset, events=dataset.events[~is_cold[dataset.events.resource]])
    training = tuned(Training.of(warm, RecommendSettings()))
    training = replace(training, catalogue=replace(training.catalogue, listable=is_cold))
    wanted = csr_array((relevant(training, test) + relevant(training, dataset.events)) > 0, dtype=np.float32)
    hybrid = Recommender.unbalanced(training, "hybrid")
    audiences = wanted.sum(axis=0)
    runs = {"hybrid": hybrid, "true audiences": replace(hybrid, model=Baseline(lambda _: audiences))}
    found = (measure(label, recommender, warm.states(), wanted, K) for label, recommender in runs.items())
    chance = K / int(is_cold.sum())
    print_table(
        [f"{is_cold.sum()} cold courses", "recall", "chance", "ratio"],
        ([e.model, e.recall, chance, e.recall / chance] for e in found),
    )


def bare(events: Events) -> Dataset:
    students, resources = int(events.student.max()) + 1, int(events.resource.max()) + 1
    return Dataset(
        students=[str(student) for student in range(students)],
        resources=[str(number) for number in range(resources)],
        titles=[""] * resources,
        texts=[""] * resources,
        catalogue=np.ones(resources, bool),
        events=events,
        profiles=[""] * students,
        friends=csr_array((students, students), dtype=np.float32),
        links=csr_array((resources, 0), dtype=np.float32),
        entities=[],
    )


def decay(data: Path) -> None:
    with gzip.open(data / "oulad" / "clicks.csv.gz", "rt") as file:
        table = np.array([row[1:] for row in csv.reader(file) if row[0] == "DDD-2014J"], np.int64)
    student, item = (np.unique_inverse(column).inverse_indices for column in table.T[:2])
    dataset = bare(Events.of(student, item, time=table[:, 2] * SECONDS_PER_DAY, count=table[:, 3]))
    known, hidden = split(dataset.events)
    rows = []
    for model, half_life in (("hybrid", None), ("hybrid", 30), ("hybrid", 7), ("popularity", 30)):
        settings = RecommendSettings(InterestSettings(half_life_days=half_life))
        (found,) = evaluate(
            replace(dataset, events=known), settings, k=K, test=hidden, models=[model], balance=False
        )
        rows.append([model, half_life or "none", found.ndcg, found.recall, found.auc])
    print_table(["oulad", "half-life", "ndcg", "recall", "AUC"], rows)


def synthetic(students: int, resources: int) -> Dataset:
    """Topics of a hundred resources. A student takes 30 from two topics; a text has 60 topical characters."""
    random = np.random.default_rng(0)
    topics = resources // 100
    student = np.repeat(np.arange(students), 30)
    topic = random.integers(topics, size=(students, 2))[student, random.integers(2, size=len(student))]
    used = 100 * topic + (100 * random.random(len(student)) ** 2).astype(int)
    used[-1] = resources - 1
    own = np.arange(resources) // 100
    alphabets = 0x4E00 + (3000 * random.random((topics, 40)) ** 2).astype(int)
    characters = alphabets[own[:, None], random.integers(40, size=(resources, 60))]
    return replace(
        bare(Events.of(student, used)),
        texts=["".join(map(chr, text)) for text in characters],
        links=csr_array((np.ones(resources, np.float32), (np.arange(resources), own))),
        entities=[Entity("Entity", str(number), str(number)) for number in range(topics)],
    )


def _fit_and_list(build: Callable[[], Dataset]) -> list[float]:
    dataset = build()
    stamps = [time.process_time()]
    training = tuned(Training.of(dataset, RecommendSettings()))
    stamps.append(time.process_time())
    recommender = Recommender.unbalanced(
        replace(Training.of(dataset, training.settings), mix=training.mix), "hybrid"
    ).balanced(dataset)
    stamps.append(time.process_time())
    for _ in recommender.recommend(dataset.states(), k=K):
        pass
    stamps.append(time.process_time())
    return [*np.diff(stamps).round(1).tolist(), peak_megabytes()]


def _costs(builds: dict[str, Callable[[], Dataset]]) -> None:
    """Each in a process of its own, so that the peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        rows = (
            [label, *map(str, pool.submit(_fit_and_list, build).result())] for label, build in builds.items()
        )
        print_table(["data", "tuning s", "fitting s", "listing s", "peak MB"], rows)


def _mooc(data: Path) -> Dataset:
    return load(data, "mooc")[0]


def speed(data: Path) -> None:
    from implicit.als import AlternatingLeastSquares

    _costs({"mooc": partial(_mooc, data)})
    baskets = csr_matrix(Training.of(_mooc(data), RecommendSettings()).baskets)
    start = time.process_time()
    model = AlternatingLeastSquares(128, 50, 2, num_threads=1, random_state=0, use_gpu=False)
    model.fit(baskets, show_progress=False)
    model.recommend(np.arange(baskets.shape[0]), baskets, K)
    print(f"\nALS fits and lists in {time.process_time() - start:.1f} s")


def one_student(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with Workspace(folder) as workspace:
            fill(workspace, data, "mooc")
            next(workspace.recommend("0"))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        command = [sys.executable, "-m", "resourcekg", "--workspace", folder, "recommend", "7"]
        subprocess.run(command, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"\nOne list, as a whole process: {sum(after[:2]) - sum(before[:2]):.2f} s")


def many_students(_: Path) -> None:
    _costs({f"{size} students × 1000": partial(synthetic, size, 1_000) for size in (3_000, 30_000)})


def many_resources(_: Path) -> None:
    _costs({f"2000 × {size} resources": partial(synthetic, 2_000, size) for size in (10_000, 50_000)})


if __name__ == "__main__":
    others = (ratings, cold, decay, speed, one_student, many_students, many_resources)
    parts = {name: partial(accuracy, name=name) for name in BASELINES}
    main(__doc__, parts | {part.__name__: part for part in others})
