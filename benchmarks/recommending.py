"""The hybrid recommender beside its tuned peers: accuracy, exposure, cold start, decay and cost.

Times are CPU seconds; run with OMP_NUM_THREADS=1 and OPENBLAS_NUM_THREADS=1.
"""

import csv
import gzip
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, csr_matrix

from benchmarks.harness import main, peak_megabytes, print_table
from benchmarks.interactions import fill, load
from benchmarks.peers import GRIDS, Choice, Peer, tuned_choice
from resourcekg.activity.events import Events
from resourcekg.activity.interest import SECONDS_PER_DAY, InterestSettings
from resourcekg.recommend import Dataset, Entity, Recommender, RecommendSettings, evaluate
from resourcekg.recommend.batch import Batch, Part
from resourcekg.recommend.evaluation import Evaluation, measure
from resourcekg.recommend.holdout import relevant, split
from resourcekg.recommend.training import Training
from resourcekg.recommend.tuning import tuned
from resourcekg.workspace import Workspace

K = 20
SEEDS = range(3)
MEASURES = ("ndcg", "recall", "auc", "coverage", "listed_once")
Scorer = Callable[[Batch], np.ndarray]


@dataclass(frozen=True)
class Baseline:
    score: Scorer

    def parts(self, batch: Batch) -> list[Part]:
        return [Part(batch.relative(self.score(batch)), lambda rows, *_: [""] * len(rows))]


STARTS: dict[str, dict[str, Choice]] = {
    "lastfm": {
        "ALS": {"rank": 128, "confidence": 30, "penalty": 3},
        "EASE": {"penalty": 100},
        "RP3beta": {"alpha": 0.8, "beta": 0.2, "neighbours": 500, "unit": False},
        "user-kNN": {"neighbours": 200, "sharpness": 2, "beta": 0},
    },
    "mooc": {
        "ALS": {"rank": 64, "confidence": 2, "penalty": 25},
        "EASE": {"penalty": 1000},
        "RP3beta": {"alpha": 1.2, "beta": 0.6, "neighbours": 5000, "unit": True},
        "user-kNN": {"neighbours": 200, "sharpness": 2, "beta": 0.1},
    },
}
"""Where each peer's search begins for the first seed. A later seed begins where the last ended."""


def accuracy(data: Path, name: str) -> None:
    dataset, test = load(data, name)
    choices = STARTS[name]
    runs = []
    for seed in SEEDS:
        training = replace(Training.of(dataset, RecommendSettings()), seed=seed)
        choices = {peer: tuned_choice(peer, training, start)[0] for peer, start in choices.items()}
        training = tuned(training)
        print(f"\n{name}, seed {seed}: {training.mix} {choices}")
        runs.append([*_hybrids(training, test), *_peers(training, test, choices)])
    print_table([name, "k", *MEASURES], map(_over_seeds, zip(*runs, strict=True)))


def _hybrids(training: Training, test: Events) -> list[Evaluation]:
    plain = Recommender.unbalanced(training, "hybrid")
    balanced = plain.balanced(training.dataset)
    runs = [("hybrid", balanced, K), ("hybrid, no balancing", plain, K), ("hybrid", balanced, 10)]
    return [_measured(label, recommender, training, test, k) for label, recommender, k in runs]


def _peers(training: Training, test: Events, choices: dict[str, Choice]) -> Iterator[Evaluation]:
    rows = {student: row for row, student in enumerate(training.dataset.students)}
    frame = Recommender.unbalanced(training, "popularity")

    def served(peer: Peer) -> Recommender:
        return replace(frame, model=Baseline(lambda batch: peer(np.array([rows[s] for s in batch.students]))))

    for name, choice in choices.items():
        yield _measured(name, served(GRIDS[name][0](training, **choice)), training, test, K)


def _measured(label: str, recommender: Recommender, training: Training, test: Events, k: int) -> Evaluation:
    active = np.union1d(training.dataset.events.student, test.student)
    return measure(label, recommender, training.dataset.states(active), relevant(training, test)[active], k)


def _over_seeds(found: Sequence[Evaluation]) -> list[object]:
    values = np.array([[getattr(each, name) for name in MEASURES] for each in found])
    return [found[0].model, found[0].k, *(f"{own.mean():.4f} ± {own.std():.4f}" for own in values.T)]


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


def oulad(data: Path) -> Dataset:
    with gzip.open(data / "oulad" / "clicks.csv.gz", "rt") as file:
        table = np.array([row[1:] for row in csv.reader(file) if row[0] == "DDD-2014J"], np.int64)
    student, item = (np.unique_inverse(column).inverse_indices for column in table.T[:2])
    return bare(Events.of(student, item, time=table[:, 2] * SECONDS_PER_DAY, count=table[:, 3]))


def decay(data: Path) -> None:
    dataset = oulad(data)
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
    others = (cold, decay, speed, one_student, many_students, many_resources)
    parts = {name: partial(accuracy, name=name) for name in STARTS}
    main(__doc__, parts | {part.__name__: part for part in others})
