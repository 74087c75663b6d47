"""/investigator, /sheet and /give."""

import asyncio
from typing import Annotated, Literal

import discord
from discord.ext.commands import Cog, GroupCog

from bot.campaigns import exports
from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import act
from bot.dispatch.commands import Option, slash
from bot.dispatch.heavy_work import download, heavy_slot
from bot.dispatch.options import LIST_LENGTH, Armour, NewName, Public, Ranks, one_being
from bot.dispatch.visit import Visit
from bot.features.gifts.controls import suggest_items, suggest_receivers
from bot.features.sheets import creation
from bot.features.sheets import forms as sheet_forms
from bot.features.sheets import views as sheets
from bot.features.sheets.controls import edit_with_portrait, open_sheet
from bot.features.sheets.status import investigator_list
from bot.messages.replies import File, Form, Reply
from bot.results.replies import act_and_reply, result_of, unprompted
from bot.results.views import details
from bot.wording.text import bold
from engine import limits
from engine.action.exposure import Exposure
from engine.action.visibility import Sight, everyone_at
from engine.action.who import find
from engine.constants import MAX_BELIEF, MAX_DEATH_MARKS
from engine.errors import Refusal
from engine.model.beings import Being
from engine.model.beings import Investigator as Character
from engine.model.events import ThingShown
from engine.parsing.edits import parse_edit
from engine.parsing.sheets import SheetDraft
from engine.rules.gifts import give
from engine.rules.investigators import change_seat, editable
from engine.rules.sheet_imports import ImportRequest, sheet_counters
from engine.rules.sheets import SheetEdit


def _is_waiting(visit: Visit, being: Being) -> bool:
    return isinstance(being, Character) and being.waiting and suggest.is_own_investigator(visit, being)


Own = Annotated[str, one_being("Which Investigator; your current one by default", suggest.is_own_investigator)]
Waiting = Annotated[str, one_being("Which Investigator; needed if several are benched", _is_waiting)]
Favoured = Annotated[
    Literal["Physical", "Mental", "Technical", "Social", "Psychic", "Senses"],
    Option("The favoured Ability: its Skills count one Rank higher"),
]
Belief = Annotated[int, Option("From 1, an absolute sceptic, to 10, a true believer", 1, MAX_BELIEF)]
Occupation = Annotated[str, Option("What they do for a living", most=limits.NAME)]
Player = Annotated[discord.User, Option("Overseers only: whose Investigator this is")]


class Investigator(GroupCog, group_name="investigator", group_description="Make and manage Investigators"):
    @slash()
    async def create(
        self,
        visit: Visit,
        name: Annotated[str, Option("What they are called", most=limits.NAME)] = "",
        dice: Annotated[
            str, Option("Six dice, each once, for Physical, Mental, Technical, Social, Psychic, Senses; or name them")
        ] = "",
        favoured: Favoured | None = None,
        belief: Belief | None = None,
        ranks: Ranks = "",
        occupation: Occupation = "",
        player: Player | None = None,
        ready: Annotated[bool, Option("Overseers only: a ready-made, which belongs to nobody until taken")] = False,
    ) -> Reply | Form:
        """Make an Investigator; with no options, a form guides you"""
        typed = SheetDraft(name, dice, favoured or "", belief, ranks, occupation, player.id if player else None, ready)
        return await creation.begin(visit, typed)

    @slash()
    async def edit(
        self,
        visit: Visit,
        who: Own | None = None,
        name: NewName | None = None,
        dice: Annotated[str, Option("The dice that change, like: physical d12")] | None = None,
        ranks: Ranks | None = None,
        favoured: Favoured | None = None,
        belief: Belief | None = None,
        occupation: Occupation | None = None,
        armour: Armour | None = None,
        gear: Annotated[str, Option("Items to add, and with a minus to drop, like: rope, -torch", most=LIST_LENGTH)]
        | None = None,
        weapons: Annotated[str, Option("To add or drop, like: Pistol, Cane: low melee, -Knife", most=LIST_LENGTH)]
        | None = None,
        about: Annotated[str, Option("Who they are, for the whole table to read", most=limits.NOTE)] | None = None,
        portrait: Annotated[discord.Attachment, Option("A picture of them")] | None = None,
        scars: Annotated[str, Option("A scar to add, or with a minus to drop", most=limits.EFFECT)] | None = None,
        effects: Annotated[str, Option("Overseers only: an Effect to add, or with a minus to drop", most=limits.EFFECT)]
        | None = None,
        death_marks: Annotated[int, Option("Overseers only: how many Death Marks", 0, MAX_DEATH_MARKS)] | None = None,
        reroll: Annotated[bool, Option("Overseers only: whether the favoured reroll is ready")] | None = None,
        player: Player | None = None,
    ) -> Reply:
        """Change a sheet; with no options, forms guide you"""
        edit = parse_edit(
            name=name,
            dice=dice,
            ranks=ranks,
            favoured=favoured,
            belief=belief,
            occupation=occupation,
            armour=armour,
            gear=gear,
            weapons=weapons,
            text=about,
            scars=scars,
            effects=effects,
            death_marks=death_marks,
            rerolled=None if reroll is None else not reroll,
            player=player.id if player else None,
        )
        if edit == SheetEdit() and portrait is None:
            return sheet_forms.editor(editable(visit.game, visit.viewer, who), overseer=visit.viewer.overseer)
        return await edit_with_portrait(visit, who, edit, portrait)

    @slash()
    async def switch(self, visit: Visit, who: Waiting | None = None) -> Reply:
        """Play another of your Investigators, and bench the current one"""
        return await act_and_reply(visit, lambda play: change_seat(play, who, "playing"))

    @slash()
    async def bench(self, visit: Visit, who: Own | None = None) -> Reply:
        """Take an Investigator out of play for now, as for an absent player"""
        return await act_and_reply(visit, lambda play: change_seat(play, who, "benched"))

    @slash(name="return")
    async def bring_back(self, visit: Visit, who: Waiting | None = None) -> Reply:
        """Bring a benched or retired Investigator back into play"""
        return await act_and_reply(visit, lambda play: change_seat(play, who, "playing"))

    @slash()
    async def retire(self, visit: Visit, who: Own | None = None) -> Reply:
        """End an Investigator's story; the sheet is kept"""
        return await act_and_reply(visit, lambda play: change_seat(play, who, "retired"))

    @slash()
    async def list(self, visit: Visit) -> Reply:
        """See who is in play, benched, retired or dead"""
        return investigator_list([each for each in visit.sight.sheets() if isinstance(each, Character)])

    @slash()
    async def export(self, visit: Visit, who: Own | None = None) -> Reply:
        """Get a sheet as a file, to keep or to take to another campaign"""
        being = editable(visit.game, visit.viewer, who)
        sheet = visit.sight.investigator(being).sheet()
        portraits = await visit.campaign.album.load(being.pictures[:1])
        text = f"{bold(sheet.name)}'s sheet, without wounds or Fear. /investigator import reads it."
        file = exports.export_sheet(sheet, portraits.values(), sheet_counters(visit.game, being.id))
        return Reply(text, files=[File("investigator.json", file)])

    @slash(name="import")
    async def load(
        self,
        visit: Visit,
        file: Annotated[discord.Attachment, Option("A file from /investigator export")],
        player: Player | None = None,
    ) -> Reply:
        """Bring in an Investigator from a file"""
        async with heavy_slot(visit):
            sheet, counters, portraits = await asyncio.to_thread(exports.import_sheet, await download(visit, file))
        portrait = tuple(each.name for each in portraits)
        request = ImportRequest(sheet, player.id if player else None, portrait=portrait, counters=counters)
        return await act_and_reply(visit, request.perform, pictures=portraits)


Whose = Annotated[str, Option("Whose sheet; your own by default", suggest=suggest.beings(suggest.is_anyone))]
Giver = Annotated[str, one_being("Who gives it; your Investigator by default", suggest.is_own_investigator)]


class Sheet(Cog):
    @slash()
    async def sheet(self, visit: Visit, who: Whose | None = None, public: Public = False) -> Reply:
        """See a sheet, and roll any Skill from it"""
        being = find(visit.game, visit.viewer, who)
        if not public:
            return open_sheet(visit, being.id)
        table = Sight(visit.game, everyone_at(visit.viewer.channel))
        if table.hides_being(being.id):
            raise Refusal(f"{being.name} is hidden from the table. Use /entity reveal first, or leave public out.")
        return sheets.sheet(table.sheet(being), table).replace(private=False)

    @slash()
    async def give(
        self,
        visit: Visit,
        item: Annotated[str, Option("Some gear, a weapon or evidence", suggest=suggest_items)],
        to: Annotated[str, Option("Who gets it", suggest=suggest_receivers, exposure=Exposure.NAMES)],
        who: Giver | None = None,
    ) -> Reply:
        """Hand an item to another Investigator"""
        done = await act(visit, lambda play: give(play, item, to, who))
        reply = result_of(visit, done)
        if done.entry.every(ThingShown) and not reply.private:
            # The item option names evidence that the table does not know of.
            return unprompted(reply, details(visit.sight.entry(done.entry)), done.entry.id)
        return reply
