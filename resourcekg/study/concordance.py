"""Where any string stands in many texts. The texts are not cut into words, so none is cut wrongly."""

from collections.abc import Sequence

import numpy as np


class Concordance:
    def __init__(self, texts: Sequence[str]) -> None:
        self.size = len(texts)
        self._codes = _code_points("".join(f"\0{text}" for text in texts) + "\0")
        self._positions = np.argsort(self._codes, kind="stable").astype(np.int32)
        characters, starts, counts = np.unique(
            self._codes[self._positions], return_index=True, return_counts=True
        )
        self._spans = {
            chr(code): (start, start + count)
            for code, start, count in zip(characters.tolist(), starts.tolist(), counts.tolist(), strict=True)
        }
        self._text_at = np.repeat(np.arange(self.size, dtype=np.int32), [len(text) + 1 for text in texts])

    def holders(self, word: str) -> np.ndarray:
        """Return the number of the text of each occurrence, in order. A Latin word must stand whole."""
        spans = [self._spans.get(character, (0, 0)) for character in word]
        rarest = min(range(len(word)), key=lambda at: spans[at][1] - spans[at][0])
        starts = self._positions[slice(*spans[rarest])] - rarest
        for offset, character in enumerate(word):
            if offset != rarest and len(starts):
                starts = starts[self._codes.take(starts + offset, mode="clip") == ord(character)]
        if word.isascii() and len(starts):
            low, high = map(ord, "09" if word.isdigit() else "az")
            around = self._codes[np.stack([starts - 1, starts + len(word)])]
            starts = starts[((around < low) | (around > high)).all(axis=0)]
        return self._text_at[starts]

    def holds(self, word: str) -> np.ndarray:
        """Return, for each text, whether the word is in it."""
        held = np.zeros(self.size, bool)
        held[self.holders(word)] = True
        return held


def _code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
