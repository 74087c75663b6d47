"""What to do next, for this user and this campaign: the buttons first, then a few commands."""

from bot.dispatch.errors import START_BUTTON
from bot.dispatch.visit import Visit
from bot.features.board.access import lacking_here
from bot.features.joining.ready_mades import for_newcomer
from bot.features.privacy.views import PRIVACY_BUTTON
from bot.features.turns.buttons import private_view_buttons
from bot.features.turns.waiting import links, waiting_on
from bot.messages.command_links import as_typed
from bot.messages.replies import Reply
from bot.wording.text import bold, paragraphs, spaced
from engine.rules.cases.members import members

_UNOFFICIAL = "Veil is unofficial. Beyond the Veil belongs to Wrenegade Studios."
_ANYONE = [
    "/pause asks the table to stop or steer away, and nobody learns who asked",
    "/rules answers a question in plain words",
    "/note add keeps a clue",
    "/recap catches you up; /history has every roll",
]
_CASE = "**Case** holds all that you have found"
_PLAYER_TAPS = [
    "**Me** is your sheet: pick a Skill to roll it, or tap **Aid** if someone is hurt",
    _CASE,
    "**Roll** answers the Overseer's call",
]
_GO_TAPS = ["On your go, tap **Attack** or **Aid**; or **Check**, then **End my go**"]
_PLAYER = ["/rc makes a check; /odds shows its chance", "/assist asks a friend for a hand"]
_OVERSEER_TAPS = [
    "**Overseer** brings your screen to the foot of the channel",
    "**Home**, on it, says what is due and where the party is",
    "**Go to…** opens a place, a clue or a person; **Case** lists them all",
    "**Do…** applies Threat, calls for a check or changes the Phase",
    "**Next** ends a Turn or a go, and **Undo** takes back any change",
]
_OVERSEER = [
    "/case load starts a case, from your file or our sample",
    "/board posts the clock and the party, and keeps them current",
    "/split says who has gone off to a thread",
]
_DICE = [
    "`/rc skill:d8+2 difficulty:10`",
    "`/odds skill:d8+2`",
    "`/fear check current:30 modifier:5`",
    "`/attack weapon:Pistol die:d10+2 target:d8`",
    "`/roll 2d6+3`",
    "`/rules what happens at 0 hp`",
]
_OVERSEER_NEXT = {
    "Prologue": "Tap **Overseer** and show the first place. **Next** starts the clock.",
    "Investigation": "Tap **Overseer**, then **Next** to end a Turn. For a fight, change the Phase in **Do…**",
    "Escalation": "On an Entity's go, tap **Overseer** to act for it. End the fight there too, by changing the Phase.",
    "Resolution": "Tap **Overseer** to act for an Entity, or to show an ending. /case load begins the next case.",
}


def _section(title: str, lines: list[str]) -> list[str]:
    return [f"__{title}__", *(f"- {line}" for line in lines)]


def _next_step(visit: Visit, step: str, taps: list[str], commands: list[str]) -> Reply:
    waiting = waiting_on(visit.sight, links(visit.campaign))
    body = spaced(waiting, _section("Buttons", taps), _section("Commands to type", [*commands, *_ANYONE]))
    return Reply(step, body, buttons=private_view_buttons(0))


def _without_campaign(*, on_a_server: bool) -> Reply:
    if not on_a_server:
        text = "The dice and the rules work here. For sheets and a campaign, add Veil to a server from its profile."
        return Reply(text, "\n".join(_DICE))
    start = ["That loads a whole mystery: our sample, or your own file. After that, play is by buttons."]
    text = "There is no campaign here yet. Start one with /case load, and you are its Overseer."
    return Reply(text, spaced(start, _section("With paper sheets, and no set-up", _DICE)), buttons=[START_BUTTON])


def _for_overseer(visit: Visit) -> Reply:
    step = "Your players join with **Me**, or /investigator create."
    if not members(visit.game, visit.game.scene.investigation):
        step = f"Begin with /case load. {step}"
    if visit.game.party():
        step = _OVERSEER_NEXT[visit.game.scene.phase]
    return _next_step(visit, f"You oversee {bold(visit.listing.name)}. {step}", _OVERSEER_TAPS, _OVERSEER)


def _for_player(visit: Visit) -> Reply:
    scene, mine = visit.sight.scene, visit.game.current(visit.member.id)
    taps = _GO_TAPS + _PLAYER_TAPS if scene.in_rounds else _PLAYER_TAPS
    if mine is None or mine.dead:
        joining = for_newcomer(visit)
        return _next_step(visit, joining.text, taps, _PLAYER).replace(buttons=joining.buttons)
    if not mine.can_act:
        step = f"{bold(mine.name)} is Unconscious and can't act. At 0 Vitality, a friend's **Aid** is what helps."
        return _next_step(visit, step, [_CASE], [])
    step = f"You are {bold(mine.name)} in {bold(visit.listing.name)}, and it is the {scene.phase}."
    return _next_step(visit, step, taps, _PLAYER)


def guide(visit: Visit) -> Reply:
    """The reply to /help. It starts with a warning if the bot lacks permissions here."""
    if visit.campaign_id:
        reply = _for_overseer(visit) if visit.viewer.overseer else _for_player(visit)
    else:
        reply = _without_campaign(on_a_server=bool(visit.member.guild))
    # A command in an embed can't be tapped on a phone, so there it is shown as text to type.
    body = as_typed(paragraphs(lacking_here(visit), [reply.body]))
    return reply.replace(body=body, footer=_UNOFFICIAL, buttons=[*reply.buttons, PRIVACY_BUTTON])
