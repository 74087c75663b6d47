"""The screens of the guided /investigator create."""

from contextlib import suppress
from dataclasses import replace

from discord.ext.commands import Cog

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.visit import Visit
from bot.features.joining.ready_mades import JOIN
from bot.features.sheets import creation, forms
from bot.messages.replies import Form, Reply
from engine.errors import Refusal
from engine.parsing.sheets import SheetDraft, dice_line, parse_ranks, parse_starting_dice
from engine.rules.sheets import ranks_after


async def _typed(visit: Visit, draft: int) -> SheetDraft:
    typed = await visit.draft(SheetDraft, draft) if draft else SheetDraft()
    # An Investigator takes the id of the draft that it was made from.
    if draft in visit.game.beings:
        raise Refusal("That Investigator has already been made. Change the sheet with /investigator edit.")
    return typed


class Creation(Cog):
    @tapped(JOIN)
    async def join(self, visit: Visit) -> Reply | Form:
        return await creation.begin(visit, SheetDraft())

    @tapped(forms.NEW_DETAILS)
    async def details_form(self, visit: Visit, draft: int) -> Form:
        return forms.details_form(forms.NEW_DETAILS.at(draft), await _typed(visit, draft), new=True)

    @submitted(forms.NEW_DETAILS)
    async def details(self, visit: Visit, draft: int) -> Reply:
        fields = visit.fields
        typed = replace(
            await _typed(visit, draft),
            name=fields["name"],
            occupation=fields["occupation"],
            favoured=fields["favoured"],
            belief=int(fields["belief"]) if fields["belief"].isdecimal() else None,
            dice=fields["dice"],
        )
        return await creation.revise(visit, typed, draft or visit.id)

    @tapped(forms.NEW_RANKS)
    async def ranks_form(self, visit: Visit, draft: int) -> Form:
        ranks = (await _typed(visit, draft)).ranks
        with suppress(Refusal):
            return forms.ranks_form(forms.NEW_RANKS.at(draft), ranks_after({}, parse_ranks(ranks)))
        return forms.ranks_form(forms.NEW_RANKS.at(draft), ranks)

    @submitted(forms.NEW_RANKS)
    async def ranks(self, visit: Visit, draft: int) -> Reply:
        ranks = forms.typed_ranks(visit.fields)
        ranks_after({}, parse_ranks(ranks))  # Refused here, a mistake reopens the form as it was filled in.
        return await creation.revise(visit, replace(await _typed(visit, draft), ranks=ranks), draft)

    @tapped(forms.NEW_SWAP)
    async def swap(self, visit: Visit, draft: int) -> Reply:
        typed, (one, other) = await _typed(visit, draft), visit.picked
        dice = parse_starting_dice(typed.dice)
        swapped = dice | {one: dice[other], other: dice[one]}
        return await creation.revise(visit, replace(typed, dice=dice_line(swapped)), draft)

    @tapped(forms.NEW_SHUFFLE)
    async def shuffle(self, visit: Visit, draft: int) -> Reply:
        return await creation.revise(visit, replace(await _typed(visit, draft), dice=""), draft)

    @tapped(forms.NEW_CREATE)
    async def create(self, visit: Visit, draft: int) -> Reply:
        typed = await _typed(visit, draft)
        return visit.replace_used_prompt(await creation.create(visit, typed, typed.sheet(), draft))
