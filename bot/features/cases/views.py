"""Loading a case: the private preview, what the table is shown, and the export."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.features.joining.ready_mades import any_ready_made, join_buttons
from bot.features.turns.buttons import BEGIN, CASE, way_in
from bot.messages.addresses import Valid
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip, markdown_file
from bot.messages.replies import Button, Card, Control, File, Live, Reply, Style, Tone
from bot.results import views as results
from bot.results.views import ResultCard, undo_button
from bot.wording.text import bold, counted, escape, some, spaced
from engine.action.entry import Entry
from engine.action.visibility import TABLE, Sight, Viewer
from engine.errors import Refusal, listed
from engine.model.cases import Case, Item
from engine.model.notes import Note
from engine.model.things import pictures_in
from engine.parsing.cases.outline import Problem
from engine.rules.cases.placing import Outcome

BEGIN_CASE = Control("case-begin", Valid.ALWAYS)
ADD_CASE = Control("case-add", Valid.ALWAYS)

_MAX_PROBLEMS, _PROBLEM_LENGTH, _EXCERPT_LENGTH = 5, 220, 1_200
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


class Preview(NamedTuple):
    """What each button would do, or why it can't. With no campaign there is nothing to `add` to."""

    case: Case
    problems: Sequence[Problem]
    begin: Outcome | Refusal
    add: Outcome | Refusal | None


def contents(case: Case) -> str:
    counts = Counter(item.noun for item in case.items)
    counts["picture"] = len(pictures_in(item.thing for item in (case.opening, *case.items)))
    singular = {"evidence": "piece of evidence"}
    parts = [
        f"{counts[noun]:,} {singular.get(noun, noun) if counts[noun] == 1 else plural}"
        for noun, plural in _PLURALS.items()
        if counts[noun]
    ]
    return listed(parts) or "only an opening"


def _titles(titles: Sequence[str]) -> str:
    return some([escape(clip(title, 40)) for title in titles], _MAX_NAMED)


def _changes(outcome: Outcome) -> list[str]:
    parts = {
        "New": outcome.made,
        "Updated": [Item(each.after).title for each in outcome.updated],
        "Not in the file, and kept": outcome.left,
        "Being played, and left alone": outcome.played,
        "Put away, for their names": outcome.put_away,
    }
    return [f"- {label}: {_titles(titles)}" for label, titles in parts.items() if titles]


def _begin_lines(outcome: Outcome | Refusal, *, first: bool) -> list[str]:
    if isinstance(outcome, Refusal):
        return [f"It can't begin here. {escape(str(outcome))}"]
    if first:
        return ["**Begin** starts a campaign with it, and you are the Overseer."]
    lines = ["**Begin** starts a new Investigation with it. The party stays, with wounds and Fear cleared."]
    if outcome.put_away:
        lines.append(f"- Put away, and kept for `/case export`: {_titles(outcome.put_away)}")
    return lines


def _add_lines(outcome: Outcome | Refusal | None) -> list[str]:
    if not isinstance(outcome, Outcome):
        return [f"It can't be added. {escape(str(outcome))}"] if outcome else []
    if not (outcome.updated or outcome.left or outcome.played or outcome.put_away) and outcome.made:
        return ["**Add** puts it in this Investigation, and tells the table nothing."]
    return ["**Add** puts it in this Investigation. Reveals, wounds and counts stay.", *_changes(outcome)]


def _problems(preview: Preview) -> list[str]:
    outcomes = (each for each in (preview.begin, preview.add) if isinstance(each, Outcome))
    problems = {*preview.problems, *(Problem(*remark) for outcome in outcomes for remark in outcome.remarks)}
    return [f"Line {each.line:,}: {each.message}" if each.line else each.message for each in sorted(problems)]


def _excerpt(text: str) -> list[str]:
    lines = [f"> {line}" for line in as_typed(clip(text, _EXCERPT_LENGTH)).splitlines()] or ["*Only the title.*"]
    return [*lines, "*All of it is in opening.md.*"] if len(text) > _EXCERPT_LENGTH else lines


def previewed(preview: Preview, id: int, files: Sequence[File], *, sample: bool) -> Reply:
    """The first of `files` is the case's own, which the buttons read again."""
    case, problems, files = preview.case, _problems(preview), list(files)
    opening = case.opening.thing
    unused = [f"- {escape(clip(problem, _PROBLEM_LENGTH))}" for problem in problems[:_MAX_PROBLEMS]]
    if len(problems) > _MAX_PROBLEMS or any(len(problem) > _PROBLEM_LENGTH for problem in problems):
        unused.append("All of them are in problems.md.")
        files.append(markdown_file("problems.md", (f"- {problem}" for problem in problems)))
    if len(opening.text) > _EXCERPT_LENGTH:
        files.append(markdown_file("opening.md", [opening.text]))
    sheets = any(item.noun == "ready-made" for item in case.items)
    body = spaced(
        [f"It has {contents(case)}."],
        [f"__Not used as written: {len(problems):,}__", *unused] if problems else [],
        ["__The table will see__", *_excerpt(opening.text)],
        ["*They can read the ready-mades' sheets too. All else waits for you to show it.*"] if sheets else [],
        _begin_lines(preview.begin, first=preview.add is None),
        _add_lines(preview.add),
    )
    buttons = list[Button]()
    if isinstance(preview.begin, Outcome):
        reloading = isinstance(preview.add, Outcome) and len(preview.add.made) <= len(case.items) // 2
        buttons.append(BEGIN_CASE.button("Begin", id, int(sample), style=Style.QUIET if reloading else Style.MAIN))
    if isinstance(preview.add, Outcome):
        style = Style.QUIET if buttons and buttons[0].style is Style.MAIN else Style.MAIN
        buttons.append(ADD_CASE.button("Add", id, int(sample), style=style))
    text = f"{bold(case.title)} is ready to load." if buttons else f"{bold(case.title)} can't be loaded here."
    if sample:
        text = f"{bold(case.title)} is Veil's sample case. Play it, or copy its file to write your own."
    return Reply(text, body, footer="Nothing has changed yet.", buttons=buttons, files=files)


def opening(note: Note, table: Sight, entry: int, *, ready_made: bool) -> Reply:
    """All that the table is told of a case. `note` has passed through their sight."""
    scene = table.scene
    waiting = scene.phase == "Prologue" and note.investigation == scene.investigation
    way_on = [BEGIN.button("Next: the Investigation")] if waiting else []
    return Reply(
        f"A new Investigation begins: {bold(note.title)}",
        as_typed(note.text),
        tone=Tone.DREAD,
        buttons=[*join_buttons(ready_made=ready_made), *way_on, *way_in()],
        pictures=note.pictures,
        private=False,
        card=OpeningCard(note.id, entry),
        live=Live.BUTTONS if waiting else Live.NOTHING,
    )


def begun(note: Note, entry: Entry) -> Reply:
    """For its Overseer, with the opening's secret half."""
    return Reply(
        f"{bold(note.title)} has begun. Tap **Case** to see all of it, and to show things to the table.",
        note.secret,
        buttons=[CASE.button("Case", style=Style.MAIN), *undo_button(entry)],
        pictures=note.secret_pictures,
        card=CaseBegunCard(note.id, entry.id),
    )


def added(title: str, outcome: Outcome, entry: Entry) -> Reply:
    return Reply(
        f"{bold(title)} is in this Investigation. The table has been told nothing.",
        "\n".join(_changes(outcome)),
        buttons=[CASE.button("Case", style=Style.MAIN), *undo_button(entry)],
        card=ResultCard.of(entry),
    )


def exported(case: Case, parts: Sequence[File]) -> Reply:
    first, *rest = parts
    how = f"It comes in {counted(len(parts), 'part')}. Load any one, then load each of the others and tap **Add**."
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
            return Reply(results.told(await campaign.seen_entry(self.entry, viewer)).text)
        return await self.draw_note(campaign, note)

    async def draw_note(self, campaign: Campaign, note: Note) -> Reply:
        return opening(note, Sight(campaign.game, TABLE), self.entry, ready_made=any_ready_made(campaign.game))


class CaseBegunCard(OpeningCard, name="case-begun"):
    """The opening's secret half, for the Overseer who began the case."""

    async def draw_note(self, campaign: Campaign, note: Note) -> Reply:
        return begun(note, await campaign.entry(self.entry))
