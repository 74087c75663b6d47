"""Taking a ready-made, and keeping scars."""

from discord.ext.commands import Cog

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.joining import ready_mades as joining
from bot.features.joining import scars
from bot.features.joining.ready_mades import draw_ready_mades, draw_scars, spare_sheets
from bot.messages.replies import Reply, picked_id
from engine.action import who
from engine.action.play import Play
from engine.errors import Refusal
from engine.rules.investigators import create_investigator, editable, take_ready_made
from engine.rules.scars import keep_scars, possible_scars


def _take(play: Play, picked: str, replacing: int) -> None:
    """`replacing` is whom the menu said would be benched, so a second pick from it benches nobody unawares."""
    if (current := play.game.current(play.actor.user)) and current.id != replacing:
        raise Refusal(f"You are playing {current.name} already. To change, tap Take a ready-made again.")
    if (id := picked_id(picked)) is not None:
        take_ready_made(play, id)
    elif sheet := next((sheet for sheet in spare_sheets(play.game) if sheet.name == picked), None):
        create_investigator(play, sheet)
    else:
        raise Refusal("That one has just been taken. Pick another.")


def _in_place_of_the_menu(result: Reply) -> Reply:
    return Reply("Done.", update=True, also=result.unfolded())


class Joining(Cog):
    @tapped(joining.READY_MADES)
    async def ready_mades(self, visit: Visit) -> Reply:
        return draw_ready_mades(visit.game, visit.viewer)

    @tapped(joining.TAKE)
    async def take(self, visit: Visit, replacing: int) -> Reply:
        return _in_place_of_the_menu(await visit.play(lambda play: _take(play, visit.picked[0], replacing)))

    @tapped(scars.SCARS)
    async def offered_scars(self, visit: Visit) -> Reply:
        theirs = (being for being in visit.game.investigators() if who.controls(visit.viewer, being))
        marked = [being for being in theirs if possible_scars(visit.sight, being)]
        return draw_scars(visit.game, visit.viewer, marked[0].id) if len(marked) == 1 else scars.whose(marked)

    @tapped(scars.SCARS_OF)
    async def scars_of(self, visit: Visit) -> Reply:
        return draw_scars(visit.game, visit.viewer, int(visit.picked[0])).replace(update=True)

    @tapped(scars.KEEP)
    async def keep(self, visit: Visit, being: int) -> Reply:
        possible = possible_scars(visit.sight, editable(visit.game, visit.viewer, being))
        texts = [effect.text for effect in possible if scars.mark(effect) in visit.picked]
        return _in_place_of_the_menu(await visit.play(lambda play: keep_scars(play, being, texts)))
