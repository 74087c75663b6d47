"""Passing a note, and replying to one."""

from collections.abc import Collection
from typing import Any

from bot.dispatch.actions import act, writer
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.overseers import overseers_to_ping, roles_to_ping
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.passing import views
from bot.files.pictures import Picture
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply
from bot.wording.text import bold
from engine.errors import Refusal
from engine.model.game import REST
from engine.rules.notes import find_note
from engine.rules.passed_notes import mark_read, pass_note, replies_to, reply_to


async def pass_to_overseers(
    visit: Visit, fields: dict[str, Any], pictures: Collection[Picture] = ()
) -> tuple[int, Reply]:
    """Passes a note to the Overseers. Returns its id, and the public line that pings them."""
    done = await act(visit, lambda play: pass_note(play, writer(visit), **fields), pictures=pictures)
    # Posting in a small group's channel would suggest that one of them sent it.
    visit.places = [REST] if done.game.is_split and REST in done.game.places() else []
    overseers = await overseers_to_ping(visit, visit.listing)
    return done.outcome, views.passed_line(done.outcome, overseers, roles_to_ping(visit.listing))


@tapped(views.REPLY, Needs.OVERSEER)
async def on_reply_form(visit: Visit, id: int) -> Form:
    return views.reply_form(find_note(visit.sight, id))


@submitted(views.REPLY, Needs.OVERSEER)
async def on_replied(visit: Visit, id: int) -> Reply:
    done = await act(visit, lambda play: reply_to(play, writer(visit), id, visit.fields.get("text", "")))
    visit.places = done.game.places() if done.game.is_split else []
    sent = Reply(f"Your reply is for {bold(find_note(visit.sight, id).author_name)} alone.")
    return sent.replace(also=[views.answered_line(done.outcome)])


@tapped(views.NO_REPLY, Needs.OVERSEER)
async def on_no_reply(visit: Visit, id: int) -> Reply:
    return await act_and_reply(visit, lambda play: mark_read(play, id))


@tapped(views.READ_REPLY)
async def on_read_reply(visit: Visit) -> Reply:
    if not (replies := replies_to(visit.sight)):
        raise Refusal("There is no reply for you. To pass a note of your own, tap Tell the Overseer on your /sheet.")
    return views.replies_page(replies, visit.sight)
