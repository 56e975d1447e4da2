"""Curriculum civics for university courses. Start with `Workspace`."""

from importlib import import_module
from typing import TYPE_CHECKING

from resourcekg.errors import ResourceKGError

if TYPE_CHECKING:
    from resourcekg.workspace import Settings, Workspace

__all__ = ["ResourceKGError", "Settings", "Workspace"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that `--help` does not wait for numpy.
    if name in __all__:
        return getattr(import_module("resourcekg.workspace"), name)
    raise AttributeError(name)
