"""The buttons that move play on, and the way in. They stand on a result only while its moment lasts."""

from bot.campaigns.cache import Campaign
from bot.messages.replies import Button, Control, Style
from engine.action.visibility import TABLE, SeenEntry, Sight
from engine.constants import FEAR
from engine.model import events as ev
from engine.model.beings import Investigator
from engine.rules.moves import can_aid, can_attack, can_check

NEXT = Control("next")
THREATENED = Control("threatened")
ATTACK = Control("go-attack")
CHECK = Control("go-check")
AID = Control("go-aid")
ME = Control("me")
CASE = Control("case")
SCREEN = Control("screen")


def way_in(row: int | None = 1, *, overseers_go: bool = False) -> list[Button]:
    """The row that leads everyone to their own private view."""
    screen = SCREEN.button("Overseer", style=Style.MAIN if overseers_go else Style.QUIET, row=row)
    return [ME.button("Me", row=row), CASE.button("Case", row=row), screen]


def striker(seen: SeenEntry) -> int | None:
    """Who made the attack or gave the First Aid in an action, if there was one."""
    strikers = [event.check.hands[0].being for event in seen.every(ev.CheckRolled) if event.attack or event.aid]
    strikers += [blow.attacker for blow in seen.every(ev.UnseenBlow)]
    return strikers[0] if strikers and not seen.entry.takes_back else None


def is_the_turn(seen: SeenEntry) -> bool:
    """Whether its message is the one that announces the present Turn or go."""
    scene = seen.sight.scene
    if scene.phase == "Prologue" and not seen.every(ev.PhaseChanged):
        return False
    return seen.entry.moment == scene.moment and seen.entry.moved_play_on


def _on_their_go(seen: SeenEntry) -> bool:
    """For a player, any result that they made or are part of. For an Entity, its attack."""
    entry, acting = seen.entry, seen.sight.acting
    if acting is None or entry.moment != seen.sight.scene.moment or entry.takes_back:
        return False
    if player := seen.sight.player(acting):
        return entry.author == player or any(acting in event.beings for event in seen.events)
    return striker(seen) == acting


def _onward(seen: SeenEntry, *, main: bool) -> Button:
    label = "End my go" if seen.sight.player(seen.sight.acting) else "Next"
    return NEXT.button(label, seen.entry.moment, style=Style.MAIN if main else Style.QUIET)


def _moves(seen: SeenEntry, being: Investigator, *, struck: bool) -> list[Button]:
    sight, values = seen.sight, (seen.entry.id, being.id)
    moves = [
        (not struck and can_attack(sight, being), ATTACK.button("Attack", *values, style=Style.MAIN)),
        (can_check(being), CHECK.button("Check", being.id)),
        (not struck and can_aid(sight, being), AID.button("Aid", *values)),
    ]
    return [button for usable, button in moves if usable]


def turn_buttons(seen: SeenEntry, *, struck: bool = False) -> list[Button]:
    """`struck` says that whoever is up has attacked or given First Aid since this entry."""
    sight = seen.sight
    if not is_the_turn(seen):
        return [_onward(seen, main=True)] if _on_their_go(seen) else []
    if sight.scene.phase == "Prologue":
        return way_in()
    up = sight.find(Investigator, sight.acting) if sight.player(sight.acting) else None
    buttons = _moves(seen, up, struck=struck) if up else []
    entitys_go = sight.acting is not None and not up
    buttons.append(_onward(seen, main=not entitys_go and all(each.style is Style.QUIET for each in buttons)))
    called = any(each.call.trait == FEAR and each.call.id > seen.entry.id for each in sight.calls())
    if seen.every(ev.StillThreatened) and not (called or seen.entry.takes_back):
        buttons.append(THREATENED.button("Call their Fear Check"))
    return [*buttons, *way_in(overseers_go=entitys_go)]


_LATELY = 8


async def latest_strike(campaign: Campaign, being: int) -> int:
    """The id of the action, which rises with time; or 0 if there has been none lately."""
    entries, sight = await campaign.journal.page(campaign.id, TABLE, being, 0, _LATELY), Sight(campaign.game, TABLE)
    return max((each.id for each in entries if each.stands and striker(sight.entry(each)) == being), default=0)
