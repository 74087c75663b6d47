"""A case as a list: an Overseer's, with what has been shown marked, and a player's casebook."""

from collections.abc import Iterator, Sequence

from bot.features.notes.lists import called
from bot.features.turns.buttons import CASE as CASE
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Menu, Reply
from bot.wording.text import bold, escape
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, Listed, title_of

PAGE = Control("case-page")
PICK = Control("case-pick")
BACK = Control("case-back")
INVESTIGATION = Control("case-investigation")

PAGE_SIZE = 2 * MAX_CHOICES
# With the rest of a line, a page of these fits an embed.
_NAME = 52
_DEEPEST = 3
_SHOWN, _SHOWN_TO_SOME, _NOT_SHOWN, _NEVER_SHOWN = "●", "◐", "○", "–"
_LEGEND = {_SHOWN: "shown", _SHOWN_TO_SOME: "shown to some", _NOT_SHOWN: "not yet", _NEVER_SHOWN: "not for showing"}
_HEADINGS = {"person": "People", "evidence": "Evidence", "Entity": "Entities"}


def kind_of(thing: CaseThing) -> str:
    if isinstance(thing, Note):
        return thing.kind
    if isinstance(thing, Investigator):
        return "ready-made" if thing.seat == "ready" else "Investigator"
    if isinstance(thing, Entity):
        return "Entity"
    return "counter" if isinstance(thing, Counter) else "table"


def name_of(thing: CaseThing) -> str:
    return called(thing) if isinstance(thing, Note) else title_of(thing)


def is_for_showing(note: Note) -> bool:
    """A plain note with nothing but a title and a secret is an Overseer's own reading."""
    return bool(note.text or note.pictures or (note.title and (note.kind != "note" or not note.secret)))


def _mark(thing: CaseThing) -> str:
    if isinstance(thing, Entity | Counter):
        return _NOT_SHOWN if thing.hidden else _SHOWN
    if not isinstance(thing, Note):
        return _NEVER_SHOWN
    if thing.visibility == "table":
        return _SHOWN
    if thing.shown_to:
        return _SHOWN_TO_SOME
    return _NOT_SHOWN if is_for_showing(thing) else _NEVER_SHOWN


def suggestion(thing: CaseThing) -> Choice:
    return Choice(f"{clip(name_of(thing), 80)}{DETAIL}{kind_of(thing)}", f"#{thing.id}")


def marked_choice(thing: CaseThing, depth: int = 0) -> Choice:
    """For an Overseer."""
    return Choice(f"{_indent(depth)}{_mark(thing)} {name_of(thing)}", f"#{thing.id}", kind_of(thing))


def _indent(depth: int) -> str:
    return f"└{'─' * (min(depth, _DEEPEST) - 1)} " if depth else ""


def _short(thing: CaseThing) -> str:
    return clip(escape(name_of(thing)), _NAME).replace("\\…", "…")


def _marked_line(listed: Listed) -> str:
    thing, depth = listed
    name, kind = _short(thing) if depth else f"**{_short(thing)}**", kind_of(thing)
    return f"{_indent(depth)}{_mark(thing)} {name}{'' if kind == 'note' else f'{DETAIL}{kind}'}"


def _casebook_lines(page: Sequence[Listed]) -> Iterator[str]:
    kind = ""
    for thing, _ in page:
        if kind != (kind := kind_of(thing)):
            yield f"\n**{_HEADINGS.get(kind, f'{kind.capitalize()}s')}**"
        unshared = isinstance(thing, Note) and thing.visibility != "table"
        yield f"- {_short(thing)}{f'{DETAIL}*not shared*' if unshared else ''}"


def _menus(page: Sequence[Listed], investigation: int, number: int, *, overseer: bool) -> Iterator[Menu]:
    for start in range(0, len(page), MAX_CHOICES):
        share = page[start : start + MAX_CHOICES]
        if overseer:
            choices = [marked_choice(*listed) for listed in share]
        else:
            choices = [Choice(name_of(thing), f"#{thing.id}", kind_of(thing)) for thing, _ in share]
        first, last = (clip(name_of(listed.thing), 22) for listed in (share[0], share[-1]))
        prompt = f"{first} to {last}" if len(page) > MAX_CHOICES else "Open one"
        yield Menu(PICK.at(investigation, number, start), prompt, choices)


def _others(every: Sequence[PastInvestigation], shown: PastInvestigation) -> list[Menu]:
    """Those nearest in time, so that any can be reached by steps."""
    others = [(number, each) for number, each in enumerate(every, 1) if each.id != shown.id]
    start = max(0, min(every.index(shown) - MAX_CHOICES // 2, len(others) - MAX_CHOICES))
    choices = [
        Choice(each.title, str(each.id), "The present one" if number == len(every) else f"Investigation {number}")
        for number, each in reversed(others[start : start + MAX_CHOICES])
    ]
    return [Menu(INVESTIGATION.at(), "Another Investigation", choices)] if choices else []


def _turns(investigation: int, number: int, last: int) -> list[Button]:
    """A long case also has leaps of five pages."""
    steps = {"Back 5": -5, "Previous": -1, "More": 1, "On 5": 5}
    return [PAGE.button(label, investigation, number + by) for label, by in steps.items() if 0 <= number + by <= last]


def listing(
    case: Sequence[Listed], shown: PastInvestigation, every: Sequence[PastInvestigation], number: int, *, overseer: bool
) -> Reply:
    last = max(len(case) - 1, 0) // PAGE_SIZE
    number = min(number, last)
    page = case[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
    if overseer:
        text, lines = f"{bold(shown.title)}: the case", list(map(_marked_line, page))
        nothing = "Nothing is prepared. /case load brings in a whole case, and /note add writes one thing."
    else:
        text, lines = f"{bold(shown.title)}: your casebook", list(_casebook_lines(page))
        nothing = "Nothing yet. What you are shown is kept here, with what you write with /note add."
    marks = {_mark(thing) for thing, _ in page} if overseer else set()
    return Reply(
        f"{text}{DETAIL}page {number + 1} of {last + 1}" if last else text,
        "\n".join(lines).strip() or nothing,
        footer=DETAIL.join(f"{mark} {meaning}" for mark, meaning in _LEGEND.items() if mark in marks),
        menus=[*_menus(page, shown.id, number, overseer=overseer), *_others(every, shown)],
        buttons=_turns(shown.id, number, last),
    )
