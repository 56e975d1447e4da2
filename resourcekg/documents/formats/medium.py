"""Videos, recordings and VR scenes, which have no text of their own."""

from resourcekg.documents.outline import Content


def read(data: bytes) -> list[Content]:
    return [Content([])]
