"""The curriculum behind students' paths."""

import json
from pathlib import Path
from typing import NamedTuple

from resourcekg.documents.formats import DESCRIBED, suffix_of
from resourcekg.saving import write_private
from resourcekg.study.curriculum import Curriculum, has_substance
from resourcekg.workspace.context import Context
from resourcekg.workspace.derived import Derived
from resourcekg.workspace.graph import KnowledgeGraph


class _Kept(NamedTuple):
    curriculum: Curriculum
    resources: frozenset[str]
    """All that there were, lessons or not."""


def curriculum_of(context: Context) -> Curriculum:
    derived = derived_curriculum(context)
    kept = derived.current() if context.waits else derived.latest(lambda each: each.resources)
    return kept.curriculum


def derived_curriculum(context: Context) -> Derived[_Kept]:
    """Return what is drawn from the graph once for each change of the workspace, not for each student."""
    return Derived(
        context.store,
        "curriculum.json",
        version=lambda: f"{context.store.revision}-{context.library.fingerprint[:12]}",
        make=lambda: _make(context),
        write=_write,
        read=_read,
    )


def _make(context: Context) -> _Kept:
    store = context.store
    with store.transaction(writing=False):
        index = store.resources.index()
        graph = KnowledgeGraph(context).build(students=False, matching=False)
        blank = {
            index.name(each)
            for each in index
            if each.file
            and not each.is_catalogued
            and suffix_of(each.file) not in DESCRIBED
            and not has_substance(store.contents.text(each.id))
        }
    return _Kept(Curriculum.of(graph, blank), frozenset(map(index.name, index)))


def _write(kept: _Kept, path: Path) -> None:
    write_private(path, json.dumps([kept.curriculum.to_json(), list(kept.resources)], ensure_ascii=False))


def _read(path: Path) -> _Kept:
    curriculum, resources = json.loads(path.read_text("utf-8"))
    return _Kept(Curriculum.from_json(curriculum), frozenset(resources))
