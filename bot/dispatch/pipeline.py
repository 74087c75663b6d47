"""The steps around every command, button and form: dropping repeats, checking access, handling errors, replying."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto

import discord

from bot.dispatch.errors import explain
from bot.dispatch.finishing import finished
from bot.dispatch.form_edits import with_original
from bot.dispatch.services import Services
from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone, NoCampaign, NoServer, StorageError, log_fault
from bot.live.moments import with_moment
from bot.messages.delivery import Delivery
from bot.messages.replies import Form, Reply
from engine.errors import Refusal

log = logging.getLogger(__name__)


class Needs(Enum):
    """What a command or a control requires before it runs."""

    LISTING = auto()  # like NOTHING, but the game is not loaded, so it works even if that is damaged
    NOTHING = auto()
    CAMPAIGN = auto()
    OVERSEER = auto()


async def admit(visit: Visit, needs: Needs, campaign: int = 0) -> None:
    """Finds the visit's campaign, and refuses unless `needs` is met."""
    await visit.enter(campaign, load=needs is not Needs.LISTING)
    if needs in (Needs.CAMPAIGN, Needs.OVERSEER) and not visit.campaign_id:
        raise NoCampaign if visit.member.guild else NoServer
    if needs == Needs.OVERSEER and not visit.viewer.overseer:
        raise Refusal("Only an Overseer can do that. /campaign info shows who they are.")


async def serve(
    services: Services, interaction: discord.Interaction, work: Callable[[Visit], Awaitable[Reply | Form]]
) -> None:
    """Handles one interaction: runs `work`, turns any error into a reply, and sends the answer."""
    if not services.is_first_time(interaction.id):
        return
    delivery, task = Delivery(interaction, services.outbox, services.patience), asyncio.current_task()
    services.in_flight.add(task)
    visit = None
    try:
        try:
            visit = Visit(services, interaction)
            services.require_open()
            answer = await work(visit)
            if isinstance(answer, Reply):
                answer = await finished(visit, answer)
            else:
                answer = with_moment(await with_original(visit, answer), visit.game)
        except Exception as error:
            answer = await explain(error, visit)
            if visit and isinstance(error, Refusal | AlreadyDone):
                answer = await finished(visit, answer, refused=True)
        # Under load this lets waiting replies go out back to back, while that code is in the processor's cache.
        await asyncio.sleep(0)
        await delivery.send(answer, visit.campaign_id if visit else 0)
    except StorageError:
        pass  # The reply has been sent, and the error is already logged.
    except Exception as error:
        log_fault(log, "A reply", error)
    finally:
        if visit:
            visit.cleanup.close()
        services.in_flight.discard(task)
        await delivery.cancel()
