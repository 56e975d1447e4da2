"""TF-IDF over single characters and pairs, which needs no word cutting and so suits classical text."""

import re
import zlib
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

_CODE_BITS = 21
_KEY_BITS = 2 * _CODE_BITS + 1
_LATIN_WORD = re.compile("[a-z]{3,}")

Keys = NDArray[np.int64]


class Grams:
    """The vocabulary and its IDF come from the library alone, so no other file of a run can move a score."""

    def __init__(self, documents: Sequence[str], words: Iterable[str] = ()) -> None:
        _, keys, _ = _count(documents)
        self._keys = np.union1d(keys, _count(list(words))[1])
        frequency = np.bincount(np.searchsorted(self._keys, keys), minlength=len(self._keys))
        self._idf = np.log((len(documents) + 1) / (frequency + 1)) + 1
        self._unseen_idf = np.log(len(documents) + 1) + 1

    def vectors(self, texts: Sequence[str]) -> csr_array:
        """Unit vectors of (1 + log count) · idf. Unseen grams have no column but count in the length."""
        rows, keys, counts = _count(texts)
        columns = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        seen = self._keys[columns] == keys
        values = (1 + np.log(counts)) * np.where(seen, self._idf[columns], self._unseen_idf)
        lengths = np.sqrt(np.bincount(rows, values**2, minlength=len(texts)))
        matrix = csr_array((values[seen], (rows[seen], columns[seen])), shape=(len(texts), len(self._keys)))
        return csr_array(diags_array(1 / np.maximum(lengths, 1e-9)) @ matrix)

    def is_single(self) -> NDArray[np.bool_]:
        """Which columns are single characters."""
        return self._keys < 1 << _CODE_BITS

    def columns(self, grams: Sequence[str]) -> NDArray[np.intp]:
        """Where each of these known characters or pairs stands."""
        keys = [ord(gram[0]) << _CODE_BITS | ord(gram[1]) if gram[1:] else ord(gram) for gram in grams]
        return np.searchsorted(self._keys, np.array(keys, np.int64))


def _count(texts: Sequence[str]) -> tuple[Keys, Keys, Keys]:
    """Each text's position, its distinct grams as numbers, and how often each occurs."""
    joined = "\n".join(texts)
    codes = np.frombuffer(joined.encode("utf-32-le"), np.uint32).astype(np.int64)
    rows = np.repeat(np.arange(len(texts)), [len(text) + 1 for text in texts])[: len(codes)] << _KEY_BITS
    is_han = ((codes >= 0x3400) & (codes < 0xA000)) | ((codes >= 0x20000) & (codes < 0x323B0))
    pairs = (rows[:-1] | codes[:-1] << _CODE_BITS | codes[1:])[is_han[:-1] & is_han[1:]]
    latin = [
        rows[w.start()] | 1 << 2 * _CODE_BITS | zlib.crc32(w[0].encode())
        for w in _LATIN_WORD.finditer(joined)
    ]
    found, counts = np.unique_counts(
        np.concatenate([(rows | codes)[is_han], pairs, np.array(latin, np.int64)])
    )
    return found >> _KEY_BITS, found & ((1 << _KEY_BITS) - 1), counts
