"""Writes the shipped library's vectors: python -m tools.library_vectors

Run it after changing the texts or keywords in keywords/. It encodes only what the file lacks; after a change to the
encoder, pass --all.
"""

import argparse

import numpy as np

from resourcekg.library import load_library
from resourcekg.scoring.encoder import Encoder
from resourcekg.scoring.examples import TrainingExamples, keyword_lists
from resourcekg.scoring.library_vectors import FILE, MODEL, shipped_vectors, write_vectors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="Encode every text anew.")
    arguments = parser.parse_args()
    library = load_library()
    lists, _ = keyword_lists(library)
    texts = sorted({*TrainingExamples.of(library).texts, *lists})
    vectors = {} if arguments.all else shipped_vectors(MODEL, texts)
    missing = [text for text in texts if text not in vectors]
    if missing:
        vectors.update(zip(missing, Encoder(MODEL).encode(missing), strict=True))
    write_vectors(texts, np.array([vectors[text] for text in texts]))
    print(f"{FILE}: {len(texts)} vectors, {len(missing)} of them new")


if __name__ == "__main__":
    main()
