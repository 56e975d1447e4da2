"""Which phrases are concepts, of what kind, and how important."""

import json
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from itertools import repeat
from operator import mul
from pathlib import Path

from resourcekg.graph.concepts.model import Concept, Kind, Material
from resourcekg.graph.concepts.phrases import find_phrases
from resourcekg.graph.concepts.traits import EVENT, Describer, Traits, general_count, is_tagged_as_a_name
from resourcekg.graph.gazetteer import load_gazetteer

WEIGHTS = Path(__file__).with_name("weights.json")
QUESTIONS = ("concept", "person", "key")
SURE = 0.72
"""The chance from which any phrase is taken for a concept."""
_WORTH_THE_DOUBT = 0.17
"""From this importance, a doubtful one is taken too: a missing key concept costs more than a stray one."""
_PERSON = 0.4
_HOPELESS = 0.1
_EVERYDAY = 1500
"""A count in jieba's dictionary, which 方法 and 资源 pass and 线程 does not."""
_NO_NAME = re.compile("[年朝代诗词写到以之的等学派寺]$|^[例再何]")
_A_LABEL = re.compile(
    "(?:概[论述况念要]|简介|分类|案例|实例|举例|特[点征]|定义|步骤|意义|历史事件|分期|时[期代]|病因|危害|人物|引例|习题课)$"
    "|^例.$|的(?:哲学|思想)$|^(?:主要|重要|重大|基本原|若|其|一个)|..[与及或].."
)

Weights = Mapping[str, Mapping[str, float]]
"""For each of QUESTIONS, a logistic regression on the traits."""


@cache
def shipped_weights() -> Weights:
    return json.loads(WEIGHTS.read_bytes())


def choose_concepts(material: Material, weights: Weights) -> list[Concept]:
    """Return each with its name, kind and importance. Variants are still apart."""
    phrases = find_phrases(material)
    describer = Describer(material, phrases)
    known = {each.name.lower(): each for each in material.known}
    chosen = {key: Concept(name, kind, 0.0, aliases=aliases) for key, (name, kind, aliases) in known.items()}
    for key, phrase in phrases.items():
        traits = describer.traits(key)
        as_concept = _chance(traits, weights["concept"])
        as_person = _chance(traits, weights["person"]) if _may_be_a_name(key, traits) else 0
        if key in known:
            chosen[key] = replace(chosen[key], importance=_chance(traits, weights["key"]))
        elif max(as_concept, as_person) > _HOPELESS and not _is_plain(key, traits):
            importance = max(as_concept, as_person) * _chance(traits, weights["key"])
            if kind := _kind(key, as_concept, as_person, importance):
                chosen[key] = Concept(phrase.text, kind, importance)
    return sorted(chosen.values(), key=lambda concept: -concept.importance)


def _kind(key: str, as_concept: float, as_person: float, importance: float) -> Kind | None:
    is_event = EVENT.search(key)
    if is_event and as_concept >= 0.5:
        return Kind.EVENT
    if as_person >= _PERSON and not is_event:
        return Kind.PERSON
    if as_concept < SURE and importance < _WORTH_THE_DOUBT:
        return None
    if is_event:
        return Kind.EVENT
    return Kind.PERSON if as_person > _HOPELESS else Kind.POINT


def _may_be_a_name(key: str, traits: Traits) -> bool:
    """Return whether the text treats it as a person. The tagger alone also takes 杨柳 and 陶醉 for names."""
    if traits["in the glossary"] or key.isascii() or _NO_NAME.search(key):
        return False
    if general_count(key) and not is_tagged_as_a_name(key):
        return False
    is_set_apart = any(
        f"marked {mark}" in traits for mark in ("dated", "title", "chapter", "in chapter", "heading")
    )
    return is_set_apart or traits["spoken of as a person"] > traits["count"] / 4


def _is_plain(key: str, traits: Traits) -> bool:
    """Return whether it is a section's label, a place, or an everyday word that the course never sets apart."""
    known = load_gazetteer()
    if key in known.plain_headings or (key[-1] in "说曰云写" and key[:-1] in known.authors):
        return True
    if traits["fit of its subject"] < 0.5 and any(word in key for word in known.plain_heading_words):
        return True
    if traits["cut across words"] > 0.7 and not traits["kinds of mark"] and not traits["in the glossary"]:
        return True
    if general_count(key) > _EVERYDAY and not is_tagged_as_a_name(key):
        is_set_apart = any(
            f"marked {mark}" in traits for mark in ("defined", "named", "chapter", "in chapter", "glossed")
        )
        return not is_set_apart and traits["fit of its subject"] < 1
    return not traits["in the glossary"] and (bool(_A_LABEL.search(key)) or traits.get("tags ns", 0) > 0)


def _chance(traits: Traits, weights: Mapping[str, float]) -> float:
    logit = sum(map(mul, traits.values(), map(weights.get, traits, repeat(0))))
    return (1 + math.tanh(logit / 2)) / 2
