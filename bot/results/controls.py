"""The buttons and menus on a result or a prompt."""

from dataclasses import replace
from typing import Any

from bot.dispatch.actions import act
from bot.dispatch.controls import tapped
from bot.dispatch.drafts import load_draft
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.messages.addresses import parse_custom_id
from bot.messages.command_links import as_typed
from bot.messages.replies import Reply
from bot.results import prompts
from bot.results import views as results
from bot.results.hooks import ADDITIONS
from bot.results.replies import act_and_reply, announced, replace_used_prompt
from engine.action.play import Play
from engine.action.requests import Request
from engine.action.visibility import TABLE, everyone_at
from engine.errors import Refusal
from engine.rules.assists import HandRequest
from engine.rules.reveals import reveal_roll


async def on_choose(visit: Visit, draft: int) -> Reply:
    option = parse_custom_id(visit.interaction.custom_id or "").name
    request: Any = await load_draft(visit, Request, draft)
    if not hasattr(request, option):
        raise Refusal("That has already been chosen.")
    chosen = replace(request, **{option: visit.picked[0]})

    async def perform(play: Play) -> None:
        if campaign := visit.loaded_campaign:
            for addition in ADDITIONS:
                await addition.check_request(chosen, campaign)
        chosen.perform(play)

    return replace_used_prompt(visit, await act_and_reply(visit, perform, once=draft))


for _menu in prompts.CHOICES.values():
    tapped(_menu, Needs.NOTHING)(on_choose)


@tapped(prompts.LEND)
async def on_lend(visit: Visit, draft: int) -> Reply:
    return await act_and_reply(visit, (await load_draft(visit, HandRequest, draft, by_anyone=True)).perform, once=draft)


@tapped(results.REVEAL)
async def on_reveal(visit: Visit, entry: int) -> Reply:
    async def reveal(play: Play) -> None:
        reveal_roll(play, await visit.campaign.entry(entry))

    await act(visit, reveal)
    return replace_used_prompt(visit, await results.RevealedCard(entry).draw(visit.campaign, TABLE))


@tapped(results.POST, Needs.OVERSEER)
async def on_post(visit: Visit, entry: int) -> Reply:
    """Posts a result that the bot could not post by itself. The reply to a tap does not show the command's options."""
    seen = await visit.campaign.seen_entry(entry, everyone_at(visit.viewer.channel))
    if not seen.events or not visit.services.claim(entry):
        raise Refusal("The table has already been shown that.")
    return replace_used_prompt(visit, announced(seen))


@tapped(results.REPOST, Needs.NOTHING)
async def on_repost(visit: Visit) -> Reply:
    """Reveals a secret roll made with no campaign. There is no journal, so it copies the private message."""
    message = visit.interaction.message
    if message is None or not visit.services.claim(message.id):
        raise Refusal("That roll has already been revealed.")
    body = "\n".join(embed.description or "" for embed in message.embeds)
    return replace_used_prompt(visit, Reply(f"Revealed: {as_typed(message.content)}", as_typed(body), private=False))


@tapped(results.DETAILS)
async def on_details(visit: Visit, entry: int) -> Reply:
    seen = await results.latest_reroll(visit.campaign, entry, visit.viewer)
    if not (visit.viewer.overseer or (seen.events and seen.entry.author == visit.member.id and seen.entry.audience)):
        raise Refusal("Only an Overseer can open that, or a player their own secret roll.")
    return results.details(seen)
