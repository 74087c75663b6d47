"""The message that shows an action's result, as the action stands now."""

from collections.abc import Sequence

from bot.features.notes.events import read_button
from bot.features.turns.buttons import is_the_turn, turn_buttons
from bot.messages.command_links import as_typed
from bot.messages.replies import Button, Card, Control, Live, Reply, Style, Tone
from bot.wording import narration
from bot.wording.text import bold, counted, mention, paragraphs, quote
from engine.action.entry import ActionKind, Entry
from engine.action.visibility import SeenEntry, Sight
from engine.model import events as ev
from engine.model.audience import Audience

UNDO = Control("undo")
UNDO_TOGETHER = Control("undo-all")
REROLL = Control("reroll")
REVEAL = Control("reveal")
REPOST = Control("repost")
POST = Control("post")
DETAILS = Control("details")

_MAX_NAMED = 10


def told(seen: SeenEntry) -> Reply:
    """Its words alone. One that no longer stands is struck out."""
    private = seen.entry.audience != Audience.TABLE
    if not seen.entry.stands:
        return Reply(narration.struck_out(seen), private=private)
    words = narration.Narration(seen)
    text, story = words.headline(), words.story()
    if seen.entry.kind is ActionKind.UNDO and _moved_nothing(seen):
        story = ["It had changed nothing, so there was nothing to take back."]
    # What only repeats the text is left out.
    said = {text, *words.consequences()}
    lines = [] if " · ".join(story) == text else [line for line in story if line not in said]
    tone, footer = (Tone.CALM, "") if seen.entry.takes_back else words.lead[0].mood()
    body, pictures = "\n".join([*quote(seen.entry.reason), *lines]), words.pictures()
    return Reply(text, body, footer=footer, tone=tone, pictures=pictures, private=private)


def _moved_nothing(seen: SeenEntry) -> bool:
    """As far as this viewer can tell."""
    moves = [event for event in seen.events if isinstance(event, ev.FearChanged | ev.VitalityChanged)]
    return len(moves) == len(seen.events) and all(move.before == move.now is not None for move in moves)


def _subject(entry: Entry) -> int:
    """An undo or a redo stands or falls with the action that it concerns."""
    if entry.kind is ActionKind.REDO and entry.restored:
        return entry.restored[0]
    return entry.undone[0] if entry.kind is ActionKind.UNDO else entry.id


def rerollers(seen: SeenEntry) -> list[int]:
    """Those to whom it offered a reroll when it was new."""
    if seen.entry.kind not in (ActionKind.ROLL, ActionKind.REROLL) or seen.entry.replaces:
        return []
    return [being for event in seen.every(ev.CheckRolled) for being in event.check.rerollers]


def _reroll_buttons(seen: SeenEntry, offered: Sequence[int]) -> list[Button]:
    def label(being: int) -> str:
        return "Reroll" if len(rerollers(seen)) == 1 else f"Reroll: {seen.sight.name(being)}"

    return [REROLL.button(label(being), seen.entry.id, being, style=Style.MAIN) for being in offered]


def _is_secret_roll(entry: Entry) -> bool:
    return entry.audience != Audience.TABLE and entry.kind in (ActionKind.ROLL, ActionKind.REROLL)


def undo_button(entry: Entry) -> list[Button]:
    if entry.erased or not (entry.undoable or entry.kind is ActionKind.UNDO or (entry.takes_back and entry.changes)):
        return []
    return [UNDO.button("Redo" if entry.kind is ActionKind.UNDO else "Undo", entry.id)]


def result(seen: SeenEntry, offered: Sequence[int], *, struck: bool = False) -> Reply:
    """With its buttons. `offered` are those who may still reroll it; for `struck`, see `turn_buttons`."""
    entry, reply = seen.entry, told(seen)
    passing, lasting = list[Button](), list[Button]()
    if entry.stands:
        passing = [*_reroll_buttons(seen, offered), *([] if reply.private else turn_buttons(seen, struck=struck))]
        if _is_secret_roll(entry):
            lasting.append(REVEAL.button("Reveal", entry.id))
        if not reply.private and seen.sight.hides_anything_in(seen.events):
            lasting.append(DETAILS.button("Details", entry.id))
        lasting += [*read_button(seen), *undo_button(entry)]
    reply.buttons = [*passing, *lasting]
    if reply.buttons or not entry.stands:
        name = "turn" if passing and not reply.private and is_the_turn(seen) else "result"
        reply.card = Card(name, entry.id, _subject(entry), Live.BUTTONS if passing else Live.NOTHING)
    return reply


def without_campaign(seen: SeenEntry) -> Reply:
    """With no journal, a secret roll's own message is the only record of it."""
    reply = told(seen)
    return reply.replace(buttons=[REPOST.button("Reveal")]) if reply.private else reply


def details(seen: SeenEntry) -> Reply:
    """All of an entry, in private, for one who may see more of it than the table."""
    entry = seen.entry
    buttons = [REVEAL.button("Reveal", entry.id)] if entry.stands and _is_secret_roll(entry) else []
    return told(seen).replace(buttons=buttons, private=True, card=Card("details", entry.id, _subject(entry)))


def stub(entry: Entry, table: Sight) -> Reply:
    """What the table is told of a player's secret roll; and, once it is revealed or taken back, that."""
    roller = next(iter(entry.checkers()), None)
    name = mention(entry.author) if roller is None else bold(table.name(roller))
    reply = Reply(f"{name} rolls in secret.", private=False, card=Card("stub", entry.id, entry.id))
    if entry.audience == Audience.TABLE:
        return reply.replace(text=f"{name} rolled in secret, and it has been revealed.")
    if not entry.stands:
        return reply.replace(text=f"~~{reply.text}~~ (taken back)")
    return reply.replace(buttons=[DETAILS.button("Open", entry.id)])


def revealed(entry: Entry, table: Sight) -> Reply:
    seen, card = table.entry(entry), Card("revealed", entry.id, entry.id)
    if not seen.events:
        return Reply("~~A secret roll is revealed~~ (taken back)", private=False, card=card)
    reply = told(seen)
    return reply.replace(text=f"Revealed: {reply.text}" if entry.stands else reply.text, card=card)


def reposted(text: str, body: str) -> Reply:
    return Reply(f"Revealed: {as_typed(text)}", as_typed(body), private=False)


def depended_on(entry: SeenEntry, later: Sequence[SeenEntry]) -> Reply:
    lines = [f"- {narration.headline(each)}" for each in later if each.events]
    if len(lines) > _MAX_NAMED:
        lines[_MAX_NAMED - 1 : -1] = [f"- {len(lines) - _MAX_NAMED} more"]
    verb, way_back = ("Redo", "Undo") if entry.entry.kind is ActionKind.UNDO else ("Undo", "Redo")
    label = f"{verb} it, and take {'that' if len(later) == 1 else 'those'} back"
    return Reply(
        f"Nothing has changed yet. {counted(len(later), 'later action')} depended on: {narration.headline(entry)}",
        paragraphs(lines, [f"They go together, as one step that {way_back} restores."]),
        buttons=[UNDO_TOGETHER.button(label, entry.entry.id, later[-1].entry.id, style=Style.MAIN)],
        card=Card("question", entry.entry.id, _subject(entry.entry)),
    )
