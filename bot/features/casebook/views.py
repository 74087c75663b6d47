"""A player's casebook, as a list."""

from collections.abc import Iterator, Sequence

from bot.features.notes.marks import kind_of, name_of
from bot.features.turns.buttons import CASE as CASE
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Menu, Reply
from bot.wording.text import bold, escape
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, Listed

PAGE = Control("case-page")
PICK = Control("case-pick")
INVESTIGATION = Control("case-investigation")

PAGE_SIZE = 2 * MAX_CHOICES
# With the rest of a line, a page of these fits an embed.
_NAME = 52
_HEADINGS = {"person": "People", "evidence": "Evidence", "Entity": "Entities"}


def suggestion(thing: CaseThing) -> Choice:
    return Choice(f"{clip(name_of(thing), 80)}{DETAIL}{kind_of(thing)}", f"#{thing.id}")


def _short(thing: CaseThing) -> str:
    return clip(escape(name_of(thing)), _NAME).replace("\\…", "…")


def _casebook_lines(page: Sequence[Listed]) -> Iterator[str]:
    kind = ""
    for thing, _ in page:
        if kind != (kind := kind_of(thing)):
            yield f"\n**{_HEADINGS.get(kind, f'{kind.capitalize()}s')}**"
        unshared = isinstance(thing, Note) and thing.visibility != "table"
        yield f"- {_short(thing)}{f'{DETAIL}*not shared*' if unshared else ''}"


def _menus(page: Sequence[Listed], investigation: int, number: int) -> Iterator[Menu]:
    for start in range(0, len(page), MAX_CHOICES):
        share = page[start : start + MAX_CHOICES]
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


def listing(case: Sequence[Listed], shown: PastInvestigation, every: Sequence[PastInvestigation], number: int) -> Reply:
    last = max(len(case) - 1, 0) // PAGE_SIZE
    number = min(number, last)
    page = case[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
    text, lines = f"{bold(shown.title)}: your casebook", list(_casebook_lines(page))
    nothing = "Nothing yet. What you are shown is kept here, with what you write with /note add."
    return Reply(
        f"{text}{DETAIL}page {number + 1} of {last + 1}" if last else text,
        "\n".join(lines).strip() or nothing,
        menus=[*_menus(page, shown.id, number), *_others(every, shown)],
        buttons=_turns(shown.id, number, last),
    )
