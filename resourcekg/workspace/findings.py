"""Stored scores as rows that a teacher reads."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from resourcekg.documents import describe_place, fold
from resourcekg.language import Language
from resourcekg.library import Library
from resourcekg.scoring.formula import DECIMALS, ROW
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.workspace.resources import Resource, passages_of
from resourcekg.workspace.store import Store


@dataclass(frozen=True, slots=True)
class Finding:
    """One resource and one element, by the resource's best passage for it."""

    course: str
    resource: str
    title: str
    element: str
    element_name: str
    score: float
    overlap: float
    tfidf: float
    bert: float
    suggested: bool
    passage: str
    where: str
    matched: tuple[str, ...]
    """The element's keywords, as the passage spells them."""


class Findings:
    def __init__(self, store: Store, library: Library, language: Language) -> None:
        self._store, self._language = store, language
        self._elements = {element.id: element for element in library.elements}
        self._matcher = KeywordMatcher(library)
        self._scorers: dict[str, list[str]] = {}

    def of_each(self, resources: Iterable[Resource], *, all_elements: bool = False) -> Iterator[Finding]:
        return (finding for resource in resources for finding in self.of(resource, all_elements=all_elements))

    def of(self, resource: Resource, *, all_elements: bool = False) -> list[Finding]:
        """Best first."""
        with self._store.transaction(writing=False):
            stored = list(self._store.rows("SELECT scorer, rows FROM scores WHERE resource = ?", resource.id))
            passages = passages_of(self._store, resource.id)
        if not stored:
            return []
        [(scorer, blob)] = stored
        findings = []
        for id, (*terms, best, suggested) in zip(
            self._ids(scorer), np.frombuffer(blob, ROW).tolist(), strict=True
        ):
            if id in self._elements and (suggested or all_elements):
                passage = passages[best]
                score, overlap, tfidf, bert = (round(term, DECIMALS) for term in terms)
                spans = self._matcher.spans(fold(passage.text), id)
                findings.append(
                    Finding(
                        course=resource.course,
                        resource=resource.path,
                        title=resource.title,
                        element=id,
                        element_name=self._elements[id].name_in(self._language),
                        score=score,
                        overlap=overlap,
                        tfidf=tfidf,
                        bert=bert,
                        suggested=suggested,
                        passage=passage.text,
                        where=describe_place(passage.place, passage.heading, self._language),
                        matched=tuple(dict.fromkeys(passage.text[start:end] for start, end in spans)),
                    )
                )
        return sorted(findings, key=lambda finding: -finding.score)

    def _ids(self, scorer: str) -> list[str]:
        if scorer not in self._scorers:
            self._scorers[scorer] = json.loads(
                self._store.value("SELECT elements FROM scorers WHERE key = ?", scorer)
            )
        return self._scorers[scorer]
