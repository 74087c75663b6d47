"""The messages that show an action's result, according to whether it still stands."""

from typing import Self

from bot.campaigns.cache import Campaign
from bot.messages.addresses import Valid
from bot.messages.replies import Button, Card, Control, Reply, Tone
from bot.results.hooks import ADDITIONS
from bot.wording import narration
from bot.wording.text import bold, mention, quote, taken_back
from engine.action.entry import ActionKind, Entry
from engine.action.exposure import hides_anything_in
from engine.action.masking import SeenEntry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model import events as ev
from engine.model.audience import Audience

UNDO = Control("undo", Valid.ALWAYS)
REVEAL = Control("reveal", Valid.ALWAYS)
REPOST = Control("repost")
POST = Control("post")
DETAILS = Control("details")


class ResultCard(Card, name="result"):
    """An action's result. For an undo or a redo, `original` is the action that was undone or restored."""

    entry: int
    original: int

    @property
    def subject(self) -> int:
        return self.original

    @classmethod
    def of(cls, entry: Entry) -> Self:
        if entry.kind is ActionKind.REDO and entry.restored:
            return cls(entry.id, entry.restored[0])
        return cls(entry.id, entry.undone[0] if entry.kind is ActionKind.UNDO else entry.id)

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        seen = await campaign.seen_entry(self.entry, viewer)
        if seen.events:
            return _with_own_buttons(await _redrawn_result(seen, campaign), seen)
        if (notice := dependants_notice(seen)) or seen.entry.stands or viewer.user is not None:
            return notice
        # Another group has this channel now. The undone result must be removed, without telling them what it was.
        return taken_back("An action", self)


async def _redrawn_result(seen: SeenEntry, campaign: Campaign) -> Reply:
    reply = bare_result(seen)
    for addition in ADDITIONS if seen.entry.stands else ():
        await addition.add_buttons_later(reply, seen, campaign)
    return reply


async def latest_reroll(campaign: Campaign, id: int, viewer: Viewer) -> SeenEntry:
    """The entry; or, for a secret roll that has been rerolled, its reroll. The table sees those as one roll."""
    seen = await campaign.seen_entry(id, viewer)
    if seen.entry.rerolled_as and _is_secret_roll(seen.entry):
        return await latest_reroll(campaign, seen.entry.rerolled_as, viewer)
    return seen


class DetailsCard(ResultCard, name="details"):
    """All of a result, in private."""

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return details(await campaign.seen_entry(self.entry, viewer))


class StubCard(Card, name="stub"):
    """The table's notice of a player's secret roll, and of any `reroll` that replaced it."""

    entry: int
    reroll: int = 0

    @property
    def subject(self) -> int:
        return self.reroll or self.entry

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        seen = await campaign.seen_entry(self.entry, TABLE)
        return stub(seen.entry, seen.sight, (await latest_reroll(campaign, self.entry, TABLE)).entry)


class RevealedCard(Card, name="revealed"):
    """A secret roll that has been made public."""

    entry: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        seen = await campaign.seen_entry(self.entry, TABLE)
        if not seen.events:
            return taken_back("A secret roll is revealed", self)
        reply = await _redrawn_result(seen, campaign)
        return reply.replace(text=f"Revealed: {reply.text}" if seen.entry.stands else reply.text, card=self)


def bare_result(seen: SeenEntry) -> Reply:
    """An action's result without buttons. If it has been undone, its headline is struck through."""
    private = seen.entry.audience != Audience.TABLE
    if not seen.entry.stands:
        return Reply(narration.struck_out(seen), private=private)
    words = narration.Narration(seen)
    text, story = words.headline(), words.story()
    if seen.entry.kind is ActionKind.UNDO and _moved_nothing(seen):
        story = ["It had changed nothing, so there was nothing to take back."]
    # Leave out lines that only repeat the text.
    said = {text, *words.consequences()}
    lines = [] if " · ".join(story) == text else [line for line in story if line not in said]
    tone, footer = (Tone.CALM, "") if seen.entry.is_undo_or_redo else words.lead[0].mood()
    body, pictures = "\n".join([*quote(seen.entry.reason), *lines]), words.pictures()
    return Reply(text, body, footer=footer, tone=tone, pictures=pictures, private=private)


def _moved_nothing(seen: SeenEntry) -> bool:
    """Whether the action, as this viewer sees it, only set Fear or Vitality to the value that it already had."""
    moves = [event for event in seen.events if isinstance(event, ev.FearChanged | ev.VitalityChanged)]
    return len(moves) == len(seen.events) and all(move.before == move.now is not None for move in moves)


def _is_secret_roll(entry: Entry) -> bool:
    return entry.audience != Audience.TABLE and entry.kind in (ActionKind.ROLL, ActionKind.REROLL)


def undo_button(entry: Entry) -> list[Button]:
    if entry.erased or not (
        entry.undoable or entry.kind is ActionKind.UNDO or (entry.is_undo_or_redo and entry.changes)
    ):
        return []
    return [UNDO.button("Redo" if entry.kind is ActionKind.UNDO else "Undo", entry.id)]


def details_button(table: SeenEntry) -> list[Button]:
    """The Details button for Overseers, if part of the action was hidden from the table."""
    has_secrets = table.entry.stands and hides_anything_in(table.sight, table.events)
    return [DETAILS.button("Details", table.entry.id)] if has_secrets else []


def _with_own_buttons(reply: Reply, seen: SeenEntry) -> Reply:
    entry, buttons = seen.entry, list(reply.buttons)
    if entry.stands:
        if _is_secret_roll(entry):
            buttons.append(REVEAL.button("Reveal", entry.id))
        if entry.investigation >= seen.sight.scene.investigation:
            buttons += undo_button(entry)
    # Even a plain roll has a card, because an Overseer may undo it.
    reply.buttons, reply.card = buttons, reply.card or ResultCard.of(entry)
    return reply


def result(seen: SeenEntry) -> Reply:
    """The message of an action that has just been taken, with its buttons."""
    reply = bare_result(seen)
    for addition in ADDITIONS if seen.entry.stands else ():
        addition.add_buttons(reply, seen)
    return _with_own_buttons(reply, seen)


def dependants_notice(seen: SeenEntry) -> Reply | None:
    """For a group that can't see an undo's main action: a message about the dependent actions that they did see."""
    entry = seen.entry
    known = seen.sight.affected(entry)
    if seen.events or not known:
        return None
    lines = [("Undone: " if each.entry.id in entry.undone else "Redone: ") + narration.headline(each) for each in known]
    if not entry.stands:
        return taken_back(lines[0].replace("~~", ""), ResultCard.of(entry))
    reply = Reply(lines[0], "\n".join(narration.listing(lines[1:])), private=False)
    for addition in ADDITIONS:
        addition.add_buttons(reply, seen)
    return reply.replace(card=reply.card or ResultCard.of(entry))


def details(seen: SeenEntry) -> Reply:
    """The whole result in private, for someone who may see more of it than the table."""
    entry = seen.entry
    buttons = [REVEAL.button("Reveal", entry.id)] if entry.stands and _is_secret_roll(entry) else []
    return bare_result(seen).replace(buttons=buttons, private=True, card=DetailsCard.of(entry))


def stub(entry: Entry, table: Sight, reroll: Entry | None = None) -> Reply:
    """The table's notice of a player's secret roll. It changes once the roll is revealed or undone."""
    latest = reroll or entry
    roller = next(iter(entry.checkers()), None)
    name = mention(entry.author) if roller is None else bold(table.name(roller))
    text, card = f"{name} rolls in secret.", StubCard(entry.id, latest.id)
    if latest.audience == Audience.TABLE:
        return Reply(f"{name} rolled in secret, and it has been revealed.", private=False, card=card)
    if not latest.stands:
        return taken_back(text, card)
    return Reply(text, buttons=[DETAILS.button("Open", entry.id)], private=False, card=card)
