"""How well the formula's score finds the topic. benchmarks.judge measures the suggestions."""

import csv
import gzip
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from benchmarks.classics import Classics, engine, records
from benchmarks.harness import main, print_table
from benchmarks.scoring_peers import MINI, tuned_peers
from resourcekg import Workspace
from resourcekg.bundled import CORPORA
from resourcekg.library import load_library
from resourcekg.scoring.evaluation import best_of_each, rows_of, tagged
from resourcekg.scoring.formula import SUGGESTED, Floats
from tools.judge.data import HeldOut

PASSAGES = Path(__file__).parent / "passages"
HALVES = ("AUC / top-1", "left-out half", "design half")
TECHNICAL = ("mathematics", "physics", "computer", "machine_learning", "information_and_technology")


def classics(data: Path) -> None:
    plain = Classics.read(data)
    noted = Classics.read(data, ["notes"])
    names = ("score", "overlap alone", "TF-IDF alone", "BERT alone")
    results = dict(zip(names, best_of_each(engine(), plain.works), strict=True))
    results["literal formula"] = best_of_each(engine(literal=True), plain.works)[0]
    results["score, notes included"] = best_of_each(engine(), noted.works)[0]
    unseen = HeldOut(data).taken_from(load_library())
    results["score, no examples by left-out authors"] = best_of_each(engine(unseen), plain.works)[0]
    print_table(HALVES, ([name, *plain.halves(scores)] for name, scores in results.items()))


def ablations(data: Path) -> None:
    tagged_set = Classics.read(data)
    engines = {
        "the overlap term": engine(overlap_weight=0, tfidf_weight=1),
        "the TF-IDF term": engine(overlap_weight=1, tfidf_weight=0),
        "the BERT term": engine(bert_weight=0),
    }
    whole = best_of_each(engine(), tagged_set.works)[0]

    def row(name: str) -> list[str]:
        without = best_of_each(engines[name], tagged_set.works)[0]
        halves = (~tagged_set.design, tagged_set.design)
        gains = [_gain(tagged_set, whole, without, np.flatnonzero(half)) for half in halves]
        return [name, *tagged_set.halves(without), *gains]

    print_table(("without", *HALVES[1:], "its gain in AUC, left-out", "design"), map(row, engines))


def _gain(tagged_set: Classics, whole: Floats, without: Floats, rows: NDArray[np.intp]) -> str:
    """Return the difference in AUC, with its 95% interval over resampled works."""
    tags = tagged_set.tags[rows]
    both = np.stack([scores[rows][:, tagged_set.columns] for scores in (whole, without)])

    def difference(drawn: NDArray[np.intp]) -> float:
        has = tags[drawn]
        # The Mann-Whitney statistic: roc_auc_score would take minutes for this many draws.
        rank_sums = (rankdata(both[:, drawn], axis=1) * has).sum(axis=1)
        pairs = has.sum(axis=0) * (~has).sum(axis=0)
        return float(np.mean((rank_sums[0] - rank_sums[1])[pairs > 0] / pairs[pairs > 0]))

    draws = np.random.default_rng(0).integers(len(rows), size=(1000, len(rows)))
    low, high = np.quantile([difference(drawn) for drawn in draws], [0.025, 0.975])
    return f"{difference(np.arange(len(rows))):+.3f} ({low:+.3f} to {high:+.3f})"


def peers(data: Path) -> None:
    tagged_set = Classics.read(data)
    print_table((*HALVES, "settings chosen"), tuned_peers(tagged_set))


def variants(data: Path) -> None:
    tagged_set = Classics.read(data)
    engines = {
        "embeddings pooled, kernel 2": engine(pool_embeddings=2),
        "multilingual MiniLM": engine(model=MINI),
    }
    print_table(
        HALVES,
        ([name, *tagged_set.halves(best_of_each(e, tagged_set.works)[0])] for name, e in engines.items()),
    )


def depths(data: Path) -> None:
    tagged_set = Classics.read(data)

    def row(layers: int, precision: str) -> list[object]:
        scores = best_of_each(engine(layers=layers, precision=precision), tagged_set.works)[0]
        return [layers, precision, *tagged_set.halves(scores)]

    print_table(("layers", "precision", *HALVES[1:]), map(row, (2, 2, 12), ("int8", "full", "full")))


def silence(data: Path) -> None:
    with gzip.open(data / "questions" / "test.csv.gz", "rt", encoding="utf-8") as file:
        questions = [
            row["text"] for row in csv.DictReader(file) if any(word in row["label"] for word in TECHNICAL)
        ]
    confidence = rows_of(engine(), [tagged("", text, []) for text in questions])["confidence"]
    print(
        f"\n{(confidence >= SUGGESTED).any(axis=1).sum()} of {len(questions)} technical questions get a suggestion."
    )


def eras(data: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, Workspace(folder) as workspace:
        workspace.score(CORPORA / "ancient-literature", PASSAGES / "modern-prose.jsonl", course="mixed")
        modern = {record["id"] for record in records(PASSAGES / "modern-prose.jsonl")}
        for era in (None, "classical"):
            top = [finding.resource for finding in workspace.findings(top=10, era=era)]
            print(f"Modern works in the top ten with era {era}: {len(modern.intersection(top))}")
        told = {finding.resource: finding.era for finding in workspace.findings(all_elements=True)}
        wrong = [name for name, era in told.items() if (era == "modern") != (name in modern)]
        print(f"Era wrong for {len(wrong)} of {len(told)}: {wrong}")


if __name__ == "__main__":
    main(
        __doc__,
        {part.__name__: part for part in (classics, ablations, peers, variants, depths, silence, eras)},
    )
