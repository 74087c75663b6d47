"""Looks up the current go in the journal."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from engine.action.entry import Entry
from engine.action.masking import SeenEntry
from engine.action.visibility import TABLE, Sight
from engine.model import events as ev

_SEARCHED = 12  # how many of the latest actions are searched


def attacker_or_medic(seen: SeenEntry) -> int | None:
    """The being who attacked or gave First Aid in an action, if any."""
    rollers = [event.check.hands[0].being for event in seen.every(ev.CheckRolled) if event.attack or event.aid]
    rollers += [blow.attacker for blow in seen.every(ev.UnseenBlow)]
    return rollers[0] if rollers and not seen.entry.is_undo_or_redo else None


async def _public_actions(campaign: Campaign, since: int, being: int | None = None) -> Sequence[Entry]:
    """The public actions after `since`, newest first, if memory has them. Or else the latest, or a `being`'s latest."""
    if start := campaign.recent.find(since):
        return campaign.seen_lately(start, TABLE).later[::-1]
    return await campaign.journal.page(campaign.id, TABLE, being, 0, _SEARCHED)


async def has_acted_this_go(campaign: Campaign) -> bool:
    """Whether the Investigator who is up has attacked or given First Aid since their go began."""
    scene, sight = campaign.game.scene, Sight(campaign.game, TABLE)
    if not sight.player(scene.acting):
        return False
    entries = await _public_actions(campaign, scene.moment, scene.acting)
    # The action that began this go may also hold the attack that ended the last one.
    since = (entry for entry in entries if entry.stands and entry.moment == scene.moment != entry.id)
    return any(attacker_or_medic(sight.entry(entry)) == scene.acting for entry in since)


async def is_announced_again(campaign: Campaign, entry: Entry) -> bool:
    """Whether a later message, such as an undo or a change of Phase, now says whose go it is."""
    for later in await _public_actions(campaign, entry.id):
        if later.id == entry.id:
            return False
        if (later.is_undo_or_redo or later.every(ev.GoBegan)) and (await campaign.entry(later.id)).moved_play_on:
            return True
    return False
