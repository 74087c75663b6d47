"""Zips an export's text and pictures, in as many parts as the upload limit needs."""

import io
from collections.abc import Collection, Iterable
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from bot.files.pictures import Picture
from bot.messages.replies import File
from engine import limits
from engine.errors import Refusal
from engine.parsing.cases.writing import picture_path

# The bytes that a zip adds for one file: two headers with its name, and the end record.
_ZIP_OVERHEAD = 400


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
