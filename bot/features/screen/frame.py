"""What the screen adds to any page: a notice, what is due, and the row with Home and Next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.features.screen.due import Due, all_due
from bot.features.screen.home import HomePage
from bot.features.screen.pages import HOME, LAST_ROW, THING, Page
from bot.features.screen.phrases import when
from bot.features.screen.text import WIDTH
from bot.features.screen.things import ThingPage
from bot.features.turns.buttons import BEGIN, NEXT
from bot.messages.fitting import clip
from bot.messages.parts import MAX_ROWS, ROW_LENGTH
from bot.messages.replies import Button, Card, Live, Reply, Style
from bot.wording.text import paragraphs, spaced, unformatted
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.names import DETAIL

_BUTTON_ROWS = 2  # A phone has room for no more.
_MAX_DUE_BUTTONS = 2  # The home page has all of them.
_FRAME_BUTTONS = 2  # Home and Next


class Notice(NamedTuple):
    """The result of the tap that drew the screen. It is shown until the campaign's count of `commits` changes."""

    text: str
    commits: int


def _own_buttons(page: Reply) -> list[Button]:
    return [button._replace(row=None) for button in page.buttons if button.row != LAST_ROW]


def has_room_for_the_frame(page: Reply) -> bool:
    rows = min(MAX_ROWS - len(page.menus), _BUTTON_ROWS)
    return len(page.buttons) + _FRAME_BUTTONS <= rows * ROW_LENGTH


def _next_button(sight: Sight, style: Style) -> list[Button]:
    if sight.scene.ending is not None:
        return []
    return [(BEGIN if sight.scene.phase == "Prologue" else NEXT).button("Next", style=style)]


def _with_what_is_due(page: Reply, every: Sequence[Due]) -> Reply:
    """The page with the first due item added, and as many of its controls as fit."""
    thing = page.card.thing if isinstance(page.card, ThingPage) else None

    def needs_home(each: Due) -> bool:
        return bool(each.text) and thing not in each.things

    if (first := min(every, key=lambda each: (needs_home(each), bool(each.text)), default=None)) is None:
        return page
    line, menus = f"**Due:** {clip(first.line, 3 * WIDTH)}", [*first.menus, *page.menus]
    room = min(ROW_LENGTH - len(_own_buttons(page)), _MAX_DUE_BUTTONS)
    if needs_home(first) or room <= 0 or len(menus) > MAX_ROWS - _BUTTON_ROWS:
        return page.replace(body=paragraphs([f"{line}. See **Home**."], page.body.splitlines()))
    labels = {button.label for button in page.buttons}
    actions = [button for button in first.buttons if not (first.things and button.address.name == THING.name)]
    buttons = [button for button in actions if button.label not in labels][:room]
    return page.replace(body=paragraphs([line], page.body.splitlines()), buttons=[*buttons, *page.buttons], menus=menus)


def _with_what_next_ends(page: Reply, sight: Sight) -> Reply:
    """Says whose go it is or, before play, that Next does not turn the page."""
    if sight.scene.acting is None and sight.scene.phase != "Prologue":
        return page
    line = when(sight) if sight.scene.acting else "Next starts the game clock. It does not turn the page."
    if not (page.body or page.pictures):  # With no embed there is no footer.
        return page.replace(body=line)
    return page.replace(footer=DETAIL.join(filter(None, [unformatted(line), page.footer])))


def _with_a_notice(page: Reply, notice: str) -> Reply:
    """The page with a notice above it. The notice's first line becomes the message's text."""
    first, *rest = notice.split("\n")
    return page.replace(text=first, body=spaced(rest, [page.text, *page.body.splitlines()]))


async def framed(page: Reply, campaign: Campaign, viewer: Viewer, notice: Notice) -> Reply:
    """Wraps a private reply in the screen's frame. The row with Home and Next is always last, in reach of a thumb."""
    sight, is_home = Sight(campaign.game, viewer), isinstance(page.card, HomePage)
    if isinstance(page.card, Page) and not (is_home or page.card.is_question):
        page = _with_what_is_due(page, await all_due(campaign, sight))
        page = _with_what_next_ends(page, sight)
    if notice.text and notice.commits == campaign.version.commits and notice.text not in page.body:
        page = _with_a_notice(page, notice.text)
    own = _own_buttons(page)
    is_time_to_move_on = is_home and not own and sight.scene.phase == "Investigation"
    last = [
        *([] if is_home else [HOME.button("Home")]),
        *(button for button in page.buttons if button.row == LAST_ROW),
        *_next_button(sight, Style.MAIN if is_time_to_move_on else Style.QUIET),
    ]
    has_its_own_row = len(own) <= ROW_LENGTH and len(page.menus) <= MAX_ROWS - _BUTTON_ROWS
    return page.replace(
        buttons=[*own, *(button._replace(row=LAST_ROW if has_its_own_row else None) for button in last)],
        card=page.card and ScreenCard(page.card, notice),
        live=Live.WHOLE,
        stays_last=True,
    )


async def draw_or_go_home(page: Card, campaign: Campaign, viewer: Viewer) -> Reply | None:
    try:
        return await page.draw(campaign, viewer)
    except Refusal:  # What it showed has gone, usually by an undo.
        return await HomePage().draw(campaign, viewer)


class ScreenCard(Card, name="screen"):
    """Another card in the screen's frame. It is private, and so is never stored."""

    page: Card
    notice: Notice

    @property
    def values(self) -> list[int]:
        return self.page.values

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        page = await draw_or_go_home(self.page, campaign, viewer)
        return page and await framed(page, campaign, viewer, self.notice)
