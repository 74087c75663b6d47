"""What to do next, for this user and this campaign: the buttons first, then a few commands."""

import functools
from collections.abc import Awaitable, Callable
from typing import Any

from bot.dispatch.errors import START_BUTTON
from bot.dispatch.visit import Visit
from bot.features.board.access import lacking_here
from bot.features.joining.ready_mades import for_newcomer
from bot.features.privacy.views import PRIVACY_BUTTON
from bot.features.turns.buttons import private_view_buttons
from bot.features.turns.waiting import MessageLinks, waiting_on
from bot.messages.command_links import as_typed
from bot.messages.replies import Reply
from bot.wording.text import bold, paragraphs, spaced
from engine.action.visibility import Sight
from engine.model.beings import Investigator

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


def _guide(step: str, waiting: list[str], taps: list[str], commands: list[str]) -> Reply:
    body = spaced(waiting, _section("Buttons", taps), _section("Commands to type", [*commands, *_ANYONE]))
    return Reply(step, body, footer=_UNOFFICIAL, buttons=private_view_buttons(0))


def without_campaign() -> Reply:
    start = ["That loads a whole mystery: our sample, or your own file. After that, play is by buttons."]
    text = "There is no campaign here yet. Start one with /case load, and you are its Overseer."
    body = spaced(start, _section("With paper sheets, and no set-up", _DICE))
    return Reply(text, body, footer=_UNOFFICIAL, buttons=[START_BUTTON])


def for_overseer(campaign: str, sight: Sight, links: MessageLinks, *, has_party: bool) -> Reply:
    step = "Begin with /case load. Your players join with **Me**, or /investigator create."
    if has_party:
        step = _OVERSEER_NEXT[sight.scene.phase]
    return _guide(f"You oversee {bold(campaign)}. {step}", waiting_on(sight, links), _OVERSEER_TAPS, _OVERSEER)


def for_player(campaign: str, sight: Sight, links: MessageLinks, mine: Investigator | None, *, benched: bool) -> Reply:
    waiting, taps = waiting_on(sight, links), _GO_TAPS + _PLAYER_TAPS if sight.scene.in_rounds else _PLAYER_TAPS
    if mine is None or mine.dead:
        joining = for_newcomer(campaign, sight, mine, benched=benched)
        return _guide(joining.text, waiting, taps, _PLAYER).replace(buttons=joining.buttons)
    if not mine.can_act:
        step = f"{bold(mine.name)} is Unconscious and can't act. At 0 Vitality, a friend's **Aid** is what helps."
        return _guide(step, waiting, [_CASE], [])
    step = f"You are {bold(mine.name)} in {bold(campaign)}, and it is the {sight.scene.phase}."
    return _guide(step, waiting, taps, _PLAYER)


Guide = Callable[[Any, Visit], Awaitable[Reply]]


def with_help_footer(guide: Guide) -> Guide:
    """Decorates /help to add the privacy button and any warning about missing permissions."""

    @functools.wraps(guide)
    async def whole(cog: object, visit: Visit) -> Reply:
        reply = await guide(cog, visit)
        if not visit.member.guild:
            reply = away_from_servers(reply.footer)
        if lacking := lacking_here(visit):
            reply = reply.replace(body=paragraphs(lacking, [reply.body]))
        # A command in an embed can't be tapped on a phone, so there it is shown as text to type.
        return reply.replace(body=as_typed(reply.body), buttons=[*reply.buttons, PRIVACY_BUTTON])

    return whole


def away_from_servers(footer: str) -> Reply:
    """/help in a direct message, or on a server where only the user has the app."""
    return Reply(
        "The dice and the rules work here. For sheets and a campaign, add Veil to a server from its profile.",
        "\n".join(_DICE),
        footer=footer,
    )
