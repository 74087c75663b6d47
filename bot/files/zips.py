"""Reading an uploaded zip in memory, within limits on what it unpacks to."""

import io
import posixpath
import zlib
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from engine import limits
from engine.errors import Refusal, quoted

_ENTRY_SIGNATURE = b"PK\x01\x02"
_UTF8_NAME = 0x800
_DEEPEST = 2
_DAMAGED = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def _unreadable() -> Refusal:
    return Refusal("That zip is damaged, has a password, or is packed in an unusual way. Zip the files again.")


@dataclass(frozen=True)
class ZippedFile:
    """A file in a zip."""

    path: str
    archive: ZipFile
    info: ZipInfo

    def read(self, most: int = limits.ZIP_MEMBER_BYTES) -> bytes:
        if self.info.file_size > most:
            raise Refusal(f"{quoted(self.path)} is too large: a file in a zip can have {most >> 20} MiB. Shrink it.")
        # With other compression methods, zipfile can't limit how much it unpacks.
        if self.info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _unreadable()
        try:
            with self.archive.open(self.info) as file:
                # Given a size, zipfile unpacks no more than that, so a false size in the header is safe.
                return file.read(self.info.file_size)
        except _DAMAGED:
            raise _unreadable() from None


def _path(info: ZipInfo) -> str:
    name = info.filename
    if not info.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 names without setting the flag.
        as_utf8 = info.orig_filename.encode("cp437").decode(errors="replace")
        name = name if "\ufffd" in as_utf8 else as_utf8
    return posixpath.normpath(name.replace("\\", "/")).lstrip("/")


def _is_clutter(path: str) -> bool:
    parts = path.lower().split("/")
    return any(part.startswith(".") or part in ("__macosx", "thumbs.db", "desktop.ini") for part in parts)


def unpack(data: bytes) -> list[ZippedFile]:
    """The files in a zip. If it holds only zips, as Notion's export does, the files in those."""
    packed, entries, unpacked = [data], 0, 0
    for _ in range(_DEEPEST + 1):
        # Count the entries before zipfile makes an object for each.
        entries += sum(zipped.count(_ENTRY_SIGNATURE) for zipped in packed)
        if entries > limits.ZIP_FILES:
            raise Refusal(f"A zip can hold at most {limits.ZIP_FILES:,} files. Zip just the case and its pictures.")
        try:
            archives = [ZipFile(io.BytesIO(zipped)) for zipped in packed]
            members = [
                ZippedFile(_path(i), zipped, i) for zipped in archives for i in zipped.infolist() if not i.is_dir()
            ]
        except _DAMAGED:
            raise _unreadable() from None
        unpacked += sum(member.info.file_size for member in members)
        if unpacked > limits.ZIP_BYTES:
            raise Refusal(f"A zip can unpack to at most {limits.ZIP_BYTES >> 20} MiB. Take some pictures out.")
        members = [member for member in members if not _is_clutter(member.path)]
        if not members or not all(member.path.lower().endswith(".zip") for member in members):
            return members
        if unpacked > limits.ZIP_MEMBER_BYTES:
            break
        packed = [member.read() for member in members]
    raise Refusal("That zip holds other zips that are too large or too deep. Unzip it, and load the one inside.")
