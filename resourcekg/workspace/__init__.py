"""The public API: it runs the steps and owns the SQLite file."""

from resourcekg.workspace.api import Workspace
from resourcekg.workspace.settings import Settings

__all__ = ["Settings", "Workspace"]
