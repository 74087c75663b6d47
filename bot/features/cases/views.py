"""A case: what it holds, what a load did, what the table is shown, and the export."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.campaigns.cache import Campaign
from bot.features.joining.ready_mades import any_ready_made, join_buttons
from bot.features.turns.buttons import CASE, private_view_buttons
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip
from bot.messages.replies import Card, File, Live, Reply, Style, Tone
from bot.results import views as results
from bot.results.views import ResultCard, undo_button
from bot.wording.text import bold, counted, escape, some, spaced
from engine.action.entry import Entry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.errors import listed
from engine.model.cases import Case, Item
from engine.model.notes import Note
from engine.model.things import pictures_in
from engine.rules.cases.loading import CaseAdded
from engine.rules.cases.placing import Outcome
from engine.rules.cases.removing import CaseRemoved
from engine.rules.cases.updating import CaseUpdated

_MAX_NAMED = 4
_PLURALS = {
    "place": "places",
    "person": "people",
    "clue": "clues",
    "evidence": "pieces of evidence",
    "ending": "endings",
    "note": "notes",
    "Entity": "Entities",
    "counter": "counters",
    "table": "tables",
    "ready-made": "ready-mades",
    "picture": "pictures",
}


def counts_of(items: Iterable[Item], pictures: int) -> list[str]:
    counts = Counter(item.noun for item in items)
    counts["picture"] = pictures
    singular = {"evidence": "piece of evidence"}
    return [
        f"{counts[noun]:,} {singular.get(noun, noun) if counts[noun] == 1 else plural}"
        for noun, plural in _PLURALS.items()
        if counts[noun]
    ]


def contents(case: Case) -> str:
    pictures = pictures_in(item.thing for item in (case.opening, *case.items))
    return listed(counts_of(case.items, len(pictures))) or "only an opening"


def titles(every: Sequence[str]) -> str:
    return some([escape(clip(title, 40)) for title in every], _MAX_NAMED)


def outcome_lines(outcome: Outcome, *, with_new: bool = True) -> list[str]:
    parts = {
        "New": outcome.made if with_new else [],
        "Not in the file, and kept": outcome.left,
        "Removed in play, and not brought back": outcome.removed,
        "Being played, and left alone": outcome.played,
        "Renamed, as the name is taken": [name for _, name in outcome.renamed],
    }
    return [f"- {label}: {titles(names)}" for label, names in parts.items() if names]


def opening(note: Note, table: Sight, entry: int, *, ready_made: bool) -> Reply:
    """The public message that begins a case. `note` must come from the table's `Sight`."""
    scene = table.scene
    waiting = scene.phase == "Prologue" and note.investigation == scene.investigation
    return Reply(
        f"A new Investigation begins: {bold(note.title)}",
        as_typed(note.text),
        tone=Tone.DREAD,
        buttons=[*join_buttons(ready_made=ready_made), *private_view_buttons()],
        pictures=note.pictures,
        private=False,
        card=OpeningCard(note.id, entry),
        live=Live.BUTTONS if waiting else Live.NOTHING,
    )


def begun(note: Note, entry: Entry) -> Reply:
    """The Overseer's confirmation, which replaces the preview."""
    return Reply(f"{bold(note.title)} has begun.", buttons=undo_button(entry), card=CaseBegunCard(note.id, entry.id))


def confirmation(entry: Entry, summary: str = "") -> Reply:
    """What the Overseer is told once a case is added, updated or removed."""
    buttons = [CASE.button("Case", style=Style.MAIN), *undo_button(entry)]
    if removed := entry.every(CaseRemoved):
        text, buttons = f"{bold(removed[0].title)} is removed. The casebooks keep what was shown.", undo_button(entry)
    elif updated := entry.every(CaseUpdated):
        text = f"{bold(updated[0].title)} is updated. The table has been told nothing."
    else:
        text = f"{bold(entry.every(CaseAdded)[0].title)} is in this Investigation. The table has been told nothing."
    return Reply(text, summary, buttons=buttons, card=ConfirmationCard.of(entry))


def loaded(outcome: Outcome, entry: Entry) -> Reply:
    """The Overseer's confirmation of Add or Update."""
    changed = [Item(each.after).title for each in outcome.updated]
    jotted = [Item(each.after).title for each in outcome.updated if any(c.replaced is not None for c in each.changes)]
    lines = [
        f"- {label}: {titles(names)}" for label, names in (("Updated", changed), ("With a new jot", jotted)) if names
    ]
    return confirmation(entry, "\n".join([*lines, *outcome_lines(outcome)]))


def exported(case: Case, parts: Sequence[File]) -> Reply:
    first, *rest = parts
    how = f"It comes in {counted(len(parts), 'part')}. Load any one, then load each of the others and tap **Update**."
    return Reply(
        f"{bold(case.title)} as prepared, secrets included. /case load reads it.",
        spaced([f"It has {contents(case)}."], [how] if rest else []),
        files=[first],
        also=[Reply(f"Part {number} of {len(parts)}", files=[part]) for number, part in enumerate(rest, 2)],
    )


class OpeningCard(Card, name="opening"):
    """A case's opening, and the action that began the case."""

    note: int
    entry: int

    @property
    def subject(self) -> int:
        return self.entry

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        note = Sight(campaign.game, viewer).find(Note, self.note)
        if note is None or note.deleted:
            return Reply(results.bare_result(await campaign.seen_entry(self.entry, viewer)).text)
        return await self.draw_note(campaign, note)

    async def draw_note(self, campaign: Campaign, note: Note) -> Reply:
        return opening(note, Sight(campaign.game, TABLE), self.entry, ready_made=any_ready_made(campaign.game))


class CaseBegunCard(OpeningCard, name="case-begun"):
    """What the Overseer who began the case is told."""

    async def draw_note(self, campaign: Campaign, note: Note) -> Reply:
        return begun(note, await campaign.entry(self.entry))


class ConfirmationCard(ResultCard, name="case-confirmation"):
    """A `confirmation`. The journal does not have its summary, so a redraw leaves that as it is, until an undo."""

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        entry = await campaign.entry(self.entry)
        if entry.stands and viewer.overseer:
            return confirmation(entry).replace(keep_body=True)
        reply = await super().draw(campaign, viewer)
        return reply and reply.replace(card=self)
