"""Files to clean passages that know their page, slide or heading."""

from resourcekg.documents.model import READER_VERSION, Document, Passage, UnreadableFile, describe_place
from resourcekg.documents.text import clean, decode, fold, natural_key

__all__ = [
    "READER_VERSION",
    "Document",
    "Passage",
    "UnreadableFile",
    "clean",
    "decode",
    "describe_place",
    "fold",
    "natural_key",
]
