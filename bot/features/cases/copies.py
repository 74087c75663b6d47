"""A previewed case, begun in a game of its own that is never stored. The latest are cached, so pages turn quickly."""

import asyncio
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from cachetools import LRUCache, TTLCache

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import writer
from bot.dispatch.services import Services
from bot.dispatch.uploads import heavy_slot
from bot.dispatch.visit import Visit
from bot.features.cases.loading import held_file, new_campaign, open_upload
from bot.features.cases.rehearsal import ReportLine
from bot.messages.replies import File
from engine.action.play import Play
from engine.action.visibility import Sight, Viewer
from engine.model.cases import Case
from engine.model.game import Game
from engine.rules.casebook import CaseThing, case_of
from engine.rules.cases.loading import begin_case

_MAX_BYTES, _SECONDS = 64 << 20, 15 * 60
_THING_BYTES, _CHARACTER_BYTES = 4 << 10, 4
# Ids count up from this one, so a button names the same thing whenever the file is read again.
_FIRST_ID = 1


@dataclass
class CaseCopy:
    """A case loaded into a temporary game. `things` are in file order, and `rehearsed` caches the last rehearsal."""

    case: Case
    campaign: Campaign
    sight: Sight
    things: list[CaseThing]
    pictures: dict[str, File]
    rehearsed: LRUCache[str, dict[str, list[ReportLine]]]


def _size(copy: CaseCopy) -> int:
    text = sum(_THING_BYTES + _CHARACTER_BYTES * (len(thing.text) + len(thing.secret)) for thing in copy.things)
    return min(text + sum(len(picture.data) for picture in copy.pictures.values()), _MAX_BYTES)


# A cache for each running bot, keyed by the id of the preview's attachment.
_CACHES: WeakKeyDictionary[Services, TTLCache[int, CaseCopy]] = WeakKeyDictionary()


async def copy_of(visit: Visit, *, sample: bool) -> CaseCopy:
    """The temporary copy of the case that is attached to the tapped preview."""
    file = held_file(visit)
    cache = _CACHES.setdefault(visit.services, TTLCache(_MAX_BYTES, _SECONDS, getsizeof=_size))
    if copy := cache.get(file.id):
        return copy
    async with heavy_slot(visit):
        opened, _ = await open_upload(visit, None if sample else file)
        campaign, viewer = new_campaign(visit), Viewer(visit.member.id, overseer=True)
        play = Play(Game(), viewer, visit.services.dice, _FIRST_ID)
        await asyncio.to_thread(begin_case, play, opened.case, writer(visit))
    campaign.game, sight = play.game, Sight(play.game, viewer)
    things = case_of(play.game, sight, play.game.scene.investigation)
    pictures = {picture.name: File(picture.name, picture.data) for picture in opened.pictures}
    cache[file.id] = copy = CaseCopy(opened.case, campaign, sight, things, pictures, LRUCache(1))
    return copy
