"""The curriculum behind students' paths."""

import threading
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from resourcekg.saving import replacing
from resourcekg.study.curriculum import Curriculum, has_substance
from resourcekg.workspace.context import Context
from resourcekg.workspace.graph import KnowledgeGraph

_DERIVING = threading.Lock()


def curriculum_of(context: Context) -> Curriculum:
    """It is derived from the graph once for each change of the workspace, not for each student."""
    with _DERIVING:
        path = context.store.models.derived(f"curriculum-{context.library.fingerprint[:12]}.json")
        # A missing or damaged file only means deriving it again.
        with suppress(OSError, ValueError):
            return _loaded(path)
        with context.store.transaction(writing=False):
            index = context.store.resources.index()
            graph = KnowledgeGraph(context).build(students=False, matching=False)
            blank = {
                index.name(each)
                for each in index
                if each.file
                and not each.is_catalogued
                and not has_substance(context.store.contents.text(each.id))
            }
        curriculum = Curriculum.of(graph, blank)
        with replacing(path) as draft:
            draft.touch(0o600)
            draft.write_text(curriculum.to_json(), "utf-8")
        context.store.models.drop_stale()
        return curriculum


@lru_cache(maxsize=1)
def _loaded(path: Path) -> Curriculum:
    return Curriculum.from_json(path.read_text("utf-8"))
