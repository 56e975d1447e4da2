"""Zip members read in memory, within the size limits."""

import zipfile
import zlib

from resourcekg.documents.limits import MAX_FILE_BYTES, check_size
from resourcekg.documents.model import UnreadableFile

# zipfile lets each decompressor's own error through.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)
ENCRYPTED = "the file is password-protected. Save a copy without the password and run again."
DAMAGED = "the file is damaged or is not what its name says. Open it, save a fresh copy and run again."


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.flag_bits & 1:
        raise UnreadableFile(ENCRYPTED)
    check_size(member.file_size, MAX_FILE_BYTES)
    # zipfile puts no bound on what bzip2 and LZMA unpack at a time.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableFile("the zip uses an unusual compression. Unpack it yourself and run again.")
    try:
        with archive.open(member) as stream:
            # Asking for the declared size keeps a false one from filling the memory.
            return stream.read(member.file_size)
    except (*ZIP_ERRORS, OSError) as error:
        raise UnreadableFile(DAMAGED) from error
