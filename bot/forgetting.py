"""Erasing one user from a server, for good."""

from bot.services import Services
from bot.storage import erasure
from engine.investigators import forget_player
from engine.play import Play
from engine.visibility import Viewer


async def forget_user(services: Services, guild: int, user: int) -> None:
    """Their Investigators go last, so that if this is cut short, running it again finishes the job."""
    database = services.database
    for listing in list(await services.directory.listings(guild)):
        campaign = await services.campaigns.get(listing.id)
        async with campaign.lock:
            beings = await erasure.beings_of(database, campaign.id, user)
            try:
                calls = await erasure.scrub_history(database, campaign.id, user, beings)
                play = Play(campaign.game, Viewer(user), services.dice, 0)
                forget_player(play, user)
                for call in play.game.calls():
                    if call.id in calls:
                        play.put(call.but(reason=""))
                await database.write(*erasure.forget(campaign.id, user, beings, play.changes()))
            finally:
                await campaign.load()
        for key in list(campaign.posts):
            services.live.touch(campaign, key)
    await erasure.erase_drafts(database, guild, user)
    await erasure.wipe_traces(database)
