"""A file's bytes to documents."""

from importlib import import_module
from pathlib import PurePosixPath

from resourcekg.documents.cutter import cut
from resourcekg.documents.formats import FORMATS, UNSUPPORTED, suffix_of
from resourcekg.documents.formats.plain import record_content
from resourcekg.documents.limits import check_size
from resourcekg.documents.model import Document, UnreadableFile
from resourcekg.documents.outline import Content
from resourcekg.errors import ResourceKGError

_EMPTY = "the file holds no text. If it has only pictures, run OCR on them or add a description."


def read_documents(name: str, data: bytes) -> list[Document]:
    """One document for a file, or one for each record of a jsonl file. The name's ending picks the format."""
    suffix = suffix_of(name)
    if suffix not in FORMATS:
        raise UnreadableFile(f"{name}: {UNSUPPORTED}")
    file_format = FORMATS[suffix]
    try:
        check_size(len(data), file_format.max_bytes)
        if not data:
            raise UnreadableFile("the file is empty. Copy or download it again, or remove it.")
        module = import_module(f"resourcekg.documents.formats.{file_format.module}")
        stem = PurePosixPath(name).name[: -len(suffix)]
        documents = [
            _document(content, content.id or stem, file_format.type, name) for content in module.read(data)
        ]
    except ResourceKGError as error:
        raise UnreadableFile(f"{name}: {error}") from error
    if not any(document.passages for document in documents):
        raise UnreadableFile(f"{name}: {_EMPTY}")
    return documents


def text_document(id: str | None, title: str, text: str) -> Document:
    """The document that a jsonl record with these fields gives."""
    return _document(record_content(id, title, text), id or "", "text", "")


def _document(content: Content, default_title: str, default_type: str, name: str) -> Document:
    return Document(
        id=content.id,
        title=content.title or default_title,
        passages=cut(content.paragraphs),
        headings=tuple(
            (paragraph.level, paragraph.text) for paragraph in content.paragraphs if paragraph.level
        ),
        type=content.type or default_type,
        url=content.url,
        warning=f"{name}: {content.warning}" if content.warning else "",
    )
