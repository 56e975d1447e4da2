"""The sizes past which input is refused."""

from resourcekg.documents.model import UnreadableFile

MEGABYTE = 2**20
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_MARKUP_BYTES = 50 * MEGABYTE
MAX_CELLS = 2_000_000
MAX_ZIP_BYTES = 4096 * MEGABYTE
MAX_FILES = 100_000
MAX_DEPTH = 40


def check_size(size: int, limit: int, subject: str = "the file") -> None:
    if size > limit:
        raise UnreadableFile(
            f"{subject} is larger than {limit // MEGABYTE} MB. Split it into smaller files and run again."
        )
