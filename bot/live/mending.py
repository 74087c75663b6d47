"""After a start: bringing up to date the live messages that a crash or a restore left behind."""

import logging

from bot.campaigns.cache import Campaigns
from bot.errors import StorageError, log_fault
from bot.live.redrawer import Redrawer

log = logging.getLogger(__name__)


async def mend(campaigns: Campaigns, live: Redrawer, ids: list[int]) -> None:
    """One campaign at a time, so that play comes first. The rest are looked at when someone next plays them."""
    for id in ids:
        try:
            campaign = await campaigns.get(id)
        except StorageError:
            continue  # The host has been told.
        except Exception as error:
            log_fault(log, "Mending a board", error)
            continue
        if campaign.mending:
            campaign.mending = False
            await live.catch_up_now(campaign)
