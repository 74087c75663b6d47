"""Making an Investigator: at once from options, or step by step from a draft."""

from contextlib import suppress
from dataclasses import replace

from bot.dispatch.visit import Visit
from bot.features.sheets import forms as sheet_forms
from bot.messages.replies import Form, Reply
from engine.constants import MAX_BELIEF
from engine.errors import Refusal
from engine.model.beings import Sheet
from engine.parsing.sheets import SheetDraft, dice_line, parse_starting_dice, roll_dice_places
from engine.rules.investigators import create_investigator, player_for
from engine.rules.ready_mades import make_ready_made, require_maker


async def create(visit: Visit, typed: SheetDraft, sheet: Sheet, draft: int = 0) -> Reply:
    if typed.ready:
        return await visit.play(lambda play: make_ready_made(play, sheet), once=draft)
    return await visit.play(lambda play: create_investigator(play, sheet, typed.player), once=draft)


async def begin(visit: Visit, typed: SheetDraft) -> Reply | Form:
    player_for(visit.viewer, typed.player)
    if typed.ready:
        require_maker(overseer=visit.viewer.overseer, player=typed.player)
    if not typed.complete:
        # With nothing to keep yet, the draft is made when the form comes back.
        draft = 0 if typed == SheetDraft() else await visit.save_draft(typed)
        return sheet_forms.details_form(sheet_forms.NEW_DETAILS.at(draft), typed, new=True)
    try:
        sheet = typed.sheet()
    except Refusal:
        return await revise(visit, typed, visit.id)
    return await create(visit, typed, sheet)


async def revise(visit: Visit, typed: SheetDraft, draft: int) -> Reply:
    """Saves the draft, mistakes and all, and shows it. Dice and Belief that were left open are rolled."""
    dice = visit.services.dice
    with suppress(Refusal):  # The card will say what is wrong with them.
        places = dice_line(roll_dice_places(dice, typed.dice))
        parse_starting_dice(places)
        typed = replace(typed, dice=places)
    typed = replace(typed, belief=typed.belief or dice.roll(MAX_BELIEF))
    await visit.save_draft(typed, draft)
    current = None if typed.ready else visit.game.current(player_for(visit.viewer, typed.player))
    try:
        return sheet_forms.draft_card(typed.sheet(), draft, current)
    except Refusal as mistake:
        return sheet_forms.draft_mistake(str(mistake), draft)
