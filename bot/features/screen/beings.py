"""The screen's pages for one Investigator, one Entity or the party: Fear, Vitality and Conditions."""

from collections.abc import Sequence
from enum import IntEnum

from bot.campaigns.cache import Campaign
from bot.features.screen.pages import BEING, PARTY, Page
from bot.features.screen.phrases import state_of
from bot.features.screen.running import SPOTLIGHT
from bot.features.screen.text import first_lines
from bot.features.sheets.status import status
from bot.features.showing.views import part_buttons
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Choice, Control, Menu, Reply, menu_of
from bot.wording.text import bold, counted, escape
from engine.action import who
from engine.action.visibility import Sight, Viewer
from engine.constants import CONDITIONS, ROUND_SECONDS, TURN_SECONDS
from engine.durations import UNIT_SECONDS
from engine.model.beings import Entity, Investigator
from engine.model.game import Game

POINTS = Control("screen-points", Valid.THIS_INVESTIGATION)
AMOUNT = Control("screen-other-amount", Valid.THIS_INVESTIGATION)
HOW_LONG = Control("screen-how-long")
AFFLICT = Control("screen-afflict", Valid.THIS_INVESTIGATION)
CONDITION = Control("screen-other-condition", Valid.THIS_INVESTIGATION)
RELIEVE = Control("screen-relieve", Valid.THIS_INVESTIGATION)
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


def amount_text(count: int, sides: int) -> str:
    return f"{count}d{sides}" if sides else str(count)


def called(game: Game, viewer: Viewer, being: int) -> str:
    """The being's name, or "the party"."""
    return "the party" if being == PARTY else who.find(game, viewer, being).name


def _amounts(being: int, harm: Adjustment, relief: Adjustment) -> list[Choice]:
    return [
        POINTS.button(f"{change.label} {amount_text(*amount)}", being, change.value, *amount).as_choice()
        for change, amounts in ((harm, _HARMS), (relief, _RELIEFS))
        for amount in amounts
    ]


def _condition_menu(being: int, holders: Sequence[Investigator | Entity]) -> list[Menu]:
    every = dict(enumerate(CONDITION_NAMES))
    held = [number for number, name in every.items() if any(holder.held(name) for holder in holders)]
    choices = [RELIEVE.button(f"End {every[number]}", being, number).as_choice() for number in held]
    # If the menu has no room for renewing a held Condition, it can be ended and given again.
    offered = [number for number in every if number not in held or len(held) + len(every) <= MAX_CHOICES]
    choices += [HOW_LONG.button(every[number], being, number).as_choice() for number in offered]
    return menu_of("Give or end a Condition…" if held else "Give a Condition…", choices)


def _vitality_menu(being: int) -> list[Menu]:
    return menu_of("Damage or heal…", _amounts(being, Adjustment.DAMAGE, Adjustment.HEAL))


def entity_page(entity: Entity, sight: Sight) -> Reply:
    buttons = [AMOUNT.button("Other amount", entity.id), SHEET.button("Sheet", entity.id)]
    staging = part_buttons(entity, sight)
    if entity.known_to_any or sight.scene.in_order(entity.id):
        staging.append(HIDE.button("Hide" if entity.known_to_any else "Leave the order", entity.id))
    elif sight.scene.in_rounds and not entity.out:
        staging.append(JOIN_ORDER.button("Join the order unseen", entity.id))
    menus = [*_vitality_menu(entity.id), *([] if entity.out else _condition_menu(entity.id, [entity]))]
    return Reply(status(entity, sight)[0], menus=menus, buttons=[*buttons, *staging])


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
        choices = [AFFLICT.button(label, self.being, self.condition, n).as_choice() for label, n in seconds.items()]
        name = escape(called(campaign.game, sight.viewer, self.being))
        return Reply(
            f"**{CONDITION_NAMES[self.condition]}** for {name}: how long?",
            menus=menu_of("How long…", choices),
            buttons=[CONDITION.button("Other, or with a note", self.being, self.condition)],
        )
