"""Files to clean passages that know their page, slide or heading."""

from resourcekg.documents.listing import Listing, SourceFile, find_files
from resourcekg.documents.model import (
    READER_VERSION,
    Document,
    NotMaterial,
    Passage,
    UnreadableFile,
    describe_place,
)
from resourcekg.documents.reader import read_documents, text_document
from resourcekg.documents.text import clean, decode, fold, natural_key, web_address

__all__ = [
    "READER_VERSION",
    "Document",
    "Listing",
    "NotMaterial",
    "Passage",
    "SourceFile",
    "UnreadableFile",
    "clean",
    "decode",
    "describe_place",
    "find_files",
    "fold",
    "natural_key",
    "read_documents",
    "text_document",
    "web_address",
]
