"""The resources as a fitted recommender remembers them."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from resourcekg.language import Language
from resourcekg.recommend.dataset import ELEMENT, TOPIC, Dataset
from resourcekg.recommend.matrices import Indices, Mask, indicator, weigh_by_rarity
from resourcekg.recommend.places import Places
from resourcekg.recommend.text import TextIndex

CHIEF_TOPICS = 2


@dataclass(frozen=True, eq=False)
class Catalogue:
    resources: list[str]
    titles: list[str]
    listable: Mask
    others: Mask  # listed after those
    nameable: Mask  # what a reason may name
    links: csr_array  # resources × entities
    entity_keys: list[str]
    names: dict[str, list[str]]  # of the entities, by language
    is_element: Mask
    element_links: csr_array  # `links` with every entity but the elements emptied
    topic_links: csr_array  # likewise the knowledge points, by how often it names them and how few others do
    index: TextIndex
    places: Places
    courses: list[list[int]]

    @classmethod
    def of(cls, dataset: Dataset) -> Self:
        links = csr_array(dataset.links, dtype=np.float32).maximum(0).sorted_indices()
        entities = dataset.entities
        listable = np.asarray(dataset.catalogue, bool)
        is_element = np.array([entity.kind == ELEMENT for entity in entities], bool)
        is_topic = np.array([entity.kind == TOPIC for entity in entities], bool)
        index = TextIndex.of(dataset)
        return cls(
            resources=list(dataset.resources),
            titles=[title or name for title, name in zip(dataset.titles, dataset.resources, strict=True)],
            listable=listable,
            others=np.zeros_like(listable) if dataset.others is None else dataset.others & ~listable,
            nameable=np.ones_like(listable),
            links=links,
            entity_keys=[entity.key for entity in entities],
            names={"zh": [e.name for e in entities], "en": [e.name_en or e.name for e in entities]},
            is_element=is_element,
            element_links=_only(links, is_element),
            topic_links=weigh_by_rarity(_by_mentions(_only(links, is_topic), index)),
            index=index,
            places=dataset.places,
            courses=dataset.courses,
        )

    def elements_of(self, resource: int) -> list[int]:
        """Return the elements that it carries, the strongest first."""
        elements: list[int] = _by_strength(self.element_links, resource).tolist()
        return elements

    def chief_element(self, resource: int, wanted: str | None = None) -> int | None:
        """Return the wanted element, or else that of its best entry, or else its strongest."""
        by_key = {self.entity_keys[element]: element for element in self.elements_of(resource)}
        keys = (wanted, *self.places.elements(resource), *by_key)
        return next((by_key[key] for key in keys if key in by_key), None)

    def chief_topics(self, resource: int) -> list[int]:
        """Return its strongest knowledge points, less those that its title or a stronger one holds."""
        said = self.titles[resource]
        topics: list[int] = []
        for topic in _by_strength(self.topic_links, resource):
            name = self.names["zh"][topic]
            if name not in said:
                topics.append(topic)
                said += f"\n{name}"
            if len(topics) == CHIEF_TOPICS:
                break
        return topics

    def entity_name(self, entity: int, language: Language) -> str:
        return self.names[language][entity]

    def carrying(self, element: str) -> Mask:
        """Return the resources that are linked to the element with this key."""
        has_key = np.array([key == element for key in self.entity_keys], bool)
        is_wanted = (has_key & self.is_element).astype(np.float32)
        return indicator(self.links) @ is_wanted > 0


def _only(links: csr_array, kept: Mask) -> csr_array:
    links = links.copy()
    links.data *= kept[links.indices]
    links.eliminate_zeros()
    return links


def _by_mentions(links: csr_array, index: TextIndex) -> csr_array:
    """Return the links, each weighing the characters that its entity's name takes up in the text."""
    names = [name.partition("\n")[0] for name in index.entity_names]
    resources = np.repeat(np.arange(links.shape[0]), np.diff(links.indptr))
    links.data[:] = [
        1 + len(names[entity]) * index.texts[resource].count(names[entity])
        for resource, entity in zip(resources.tolist(), links.indices.tolist(), strict=True)
    ]
    return links


def _by_strength(links: csr_array, resource: int) -> Indices:
    own = slice(links.indptr[resource], links.indptr[resource + 1])
    entities: Indices = links.indices[own][np.argsort(-links.data[own], kind="stable")]
    return entities
