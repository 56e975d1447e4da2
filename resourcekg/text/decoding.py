"""Telling which encoding a file was saved in."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from contextlib import suppress

from resourcekg.errors import Problem, ResourceKGError
from resourcekg.language import Phrase

SAVE_AS_UTF8 = Phrase("请另存为 UTF-8 编码后重试。", "Save it as UTF-8 and run again.")
UNKNOWN_ENCODING = Problem(
    "",
    Phrase("文本的编码不是 UTF-8、UTF-16、GBK 或 Big5。", "the text is not UTF-8, UTF-16, GBK or Big5."),
    SAVE_AS_UTF8,
)


def decode(data: bytes, declared: str | None = None) -> str:
    """Return the text of a file in UTF-8, UTF-16, GBK (GB18030), Big5 or the encoding that it declares."""
    encoding = detect_encoding(data, declared)
    if encoding is None:
        raise ResourceKGError.of(UNKNOWN_ENCODING)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise ResourceKGError.of(UNKNOWN_ENCODING) from error


def detect_encoding(sample: bytes, declared: str | None = None) -> str | None:
    """Return the codec for a file that holds these lines, or None if no usual one reads them."""
    # A sample may end inside a UTF-16 character, so the mark alone must tell.
    if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf-16"
    with suppress(UnicodeError):
        sample.decode("utf-8")
        # A short UTF-8 text rich in punctuation can look tidier as GBK, but is never valid UTF-8 by accident.
        return "utf-8-sig"
    from charset_normalizer import from_bytes

    encodings = ["gb18030", "big5"]
    if declared:
        encodings.append(declared)
    best = from_bytes(sample, cp_isolation=encodings, threshold=1).best()
    return best.encoding if best else None
