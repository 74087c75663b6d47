"""A public message that shows several actions, and its Undo… button."""

from typing import Self

from bot.campaigns.cache import Campaign
from bot.campaigns.posts import from_rows
from bot.dispatch.controls import tapped
from bot.dispatch.finishing import before_sending
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import CallCard
from bot.features.history.views import plain_line
from bot.messages.replies import Button, Card, Control, Reply, menu_of
from bot.results.views import UNDO, ResultCard, undo_button
from bot.storage import posts
from bot.wording.narration import Narration
from bot.wording.text import spaced
from engine.action.entry import ActionKind
from engine.action.visibility import Viewer, everyone_at, together
from engine.errors import Refusal
from engine.model.game import REST

UNDO_WHICH = Control("undo-which")
MAX_PARTS = 4


async def _draw_part(part: Card, campaign: Campaign, viewer: Viewer) -> tuple[Reply | None, Viewer]:
    """A part, and who it is drawn for. One for the rest of the party stays when a group takes over their channel."""
    if reply := await part.draw(campaign, viewer):
        return reply, viewer
    groups = (await campaign.entry(part.subject)).groups
    rest = together(being for group in groups if group.place == REST for being in group.beings)
    return await part.draw(campaign, rest), rest


def _lines(result: Reply) -> list[str]:
    """A result's embed. Its footer, such as a check's chance, becomes a line."""
    return [*result.body.splitlines(), *([f"*{result.footer}*"] if result.footer else [])]


class CombinedCard(Card, name="combined"):
    """A result or a call, and up to three results that followed it. Each is the id of its action, or 0."""

    first: int
    is_call: int
    second: int
    third: int = 0
    fourth: int = 0

    @classmethod
    def after(cls, card: Card, entry: int) -> Self:
        first, *later = card.parts
        return cls(first.subject, int(isinstance(first, CallCard)), *[*(each.subject for each in later), entry])

    @property
    def parts(self) -> list[Card]:
        first = CallCard(self.first) if self.is_call else ResultCard(self.first, self.first)
        return [first, *(ResultCard(id, id) for id in (self.second, self.third, self.fourth) if id)]

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        """The text names every action, and the embed has them in order."""
        every = [(part.subject, *await _draw_part(part, campaign, viewer)) for part in self.parts]
        if not (drawn := [(entry, reply, reader) for entry, reply, reader in every if reply]):
            return None
        replies = [reply for _, reply, _ in drawn]
        names, sections = [replies[0].text], [replies[0].body.splitlines() if self.is_call else _lines(replies[0])]
        for entry, reply, reader in drawn[1:]:
            seen = await campaign.seen_entry(entry, reader)
            lead = Narration(seen).lead[0] if seen.entry.stands else None
            name = lead.brief() if lead else ""
            is_reveal = seen.entry.kind is ActionKind.REVEAL
            if is_reveal and reply.text == names[-1]:  # More of the same thing needs no second title.
                sections.append(reply.body.splitlines())
                continue
            names.append(name)
            title = [lead.title()] if lead and is_reveal and reply.body else []
            sections.append([*(title if reply.text == name else [reply.text]), *_lines(reply)])
        return replies[0].replace(
            text=" · ".join(filter(None, names)),
            body=spaced(*sections),
            footer="",
            buttons=self._buttons(replies),
            pictures=[picture for reply in replies for picture in reply.pictures],
            card=self,
            live=max(reply.live for reply in replies),
            keep_body=False,
        )

    def _buttons(self, replies: list[Reply]) -> list[Button]:
        every = {button.address: button for reply in replies for button in reply.buttons}.values()
        undos = [button for button in every if button.address.name == UNDO.name]
        others = [button for button in every if button not in undos]
        return [*others, *(undos if len(undos) < 2 else [UNDO_WHICH.button("Undo…", self.first)])]


async def _tapped_card(visit: Visit, part: int) -> CombinedCard | None:
    """The tapped message's card, if it has several parts. An older message is found on disk by the id of a `part`."""
    campaign = visit.campaign
    if (post := campaign.posts.get(visit.tapped)) is None:
        post = from_rows(await posts.about(campaign.database, campaign.id, [part])).get(visit.tapped)
    return post.card if post and isinstance(post.card, CombinedCard) else None


@tapped(UNDO_WHICH, Needs.OVERSEER)
async def on_undo_which(visit: Visit, first: int) -> Reply:
    campaign, card = visit.campaign, await _tapped_card(visit, first)
    actions = [await campaign.seen_entry(part.subject, visit.viewer) for part in card.parts] if card else []
    choices = [
        button._replace(label=plain_line(seen)).as_choice()
        for seen in actions
        if seen.entry.stands and seen.events and campaign.game.is_present(seen.entry.investigation)
        for button in undo_button(seen.entry)
    ]
    if not choices:
        visit.services.live.schedule(campaign, stored=[first])  # To remove the button.
        raise Refusal("Nothing in that message is left to undo. /undo lists what is.")
    return Reply("Undo which?", menus=menu_of("A result…", choices))


@before_sending
async def keep_the_other_parts(visit: Visit, reply: Reply, _refused: bool) -> Reply:
    """A tap that redraws one part of a combined message, such as Roll, must redraw all of it."""
    if reply.private or not (reply.update and reply.card and visit.tapped):
        return reply
    card = await _tapped_card(visit, reply.card.subject)
    whole = card and await card.draw(visit.campaign, everyone_at(visit.viewer.channel))
    return whole.replace(update=True, also=reply.also) if whole else reply
