"""Making an Investigator: at once from options, or step by step from a draft."""

from contextlib import suppress
from dataclasses import replace

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.drafts import load_draft, save_draft
from bot.dispatch.visit import Visit
from bot.features.sheets import forms
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply, replace_used_prompt
from engine.constants import MAX_BELIEF
from engine.errors import Refusal
from engine.model.beings import Sheet
from engine.parsing.sheets import SheetDraft, dice_line, parse_ranks, parse_starting_dice, roll_ability_dice
from engine.rules.investigators import create_investigator, make_ready_made, player_for, require_maker
from engine.rules.sheets import ranks_after


async def create(visit: Visit, typed: SheetDraft, sheet: Sheet, draft: int = 0) -> Reply:
    if typed.ready:
        return await act_and_reply(visit, lambda play: make_ready_made(play, sheet), once=draft)
    return await act_and_reply(visit, lambda play: create_investigator(play, sheet, typed.player), once=draft)


async def begin(visit: Visit, typed: SheetDraft) -> Reply | Form:
    player_for(visit.viewer, typed.player)
    if typed.ready:
        require_maker(overseer=visit.viewer.overseer, player=typed.player)
    if not typed.complete:
        # If nothing is typed yet, the draft is made when the form is submitted.
        draft = 0 if typed == SheetDraft() else await save_draft(visit, typed)
        return forms.details_form(forms.NEW_DETAILS.at(draft), typed, new=True)
    try:
        sheet = typed.sheet()
    except Refusal:
        return await revise(visit, typed, visit.id)
    return await create(visit, typed, sheet)


async def revise(visit: Visit, typed: SheetDraft, draft: int) -> Reply:
    """Saves the draft, even with mistakes, and shows it. Dice and Belief that were left empty are rolled."""
    dice = visit.services.dice
    with suppress(Refusal):  # The card will say what is wrong with them.
        line = dice_line(roll_ability_dice(dice, typed.dice))
        parse_starting_dice(line)
        typed = replace(typed, dice=line)
    typed = replace(typed, belief=typed.belief or dice.roll(MAX_BELIEF))
    await save_draft(visit, typed, draft)
    current = None if typed.ready else visit.game.current(player_for(visit.viewer, typed.player))
    try:
        return forms.draft_card(typed.sheet(), draft, current)
    except Refusal as mistake:
        return forms.draft_mistake(str(mistake), draft)


async def _typed(visit: Visit, draft: int) -> SheetDraft:
    typed = await load_draft(visit, SheetDraft, draft) if draft else SheetDraft()
    if draft and await visit.services.journal.done_for(visit.campaign_id, draft):
        raise Refusal("That Investigator has already been made. Change the sheet with /investigator edit.")
    return typed


@tapped(forms.NEW_DETAILS)
async def on_details_form(visit: Visit, draft: int) -> Form:
    return forms.details_form(forms.NEW_DETAILS.at(draft), await _typed(visit, draft), new=True)


@submitted(forms.NEW_DETAILS)
async def on_details(visit: Visit, draft: int) -> Reply:
    fields = visit.fields
    typed = replace(
        await _typed(visit, draft),
        name=fields["name"],
        occupation=fields["occupation"],
        favoured=fields["favoured"],
        belief=int(fields["belief"]) if fields["belief"].isdecimal() else None,
        dice=fields["dice"],
    )
    return await revise(visit, typed, draft or visit.id)


@tapped(forms.NEW_RANKS)
async def on_ranks_form(visit: Visit, draft: int) -> Form:
    ranks = (await _typed(visit, draft)).ranks
    with suppress(Refusal):
        return forms.ranks_form(forms.NEW_RANKS.at(draft), ranks_after({}, parse_ranks(ranks)))
    return forms.ranks_form(forms.NEW_RANKS.at(draft), ranks)


@submitted(forms.NEW_RANKS)
async def on_ranks(visit: Visit, draft: int) -> Reply:
    ranks = forms.typed_ranks(visit.fields)
    ranks_after({}, parse_ranks(ranks))  # Refuse now, so that the form reopens as it was filled in.
    return await revise(visit, replace(await _typed(visit, draft), ranks=ranks), draft)


@tapped(forms.NEW_SWAP)
async def on_swap(visit: Visit, draft: int) -> Reply:
    typed, (one, other) = await _typed(visit, draft), visit.picked
    dice = parse_starting_dice(typed.dice)
    swapped = dice | {one: dice[other], other: dice[one]}
    return await revise(visit, replace(typed, dice=dice_line(swapped)), draft)


@tapped(forms.NEW_SHUFFLE)
async def on_shuffle(visit: Visit, draft: int) -> Reply:
    return await revise(visit, replace(await _typed(visit, draft), dice=""), draft)


@tapped(forms.NEW_CREATE)
async def on_create(visit: Visit, draft: int) -> Reply:
    typed = await _typed(visit, draft)
    return replace_used_prompt(visit, await create(visit, typed, typed.sheet(), draft))
