"""The buttons and menus on a sheet, and the forms that edit it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.heavy_work import uploaded_pictures
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.counters.views import counter_card, edit_for_step
from bot.features.sheets import forms
from bot.features.sheets import views as sheets
from bot.features.sheets.views import draw_sheet
from bot.features.turns.buttons import CHECK
from bot.files.pictures import Picture
from bot.messages.replies import Form, Reply
from bot.results.replies import act_and_reply
from engine.action import who
from engine.model.beings import Investigator
from engine.parsing.checks import parse_trait
from engine.parsing.edits import parse_edit, parse_number
from engine.rules.assists import AidRequest
from engine.rules.checks import CheckRequest, reality_check
from engine.rules.counters import change_counter, find_counter
from engine.rules.investigators import edit_investigator, editable
from engine.rules.moves import whose_go
from engine.rules.sheets import SheetEdit


@tapped(sheets.STEP_COUNTER)
async def on_step_counter(visit: Visit, id: int, step: int) -> Reply:
    holder = find_counter(visit.game, visit.viewer, id).being
    result = await act_and_reply(visit, lambda play: change_counter(play, id, edit_for_step(step)))
    return open_sheet(visit, holder).replace(update=True, also=[] if result.private else result.flattened())


@tapped(sheets.AID)
async def on_aid(visit: Visit, being: int) -> Reply:
    result = await act_and_reply(visit, AidRequest(medic=being).perform)
    return sheets.after_roll(open_sheet(visit, being), result.replace(update=False))


def _with_portrait(edit: SheetEdit, pictures: Sequence[Picture]) -> SheetEdit:
    return replace(edit, values={**edit.values, "pictures": tuple(picture.name for picture in pictures)})


async def edit_with_portrait(
    visit: Visit, who: str | int | None, edit: SheetEdit, portrait: discord.Attachment | None
) -> Reply:
    editable(visit.game, visit.viewer, who)  # Refuse now, before the download.
    if pictures := await uploaded_pictures(visit, portrait):
        edit = _with_portrait(edit, pictures)
    return await act_and_reply(visit, lambda play: edit_investigator(play, who, edit), pictures=pictures)


@tapped(forms.EDIT_STORY)
async def on_story_form(visit: Visit, being: int) -> Form:
    return forms.story_form(editable(visit.game, visit.viewer, being))


@submitted(forms.EDIT_STORY)
async def on_story(visit: Visit, being: int) -> Reply:
    typed, sheet = visit.fields, editable(visit.game, visit.viewer, being)
    edit = parse_edit(replacing=sheet, text=typed.get("about"), scars=typed.get("scars"))
    if typed.get("remove"):
        edit = _with_portrait(edit, [])
    return await edit_with_portrait(visit, being, edit, visit.uploads.get("portrait"))


def open_sheet(visit: Visit, name: who.Who, rc: int = 0) -> Reply:
    return draw_sheet(visit.campaign, visit.viewer, name, rc)


async def _roll_the_pick(visit: Visit, being: int, rc: int) -> Reply:
    request = CheckRequest(parse_trait(visit.picked[0]), rc=rc or None, roller=being)
    return await act_and_reply(visit, lambda play: reality_check(play, request))


def _editable(visit: Visit, being: int) -> Investigator:
    return visit.sight.investigator(editable(visit.game, visit.viewer, being))


async def _edit(visit: Visit, being: int, **typed: Any) -> Reply:
    edit = parse_edit(replacing=_editable(visit, being), **typed)
    return await act_and_reply(visit, lambda play: edit_investigator(play, being, edit))


@tapped(sheets.PICK_DIFFICULTY)
async def on_pick_difficulty(visit: Visit, being: int) -> Reply:
    return open_sheet(visit, being, int(visit.picked[0])).replace(update=True)


@tapped(sheets.PICK_SKILL)
async def on_pick_skill(visit: Visit, being: int, rc: int, _half: int) -> Reply:
    rolled = await _roll_the_pick(visit, being, rc)
    return sheets.after_roll(open_sheet(visit, being, rc), rolled)


@tapped(CHECK)
async def on_check(visit: Visit, being: int) -> Reply:
    return sheets.check_menus(whose_go(visit.game, visit.viewer, being))


@tapped(sheets.CHECK_DIFFICULTY)
async def on_check_difficulty(visit: Visit, being: int) -> Reply:
    roller = who.controlled(visit.game, visit.viewer, being)
    return sheets.check_menus(roller, int(visit.picked[0])).replace(update=True)


@tapped(sheets.CHECK_SKILL)
async def on_check_skill(visit: Visit, being: int, rc: int, _half: int) -> Reply:
    rolled = await _roll_the_pick(visit, being, rc)
    # The used menus do not show the outcome, because a reroll could change it.
    return Reply("Rolled.", update=True, also=rolled.flattened())


@tapped(sheets.COUNTERS)
async def on_counters(visit: Visit, being: int) -> Reply:
    return sheets.counter_menus(who.controlled(visit.game, visit.viewer, being), visit.sight)


@tapped(sheets.PICK_COUNTER)
async def on_pick_counter(visit: Visit, _start: int) -> Reply:
    counter = visit.sight.record(find_counter(visit.game, visit.viewer, int(visit.picked[0])))
    assert counter
    return counter_card(counter, visit.sight).replace(update=True)


@tapped(sheets.EDIT)
async def on_editor(visit: Visit, being: int) -> Reply:
    return forms.editor(_editable(visit, being), overseer=visit.viewer.overseer)


@tapped(forms.EDIT_DETAILS)
async def on_details_form(visit: Visit, being: int) -> Form:
    return forms.details_form(forms.EDIT_DETAILS.at(being), forms.draft_of(_editable(visit, being)), new=False)


@submitted(forms.EDIT_DETAILS)
async def on_details(visit: Visit, being: int) -> Reply:
    typed = visit.fields
    return await _edit(
        visit,
        being,
        name=typed["name"],
        occupation=typed["occupation"],
        favoured=typed["favoured"],
        belief=parse_number("Belief", typed["belief"]),
        dice=typed["dice"].strip() or None,
    )


@tapped(forms.EDIT_RANKS)
async def on_ranks_form(visit: Visit, being: int) -> Form:
    return forms.ranks_form(forms.EDIT_RANKS.at(being), _editable(visit, being).ranks, new=False)


@submitted(forms.EDIT_RANKS)
async def on_ranks(visit: Visit, being: int) -> Reply:
    return await _edit(visit, being, ranks=forms.typed_ranks(visit.fields))


@tapped(forms.EDIT_KIT)
async def on_kit_form(visit: Visit, being: int) -> Form:
    return forms.kit_form(_editable(visit, being))


@submitted(forms.EDIT_KIT)
async def on_kit(visit: Visit, being: int) -> Reply:
    typed = visit.fields
    armour = parse_number("Armour", typed["armour"]) or 0
    return await _edit(visit, being, weapons=typed["weapons"], gear=typed["gear"], armour=armour)


@tapped(forms.EDIT_MARKS, Needs.OVERSEER)
async def on_corrections_form(visit: Visit, being: int) -> Form:
    return forms.corrections_form(_editable(visit, being))


@submitted(forms.EDIT_MARKS, Needs.OVERSEER)
async def on_corrections(visit: Visit, being: int) -> Reply:
    typed = visit.fields
    marks = parse_number("Death Marks", typed["death_marks"])
    used = typed["reroll"] == "used"
    return await _edit(visit, being, effects=typed.get("effects"), death_marks=marks, rerolled=used)
