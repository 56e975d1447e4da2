"""CSV and TSV. In a course folder they are mostly exports about students, so none is taken for material."""

from resourcekg.documents.formats import plain
from resourcekg.documents.model import NotMaterial
from resourcekg.documents.outline import Content
from resourcekg.documents.rosters import without_rosters


def read(data: bytes) -> list[Content]:
    without_rosters(plain.read(data)[0])  # A roster is refused as one.
    raise NotMaterial(
        "a CSV table is not taken for teaching material. Use `resourcekg import`, or save it as .xlsx to score it."
    )
