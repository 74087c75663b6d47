"""Opens a campaign's export: plain JSON or, if it has pictures, a zip. A large one is in several parts.

The first part holds the campaign. The others hold only pictures, and can follow in any order.
"""

import posixpath
from collections.abc import Collection
from typing import NamedTuple

from bot.campaigns.album import require_picture_room
from bot.files.pictures import STORED_BYTES, Picture, pixels_to_prepare, prepare
from bot.files.zips import ZippedFile, is_zip, unpack
from engine import limits
from engine.errors import Refusal, quoted


class Bundle(NamedTuple):
    """An uploaded export, or one part of it. A later part has no `document`."""

    document: bytes | None
    members: list[ZippedFile]

    def pictures(self, wanted: Collection[str]) -> list[Picture]:
        """Reads the wanted pictures, and refuses any whose content does not match its name.

        Slow, so run it in a thread.
        """
        members = {posixpath.basename(member.path): member for member in self.members}
        found = [member for name, member in members.items() if name in wanted]
        require_picture_room(sum(member.info.file_size for member in found))
        return [_picture(member) for member in found]


def _picture(member: ZippedFile) -> Picture:
    data = member.read(STORED_BYTES)
    if pixels_to_prepare(data) or (picture := prepare(data)).name != posixpath.basename(member.path):
        raise Refusal(f"{quoted(member.path)} has been changed since the export. Upload the zip as Veil made it.")
    return picture


def open_bundle(data: bytes) -> Bundle:
    if not is_zip(data):
        return Bundle(data, [])
    members = unpack(data)
    documents = [member for member in members if member.path.lower().endswith(".json")]
    if len(documents) == 1:
        return Bundle(documents[0].read(limits.UPLOAD_BYTES), members)
    if documents or not members or not all(member.path.endswith(".webp") for member in members):
        raise Refusal("That zip is not from /campaign export. If it holds a case, use /case load.")
    return Bundle(None, members)
