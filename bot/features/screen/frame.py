"""What the screen adds to any page: a notice, what is due, and the row with Home and Next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.features.screen.due import Due, all_due
from bot.features.screen.home import HomePage
from bot.features.screen.moves import entity_up
from bot.features.screen.pages import HOME, LAST_ROW, Page
from bot.features.screen.text import WIDTH
from bot.features.turns.buttons import BEGIN, NEXT
from bot.messages.fitting import clip
from bot.messages.parts import MAX_ROWS, ROW_LENGTH, button_rows
from bot.messages.replies import Button, Card, Live, Reply, Style
from bot.wording.text import escape
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal

_DUE_ROW = LAST_ROW - 1


class Notice(NamedTuple):
    """What came of the tap that drew the screen. It is shown until the campaign has more `commits`."""

    text: str
    commits: int


def _rows(page: Reply) -> int:
    return len(page.menus) + len(button_rows([each for each in page.buttons if each.row != LAST_ROW]))


def has_room_for_the_frame(page: Reply) -> bool:
    return _rows(page) < MAX_ROWS or (bool(page.buttons) and len(button_rows(page.buttons)[-1]) <= ROW_LENGTH - 2)


def _next_button(sight: Sight, style: Style) -> list[Button]:
    if sight.scene.ending is not None:
        return []
    return [(BEGIN if sight.scene.phase == "Prologue" else NEXT).button("Next", style=style)]


def _with_what_is_due(page: Reply, every: Sequence[Due]) -> Reply:
    if (first := min(every, key=lambda each: bool(each.text), default=None)) is None:
        return page
    line = f"**Due:** {clip(first.line, 3 * WIDTH)}"
    own = {button.address for button in page.buttons}
    buttons = [button._replace(row=_DUE_ROW) for button in first.buttons if button.address not in own]
    fuller = page.replace(buttons=[*page.buttons, *buttons], menus=[*first.menus, *page.menus])
    if first.text or _rows(fuller) >= MAX_ROWS:
        return page.replace(text=f"{page.text}\n{line}. See **Home**.")
    return fuller.replace(text=f"{page.text}\n{line}")


async def framed(page: Reply, campaign: Campaign, viewer: Viewer, notice: Notice) -> Reply:
    """`page` is any private reply that has room. The row that leads on is always the last, so it is under the thumb."""
    sight, is_home, is_full = Sight(campaign.game, viewer), isinstance(page.card, HomePage), _rows(page) >= MAX_ROWS
    if not (is_home or is_full or (isinstance(page.card, Page) and page.card.is_question)):
        page = _with_what_is_due(page, await all_due(campaign, sight))
    own = [button for button in page.buttons if button.row != LAST_ROW]
    nothing_is_due = is_home and not own and not entity_up(sight)
    last = [
        *([] if is_home else [HOME.button("Home")]),
        *(button for button in page.buttons if button.row == LAST_ROW),
        *_next_button(sight, Style.MAIN if nothing_is_due and sight.scene.phase != "Prologue" else Style.QUIET),
    ]
    is_fresh = notice.text and notice.commits == campaign.version.commits
    return page.replace(
        text=f"{notice.text}\n{page.text}" if is_fresh else page.text,
        buttons=[*own, *(button._replace(row=None if is_full else LAST_ROW) for button in last)],
        card=page.card and ScreenCard(page.card, notice),
        live=Live.WHOLE,
        stays_last=True,
    )


async def draw_or_go_home(page: Card, campaign: Campaign, viewer: Viewer) -> Reply | None:
    try:
        return await page.draw(campaign, viewer)
    except Refusal as gone:
        home = await HomePage().draw(campaign, viewer)
        return home.replace(text=f"{escape(str(gone))}\n{home.text}")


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
