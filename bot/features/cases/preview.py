"""The private preview of a case file: what it holds, and what each way of loading it would do."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.cases.changes import update_lines
from bot.features.cases.findings import findings_part
from bot.features.cases.views import contents, outcome_lines, titles
from bot.messages.addresses import Valid
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip, length, markdown_file
from bot.messages.replies import Button, Control, File, Reply, Style
from bot.wording.text import bold, escape, spaced
from engine import limits
from engine.errors import Refusal
from engine.links import plain_words
from engine.model.cases import Case
from engine.parsing.cases.outline import Fault, Files, Problem
from engine.parsing.proofreading.findings import worst_first
from engine.rules.cases.placing import Outcome

BEGIN_CASE = Control("case-begin", Valid.ALWAYS)
ADD_CASE = Control("case-add", Valid.ALWAYS)
UPDATE_CASE = Control("case-update", Valid.THIS_INVESTIGATION)
READ_INDEX = Control("case-read-index")
AS_A_PLAYER = Control("case-as-a-player")
REHEARSE = Control("case-rehearse")

_EXCERPT_LENGTH = 1_200
_CHANGES_LENGTH, _QUOTE_LENGTH = 1_200, 80


class Preview(NamedTuple):
    """What each button would do, or its refusal. None if the button does not apply."""

    case: Case
    findings: Sequence[Problem]
    sources: Files
    begin: Outcome | Refusal
    add: Outcome | Refusal | None = None
    update: Outcome | Refusal | None = None


def _begin_lines(preview: Preview) -> list[str]:
    outcome = preview.begin
    if isinstance(outcome, Refusal):
        return [f"It can't begin here. {escape(str(outcome))}"]
    if preview.update:
        return ["**Begin** starts it afresh, as a new Investigation. The party stays, with wounds and Fear cleared."]
    if preview.add is None:
        return ["**Begin** starts a campaign with it, and you are the Overseer."]
    lines = ["**Begin** starts a new Investigation with it. The party stays, with wounds and Fear cleared."]
    if outcome.put_away:
        lines.append(f"- Put away, and kept for `/case export`: {titles(outcome.put_away)}")
    return lines


def _add_lines(outcome: Outcome | Refusal | None) -> list[str]:
    if not isinstance(outcome, Outcome):
        return [f"It can't be added. {escape(str(outcome))}"] if outcome else []
    lead = "**Add** puts it in this Investigation. It overwrites nothing, and tells the table nothing."
    return [lead, *outcome_lines(outcome, with_new=False)]


def _as_many_as_fit(lines: Sequence[str], room: int) -> Iterator[str]:
    for line in lines:
        if (room := room - length(line) - 1) < 0:
            return
        yield line


def _update_lines(outcome: Outcome | Refusal | None, files: list[File]) -> list[str]:
    """The preview's lines about Update. If the changes don't fit, it appends a file of them to `files`."""
    if not isinstance(outcome, Outcome):
        return [f"It can't be updated. {escape(str(outcome))}"] if outcome else []
    brief, whole = (update_lines(outcome.updated, most) for most in (_QUOTE_LENGTH, limits.THING_TEXT))
    changes = list(_as_many_as_fit(brief, _CHANGES_LENGTH))
    if changes != whole:
        changes.append("- All of the changes are in changes.md, in full.")
        files.append(markdown_file("changes.md", whole))
    lead = "**Update** tells the table nothing. Reveals, wounds, counts and jots stay."
    same = [] if outcome.updated or outcome.made else ["- The file changes nothing that is in play."]
    return [lead, *same, *changes, *outcome_lines(outcome)]


def _finding_lines(preview: Preview, files: list[File]) -> list[str]:
    outcomes = (each for each in (preview.begin, preview.add, preview.update) if isinstance(each, Outcome))
    remarks = (Problem(*remark, Fault.SETTING) for outcome in outcomes for remark in outcome.remarks)
    lines, attached = findings_part(worst_first([*preview.findings, *remarks]), preview.sources)
    files += attached
    return lines


def _opening_parts(case: Case, files: list[File]) -> list[list[str]]:
    text = plain_words(case.opening.thing.text)
    lines = [f"> {line}" for line in as_typed(clip(text, _EXCERPT_LENGTH)).splitlines()] or ["*Only the title.*"]
    if len(text) > _EXCERPT_LENGTH:
        lines.append("*All of it is in opening.md.*")
        files.append(markdown_file("opening.md", [text]))
    sheets = any(item.noun == "ready-made" for item in case.items)
    return [
        ["__The table will see__", *lines],
        ["*They can read the ready-mades' sheets too. All else waits for you to show it.*"] if sheets else [],
    ]


def _buttons(preview: Preview, *values: int) -> list[Button]:
    ways = (
        (UPDATE_CASE, "Update", preview.update),
        (BEGIN_CASE, "Begin", preview.begin),
        (ADD_CASE, "Add", preview.add),
    )
    buttons = [control.button(label, *values) for control, label, outcome in ways if isinstance(outcome, Outcome)]
    # If Update is refused, don't highlight Begin: the user probably does not want to start again.
    if buttons and not isinstance(preview.update, Refusal):
        buttons[0] = buttons[0]._replace(style=Style.MAIN)
    return buttons


def _checking_buttons(sample: int) -> list[Button]:
    return [
        READ_INDEX.button("Read it through", sample, 0, 0, 0, row=1),
        AS_A_PLAYER.button("As a player", sample, 0, 0),
        REHEARSE.button("Rehearse", sample, 0, 0),
    ]


def previewed(preview: Preview, id: int, files: Sequence[File], *, sample: bool) -> Reply:
    """The preview's message. The first of `files` must be the case file, which the buttons read again."""
    case, files, buttons = preview.case, list(files), _buttons(preview, id, int(sample))
    body = spaced(
        _update_lines(preview.update, files),
        [f"It has {contents(case)}."],
        _finding_lines(preview, files),
        *([] if preview.update else _opening_parts(case, files)),
        _begin_lines(preview),
        _add_lines(preview.add),
    )
    if not buttons:
        text = "can't be loaded here."
    elif preview.update:
        text = "is the case in play."
    elif sample:
        text = "is Veil's sample case. Play it, or copy its file to write your own."
    else:
        text = "is ready to load."
    buttons += _checking_buttons(int(sample))
    return Reply(f"{bold(case.title)} {text}", body, footer="Nothing has changed yet.", buttons=buttons, files=files)
