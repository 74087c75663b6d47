"""The buttons and menus of /case show."""

from discord.ext.commands import Cog

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.casebook import views as casebook
from bot.features.casebook.browsing import case_page, present_case, show_case, thing_card
from bot.features.notes import cards as note_cards
from bot.features.notes.cards import draw_note
from bot.messages.replies import Reply, picked_id
from engine.model.notes import Note
from engine.rules.casebook import find_thing


def _opened(visit: Visit, menu: Reply) -> Reply:
    """A note's card has a way back, so it takes the menu's place. Under any other, the menu is drawn again."""
    thing = find_thing(visit.sight, picked_id(visit.picked[0]) or 0)
    card = thing_card(visit, thing)
    return card.replace(update=True) if isinstance(thing, Note) else menu.replace(update=True, also=[card])


class Casebook(Cog):
    @tapped(casebook.CASE)
    async def case(self, visit: Visit) -> Reply:
        return await show_case(visit, None)

    @tapped(casebook.PAGE)
    async def page(self, visit: Visit, investigation: int, page: int) -> Reply:
        return case_page(visit, investigation, page).replace(update=True)

    @tapped(casebook.INVESTIGATION)
    async def investigation(self, visit: Visit) -> Reply:
        return await self.page(visit, int(visit.picked[0]), 0)

    @tapped(casebook.PICK)
    async def pick(self, visit: Visit, investigation: int, page: int, _menu: int) -> Reply:
        return _opened(visit, case_page(visit, investigation, page))

    @tapped(note_cards.NEARBY)
    async def nearby(self, visit: Visit, note: int, page: int) -> Reply:
        return _opened(visit, draw_note(visit.game, visit.viewer, note, page=page))

    @tapped(casebook.BACK)
    async def back(self, visit: Visit, id: int) -> Reply:
        """To the present Investigation, unless the note is only in an earlier one."""
        note, present = visit.sight.find(Note, id), visit.game.scene.investigation
        here = any(thing.id == id for thing in present_case(visit))
        return case_page(visit, note.investigation if note and not here else present, holding=id).replace(update=True)
