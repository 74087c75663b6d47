"""The steps around every command, button and form: dropping repeats, checking access, handling errors, replying."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto

import discord

from bot.dispatch import errors
from bot.dispatch.drafts import save_draft
from bot.dispatch.finishing import finished
from bot.dispatch.form_edits import with_original
from bot.dispatch.services import Services
from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone, Damaged, NoCampaign, NoServer, StorageError, log_fault
from bot.live.moments import with_moment
from bot.messages.delivery import Delivery
from bot.messages.replies import Form, Reply
from engine.errors import NeedsSheet, Refusal
from engine.model.fields import Keyword, Text
from engine.model.kinds import Draft, draft

log = logging.getLogger(__name__)

Work = Callable[[Visit], Awaitable[Reply | Form]]


class Needs(Enum):
    """What a command or a control requires before it runs."""

    LISTING = auto()  # like NOTHING, but the game is not loaded, so it works even if that is damaged
    NOTHING = auto()
    CAMPAIGN = auto()
    OVERSEER = auto()


@draft("refused_form")
class RefusedForm(Draft):
    """A form that was refused, kept so that it can be opened again as it was filled in."""

    custom_id: Keyword
    fields: dict[Keyword, Text]
    picks: dict[Keyword, list[Text]] | None = None


async def admit(visit: Visit, needs: Needs, campaign: int = 0) -> None:
    """Finds the visit's campaign, and refuses unless `needs` is met."""
    await visit.enter(campaign, load=needs is not Needs.LISTING)
    if needs in (Needs.CAMPAIGN, Needs.OVERSEER) and not visit.campaign_id:
        raise NoCampaign if visit.member.guild else NoServer
    if needs == Needs.OVERSEER and not visit.viewer.overseer:
        raise Refusal("Only an Overseer can do that. /campaign info shows who they are.")


async def serve(services: Services, interaction: discord.Interaction, work: Work) -> None:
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
            answer = await _explain(error, visit)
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


async def _explain(error: Exception, visit: Visit | None) -> Reply:
    match error:
        case NeedsSheet() if visit and not visit.member.guild:
            reply = errors.no_sheets_here(str(error))
        case Refusal():
            no_campaign = visit is not None and not visit.campaign_id
            reply = errors.refusal(str(error), start=no_campaign and isinstance(error, NoCampaign | NeedsSheet))
        case AlreadyDone():
            return errors.refusal("That has already been done. To do it again, open it afresh.")
        case Damaged():
            reply = errors.damaged()
        case StorageError():
            reply = errors.not_saved()
        case _:
            log_fault(log, "A command", error)
            reply = errors.fault()
    if visit is None or not any(visit.as_submitted.fields.values()):
        return reply
    if isinstance(error, Refusal) and not visit.services.closing:
        with suppress(StorageError, Refusal):
            custom_id, picks = (
                visit.interaction.custom_id or "",
                {name: list(p) for name, p in visit.as_submitted.picks.items()},
            )
            return errors.with_retry(
                reply, await save_draft(visit, RefusedForm(custom_id, visit.as_submitted.fields, picks))
            )
    return errors.with_typed(reply, visit.as_submitted.fields)
