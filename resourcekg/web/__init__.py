"""Local pages and a JSON API. They only call `Workspace`."""
