"""`classify`: the workspace's text classifier."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.matrix.entry import Origin, Status
from resourcekg.predict import classifying
from resourcekg.predict.classifying import LabelQuality, Search, TrainingSet, Trial, Vocabulary, read_texts
from resourcekg.progress import no_progress
from resourcekg.store import Store
from resourcekg.text import fold
from resourcekg.training.run import Run
from resourcekg.workspace.context import AnyPath

NO_ELEMENT = "none"
_JOB = "classify"


@dataclass(frozen=True)
class Classified:
    text: str
    label: str
    resource: str = ""
    """Where the workspace's resources were classified; `text` is then the title."""


class Classifier:
    def __init__(self, store: Store) -> None:
        self._store = store

    def train(
        self,
        path: AnyPath | None = None,
        *,
        model: str | None = None,
        search: Search | None = None,
        folds: int | None = None,
        cbow: bool = False,
        unlabelled: Sequence[AnyPath] = (),
        run: Run = Run(),
    ) -> list[Trial]:
        """Return the trials on a table of `text` and `label`, else on review decisions. The first is kept."""
        more = [fold(text) for each in unlabelled for text in _unlabelled(Path(each))]
        training_set = self._training_set(path, Vocabulary(cbow, more), run)
        trials = training_set.trials(model, search, folds)
        self._store.models.keep(_JOB, training_set.fit(trials[0].model, trials[0].options))
        return trials

    def predict(self, path: AnyPath | None = None, *, model: str | None = None) -> list[Classified]:
        """Return a table's texts in their order, else the workspace's resources."""
        checkpoint = self._store.models.kept(_JOB, model)
        if path:
            texts = [text for (text,) in read_texts(Path(path), labelled=False)]
            return list(map(Classified, texts, classifying.predict(checkpoint, texts)))
        index = self._store.resources.index()
        resources = list(index)
        if not resources:
            raise ResourceKGError(
                self._store.folder,
                Phrase("没有可分类的资源。", "there are no resources to label."),
                Phrase("请指定一个文本表格。", "Name a file of texts."),
            )
        texts = [self._store.contents.text(each.id) or each.title for each in resources]
        labels = classifying.predict(checkpoint, texts)
        return [
            Classified(each.title, label, index.name(each))
            for each, label in zip(resources, labels, strict=True)
        ]

    def evaluate(
        self,
        path: AnyPath | None = None,
        *,
        model: str | None = None,
        folds: int | None = None,
        run: Run = Run(),
    ) -> list[LabelQuality]:
        """Return the trained model's quality on a table. With `folds`, or on review decisions, a fresh one is cross-validated."""
        if folds or not path:
            training_set = self._training_set(path, Vocabulary(), run)
            return training_set.cross_validate(model or classifying.DEFAULT_MODEL, folds or 5)
        texts, labels = zip(*read_texts(Path(path), labelled=True), strict=True)
        return classifying.quality(labels, classifying.predict(self._store.models.kept(_JOB, model), texts))

    def _training_set(self, path: AnyPath | None, vocabulary: Vocabulary, run: Run) -> TrainingSet:
        if path:
            return TrainingSet(read_texts(Path(path), labelled=True), Path(path), vocabulary, run)
        confirmed: dict[str, list[str]] = defaultdict(list)
        for verdict in sorted(
            self._store.verdicts.all(), key=lambda verdict: (verdict.passage, verdict.element)
        ):
            if verdict.origin == Origin.PASSAGE:
                confirmed[verdict.passage] += [verdict.element] if verdict.status == Status.CONFIRMED else []
        rows = [
            (passage, label) for passage, elements in confirmed.items() for label in elements or [NO_ELEMENT]
        ]
        return TrainingSet(rows, Phrase("审阅记录", "The review decisions"), vocabulary, run)


def _unlabelled(path: Path) -> list[str]:
    from resourcekg.library.corpus import read_corpus

    if {".csv", ".tsv"} & {suffix.lower() for suffix in path.suffixes}:
        return [text for (text,) in read_texts(path, labelled=False)]
    return [passage.text for passage in read_corpus([path], no_progress)[0]]
