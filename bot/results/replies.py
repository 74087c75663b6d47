"""The answer to an action that has just been taken: its result, who is pinged, and what goes with it in private."""

from collections.abc import Collection

from bot.features.joining import ready_mades as joining
from bot.features.joining import scars
from bot.features.notes import events as reveals
from bot.features.turns import hints
from bot.messages.replies import Reply, Style
from bot.results import views as results
from bot.results.exposure import exposure
from bot.wording.text import bold, mention
from engine.action.entry import ActionKind, Entry
from engine.action.visibility import SeenEntry, Sight
from engine.model import events as ev
from engine.model.audience import Audience


def action_reply(entry: Entry, table: Sight, own: Sight, typed: Collection[str]) -> Reply:
    """`own` is the sight of whoever acted, and `typed` the options that they gave."""
    if entry.audience != Audience.TABLE:
        return _in_secret(own.entry(entry), table, typed)
    seen = table.entry(entry)
    reply = announced(seen)
    reply.also = [] if entry.takes_back else sequels(seen)
    if not own.viewer.overseer:
        return reply
    whole = own.entry(entry)
    if not entry.takes_back:
        reply.also = [*hints.in_private(whole), *reply.also]
    if table.is_given_away(entry.events, exposure(typed)):
        return unprompted(reply, results.details(whole), entry.id)
    if len(seen.events) < len(whole.events) and not seen.every(ev.UnseenBlow):
        # A button would tell the table that something was left out.
        reply.also = [results.details(whole), *reply.also]
    return reply


def sequels(seen: SeenEntry) -> list[Reply]:
    """Offers to the table that follow from a result."""
    return list(filter(None, (joining.vacancy(seen), scars.offer(seen))))


def announced(seen: SeenEntry) -> Reply:
    """A public result as it is first posted."""
    reply, sight = results.result(seen, results.rerollers(seen)), seen.sight
    if seen.entry.takes_back:
        if seen.entry.moved_play_on and sight.acting is not None:
            reply.text += f" · now {bold(sight.name(sight.acting))} is up"
        return reply
    reply.body = "\n".join(filter(None, [reply.body, *hints.for_the_table(seen)]))
    called_on = [event.being for event in seen.events if isinstance(event, ev.GoBegan | ev.SpotlightPassed)]
    if called_on and (player := sight.player(called_on[-1])):
        reply.text, reply.pings = f"{reply.text} {mention(player)}", [player]
    if readers := reveals.readers(seen):
        reply.text, reply.pings = " ".join([reply.text, *map(mention, readers)]), readers
    return reply


def unprompted(public: Reply, private: Reply, entry: int) -> Reply:
    """Discord lets anyone read a command's options above its reply, so the table gets a plain message."""
    offer = Reply(
        "I may not post in this channel by myself, so the table has not seen that yet.",
        buttons=[results.POST.button("Show the table", entry, style=Style.MAIN)],
    )
    return private.replace(also=public.replace(unprompted=True, otherwise=offer).unfolded())


def _in_secret(seen: SeenEntry, table: Sight, typed: Collection[str]) -> Reply:
    if seen.entry.kind is ActionKind.ANSWER and not seen.events:
        [roller] = seen.entry.checkers()
        return Reply(f"{bold(table.name(roller))} has rolled for the blind call. Only Overseers see the result.")
    reply = results.result(seen, results.rerollers(seen))
    if seen.entry.kind in (ActionKind.ROLL, ActionKind.REROLL) and not seen.sight.viewer.overseer:
        # Their reason is as secret as the roll, and a follow-up may show the command that it follows.
        reply.also = [results.stub(seen.entry, table).replace(unprompted="reason" in typed)]
    return reply
