"""What exports call resources. A title that matches no file waits on a stand-in until one does."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from resourcekg.workspace.events import COUNT_ONCE
from resourcekg.workspace.knowledge_points import link_lessons
from resourcekg.workspace.matching import Matcher, has_text, looks_like_id
from resourcekg.workspace.resources import Resources
from resourcekg.workspace.store import Store


def resource_ids(store: Store, names: Sequence[str], course: str | None = None) -> list[int]:
    """The store's numbers for the resources with exactly these ids, which are created if new."""
    present = Resources(store)
    removed = dict(store.rows("SELECT path, id FROM resources WHERE removed"))
    create = "INSERT INTO resources (path, title) VALUES (?, ?) RETURNING id"
    ids = {}
    for name in dict.fromkeys(names):
        found = (course and present.find(f"{course}/{name}")) or present.find(name)
        ids[name] = found.id if found else removed.get(name) or store.value(create, name, name)
    return [ids[name] for name in names]


def resolve(
    store: Store, names: Sequence[str], needed: Collection[str], course: str | None, *, are_ids: bool
) -> tuple[dict[str, int], list[str]]:
    """The resource of each name, and the names that matched none. Of those, the `needed` get a stand-in."""
    scope = course or ""
    if course:
        # The same export again, now with its course named.
        store.run_each(
            """UPDATE OR IGNORE titles SET course = ? WHERE title = ? AND course = ''
               AND resource NOT IN (SELECT id FROM resources WHERE course != '' OR imported)""",
            ((course, name) for name in names),
        )
    attach_titles(store)
    present = Resources(store)
    titles = [name for name in names if not (are_ids and _is_id(present, name, course))]
    known = dict(store.rows("SELECT title, resource FROM titles WHERE course = ? AND resource", scope))
    ids = Matcher(present, course).match(titles) | {title: known[title] for title in titles if title in known}
    for title in titles:
        if title not in ids and title in needed:
            ids[title] = _stand_in(store, title, scope)
    store.run_each("INSERT OR REPLACE INTO titles VALUES (?, ?, ?)", ((t, scope, ids.get(t)) for t in titles))
    exact = [name for name in names if name not in ids and name in needed]
    ids |= zip(exact, resource_ids(store, exact, course), strict=True)
    real = {id for (id,) in store.rows("SELECT id FROM resources WHERE course != '' OR imported")}
    # Bare ids in a workspace without material have nothing to be matched to.
    return ids, [name for name in names if ids.get(name) not in real and (real or not are_ids)]


def attach_titles(store: Store) -> None:
    """Moves activity and scores from waiting titles to the resources that now match them."""
    with store.transaction():
        present = Resources(store)
        titles: dict[str, dict[str, int | None]] = defaultdict(dict)
        for title, course, id in store.rows("SELECT title, course, resource FROM titles"):
            titles[course][title] = id
        for course, held in titles.items():
            for title, resource in Matcher(present, course).match(held).items():
                old = held[title]
                if old is None or (old in present and not has_text(present[old])):
                    _move(store, title, course, old, resource)
        link_lessons(store)


def _is_id(present: Resources, name: str, course: str | None) -> bool:
    if looks_like_id(name) or (course and present.find(f"{course}/{name}")):
        return True
    found = present.find(name)
    return bool(found and has_text(found) and (not course or found.course in ("", course)))


def _stand_in(store: Store, title: str, course: str) -> int:
    """Its id must not be a scored file's path, which would then name two resources."""
    path = f"{course}/{title}" if course else title
    if store.value("SELECT 1 FROM resources WHERE path = ? AND course != ''", path):
        path = f"?/{path}"
    found = store.value("SELECT id FROM resources WHERE path = ? AND course = ''", path)
    return int(
        found or store.value("INSERT INTO resources (path, title) VALUES (?, ?) RETURNING id", path, title)
    )


def _move(store: Store, title: str, course: str, old: int | None, new: int) -> None:
    store.run("UPDATE titles SET resource = ? WHERE title = ? AND course = ?", new, title, course)
    store.run("UPDATE quiz_scores SET resource = ? WHERE subject = ? AND resource IS NULL", new, title)
    store.mark_changed()
    if old is None:
        return
    moved = "SELECT student, ?, action, time, rating, count FROM events WHERE resource = ?"
    store.run(f"INSERT INTO events {moved} {COUNT_ONCE}", new, old)
    for table in ("titles", "quiz_scores", "statements", "decisions"):
        store.run(f"UPDATE OR IGNORE {table} SET resource = ? WHERE resource = ?", new, old)
    for end in ("head_resource", "tail_resource"):
        store.run(f"UPDATE relations SET {end} = ? WHERE {end} = ?", new, old)
    for table in ("events", "decisions"):
        store.run(f"DELETE FROM {table} WHERE resource = ?", old)
    store.run("DELETE FROM resources WHERE id = ?", old)
