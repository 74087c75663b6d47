"""Zips, in memory: reading an upload within limits, and packing an export in as many parts as uploads need."""

import io
import posixpath
import zlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.files.pictures import Picture
from bot.messages.replies import File
from engine import limits
from engine.errors import Refusal, quoted
from engine.parsing.cases.writing import picture_path

_ENTRY_SIGNATURE = b"PK\x01\x02"
_UTF8_NAME = 0x800
_DEEPEST = 2
_DAMAGED = (BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError, OverflowError)
# The bytes that a zip adds for one file: two headers with its name, and the end record.
_ZIP_OVERHEAD = 400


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


def _zipped(text: File | None, pictures: Iterable[Picture]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        if text:
            archive.writestr(ZipInfo(text.name), text.data, ZIP_DEFLATED)
        for picture in pictures:
            archive.writestr(ZipInfo(picture_path(picture.name)), picture.data, ZIP_STORED)
    return file.getvalue()


def _shares(pictures: Iterable[Picture], first_room: int, later_room: int) -> list[list[Picture]]:
    """Splits the pictures into groups that each fit in one part."""
    shares: list[list[Picture]] = [[]]
    left = first_room
    for picture in pictures:
        size = len(picture.data) + _ZIP_OVERHEAD
        if size > later_room:
            raise Refusal("The text and its largest picture don't fit in one upload here.")
        if size > left:
            shares.append([])
            left = later_room
        shares[-1].append(picture)
        left -= size
    return shares


def pack(text: File, pictures: Collection[Picture], *, text_in_every_part: bool = False) -> list[File]:
    """The text file alone if there are no pictures, or else zips named after it. Slow, so run it in a thread."""
    if not pictures:
        return [text]
    name, room = text.name.rpartition(".")[0], limits.UPLOAD_BYTES - len(_zipped(text, ()))
    shares = _shares(pictures, room, room if text_in_every_part else limits.UPLOAD_BYTES)
    if len(shares) == 1:
        return [File(f"{name}.zip", _zipped(text, pictures))]
    return [
        File(
            f"{name}-{number}-of-{len(shares)}.zip", _zipped(text if text_in_every_part or number == 1 else None, share)
        )
        for number, share in enumerate(shares, 1)
    ]
