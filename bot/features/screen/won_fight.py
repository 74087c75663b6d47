"""A due item for a fight that is won: the endings that its Entities' cards lead to."""

from collections.abc import AsyncIterator

from bot.campaigns.cache import Campaign
from bot.features.screen.due import Due, due
from bot.features.screen.pages import open_button
from engine.action.visibility import Sight
from engine.model.notes import Note
from engine.rules.links import linked

_MAX_BUTTONS = 3


@due(10)
async def won_fight(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    game, scene = campaign.game, sight.scene
    if not scene.in_rounds or scene.ending is not None:
        return
    met = [each for each in game.entities() if each.known_to_any and not each.is_left_over(scene.investigation)]
    if not all(each.out for each in met):
        return
    near = (thing for entity in met for thing in linked(game, sight, entity))
    endings = {thing.id: thing for thing in near if isinstance(thing, Note) and thing.kind == "ending"}
    if buttons := [open_button(ending) for ending in endings.values()][:_MAX_BUTTONS]:
        yield Due("The fight is won", buttons, news="won")
