"""/sheet, rolling from it, and the forms that edit it."""

from typing import Annotated, Any

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.options import Public
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.counters.views import counter_card
from bot.features.help.views import for_newcomer
from bot.features.sheets import forms
from bot.features.sheets import views as sheets
from bot.features.sheets.views import draw_sheet
from bot.features.turns.buttons import CHECK, ME
from bot.messages.replies import Form, Reply
from engine.action import who
from engine.action.visibility import TABLE, Sight
from engine.errors import Refusal
from engine.model.beings import Being, Investigator
from engine.parsing.checks import parse_trait
from engine.parsing.edits import parse_edit, parse_number
from engine.rules.checks import CheckRequest, reality_check
from engine.rules.counters import find_counter
from engine.rules.investigators import edit_investigator, editable
from engine.rules.moves import whose_go

Whose = Annotated[str, Option("Whose sheet; your own by default", suggest=suggest.beings(suggest.is_anyone))]


async def _private_sheet(visit: Visit, name: who.Who, rc: int = 0) -> Reply:
    return await draw_sheet(visit.campaign, visit.viewer, name, rc)


async def _roll_the_pick(visit: Visit, being: int, rc: int) -> Reply:
    request = CheckRequest(parse_trait(visit.picked[0]), rc=rc or None, roller=being)
    return await visit.play(lambda play: reality_check(play, request))


def _find(visit: Visit, name: who.Who) -> Being:
    return who.find(visit.game, visit.viewer, name)


def _editable(visit: Visit, being: int) -> Investigator:
    return visit.sight.investigator(editable(visit.game, visit.viewer, being))


async def _edit(visit: Visit, being: int, **typed: Any) -> Reply:
    edit = parse_edit(replacing=_editable(visit, being), **typed)
    return await visit.play(lambda play: edit_investigator(play, being, edit))


class Sheet(Cog):
    @slash()
    async def sheet(self, visit: Visit, who: Whose | None = None, public: Public = False) -> Reply:
        """See a sheet, and roll any Skill from it"""
        being = _find(visit, who)
        if not public:
            return await _private_sheet(visit, being.id)
        table = Sight(visit.game, TABLE)
        if table.unseen(being.id):
            raise Refusal(f"{being.name} is hidden from the table. Use /entity reveal first, or leave public out.")
        return sheets.sheet(table.sheet(being), table).replace(private=False)

    @tapped(ME)
    async def me(self, visit: Visit) -> Reply:
        game, user = visit.game, visit.member.id
        own = game.current(user)
        if own is None or own.dead:
            return for_newcomer(visit.listing.name, visit.sight, own, benched=game.has_waiting(user))
        return await _private_sheet(visit, own.id)

    @tapped(sheets.PICK_DIFFICULTY)
    async def pick_difficulty(self, visit: Visit, being: int) -> Reply:
        return (await _private_sheet(visit, being, int(visit.picked[0]))).replace(update=True)

    @tapped(sheets.PICK_SKILL)
    async def pick_skill(self, visit: Visit, being: int, rc: int, _half: int) -> Reply:
        rolled = await _roll_the_pick(visit, being, rc)
        return sheets.after_roll(await _private_sheet(visit, being, rc), rolled)

    @tapped(CHECK)
    async def check(self, visit: Visit, being: int) -> Reply:
        return sheets.check_menus(whose_go(visit.game, visit.viewer, being))

    @tapped(sheets.CHECK_DIFFICULTY)
    async def check_difficulty(self, visit: Visit, being: int) -> Reply:
        roller = who.controlled(visit.game, visit.viewer, being)
        return sheets.check_menus(roller, int(visit.picked[0])).replace(update=True)

    @tapped(sheets.CHECK_SKILL)
    async def check_skill(self, visit: Visit, being: int, rc: int, _half: int) -> Reply:
        rolled = await _roll_the_pick(visit, being, rc)
        return sheets.after_check(rolled)

    @tapped(sheets.COUNTERS)
    async def counters(self, visit: Visit, being: int) -> Reply:
        return sheets.counter_menus(who.controlled(visit.game, visit.viewer, being), visit.sight)

    @tapped(sheets.PICK_COUNTER)
    async def pick_counter(self, visit: Visit, _start: int) -> Reply:
        counter = visit.sight.record(find_counter(visit.game, visit.viewer, int(visit.picked[0])))
        assert counter
        return counter_card(counter, visit.sight).replace(update=True)

    @tapped(sheets.EDIT)
    async def editor(self, visit: Visit, being: int) -> Reply:
        return forms.editor(_editable(visit, being), overseer=visit.viewer.overseer)

    @tapped(forms.EDIT_DETAILS)
    async def details_form(self, visit: Visit, being: int) -> Form:
        return forms.details_form(
            forms.EDIT_DETAILS.at(being), forms.draft_of(_editable(visit, being)), new=False
        ).stamped()

    @submitted(forms.EDIT_DETAILS)
    async def details(self, visit: Visit, being: int) -> Reply:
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
    async def ranks_form(self, visit: Visit, being: int) -> Form:
        return forms.ranks_form(forms.EDIT_RANKS.at(being), _editable(visit, being).ranks).stamped()

    @submitted(forms.EDIT_RANKS)
    async def ranks(self, visit: Visit, being: int) -> Reply:
        return await _edit(visit, being, ranks=forms.typed_ranks(visit.fields))

    @tapped(forms.EDIT_KIT)
    async def kit_form(self, visit: Visit, being: int) -> Form:
        return forms.kit_form(_editable(visit, being)).stamped()

    @submitted(forms.EDIT_KIT)
    async def kit(self, visit: Visit, being: int) -> Reply:
        typed = visit.fields
        armour = parse_number("Armour", typed["armour"]) or 0
        return await _edit(visit, being, weapons=typed["weapons"], gear=typed["gear"], armour=armour)

    @tapped(forms.EDIT_MARKS, Needs.OVERSEER)
    async def corrections_form(self, visit: Visit, being: int) -> Form:
        return forms.corrections_form(_editable(visit, being)).stamped()

    @submitted(forms.EDIT_MARKS, Needs.OVERSEER)
    async def corrections(self, visit: Visit, being: int) -> Reply:
        typed = visit.fields
        marks = parse_number("Death Marks", typed["death_marks"])
        used = typed["reroll"] == "used"
        return await _edit(visit, being, effects=typed.get("effects"), death_marks=marks, rerolled=used)
