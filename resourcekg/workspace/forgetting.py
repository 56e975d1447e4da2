"""Removing a student so that no byte of them stays in the workspace."""

import shutil

from resourcekg.errors import ResourceKGError
from resourcekg.workspace.events import student_id
from resourcekg.workspace.lists import MODELS_FOLDER
from resourcekg.workspace.store import Store

_STUDENT_COLUMNS = """
    SELECT tables.name, columns.name FROM sqlite_schema tables, pragma_table_info(tables.name) columns
    WHERE tables.type = 'table' AND columns.name IN ('student', 'friend')"""


def forget(store: Store, code: str) -> int:
    """Returns the number of records that went with the student."""
    with store.transaction():
        student = student_id(store, code)
        removed = sum(
            store.run(f"DELETE FROM {table} WHERE {column} = ?", student)
            for table, column in list(store.rows(_STUDENT_COLUMNS))
        )
        store.run("DELETE FROM students WHERE id = ?", student)
        store.mark_changed()
        # Every fitted model has learnt from the student. Within the transaction, a kill cannot spare them.
        if (store.folder / MODELS_FOLDER).exists():
            shutil.rmtree(store.folder / MODELS_FOLDER)
    # Deleted rows are zeroed, but copies linger in inner pages and in the write-ahead log.
    store.run("VACUUM")
    if store.value("PRAGMA wal_checkpoint(TRUNCATE)"):
        raise ResourceKGError(
            f"{store.path}: the student is removed, but another command keeps the log that names them. "
            "End that command; the log goes with it."
        )
    return removed
