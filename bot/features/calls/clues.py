"""Calling for a clue, from the party or from one Investigator."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.messages.addresses import Valid, picked_id
from bot.messages.replies import MAX_CHOICES, Choice, Control, Menu, Reply, Style
from bot.results.replies import replace_used_prompt
from bot.wording.text import bold, escape
from engine.action.play import Play
from engine.action.visibility import TABLE
from engine.errors import Refusal
from engine.model.beings import Investigator
from engine.model.notes import Note
from engine.rules.calls import as_an_answer, call_for_clue
from engine.rules.notes import changeable_note

CALL_CLUE = Control("clue-from", Valid.THIS_INVESTIGATION)
ASK_ONE = Control("clue-ask", Valid.THIS_ROUND)
TAKE_ROLL = Control("clue-take", Valid.THIS_ROUND)

_SEARCHED = 12  # how many of an Investigator's latest actions are searched
_DIGITS = 10**5  # A button has room for only the last digits of a third id.


class MatchingCheck(NamedTuple):
    """A check that could answer the call for a clue. `roll` is the id of its action."""

    roll: int
    total: int
    passes: bool


async def matching_check(campaign: Campaign, note: Note, being: int) -> MatchingCheck | None:
    """The being's latest check in this Turn that matches the note's Check, if any."""
    for entry in await campaign.journal.page(campaign.id, TABLE, being, 0, _SEARCHED):
        if note.check and (check := as_an_answer(campaign.game, entry, being, note.check)):
            return MatchingCheck(entry.id, check.total or 0, check.succeeded)
    return None


async def call_clue(visit: Visit, note: int, being: int = 0, roll: int = 0) -> Reply:
    """Calls for a note's Check from the party or one `being`, and returns the call's message.

    `roll` is an earlier check of theirs to use as the answer.
    """

    async def call(play: Play) -> None:
        earlier = await visit.campaign.entry(roll) if roll else None
        call_for_clue(play, note, [being] if being else "party", earlier)

    done = await act(visit, call)
    return await draw_opened(visit, done)


def clue_menu(note: Note, party: Sequence[Investigator]) -> Menu:
    members = [Choice(member.name, str(member.id)) for member in party]
    return Menu(CALL_CLUE.at(note.id), "Call for it from…", [Choice("Everyone here", "0"), *members][:MAX_CHOICES])


@tapped(CALL_CLUE, Needs.OVERSEER)
async def on_call_from(visit: Visit, id: int) -> Reply:
    being, note = picked_id(f"#{visit.picked[0]}") or 0, changeable_note(visit.game, visit.viewer, id)
    found = await matching_check(visit.campaign, note, being) if being else None
    if not (found and note.check):
        return await call_clue(visit, id, being)
    rolled = f"{bold(visit.sight.name(being))} has just rolled {found.total} for {escape(note.check.trait)}"
    verdict = "" if note.check.rc is None else f", which would {'pass' if found.passes else 'fail'}"
    take = TAKE_ROLL.button(f"Take their {found.total}", id, being, found.roll % _DIGITS, style=Style.MAIN)
    return Reply(f"{rolled}{verdict}.", buttons=[take, ASK_ONE.button("Ask for a roll", id, being)])


@tapped(ASK_ONE, Needs.OVERSEER)
async def on_ask_one(visit: Visit, id: int, being: int) -> Reply:
    return replace_used_prompt(visit, await call_clue(visit, id, being))


@tapped(TAKE_ROLL, Needs.OVERSEER)
async def on_take_roll(visit: Visit, id: int, being: int, roll: int) -> Reply:
    found = await matching_check(visit.campaign, changeable_note(visit.game, visit.viewer, id), being)
    if found is None or found.roll % _DIGITS != roll:
        raise Refusal("That roll can no longer be taken as their answer. Ask for a new one.")
    return replace_used_prompt(visit, await call_clue(visit, id, being, found.roll))
