"""Pages of history, the dice against what is expected, and the Spotlight's shares."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import sqrt

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.messages.replies import Control, Reply
from bot.wording.narration import headline, struck_out
from bot.wording.paging import NEWER_AND_OLDER, page_buttons
from bot.wording.text import bold, counted, escape, mention, named, paragraphs, unformatted
from engine.action.entry import Entry, Tally
from engine.action.masking import SeenEntry
from engine.action.visibility import Sight
from engine.action.who import find
from engine.model.audience import Audience
from engine.model.beings import Investigator
from engine.rules.spotlight import LATELY, Share

PAGE = Control("history")
PAGE_SIZE = 6
_MAX_PLAYERS = 8


def entry_line(seen: SeenEntry) -> str:
    entry = seen.entry
    line = headline(seen) if entry.stands or entry.is_undo_or_redo else struck_out(seen)
    secret = " (secret)" if entry.audience != Audience.TABLE else ""
    return f"{line}{secret}{f' — *{escape(entry.reason)}*' if entry.reason else ''}"


def plain_line(seen: SeenEntry, names: Mapping[int, str] | None = None) -> str:
    """The entry's headline without Markdown or mentions, for menus and suggestions."""
    return unformatted(named(headline(seen), names or {}))


def _mean_line(tallies: Sequence[Tally]) -> str:
    """The mean of these rolls against the expected one. Within two standard deviations is "usual" (95% of players)."""
    rolls, total = sum(t.rolls for t in tallies), sum(t.total for t in tallies)
    expected = sum(t.rolls * (t.sides + 1) / 2 for t in tallies)
    spread = sqrt(sum(t.rolls * (t.sides**2 - 1) / 12 for t in tallies))
    verdict = "usual" if abs(total - expected) <= 2 * spread else "running high" if total > expected else "running low"
    return f"{rolls:,} rolled, mean {total / rolls:.1f} vs {expected / rolls:.1f} expected ({verdict})"


def _dice_lines(tallies: Sequence[Tally], player: int | None, sight: Sight) -> list[str]:
    by_player: dict[int, list[Tally]] = defaultdict(list)
    for tally in tallies:
        # One d100 would dominate a mean of mixed dice.
        if player is not None or tally.sides != 100:
            by_player[tally.player].append(tally)
    if player is not None:
        return [f"d{tally.sides}: {_mean_line([tally])}" for tally in by_player[player]]
    busiest = sorted(by_player.items(), key=lambda item: -sum(tally.rolls for tally in item[1]))
    # Prefer a name, because a client that has not seen the user shows a mention as a number.
    names = {b.player: escape(b.name) for b in sight.beings() if isinstance(b, Investigator) and b.seat == "playing"}
    lines = [f"{names.get(each) or mention(each)}: {_mean_line(theirs)}" for each, theirs in busiest[:_MAX_PLAYERS]]
    return [*lines, "For anyone else, name them with who."] if len(busiest) > _MAX_PLAYERS else lines


def history(entries: Sequence[Entry], tallies: Sequence[Tally], sight: Sight, being: int, page: int) -> Reply:
    """One page of history. `entries` has one extra if an older page exists. `being` is 0 for everyone."""
    lines = [f"- {entry_line(seen)}" for seen in map(sight.entry, entries[:PAGE_SIZE]) if seen.events]
    dice = _dice_lines(tallies, (sight.player(being) or 0) if being else None, sight)
    title = f"**History** of {bold(sight.name(being))}" if being else "**History**"
    return Reply(
        f"{title}, newest first{f' · page {page + 1}' if page else ''}",
        paragraphs(
            lines or ["Nothing to show on this page." if entries else "Nothing has happened yet."],
            ["__Public dice__", *dice] if dice else [],
        ),
        buttons=page_buttons(NEWER_AND_OLDER, page, page + (len(entries) > PAGE_SIZE), PAGE, being),
        update=True,
    )


def spotlight_shares(shares: Mapping[int, Share], sight: Sight) -> Reply:
    lines = [
        f"{bold(sight.name(being))}: {counted(share.checks, 'check')}, {counted(share.spotlights, 'Spotlight')}"
        for being, share in sorted(shares.items(), key=lambda item: item[1].last)
    ]
    return Reply(f"Who has had how much in the last {LATELY} actions, longest waiting first", "\n".join(lines))


@tapped(PAGE)
async def on_history_page(visit: Visit, being: int, page: int) -> Reply:
    journal, size = visit.services.journal, PAGE_SIZE
    subject = find(visit.game, visit.viewer, being).id if being else None
    own = [each.id for each in visit.game.investigators() if each.player == visit.member.id]
    entries = await journal.page(
        visit.campaign_id, visit.viewer, subject, page * size, size + 1, None if visit.viewer.overseer else own
    )
    tallies = [] if page else await journal.tallies(visit.campaign_id)
    return history(entries, tallies, await visit.campaign.sight_of(entries, visit.viewer), being, page)
