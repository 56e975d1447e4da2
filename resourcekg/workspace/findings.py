"""Stored scores and the teacher's decisions, as rows that a teacher reads."""

import heapq
import json
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

import numpy as np

from resourcekg.documents import Passage, describe_place, fold
from resourcekg.graph import Era, era_of
from resourcekg.language import Language
from resourcekg.library import Library
from resourcekg.scoring.formula import DECIMALS, ROW
from resourcekg.scoring.overlap import KeywordMatcher
from resourcekg.workspace.resources import Resource, facts_of, passages_of
from resourcekg.workspace.store import Store

SUGGESTED, CONFIRMED, REJECTED = "suggested", "confirmed", "rejected"


@dataclass(frozen=True, slots=True)
class Finding:
    """One resource and one element, by the resource's best passage for it or the one decided on."""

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
    """The teacher's decision, if there is one, overrides the scorer's."""
    status: str
    """suggested, confirmed, rejected, or empty."""
    passage: str
    where: str
    matched: tuple[str, ...]
    """The element's keywords, as the passage spells them."""
    era: Era


class Findings:
    def __init__(self, store: Store, library: Library, language: Language) -> None:
        self._store, self._language = store, language
        self._elements = {element.id: element for element in library.elements}
        self._matcher = KeywordMatcher(library)
        self._scorers: dict[str, list[str]] = {}

    def of(
        self, resource: Resource, *, all_elements: bool = False, element: str | None = None
    ) -> list[Finding]:
        """Best first."""
        store = self._store
        with store.transaction(writing=False):
            stored = list(
                store.rows("SELECT scorer, rows, classical FROM scores WHERE resource = ?", resource.id)
            )
            query = "SELECT element, status, passage FROM decisions WHERE resource = ?"
            decided = {id: (status, text) for id, status, text in store.rows(query, resource.id)}
            passages, facts = passages_of(store, resource.id), facts_of(store, resource.id)
        if not stored:
            return []
        [(scorer, blob, classical_share)] = stored
        era, findings = era_of(facts, classical_share), []
        for id, row in zip(self._ids(scorer), np.frombuffer(blob, ROW).tolist(), strict=True):
            *terms, above_bar, best, is_classical = row
            status, decided_text = decided.get(id) or (SUGGESTED if above_bar else "", "")
            carries = status in (SUGGESTED, CONFIRMED)
            if (carries or all_elements) and id in self._elements and element in (None, id):
                passage = (decided_text and _now(decided_text, passages)) or passages[best]
                score, overlap, tfidf, bert = (round(term, DECIMALS) for term in terms)
                spans = self._matcher.spans(fold(passage.text), id, is_classical=is_classical)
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
                        suggested=carries,
                        status=status,
                        passage=passage.text,
                        where=describe_place(passage.place, passage.heading, self._language),
                        matched=tuple(dict.fromkeys(passage.text[start:end] for start, end in spans)),
                        era=era,
                    )
                )
        return sorted(findings, key=standing, reverse=True)

    def _ids(self, scorer: str) -> list[str]:
        if scorer not in self._scorers:
            self._scorers[scorer] = json.loads(
                self._store.value("SELECT elements FROM scorers WHERE key = ?", scorer)
            )
        return self._scorers[scorer]


def standing(finding: Finding) -> tuple[bool, bool, float]:
    """What the teacher has confirmed comes first, and what they have rejected last."""
    return finding.status == CONFIRMED, finding.status != REJECTED, finding.score


def top_resources(by_resource: Iterable[list[Finding]], count: int) -> list[Finding]:
    return heapq.nlargest(count, (findings[0] for findings in by_resource if findings), key=standing)


def _now(decided: str, passages: list[Passage]) -> Passage | None:
    """The decided passage as it stands after any edits."""
    by_text = {passage.text: passage for passage in passages}
    closest = [decided] if decided in by_text else get_close_matches(decided, by_text, n=1, cutoff=0.4)
    return by_text[closest[0]] if closest else None
