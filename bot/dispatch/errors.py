"""The replies for refusals and failures. What a user typed into a form is never lost."""

import logging
from contextlib import suppress

from bot.dispatch.drafts import save_draft
from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone, Damaged, NoCampaign, StorageError, log_fault
from bot.messages.replies import Control, File, Reply, Style
from bot.wording.text import escape_message
from engine.errors import NeedsSheet, Refusal
from engine.model.fields import Keyword, Text
from engine.model.kinds import Draft, draft

log = logging.getLogger(__name__)

START = Control("start")
RETRY = Control("retry")

START_BUTTON = START.button("Start a campaign", style=Style.MAIN)


@draft("refused_form")
class RefusedForm(Draft):
    """A form that was refused, kept so that it can be opened again as it was filled in."""

    custom_id: Keyword
    fields: dict[Keyword, Text]
    picks: dict[Keyword, list[Text]] | None = None


def refusal(message: str, *, start: bool = False) -> Reply:
    return Reply(escape_message(message), buttons=[START_BUTTON] if start else [])


def fault() -> Reply:
    return Reply("Something went wrong inside Veil. Check /history before you try again, and tell the bot's host.")


async def explain(error: Exception, visit: Visit | None) -> Reply:
    match error:
        case NeedsSheet() if visit and not visit.member.guild:
            # Outside a server, keep only the advice that needs no campaign.
            _, lead, advice = str(error).partition("With no sheet")
            reply = refusal(f"There are no sheets here. {lead}{advice}".strip())
        case Refusal():
            no_campaign = visit is not None and not visit.campaign_id
            reply = refusal(str(error), start=no_campaign and isinstance(error, NoCampaign | NeedsSheet))
        case AlreadyDone():
            return refusal("That has already been done. To do it again, open it afresh.")
        case Damaged():
            reply = Reply(
                "This campaign's stored data is damaged, so nothing was changed. The bot's host can bring it back "
                "from a backup. To give it up, use /campaign delete."
            )
        case StorageError():
            reply = Reply(
                "The bot's storage failed, so nothing was changed. Try again; if it lasts, tell the bot's host."
            )
        case _:
            log_fault(log, "A command", error)
            reply = fault()
    if visit is None or not any(visit.as_submitted.fields.values()):
        return reply
    fields, picks = visit.as_submitted.fields, visit.as_submitted.picks
    if isinstance(error, Refusal) and not visit.services.closing:
        form = RefusedForm(visit.interaction.custom_id or "", fields, {name: list(p) for name, p in picks.items()})
        with suppress(StorageError, Refusal):
            retry = RETRY.button("Fix it", await save_draft(visit, form), style=Style.MAIN)
            return reply.replace(text=f"{reply.text} What you typed is kept.", buttons=[retry])
    typed = "\n\n".join(filter(None, fields.values()))
    return reply.replace(text=f"{reply.text} What you typed is attached.", files=[File("typed.txt", typed.encode())])
