"""Exports and imports a campaign: as plain JSON or, if it has pictures, as a zip.

A large export is in several parts. The first holds the campaign. The others hold only pictures, in any order.
"""

import asyncio
import posixpath
from collections.abc import Collection
from typing import NamedTuple, get_args

from bot.campaigns import exports
from bot.campaigns.album import require_picture_room
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.visit import Visit
from bot.features.setup import views
from bot.files.pictures import STORED_BYTES, Picture, pixels_to_prepare, prepare
from bot.files.zips import ZippedFile, is_zip, pack, unpack
from bot.listings import Scope
from bot.messages.replies import File, Reply
from bot.storage import pictures as stored
from engine import limits
from engine.errors import Refusal, quoted
from engine.model.things import pictures_in

# Posted buttons hold an index into this, so don't reorder it.
SCOPES: tuple[Scope | None, ...] = (None, *get_args(Scope))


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


async def export_campaign(visit: Visit) -> Reply:
    async with heavy_slot(visit):
        game, viewer = visit.game, visit.viewer
        document = await asyncio.to_thread(exports.export_campaign, visit.listing.name, game, viewer)
        names = await asyncio.to_thread(lambda: sorted(pictures_in(exports.exported(game, viewer))))
        pictures = await visit.campaign.album.load(names)
        files = await asyncio.to_thread(pack, File("campaign.json", document), list(pictures.values()))
    return views.exported(visit.listing, files)


async def import_campaign(visit: Visit, data: bytes, scope: Scope | None, *, agreed: bool = False) -> Reply:
    """Imports a campaign or a part of one. Call it inside `heavy_slot`.

    If it would replace the campaign that is played here, it asks first, unless the user has `agreed`.
    """
    bundle, directory = await asyncio.to_thread(open_bundle, data), visit.services.directory
    if bundle.document is None:
        return await _add_part(visit, bundle)
    played = await directory.covered_by(visit.member, scope)
    name, game, contents = await asyncio.to_thread(exports.import_campaign, bundle.document, visit.id)
    if played and not agreed:
        file = File("campaign.zip" if bundle.members else "campaign.json", data)
        return views.would_replace(played, name, file, SCOPES.index(scope))
    wanted = pictures_in(game.records())
    pictures = await asyncio.to_thread(bundle.pictures, wanted)
    contents += [statement for each in pictures for statement in stored.add(visit.id, each.name, each.data)]
    listing = await directory.start(visit.member, visit.id, name, scope, contents)
    visit.leave()
    return views.imported(listing, game, len(wanted) - len(pictures))


async def _add_part(visit: Visit, bundle: Bundle) -> Reply:
    out_of_order = Refusal(
        "That is a later part of an export, with only pictures. "
        "Import part 1 first, then this where that campaign is played, as its Overseer."
    )
    if not (visit.campaign_id and visit.viewer.overseer):
        raise out_of_order
    await visit.enter(visit.campaign_id)
    campaign = visit.campaign
    if not (pictures := await asyncio.to_thread(bundle.pictures, pictures_in(campaign.game.records()))):
        raise out_of_order
    async with campaign.lock:
        used = pictures_in(campaign.game.records())
        await campaign.store(await campaign.album.adding(used, pictures))
        missing = len(used.difference(await stored.sizes(campaign.database, campaign.id)))
    return views.part_added(visit.listing, len(pictures), missing)
