"""A note's card, and what play adds to a private card of any thing: its carrier, its jots and its links."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.gifts.views import carrier_lines, take_buttons
from bot.features.notes import forms
from bot.features.notes.jots import jot_buttons, jot_lines
from bot.features.notes.naming import kind_of, name_of, seen_by, written_by
from bot.features.notes.pages import NotePage, pages
from bot.features.notes.passing import reply_buttons
from bot.features.showing.views import NOTHING_TO_SHOW, show_buttons
from bot.features.turns.buttons import BACK_TO_CASE
from bot.messages.addresses import Valid
from bot.messages.fitting import BODY, fits
from bot.messages.parts import ROW_LENGTH
from bot.messages.replies import Button, Card, Control, Reply, Style, menu_of
from bot.wording.halves import body, known_as, needs_headings, shown_to
from bot.wording.paging import page_buttons
from bot.wording.text import bold, escape, excerpt, game_time, paragraphs, taken_back, unformatted
from engine.action.visibility import TABLE, Sight, Viewer
from engine.errors import Refusal
from engine.model.game import Game
from engine.model.notes import Note
from engine.names import DETAIL
from engine.parsing.challenges import challenge_text
from engine.rules.casebook import CaseThing
from engine.rules.links import linked
from engine.rules.notes import find_note, may_change
from engine.rules.showing import has_something_to_show

DELETE = Control("note-delete", Valid.ALWAYS)
RESTORE = Control("note-restore", Valid.ALWAYS)
CALL = Control("note-call", Valid.THIS_INVESTIGATION)
PAGE = Control("note-page")
OPEN = Control("case-open")

_MAX_BUTTONS = 2 * ROW_LENGTH  # as many as fit a phone


def who_knows(note: Note, sight: Sight) -> str:
    """Who can see a note, in a few words."""
    if note.visibility != "table" and note.shown_to:
        return shown_to(note.shown_to, sight)
    if note.filing and note.visibility != "private":
        return "shown to the table" if note.visibility == "table" else "not shown"
    return seen_by(note)


def _heading(note: Note, sight: Sight, status: str) -> str:
    name = f"{bold(note.title)}{DETAIL}{note.kind}" if note.title else f"**{note.kind.capitalize()}**"
    parts = [f"{name} {status}".strip(), who_knows(note, sight)]
    # The author of a case's note is only whoever loaded it, so is not shown.
    if not note.title or note.changed_by or note.author != sight.viewer.user:
        parts += [] if note.filing else [f"by {written_by(note)}"]
    return ", ".join(parts) + (f"{DETAIL}[its message]({note.link})" if note.link else "")


def _footer(note: Note, page: NotePage) -> str:
    parts = [f"Game time {game_time(note.clock)}"] if note.found_in or not note.filing else []
    if page.pictured and len({block.kind for block in page.blocks}) > 1:
        first = page.pictured[0]
        parts.append(f"Pictured: {'secret' if first.secret else unformatted(first.mark) or 'what players see'}")
    return DETAIL.join(parts)


def _play_buttons(note: Note, sight: Sight) -> list[Button]:
    overseer = sight.viewer.overseer
    buttons = show_buttons(note, sight, Style.QUIET if note.check and not note.check.stakes else Style.MAIN)
    if note.check and overseer:
        style = Style.QUIET if any(button.style is Style.MAIN for button in buttons) else Style.MAIN
        buttons.append(CALL.button("Call for it", note.id, style=style))
    return buttons


def _can_have_a_check(note: Note, sight: Sight) -> bool:
    prepared = note.kind in ("clue", "evidence") and bool(note.filing or note.author == sight.viewer.user)
    return sight.viewer.overseer and (prepared or note.check is not None)


def editing_buttons(note: Note, sight: Sight, number: int) -> list[Button]:
    """The buttons that change a note, if the viewer may. `number` is the page that Edit opens."""
    if not may_change(sight.viewer, note):
        return []
    edit = forms.EDIT_PAGE.button("Edit", note.id, number) if number else forms.EDIT.button("Edit", note.id)
    check = [forms.CHECK.button("Check", note.id)] if _can_have_a_check(note, sight) else []
    return [edit, *check, forms.PICTURE.button("Picture", note.id), DELETE.button("Delete", note.id)]


def _buttons(note: Note, sight: Sight, number: int, last: int) -> list[Button]:
    first = page_buttons({"Previous": -1, "More": 1}, number, last, PAGE, note.id)
    second = [BACK_TO_CASE.button("Case", note.id)]
    if note.deleted:
        first.append(RESTORE.button("Restore", note.id, style=Style.MAIN))
    else:
        first += _play_buttons(note, sight)
        second += editing_buttons(note, sight, number)
    return [*first, *(button._replace(row=1) for button in second)]


def _page(note: Note, sight: Sight, status: str, every: Sequence[NotePage], number: int = 0) -> Reply:
    """One page of a note, without buttons. `note` must come from `sight`. `status` is a word such as "saved"."""
    headings = any(needs_headings(each.blocks) for each in every)
    facts = known_as(note) if has_something_to_show(note) or note.known_to_any else [f"*{NOTHING_TO_SHOW}*"]
    page, text = every[number], _heading(note, sight, "deleted" if note.deleted else status)
    if len(every) > 1:
        text += f"{DETAIL}page {number + 1} of {len(every)}"
    check = [f"Check: {escape(challenge_text(note.check))}"] if note.check else []
    return Reply(
        DETAIL.join([text, *check, *facts]),
        body(page.blocks, headings=headings),
        footer=_footer(note, page),
        pictures=[block.passage.picture for block in page.pictured],
    )


def posted(note: Note, table: Sight) -> Reply:
    """The public message of a new note. Its only button is Read on, as most readers could not use the others."""
    every = pages(note, table)
    reply, first = _page(note, table, "saved", every), escape(excerpt(note.text, 60))
    more = [PAGE.button("Read on", note.id, 1)] if len(every) > 1 else []
    if first and not note.title:
        # Put its first words in the notification. If that is the whole note, leave out the embed.
        reply = reply.replace(text=f"{reply.text}: {first}", body="" if first == note.text else reply.body)
    return reply.replace(buttons=more, private=False, card=PostedNoteCard(note.id))


def draw_note(game: Game, viewer: Viewer, id: int, status: str = "", page: int = 0) -> Reply:
    sight = Sight(game, viewer)
    every = pages(note := find_note(sight, id), sight)
    number = min(page, last := len(every) - 1)
    reply = _page(note, sight, status, every, number)
    reply.buttons, reply.card = _buttons(note, sight, number, last), NoteCard(note.id, number)
    return reply if note.deleted else with_play(reply, note, game, sight)


class NoteCard(Card, name="note"):
    """One page of a note, in private."""

    note: int
    page: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        try:
            return draw_note(campaign.game, viewer, self.note, page=self.page)
        except Refusal:
            return Reply("That note is no longer here.")


class PostedNoteCard(Card, name="posted-note"):
    """The public reply to a note that was written for the table."""

    follows = (Note,)

    note: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        table = Sight(campaign.game, TABLE)
        if (note := table.find(Note, self.note)) and not note.deleted:
            return posted(note, table)
        return taken_back("A note is saved for the table", self)


def _in_two_rows(buttons: list[Button]) -> list[Button]:
    """The buttons, with a first row that is too long continued in the second."""
    first = [button for button in buttons if not button.row]
    return buttons if len(first) <= ROW_LENGTH else [button._replace(row=None) for button in buttons]


def with_play(card: Reply, thing: CaseThing, game: Game, sight: Sight) -> Reply:
    """The card with its carrier and its buttons for play and, for a player, its jots and links."""
    is_player = not sight.viewer.overseer
    body = paragraphs([card.body] if card.body else [], jot_lines(thing, sight) if is_player else [])
    links = linked(game, sight, thing) if is_player else []
    own = [*reply_buttons(thing, sight), *take_buttons(thing, sight), *jot_buttons(thing, sight)]
    has_room = len(own) + len(card.buttons) <= _MAX_BUTTONS
    go_to = menu_of("Go to…", [OPEN.button(name_of(each), each.id).as_choice(kind_of(each)) for each in links])
    return card.replace(
        text=DETAIL.join([card.text, *carrier_lines(thing, sight)]),
        body=body if fits(body, BODY) else card.body,
        menus=go_to if has_room else [*go_to, *menu_of("Do…", [button.as_choice() for button in own])],
        buttons=_in_two_rows([*own, *card.buttons]) if has_room else card.buttons,
    )
