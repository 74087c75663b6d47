"""The screen's pages and controls for one Investigator, one Entity or the party: Fear, Vitality and Conditions."""

from collections.abc import Sequence
from enum import IntEnum

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.screen.pages import BEING, PARTY, Page
from bot.features.screen.phrases import state_of
from bot.features.screen.running import SPOTLIGHT
from bot.features.screen.text import first_lines
from bot.features.sheets.status import status
from bot.features.sheets.views import draw_sheet
from bot.features.showing.views import part_buttons
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Choice, Control, Field, Form, Menu, Reply, menu_of
from bot.results.replies import act_and_reply
from bot.wording.text import bold, counted, escape
from engine import limits
from engine.action import who
from engine.action.play import Play
from engine.action.visibility import Sight, Viewer
from engine.constants import CONDITIONS, ROUND_SECONDS, TURN_SECONDS
from engine.dice import Term
from engine.durations import UNIT_SECONDS, Duration
from engine.errors import Refusal, quoted
from engine.model.beings import Entity, Investigator
from engine.model.game import Game
from engine.parsing.durations import parse_duration
from engine.parsing.stakes import parse_points
from engine.rules.checks import grant_shift
from engine.rules.conditions import ConditionRequest, add_condition, remove_condition
from engine.rules.entities import hide_entity
from engine.rules.fear import apply_threat, change_fear
from engine.rules.initiative import roll_initiative
from engine.rules.vitality import change_vitality

POINTS = Control("screen-points", Valid.THIS_INVESTIGATION)
AMOUNT = Control("screen-other-amount", Valid.THIS_INVESTIGATION)
HOW_LONG = Control("screen-how-long")
GIVE_CONDITION = Control("screen-afflict", Valid.THIS_INVESTIGATION)
CONDITION = Control("screen-other-condition", Valid.THIS_INVESTIGATION)
END_CONDITION = Control("screen-relieve", Valid.THIS_INVESTIGATION)
SHIFT = Control("screen-shift", Valid.THIS_INVESTIGATION)
HIDE = Control("screen-hide", Valid.THIS_INVESTIGATION)
JOIN_ORDER = Control("screen-join-order", Valid.THIS_ROUND)
SHEET = Control("screen-sheet")

_LINES = 9
CONDITION_NAMES = tuple(CONDITIONS)  # An address holds a Condition's index in this.


class Adjustment(IntEnum):
    """What a number of points is applied to. Addresses hold these values."""

    FEAR = 0
    EASE = 1
    DAMAGE = 2
    HEAL = 3
    THREAT = 4

    @property
    def label(self) -> str:
        return ("Add Fear", "Ease Fear", "Damage", "Heal", "Threat")[self]


# Each is (count, sides). With 0 sides, the count is a plain number.
_HARMS = ((1, 0), (2, 0), (3, 0), (5, 0), (10, 0), (15, 0), (20, 0), (30, 0), (1, 6), (1, 10), (2, 10), (3, 10))
_RELIEFS = ((5, 0), (10, 0), (20, 0), (50, 0), (1, 10), (2, 10))
_ROUNDS = [("Round", ROUND_SECONDS, count) for count in (1, 2, 3, 5)]
_TURNS = [("Turn", TURN_SECONDS, count) for count in (1, 2, 3)]
_LONGER = [(unit, UNIT_SECONDS[unit], 1) for unit in ("hour", "day")]


def _amount_text(count: int, sides: int) -> str:
    return f"{count}d{sides}" if sides else str(count)


def _called(game: Game, viewer: Viewer, being: int) -> str:
    """The being's name, or "the party"."""
    return "the party" if being == PARTY else who.find(game, viewer, being).name


def _amounts(being: int, harm: Adjustment, relief: Adjustment) -> list[Choice]:
    return [
        POINTS.button(f"{change.label} {_amount_text(*amount)}", being, change.value, *amount).as_choice()
        for change, amounts in ((harm, _HARMS), (relief, _RELIEFS))
        for amount in amounts
    ]


def _condition_menu(being: int, holders: Sequence[Investigator | Entity]) -> list[Menu]:
    every = dict(enumerate(CONDITION_NAMES))
    held = [number for number, name in every.items() if any(holder.held(name) for holder in holders)]
    choices = [END_CONDITION.button(f"End {every[number]}", being, number).as_choice() for number in held]
    # If the menu has no room for renewing a held Condition, it can be ended and given again.
    offered = [number for number in every if number not in held or len(held) + len(every) <= MAX_CHOICES]
    choices += [HOW_LONG.button(every[number], being, number).as_choice() for number in offered]
    return menu_of("Give or end a Condition…" if held else "Give a Condition…", choices)


def _vitality_menu(being: int) -> list[Menu]:
    return menu_of("Damage or heal…", _amounts(being, Adjustment.DAMAGE, Adjustment.HEAL))


def entity_page(entity: Entity, sight: Sight) -> Reply:
    buttons = [AMOUNT.button("Other amount", entity.id), SHEET.button("Sheet", entity.id)]
    reveal_buttons = part_buttons(entity, sight)
    if entity.known_to_any or sight.scene.in_order(entity.id):
        reveal_buttons.append(HIDE.button("Hide" if entity.known_to_any else "Leave the order", entity.id))
    elif sight.scene.in_rounds and not entity.out:
        reveal_buttons.append(JOIN_ORDER.button("Join the order unseen", entity.id))
    menus = [*_vitality_menu(entity.id), *([] if entity.out else _condition_menu(entity.id, [entity]))]
    return Reply(status(entity, sight)[0], menus=menus, buttons=[*buttons, *reveal_buttons])


class BeingPage(Page, control=BEING):
    """An Investigator, or the party."""

    being: int

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        being, game = self.being, campaign.game
        buttons = [
            AMOUNT.button("Other amount", being),
            SHIFT.button("Upgrade", being, 1),
            SHIFT.button("Downgrade", being, 0),
        ]
        if being == PARTY:
            members = game.party_at(sight.viewer.channel)
            title, lines = "**The party**", [f"{bold(each.name)} · {state_of(each, sight)}" for each in members]
        else:
            members = [who.living(who.find(game, sight.viewer, being))]
            title, *lines = status(members[0], sight)
            buttons += [SPOTLIGHT.button("Spotlight", being), SHEET.button("Sheet", being)]
        fear = menu_of("Add or ease Fear…", _amounts(being, Adjustment.FEAR, Adjustment.EASE))
        menus = [*fear, *_vitality_menu(being), *_condition_menu(being, members)]
        return Reply(title, first_lines(lines, _LINES), menus=menus, buttons=buttons)


class DurationPage(Page, control=HOW_LONG):
    being: int
    condition: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        lengths = [*_ROUNDS, *_TURNS, *_LONGER] if sight.scene.in_rounds else [*_TURNS, *_LONGER, *_ROUNDS]
        seconds = {"Until it is ended": 0} | {counted(count, unit): each * count for unit, each, count in lengths}
        choices = [
            GIVE_CONDITION.button(label, self.being, self.condition, n).as_choice() for label, n in seconds.items()
        ]
        name = escape(_called(campaign.game, sight.viewer, self.being))
        return Reply(
            f"**{CONDITION_NAMES[self.condition]}** for {name}: how long?",
            menus=menu_of("How long…", choices),
            buttons=[CONDITION.button("Other, or with a note", self.being, self.condition)],
        )


def _named(being: int) -> who.Several:
    return "party" if being == PARTY else [being]


def _whole_number(typed: str, what: str) -> int:
    if not typed.strip().isdecimal():
        raise Refusal(f"I can't read {quoted(typed)} as {what}. Give a whole number.")
    return int(typed)


async def _change(visit: Visit, being: int, change: Adjustment, points: str) -> Reply:
    """Changes Fear, Vitality or Threat by `points`, which is text as a user would type it."""

    def apply(play: Play) -> None:
        if change in (Adjustment.FEAR, Adjustment.EASE):
            change_fear(play, "add" if change is Adjustment.FEAR else "ease", parse_points(points), _named(being))
        elif change in (Adjustment.DAMAGE, Adjustment.HEAL):
            change_vitality(
                play, "damage" if change is Adjustment.DAMAGE else "heal", parse_points(points), _named(being)
            )
        else:
            apply_threat(play, _whole_number(points, "Threat"), _named(being))

    return await act_and_reply(visit, apply)


@tapped(POINTS, Needs.OVERSEER)
async def on_points(visit: Visit, being: int, change: int, count: int, sides: int) -> Reply:
    return await _change(visit, being, Adjustment(change), _amount_text(count, sides))


@tapped(AMOUNT, Needs.OVERSEER)
async def on_amount_form(visit: Visit, being: int) -> Form:
    changes = (
        [Adjustment.DAMAGE, Adjustment.HEAL] if isinstance(visit.game.beings.get(being), Entity) else list(Adjustment)
    )
    choices = [Choice(change.label, change.name) for change in changes]
    fields = [
        Field("change", "What", choices[0].value, required=True, choices=choices, radio=True),
        Field("points", "How much", hint="A number, or dice such as 2d10", required=True, most=limits.REASON),
    ]
    return Form(AMOUNT.at(being), _called(visit.game, visit.viewer, being), fields)


@submitted(AMOUNT, Needs.OVERSEER)
async def on_amount(visit: Visit, being: int) -> Reply:
    return await _change(visit, being, Adjustment[visit.fields["change"]], visit.fields["points"])


@tapped(GIVE_CONDITION, Needs.OVERSEER)
async def on_give_condition(visit: Visit, being: int, condition: int, seconds: int) -> Reply:
    unit = ROUND_SECONDS if seconds % TURN_SECONDS else TURN_SECONDS
    duration = Duration((Term(1, seconds // unit),), unit) if seconds else None
    request = ConditionRequest(CONDITION_NAMES[condition], _named(being), duration)
    return await act_and_reply(visit, lambda play: add_condition(play, request))


@tapped(CONDITION, Needs.OVERSEER)
async def on_condition_form(_visit: Visit, being: int, condition: int) -> Form:
    fields = [
        Field("duration", "How long", hint="Like 4 rounds or 1d4 turns; empty for no end", most=limits.REASON),
        Field("note", "Note", hint="Shown with it, to the whole table", most=limits.REASON),
    ]
    if CONDITIONS[CONDITION_NAMES[condition]].drains:
        fields.append(Field("amount", "Vitality lost each time", hint="Empty for the house rule's", most=3))
    return Form(CONDITION.at(being, condition), CONDITION_NAMES[condition], fields)


@submitted(CONDITION, Needs.OVERSEER)
async def on_condition(visit: Visit, being: int, condition: int) -> Reply:
    duration, loss, note = (visit.fields.get(name, "").strip() for name in ("duration", "amount", "note"))
    lasting = parse_duration(duration) if duration else None
    amount = _whole_number(loss, "the Vitality lost") if loss else None
    request = ConditionRequest(CONDITION_NAMES[condition], _named(being), lasting, amount, note or None)
    return await act_and_reply(visit, lambda play: add_condition(play, request))


@tapped(END_CONDITION, Needs.OVERSEER)
async def on_end_condition(visit: Visit, being: int, condition: int) -> Reply:
    return await act_and_reply(visit, lambda play: remove_condition(play, CONDITION_NAMES[condition], _named(being)))


@tapped(SHIFT, Needs.OVERSEER)
async def on_shift(visit: Visit, being: int, is_upgrade: int) -> Reply:
    return await act_and_reply(visit, lambda play: grant_shift(play, 1 if is_upgrade else -1, _named(being)))


@tapped(HIDE, Needs.OVERSEER)
async def on_hide(visit: Visit, entity: int) -> Reply:
    return await act_and_reply(visit, lambda play: hide_entity(play, entity))


@tapped(JOIN_ORDER, Needs.OVERSEER)
async def on_join_order(visit: Visit, entity: int) -> Reply:
    return await act_and_reply(visit, lambda play: roll_initiative(play, [entity]))


@tapped(SHEET, Needs.OVERSEER)
async def on_sheet(visit: Visit, being: int) -> Reply:
    return draw_sheet(visit.campaign, visit.viewer, being)
