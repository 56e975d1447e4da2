"""From a course's text and the teacher's edits to its map of concepts."""

from functools import lru_cache

from resourcekg.graph.concepts.choosing import Weights, choose_concepts, shipped_weights
from resourcekg.graph.concepts.edits import Edit, edited_concepts, edited_links
from resourcekg.graph.concepts.mentions import Finder
from resourcekg.graph.concepts.model import Concept, ConceptMap, Material
from resourcekg.graph.concepts.placing import place_concepts
from resourcekg.graph.concepts.relations import find_links, without_cycles
from resourcekg.graph.concepts.variants import fuse_variants

VERSION = 1
"""Raise it when the same text gives other concepts, so that stored ones are drafted again."""
_COURSES_KEPT = 4


def found_concepts(material: Material, weights: Weights) -> list[Concept]:
    """Return them fused, without those that only ever stand inside a longer name."""
    concepts = fuse_variants(choose_concepts(material, weights), material)
    finder = Finder(concepts)
    standing = {concept.name for piece in material.pieces for concept, _, _ in finder.find(piece.text)}
    return [concept for concept in concepts if concept.name in standing]


@lru_cache(_COURSES_KEPT)
def _found(material: Material) -> list[Concept]:
    """One correction after another does not search the text again."""
    return found_concepts(material, shipped_weights())


def draft_concepts(material: Material, edits: tuple[Edit, ...] = ()) -> ConceptMap:
    concepts, withdrawn = edited_concepts(_found(material), edits, material)
    placed = place_concepts(concepts, material)
    concepts = [each.concept for each in placed]
    links = without_cycles(edited_links(find_links(placed, material), edits, concepts))
    return ConceptMap(material, concepts, links, withdrawn)
