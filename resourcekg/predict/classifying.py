"""Labelled texts, and choosing, training and measuring a classifier of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support
from sklearn.model_selection import ParameterGrid, ParameterSampler

from resourcekg.errors import ResourceKGError, Subject
from resourcekg.language import Phrase
from resourcekg.tables import Column, read_table
from resourcekg.text import clean, fold
from resourcekg.training.checkpoint import Checkpoint
from resourcekg.training.run import Run

MAX_TEXTS = 500_000
MAX_LABELS = 500
_TEXT = Column("text", ("文本", "内容", "正文", "题目", "标题", "title"), required=True)
_LABEL = Column("label", ("标签", "类别", "分类", "class", "category"), required=True)

MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "linear": ("text_linear", {}),
    "cnn-lstm": ("text_neural", {}),
    "cnn": ("text_neural", {"lstm": False}),
    "lstm": ("text_neural", {"cnn": False}),
}
DEFAULT_MODEL = "linear"
FEWEST_TEXTS = 6
_RANDOM_TRIES = 4

Search = Literal["grid", "random"]


class Labelled(NamedTuple):
    texts: list[str]
    """Folded."""
    classes: NDArray[np.int64]

    def at(self, rows: NDArray[np.integer]) -> "Labelled":
        return Labelled([self.texts[row] for row in rows], self.classes[rows])


@dataclass(frozen=True)
class Vocabulary:
    """How Word2Vec learns."""

    cbow: bool = False
    unlabelled: Sequence[str] = ()


def read_texts(path: Path, *, labelled: bool) -> list[list[str]]:
    rows = []
    for _, cells in read_table(path, (_TEXT, _LABEL) if labelled else (_TEXT,)).rows:
        rows.append(cells)
        if len(rows) > MAX_TEXTS:
            raise ResourceKGError(
                path,
                Phrase(f"文本超过 {MAX_TEXTS:,} 条。", f"it has over {MAX_TEXTS:,} texts."),
                Phrase("请拆分文件。", "Split it."),
            )
    if not rows:
        raise ResourceKGError(
            path,
            Phrase("表头下面没有文本。", "there are no texts under the header."),
            Phrase("请检查文件。", "Check the file."),
        )
    return rows


@dataclass(frozen=True)
class Trial:
    model: str
    options: dict[str, Any]
    accuracy: float
    """On validation texts."""


@dataclass(frozen=True)
class LabelQuality:
    label: str
    """`all` holds the means over the labels."""
    texts: int
    accuracy: float | None
    precision: float
    recall: float
    f1: float
    confusion: dict[str, int]
    """What this label's texts were taken for."""


class TrainingSet:
    """Labelled texts to learn from."""

    def __init__(
        self, rows: Sequence[Sequence[str]], source: Subject, vocabulary: Vocabulary, run: Run
    ) -> None:
        # A repeated text would stand on both sides of a split.
        distinct = list(dict.fromkeys((fold(clean(text)), label) for text, label in rows))
        counts = Counter(label for _, label in distinct)
        if len(distinct) < FEWEST_TEXTS or sum(count > 1 for count in counts.values()) < 2:
            raise ResourceKGError(
                source,
                Phrase("样本太少，无法训练。", "too little to learn from."),
                Phrase(
                    f"请提供至少 {FEWEST_TEXTS} 条文本，其中至少两个类别各有两条。",
                    f"Give {FEWEST_TEXTS} texts or more, and two labels with two each.",
                ),
            )
        if len(counts) > MAX_LABELS:
            raise ResourceKGError(
                source,
                Phrase(f"类别超过 {MAX_LABELS} 个。", f"it has over {MAX_LABELS} labels."),
                Phrase("请确认标签列填的是类别。", "Check that the label column holds categories."),
            )
        self.labels = sorted(counts)
        self._vocabulary = vocabulary
        self._run = run
        numbers = {label: at for at, label in enumerate(self.labels)}
        self._data = Labelled(
            [text for text, _ in distinct], np.array([numbers[label] for _, label in distinct], np.int64)
        )

    def trials(self, model: str | None, search: Search | None, folds: int | None) -> list[Trial]:
        """Return the trials, best first; the linear model wins a tie. Without `folds`, one fifth is held out."""
        models = [model] if model else _usual_models(self._vocabulary)
        found = []
        for name in models:
            for options in _candidates(name, search, self._run.seed):
                rows, predicted = self._held_out(name, options, folds)
                found.append(Trial(name, options, float(np.mean(predicted == self._data.classes[rows]))))
        return sorted(found, key=lambda trial: -trial.accuracy)

    def fit(self, model: str, options: dict[str, Any]) -> Checkpoint:
        checkpoint = self._fit(model, options, self._data)
        return checkpoint.described(model=model, labels=self.labels)

    def cross_validate(self, model: str, folds: int) -> list[LabelQuality]:
        rows, predicted = self._held_out(model, {}, folds)
        return quality(
            [self.labels[at] for at in self._data.classes[rows]], [self.labels[at] for at in predicted]
        )

    def _fit(self, model: str, options: dict[str, Any], data: Labelled) -> Checkpoint:
        module = _module(model)
        _, fixed_options = MODELS[model]
        return module.fit(data, len(self.labels), self._vocabulary, self._run, **fixed_options, **options)

    def _held_out(
        self, model: str, options: dict[str, Any], folds: int | None
    ) -> tuple[NDArray[np.intp], NDArray[np.int64]]:
        rows = []
        predicted = []
        for hidden in self._folds(folds):
            checkpoint = self._fit(model, options, self._data.at(np.flatnonzero(~hidden)))
            rows.append(np.flatnonzero(hidden))
            predicted.append(_module(model).predict(checkpoint, self._data.at(rows[-1]).texts))
        return np.concatenate(rows), np.concatenate(predicted)

    def _folds(self, folds: int | None) -> Iterator[NDArray[np.bool_]]:
        """Return a mask of the texts in each fold. Each label's texts are dealt out in turn, so all have a share."""
        classes = self._data.classes
        order = np.lexsort((np.random.default_rng(self._run.seed).random(len(classes)), classes))
        fold_of = np.argsort(order) % (folds or 5)
        return (fold_of == number for number in range(min(folds or 1, len(classes))))


def predict(checkpoint: Checkpoint, texts: Sequence[str]) -> list[str]:
    classes = _module(checkpoint.about["model"]).predict(checkpoint, [fold(clean(text)) for text in texts])
    return [checkpoint.about["labels"][at] for at in classes]


def quality(true: Sequence[str], predicted: Sequence[str]) -> list[LabelQuality]:
    labels = sorted({*true, *predicted})
    *measures, counts = precision_recall_fscore_support(true, predicted, labels=labels, zero_division=0)
    table = confusion_matrix(true, predicted, labels=labels)
    precision, recall, f1 = (float(measure[counts > 0].mean()) for measure in measures)
    rows = [LabelQuality("all", len(true), float(table.trace() / len(true)), precision, recall, f1, {})]
    for at, label in enumerate(labels):
        precision, recall, f1 = (float(measure[at]) for measure in measures)
        taken_for = dict(zip(labels, table[at].tolist(), strict=True))
        rows.append(LabelQuality(label, int(counts[at]), None, precision, recall, f1, taken_for))
    return rows


def _usual_models(vocabulary: Vocabulary) -> list[str]:
    """Return the linear model, and the network too if Word2Vec, which only it uses, was given a setting."""
    if vocabulary.cbow or vocabulary.unlabelled:
        return [DEFAULT_MODEL, "cnn-lstm"]
    return [DEFAULT_MODEL]


def _module(model: str) -> Any:
    if model not in MODELS:
        raise ResourceKGError(
            "",
            Phrase(f"没有名为“{model}”的分类模型。", f"There is no classifier called {model!r}."),
            Phrase(f"可选的有：{'、'.join(MODELS)}。", f"Use one of {', '.join(MODELS)}."),
        )
    return import_module(f"resourcekg.predict.{MODELS[model][0]}")


def _candidates(model: str, search: Search | None, seed: int) -> list[dict[str, Any]]:
    space = _module(model).SEARCHED
    if search == "random":
        return list(ParameterSampler(space, _RANDOM_TRIES, random_state=seed))
    return list(ParameterGrid(space)) if search else [{}]
