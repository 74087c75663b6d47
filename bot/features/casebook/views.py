"""The casebook as a list: each thing's name and first line, a page at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.features.casebook.rows import NEW, Row
from bot.features.gifts.views import carrier_lines
from bot.features.notes.jots import jot_line
from bot.features.notes.naming import first_line, kind_of, name_of, seen_by, written_by
from bot.messages.replies import MAX_CHOICES, Choice, Control, Menu, Reply, menu_of
from bot.wording.paging import page_buttons, page_of
from bot.wording.text import bold, escape, excerpt, some
from engine.action.visibility import Sight
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.names import DETAIL
from engine.rules.casebook import title_of
from engine.search import Search

# In each pair, one turns the page and one opens a thing. They list an Investigation, a kind of note, and a search.
PAGE, PICK = Control("case-page"), Control("case-pick")
KIND_PAGE, KIND_PICK = Control("note-list"), Control("note-list-pick")
SEARCH_PAGE, SEARCH_PICK = Control("note-search"), Control("note-search-pick")
INVESTIGATION = Control("case-investigation")
SEARCH = Control("case-search")

PAGE_SIZE = 8
_STEPS = {"Back 5": -5, "Previous": -1, "More": 1, "On 5": 5}
_NAME, _LINE = 52, 90


class Contents(NamedTuple):
    """What is listed. `subject` is the first value of its two controls: an Investigation, a kind or a search."""

    title: str
    rows: Sequence[Row]
    subject: int
    page: Control
    pick: Control
    if_empty: str
    search: Search | None = None


def _facts(row: Row, sight: Sight) -> list[str]:
    thing = row.thing
    facts = [kind_of(thing)] if row.heading == NEW or sight.viewer.overseer else []
    if not isinstance(thing, Note):
        return facts
    if not thing.by_overseer:
        facts.append(f"by {written_by(thing)}")
    if thing.passed:
        facts.append("passed to the Overseer")
    elif thing.visibility == "private" or (sight.viewer.overseer and thing.known_to_all):
        facts.append(seen_by(thing))
    elif not thing.known_to_all and (thing.found_in or not sight.viewer.overseer):
        facts.append("not shared")
    return [*facts, *carrier_lines(thing, sight, escape)]


def _words(row: Row, search: Search | None) -> str:
    thing = row.thing
    if row.jot:
        return f"✎ {jot_line(row.jot, _LINE, search)}"
    found_there = search and search.first_in(thing.secret) is not None and search.first_in(thing.text) is None
    if thing.secret and (found_there or not thing.text):
        return f"*Secret:* {escape(first_line(thing, _LINE, search, thing.secret))}"
    return escape(first_line(thing, _LINE, search, row.words))


def _row_lines(row: Row, sight: Sight, search: Search | None) -> str:
    thing = row.thing
    if row.gear:
        return f"- {bold(name_of(thing))} has {some(list(map(escape, row.gear)))}"
    title, words = title_of(thing), _words(row, search)
    if not title and row.jot:
        title = name_of(thing)
    facts = ", ".join(_facts(row, sight))
    name = bold(excerpt(title, _NAME)) if title else words or "A picture"
    below = [words if title else "", f"✎ {jot_line(row.latest_jot, _LINE)}" if row.latest_jot else ""]
    return "\n  ".join([f"- {name}{f'{DETAIL}*{facts}*' if facts else ''}", *filter(None, below)])


def _lines(page: Sequence[Row], sight: Sight, search: Search | None) -> Iterator[str]:
    heading = ""
    for row in page:
        if heading != (heading := row.heading):
            yield f"\n__**{heading}**__"
        yield _row_lines(row, sight, search)


def _sections(contents: Contents) -> list[Menu]:
    """A menu that jumps to the page where each heading begins, for a list of three pages or more."""
    starts: dict[str, int] = {}
    for at, row in enumerate(contents.rows):
        starts.setdefault(row.heading, at // PAGE_SIZE)
    choices = [
        contents.page.button(", ".join(each for each in starts if starts[each] == page), contents.subject, page)
        for page in dict.fromkeys(starts.values())
    ]
    is_long = len(contents.rows) > 2 * PAGE_SIZE and len(choices) > 1
    return menu_of("Turn to…", [choice.as_choice() for choice in choices] if is_long else [])


def other_investigations(every: Sequence[PastInvestigation], shown: PastInvestigation) -> list[Menu]:
    """A menu of the Investigations nearest to the one shown. Any can be reached in a few picks."""
    others = [(number, each) for number, each in enumerate(every, 1) if each.id != shown.id]
    start = max(0, min(every.index(shown) - MAX_CHOICES // 2, len(others) - MAX_CHOICES))
    choices = [
        Choice(each.title, str(each.id), "The present one" if number == len(every) else f"Investigation {number}")
        for number, each in reversed(others[start : start + MAX_CHOICES])
    ]
    return [Menu(INVESTIGATION.at(), "Another Investigation", choices)] if choices else []


def listing(contents: Contents, sight: Sight, number: int = 0) -> Reply:
    rows = contents.rows
    page, number, last = page_of(rows, number, PAGE_SIZE)
    if not page:
        return Reply(contents.title, contents.if_empty, buttons=[SEARCH.button("Search")] if contents.search else [])
    new = sum(row.heading == NEW for row in rows)
    parts = [contents.title, f"{new} new" if new else "", f"page {number + 1} of {last + 1}" if last else ""]
    choices = {row.thing.id: Choice(name_of(row.thing), f"#{row.thing.id}", kind_of(row.thing)) for row in page}
    # Posted menus of this control have a third value, so it must keep one.
    pick = contents.pick.at(contents.subject, number, *([0] if contents.pick == PICK else []))
    return Reply(
        DETAIL.join(filter(None, parts)),
        "\n".join(_lines(page, sight, contents.search)).strip(),
        menus=[Menu(pick, "Open one", list(choices.values())), *_sections(contents)],
        buttons=[*page_buttons(_STEPS, number, last, contents.page, contents.subject), SEARCH.button("Search")],
    )
