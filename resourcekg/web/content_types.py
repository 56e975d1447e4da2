"""Content types that are the same on every computer."""

import mimetypes

_OFFICE = "application/vnd.openxmlformats-officedocument"
# What we serve, where Python's own table lacks it or changes between versions.
_TYPES = {
    ".js": "text/javascript",
    ".vtt": "text/vtt",
    ".md": "text/markdown",
    ".rtf": "application/rtf",
    ".epub": "application/epub+zip",
    ".docx": f"{_OFFICE}.wordprocessingml.document",
    ".xlsx": f"{_OFFICE}.spreadsheetml.sheet",
    ".pptx": f"{_OFFICE}.presentationml.presentation",
    ".ppsx": f"{_OFFICE}.presentationml.slideshow",
    ".odt": "application/vnd.oasis.opendocument.text",
    ".ods": "application/vnd.oasis.opendocument.spreadsheet",
    ".odp": "application/vnd.oasis.opendocument.presentation",
}


def pin_content_types() -> None:
    """Python follows the Windows registry, where any program can make .js `text/plain`, which no browser runs."""
    # A new table holds only what Python itself knows.
    types = mimetypes.MimeTypes().types_map[True] | _TYPES
    for ending in mimetypes.types_map.keys() | types.keys():
        if ending.startswith("."):
            mimetypes.add_type(types.get(ending, "application/octet-stream"), ending)
