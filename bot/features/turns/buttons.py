"""The buttons that move play on, and the way in. They stand on a result only while its moment lasts."""

from bot.campaigns.cache import Campaign
from bot.messages.addresses import Valid
from bot.messages.replies import Button, Control, Live, Reply, Style
from bot.results.additions import Addition
from bot.results.views import ResultCard
from bot.wording.text import bold, mention
from engine.action.visibility import TABLE, SeenEntry, Sight
from engine.constants import FEAR
from engine.model import events as ev
from engine.model.beings import Investigator
from engine.rules.moves import can_aid, can_attack, can_check

NEXT = Control("next", Valid.THIS_GO)
BEGIN = Control("begin", Valid.THIS_GO)
THREATENED = Control("threatened", Valid.THIS_GO)
ATTACK = Control("go-attack", Valid.THIS_GO)
CHECK = Control("go-check", Valid.THIS_GO)
AID = Control("go-aid", Valid.THIS_GO)
ME = Control("me")
CASE = Control("case")
BACK_TO_CASE = Control("case-back")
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
    return NEXT.button(label, style=Style.MAIN if main else Style.QUIET)


def _moves(seen: SeenEntry, being: Investigator, *, has_acted: bool) -> list[Button]:
    sight = seen.sight
    moves = [
        (not has_acted and can_attack(sight, being), ATTACK.button("Attack", being.id, style=Style.MAIN)),
        (can_check(being), CHECK.button("Check", being.id)),
        (not has_acted and can_aid(sight, being), AID.button("Aid", being.id)),
    ]
    return [button for usable, button in moves if usable]


def _turn_buttons(seen: SeenEntry, *, has_acted: bool = False) -> list[Button]:
    """`has_acted` says that whoever is up has attacked or given First Aid since this entry."""
    sight = seen.sight
    if sight.scene.ending is not None:
        return way_in() if seen.entry.moment == sight.scene.moment and seen.entry.moved_play_on else []
    if not is_the_turn(seen):
        return [_onward(seen, main=True)] if _on_their_go(seen) else []
    if sight.scene.phase == "Prologue":
        return way_in()
    up = sight.find(Investigator, sight.acting) if sight.player(sight.acting) else None
    buttons = _moves(seen, up, has_acted=has_acted) if up else []
    entitys_go = sight.acting is not None and not up
    buttons.append(_onward(seen, main=not entitys_go and all(each.style is Style.QUIET for each in buttons)))
    called = any(each.call.trait == FEAR and each.call.id > seen.entry.id for each in sight.calls())
    if seen.every(ev.StillThreatened) and not (called or seen.entry.takes_back):
        buttons.append(THREATENED.button("Call their Fear Check"))
    return [*buttons, *way_in(overseers_go=entitys_go)]


_LATELY = 8


async def has_acted_this_go(campaign: Campaign) -> bool:
    """Whether the Investigator who is up has attacked or given First Aid since their go began."""
    scene, sight = campaign.game.scene, Sight(campaign.game, TABLE)
    if not sight.player(scene.acting):
        return False
    entries = await campaign.journal.page(campaign.id, TABLE, scene.acting, 0, _LATELY)
    return any(e.stands and e.moment == scene.moment and striker(sight.entry(e)) == scene.acting for e in entries)


class TurnCard(ResultCard, name="turn"):
    """The result that announces the present Turn or go."""

    is_link_target = True


def _add(reply: Reply, seen: SeenEntry, *, has_acted: bool) -> None:
    if buttons := [] if reply.private else _turn_buttons(seen, has_acted=has_acted):
        reply.buttons, reply.live = [*reply.buttons, *buttons], Live.BUTTONS
        reply.card = TurnCard.of(seen.entry) if is_the_turn(seen) else None


class TurnButtons(Addition):
    order = 20

    def add_buttons(self, reply: Reply, seen: SeenEntry) -> None:
        _add(reply, seen, has_acted=False)

    async def add_buttons_later(self, reply: Reply, seen: SeenEntry, campaign: Campaign) -> None:
        _add(reply, seen, has_acted=is_the_turn(seen) and await has_acted_this_go(campaign))

    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        sight = seen.sight
        if seen.entry.takes_back:
            if seen.entry.moved_play_on and sight.acting is not None:
                reply.text += f" · now {bold(sight.name(sight.acting))} is up"
            return
        called_on = [event.being for event in seen.events if isinstance(event, ev.GoBegan | ev.SpotlightPassed)]
        if called_on and (player := sight.player(called_on[-1])):
            reply.text, reply.pings = f"{reply.text} {mention(player)}", [player]
