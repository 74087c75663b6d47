"""The choices that the home page's Do… always offers: Phase, skip, Spotlight, Threat, board and recap."""

from collections.abc import AsyncIterator
from typing import get_args

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.heavy_work import is_long_skip
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.board.views import draw_board
from bot.features.recap.story import LastRecap, recap_of
from bot.features.screen.due import Due, due
from bot.features.screen.pages import Page
from bot.features.screen.phrases import when
from bot.messages.addresses import Valid
from bot.messages.replies import Choice, Control, Reply, Style, menu_of
from bot.results.replies import act_and_reply
from bot.wording.text import counted, game_time
from engine.action.play import Play
from engine.action.visibility import Sight
from engine.constants import MAX_THREAT, ROUND_SECONDS, TURN_SECONDS, Phase
from engine.model.notes import Note
from engine.rules.clock import advance, change_phase
from engine.rules.fear import apply_threat
from engine.rules.spotlight import pass_spotlight

PHASE = Control("screen-phase", Valid.THIS_GO)
HOW_FAR = Control("screen-how-far")
SKIP = Control("screen-skip", Valid.THIS_GO)
THREAT = Control("screen-threat", Valid.THIS_INVESTIGATION)
SPOTLIGHT = Control("screen-spotlight", Valid.THIS_INVESTIGATION)
BOARD = Control("screen-board")
RECAP = Control("screen-recap")

_PHASES: tuple[Phase, ...] = get_args(Phase)
_PACES = ("No clock", "Turns of 10 minutes", "Rounds: a fight or a chase", "Rounds: the final confrontation")
_SKIPS = (1, 2, 3, 6, 12, 24, 48)
_WAITED_LONGEST = 0  # stands for whoever has waited longest, instead of a being's id


def running_choices(sight: Sight) -> list[Choice]:
    scene = sight.scene
    choices = [
        PHASE.button(f"Phase: {phase}", number).as_choice(pace)
        for number, (phase, pace) in enumerate(zip(_PHASES, _PACES, strict=True))
        if phase != scene.phase
    ]
    if scene.phase != "Prologue" and scene.ending is None:
        choices.append(HOW_FAR.button("Skip ahead…").as_choice("Several Turns or Rounds at once"))
    return [
        *choices,
        SPOTLIGHT.button("Spotlight", _WAITED_LONGEST).as_choice("For whoever has waited longest"),
        BOARD.button("Post the board").as_choice("For the whole table"),
        RECAP.button("Recap", 0).as_choice("In private, with the secrets"),
        RECAP.button("Recap for the table", 1).as_choice("Only what they know"),
        *(THREAT.button(f"Threat {points}", points).as_choice() for points in range(1, MAX_THREAT + 1)),
    ]


class SkipPage(Page, control=HOW_FAR):
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        unit, seconds = ("Round", ROUND_SECONDS) if sight.scene.in_rounds else ("Turn", TURN_SECONDS)
        skips = [SKIP.button(counted(n, unit), n).as_choice(game_time(n * seconds, exact=True)) for n in _SKIPS]
        text = f"{when(sight)} · Skip how far? A skip stops early if someone gets worse, or a beat comes."
        return Reply(text, menus=menu_of("Skip…", skips))


@due(10)
async def recap_due(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    """After an ending, until the table has had a recap. Ids rise with time."""
    ending = sight.find(Note, sight.scene.ending)
    if ending and campaign.extra(LastRecap).told <= max((each.id for each in ending.showings()), default=0):
        yield Due("the recap", [RECAP.button("Recap for the table", 1, style=Style.MAIN)])


@tapped(PHASE, Needs.OVERSEER)
async def on_phase(visit: Visit, phase: int) -> Reply:
    return await act_and_reply(visit, lambda play: change_phase(play, _PHASES[phase]))


@tapped(SKIP, Needs.OVERSEER)
async def on_skip(visit: Visit, count: int) -> Reply:
    return await act_and_reply(visit, lambda play: advance(play, count), heavy=is_long_skip(visit.game, count))


@tapped(THREAT, Needs.OVERSEER)
async def on_threat(visit: Visit, points: int) -> Reply:
    return await act_and_reply(visit, lambda play: apply_threat(play, points, "party"))


@tapped(SPOTLIGHT, Needs.OVERSEER)
async def on_spotlight(visit: Visit, being: int) -> Reply:
    async def pass_it(play: Play) -> None:
        shares = await visit.campaign.journal.shares(visit.campaign_id, [each.id for each in play.game.party()])
        pass_spotlight(play, None if being == _WAITED_LONGEST else being, shares)

    return await act_and_reply(visit, pass_it)


@tapped(BOARD, Needs.OVERSEER)
async def on_board(visit: Visit) -> Reply:
    return draw_board(visit.campaign, visit.viewer.channel)


@tapped(RECAP, Needs.OVERSEER)
async def on_recap(visit: Visit, public: int) -> Reply:
    return await recap_of(visit, public=bool(public))
