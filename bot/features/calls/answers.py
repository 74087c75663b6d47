"""The one-line result of a check that answers a call by command. The details are on the call's message."""

from bot.campaigns.cache import Campaign
from bot.features.calls.cards import link_to
from bot.messages.replies import Live, Reply
from bot.results.hooks import Addition
from bot.results.views import ResultCard, undo_button
from bot.wording.narration import headline
from engine.action.entry import ActionKind
from engine.action.masking import SeenEntry
from engine.action.visibility import Viewer
from engine.model.calls import Call
from engine.model.kinds import id_in


class AnswerCard(ResultCard, name="answer"):
    """An answer to a call. It shows the whole result only if the call's message can't be found or edited."""

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        whole = await super().draw(campaign, viewer)
        return whole and await self.complete(whole, campaign, viewer)

    async def complete(self, reply: Reply, campaign: Campaign, viewer: Viewer) -> Reply:
        seen = await campaign.seen_entry(self.entry, viewer)
        calls = (id_in(change.key) for change in seen.entry.changes if change.kind is Call)
        call = next(calls, None)
        url = await link_to(campaign, call, viewer.channel) if call and seen.entry.stands else None
        if url is None:
            return reply.replace(card=self)
        line, buttons = f"{headline(seen)} · [see the call]({url})", undo_button(seen.entry)
        return reply.replace(
            text=line, body="", footer="", pictures=(), pings=(), buttons=buttons, live=Live.NOTHING, card=self
        )


class Answers(Addition):
    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        if seen.entry.kind is ActionKind.ANSWER:
            reply.card = AnswerCard.of(seen.entry)
