"""The screen's page for any thing in a case, and its More page."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.calls.clues import clue_menu
from bot.features.counters.views import HIDE_COUNTER, counter_line, step_buttons
from bot.features.gifts.views import carrier_lines, take_buttons
from bot.features.notes.cards import CALL, editing_buttons, who_knows
from bot.features.notes.jots import jot_buttons
from bot.features.notes.naming import kind_of, name_of
from bot.features.notes.passing import reply_buttons
from bot.features.screen.beings import SHEET, entity_page
from bot.features.screen.bookmarks import recent_choices
from bot.features.screen.cues import cue_choices
from bot.features.screen.moves import move_choices
from bot.features.screen.pages import LAST_ROW, MORE, THING, Page, open_button, open_choice
from bot.features.screen.parts import MAX_MENUS, part_menus
from bot.features.screen.phrases import state_of
from bot.features.screen.text import LINES, blocks_to_read, in_pages
from bot.features.showing.views import SHOW_NOTE, part_buttons, show_label, whole_buttons
from bot.features.tables.views import EDIT_TABLE, ROLL_TABLE
from bot.messages.addresses import parse_custom_id
from bot.messages.replies import Button, Choice, Menu, Reply, Style, menu_of
from bot.wording.halves import known_as
from bot.wording.text import bold, counted, escape
from engine.action.visibility import Sight, Viewer
from engine.model.beings import Entity, Investigator
from engine.model.calls import Call
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.kinds import RECORDS
from engine.model.notes import Note
from engine.model.showings import Showable
from engine.model.tables import NamedTable
from engine.names import DETAIL
from engine.parsing.challenges import challenge_text
from engine.rules.casebook import CaseThing, find_thing, parent_and_contents, whereabouts
from engine.rules.links import earlier_card, linked
from engine.rules.showing import has_something_to_show, separate_quotes
from engine.rules.stakes import next_steps


def _kind_and_readers(note: Note, sight: Sight) -> str:
    if not (has_something_to_show(note) or note.known_to_any):
        return "for you to read" if note.kind == "note" else f"{note.kind}, but nothing is quoted"
    shown = "shown in part" if sight.has_more_than_the_table(note.key) else "shown"
    readers = shown if note.filing and note.known_to_all else who_knows(note, sight)
    return readers if note.kind == "note" else f"{note.kind}, {readers}"


def _heading(thing: CaseThing, sight: Sight) -> str:
    parts = [counter_line(thing)] if isinstance(thing, Counter) else [bold(name_of(thing))]
    if isinstance(thing, Note):
        parts.append(_kind_and_readers(thing, sight))
        parts += [f"Check: {escape(challenge_text(thing.check))}"] if thing.check else []
        parts += carrier_lines(thing, sight)
    elif isinstance(thing, Entity):
        parts.append(state_of(thing, sight))
    elif not isinstance(thing, Counter):
        parts.append(kind_of(thing))
    return DETAIL.join([*parts, *(known_as(thing) if isinstance(thing, Showable) else [])])


def _clues_called_for(game: Game, sight: Sight) -> set[int]:
    """The notes whose call is waiting for rolls or for its stakes."""

    def waits(call: Call) -> bool:
        is_open = not call.is_finished and sight.call(call).waiting
        return bool(is_open or (call.stakes and next_steps(game, sight.viewer, call).stakes))

    return {call.clue for call in game.calls() if call.clue and not call.dismissed and waits(call)}


def _play_buttons(thing: CaseThing, called: set[int], sight: Sight) -> list[Button]:
    """The page's main row of buttons: show, roll or call."""
    if isinstance(thing, NamedTable):
        return [ROLL_TABLE.button("Roll", thing.id, style=Style.MAIN)]
    if isinstance(thing, Counter):
        return [*step_buttons(thing), *whole_buttons(thing, sight)]
    if replies := reply_buttons(thing, sight):
        return replies
    if isinstance(thing, Note) and thing.check and thing.id not in called:
        # A Check with stakes follows showing the note. One without stakes must be passed to earn the note.
        shows = whole_buttons(thing, sight, Style.MAIN if thing.check.stakes else Style.QUIET)
        style = Style.MAIN if bool(shows) != bool(thing.check.stakes) else Style.QUIET
        return [*shows, CALL.button("Call for it", thing.id, style=style)]
    if isinstance(thing, Note) and separate_quotes(thing):
        parts = [button._replace(style=Style.MAIN) for button in part_buttons(thing, sight)]
        return [*parts, *whole_buttons(thing, sight, Style.QUIET)]
    style = Style.QUIET if isinstance(thing, Note) and thing.check else Style.MAIN
    return whole_buttons(thing, sight, style) if isinstance(thing, Note | Entity) else []


def _near_the_party(game: Game, sight: Sight) -> list[CaseThing]:
    """What lies unshown where the party is, and what that place's text links to."""
    at = whereabouts(game, sight, sight.viewer.channel)
    return [*at.unshown, *linked(game, sight, at.place)] if at else []


def _next_steps(thing: CaseThing, near: Sequence[CaseThing], called: set[int], sight: Sight) -> list[Choice]:
    """For a card that has been shown: the main button of each place, person or clue in it or near the party.

    Endings, plain notes and those with several quotes are left out, since they should be read before they are shown.
    """
    if not (isinstance(thing, Showable) and thing.known_to_any) or sight.scene.ending is not None:
        return []
    notes = (each for each in near if isinstance(each, Note) and not each.known_to_any)
    return [
        button._replace(label=f"{button.label}: {name_of(note)}").as_choice(kind_of(note))
        for note in notes
        if note.filing and note.kind not in ("note", "ending") and not separate_quotes(note)
        for button in _play_buttons(note, called, sight)
        if button.style is Style.MAIN
    ]


def acted_on(choice: str) -> int | None:
    """The note that one of a card's next steps is about, given the value that was picked."""
    address = parse_custom_id(choice)
    return address.numbers[0] if address.name in (SHOW_NOTE.name, CALL.name) else None


def _menus(thing: CaseThing, called: set[int], recent: Sequence[Choice], game: Game, sight: Sight) -> list[Menu]:
    holder, inside = parent_and_contents(sight, thing) if isinstance(thing, Note) else (None, [])
    own = (*linked(game, sight, thing), *inside, *filter(None, [holder]))
    near = [each for each in _near_the_party(game, sight) if each.id != thing.id]
    places = [*(open_choice(each, sight) for each in own), *recent, *(open_choice(each, sight) for each in near)]
    if earlier := earlier_card(game, sight, thing):
        places.insert(0, open_button(earlier, "The earlier card").as_choice("From a past case, with its jots"))
    moves = move_choices(thing, game, sight) if isinstance(thing, Entity) else []
    steps = [*moves, *cue_choices(thing, sight), *_next_steps(thing, [*inside, *near], called, sight)]
    menus = [*menu_of("Go to…", places), *menu_of("Do…", steps)]
    party = game.party_at(sight.viewer.channel) if isinstance(thing, Note) and thing.check else []
    return [*menus, clue_menu(thing, party)] if isinstance(thing, Note) and party and thing.id not in called else menus


class _LastDrawn(dict[Viewer, tuple[object, Game, Reply]]):
    """Each Overseer's last page of a thing, with what it was drawn from."""


class ThingPage(Page, control=THING):
    """A thing's text. A reveal reorders it, so the page `number` applies only until the count of `reveals` changes."""

    thing: int
    reveals: int = 0
    number: int = 0

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        """The screen is drawn again at each roll for a call, which seldom changes this page. So it is cached."""
        game, drawn = campaign.game, campaign.extra(_LastDrawn)
        called, recent = _clues_called_for(game, sight), recent_choices(campaign, sight, but=self.thing)
        inputs, earlier, page = drawn.get(sight.viewer, (None, game, None))
        others = (kind for kind in RECORDS.values() if kind is not Call)
        if not (page and inputs == (self, called, recent) and all(game.all(k) is earlier.all(k) for k in others)):
            page = self._page(called, recent, game, sight)
            drawn[sight.viewer] = (self, called, recent), game, page
        return page

    def _page(self, called: set[int], recent: Sequence[Choice], game: Game, sight: Sight) -> Reply:
        thing = find_thing(sight, self.thing)
        buttons, menus = _play_buttons(thing, called, sight), _menus(thing, called, recent, game, sight)
        # A menu or a row of buttons is about as tall as two lines of text. A phone fits two long buttons in a row.
        pages = in_pages(blocks_to_read(thing, sight), LINES - 2 * (len(menus) - 1 + (len(buttons) + 1) // 2))
        reveals = len(thing.showings()) if isinstance(thing, Showable) else 0
        number = min(self.number, len(pages) - 1) if reveals == self.reveals else 0
        page, heading = pages[number], _heading(thing, sight)
        if len(pages) > 1:
            onward, heading = (number + 1) % len(pages), f"{heading}{DETAIL}{number + 1}/{len(pages)}"
            is_unread = onward and not (pages[onward].picture or pages[onward].section.table_has_it)
            style = Style.MAIN if is_unread and not buttons else Style.QUIET
            buttons.append(THING.button(f"Page {onward + 1}", thing.id, reveals, onward, style=style, row=LAST_ROW))
        buttons.append(MORE.button("More", thing.id, page.section.source, row=LAST_ROW))
        quotes = separate_quotes(thing) if isinstance(thing, Note) and len(pages) > 1 else 0
        footer = f"{show_label(sight)} posts {counted(quotes, 'quote')}, from any page." if quotes else ""
        pictures = [page.picture] if page.picture else []
        return Reply(heading, page.text, footer=footer, pictures=pictures, menus=menus, buttons=buttons)


def _edit_buttons(thing: CaseThing, source: int, sight: Sight) -> list[Button]:
    if isinstance(thing, Note):
        return [*part_buttons(thing, sight), *editing_buttons(thing, sight, source)]
    if isinstance(thing, Counter):
        return [*part_buttons(thing, sight), *([HIDE_COUNTER.button("Hide", thing.id)] if thing.known_to_any else [])]
    return [SHEET.button("Sheet", thing.id) if isinstance(thing, Investigator) else EDIT_TABLE.button("Edit", thing.id)]


class MorePage(Page, control=MORE):
    """`source` is the page of a long note that Edit opens."""

    thing: int
    source: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        thing = find_thing(sight, self.thing)
        if isinstance(thing, Entity):
            page = entity_page(thing, sight)
        else:
            page = Reply(_heading(thing, sight), buttons=_edit_buttons(thing, self.source, sight))
        own = [*page.buttons, *jot_buttons(thing, sight), *take_buttons(thing, sight)]
        parts = part_menus(thing, sight) if isinstance(thing, Note | Entity | Counter) else []
        # With Back, Home and Next, more than seven buttons take a third row.
        menus = [*page.menus, *parts][: MAX_MENUS - (len(own) > 7)]
        return page.replace(menus=menus, buttons=[*own, open_button(thing, "Back")._replace(row=LAST_ROW)])
