"""What the casebook lists for one viewer, and in what order: a case, the notes of one kind, or a search's results."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from bot.features.notes.naming import kind_of
from bot.features.notes.search import NoteIndex
from engine.action.visibility import Sight
from engine.model.beings import Being, Investigator
from engine.model.game import Game
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.rules.casebook import CaseThing, case_of, non_note_things
from engine.search import Search

NEW = "New"
_HEADINGS = {"person": "People", "evidence": "Evidence", "Entity": "Entities"}
_FOR_AN_OVERSEER = ("Players' notes", "Preparation")


class Row(NamedTuple):
    """A thing under its heading. If it is listed because of a `jot`, some `gear` or new `words`, those are shown.

    A `latest_jot` is shown as well as the thing's own words.
    """

    heading: str
    thing: CaseThing
    jot: Jot | None = None
    gear: tuple[str, ...] = ()
    words: str = ""
    latest_jot: Jot | None = None


def _jots_by_thing(sight: Sight) -> dict[str, list[Jot]]:
    found: dict[str, list[Jot]] = {}
    for jot in sight.records(Jot):
        found.setdefault(jot.thing, []).append(jot)
    return found


def _heading(thing: CaseThing, sight: Sight) -> str:
    if sight.viewer.overseer:
        return _FOR_AN_OVERSEER[not isinstance(thing, Note) or thing.by_overseer]
    return _HEADINGS.get(kind := kind_of(thing), f"{kind.capitalize()}s")


def _grouped(rows: Iterable[Row]) -> list[Row]:
    """The rows grouped by heading, keeping their order within each group."""
    groups: dict[str, list[Row]] = {heading: [] for heading in _FOR_AN_OVERSEER}
    for row in rows:
        groups.setdefault(row.heading, []).append(row)
    return list(chain.from_iterable(groups.values()))


def _news(thing: CaseThing, jots: list[Jot], sight: Sight, since: int) -> tuple[int, Row] | None:
    """The id of a thing's latest reveal or jot after `since`, and its row. The player's own writing does not count."""
    user = sight.viewer.user
    learned = [] if isinstance(thing, Note) and thing.author == user else sight.learned(thing)
    if new := [showing for showing in learned if showing.id > since]:
        words = "" if new == learned else next((each.plain.text for each in new[0].passages if each.text), "")
        return new[-1].id, Row(NEW, thing, words=words)
    jot = next((jot for jot in reversed(jots) if jot.id > since and jot.author != user), None)
    return (jot.id, Row(NEW, thing, jot)) if jot else None


def case_rows(game: Game, sight: Sight, investigation: int, since: int) -> list[Row]:
    """An Investigation's rows. Things that are new `since` the last look come first, the latest at the top."""
    things = case_of(game, sight, investigation)
    if sight.viewer.overseer:
        notes = [thing for thing in things if isinstance(thing, Note)]
        things = [*reversed([note for note in notes if not note.filing]), *(note for note in notes if note.filing)]
    jots = _jots_by_thing(sight)
    news = {
        thing.key: found for thing in things if since and (found := _news(thing, jots.get(thing.key, []), sight, since))
    }
    latest = {key: every[-1] for key, every in jots.items()}
    rest = (
        Row(_heading(each, sight), each, latest_jot=latest.get(each.key)) for each in things if each.key not in news
    )
    latest_first = sorted(news.values(), key=lambda each: -each[0])
    return [*(row for _, row in latest_first), *_grouped(rest)]


def kind_rows(sight: Sight, kind: str) -> list[Row]:
    """The rows for all notes of one kind, from every Investigation, newest first."""
    notes = sight.records(Note, lambda note: note.kind == kind and not note.deleted, newest_first=True)
    return _grouped(Row(_heading(note, sight), note) for note in notes)


def _matches(sight: Sight, index: NoteIndex, search: Search) -> Iterator[Row]:
    jots = _jots_by_thing(sight)
    notes = sight.records(Note, lambda note: not note.deleted, newest_first=True)
    for thing in chain[CaseThing](non_note_things(sight), notes):
        own = index.words_of(thing)
        if search.matches(own):
            yield Row(_heading(thing, sight), thing)
            continue
        for jot in reversed(jots.get(thing.key, ())):
            if search.matches(own + index.vocabulary(jot.text)):
                yield Row(_heading(thing, sight), thing, jot)
                break


def _gear_matches(sight: Sight, index: NoteIndex, search: Search) -> Iterator[Row]:
    """A row for each Investigator whose gear or weapons match. Carried evidence is found as a note instead."""
    for being in sight.records(Being, lambda being: isinstance(being, Investigator)):
        if isinstance(being, Investigator) and being.seat != "ready":
            names = [*dict.fromkeys(being.gear), *(weapon.name for weapon in dict.fromkeys(being.weapons))]
            if gear := tuple(name for name in names if search.matches(index.vocabulary(name))):
                yield Row("Gear", being, gear=gear)


def search_rows(sight: Sight, index: NoteIndex, search: Search) -> list[Row]:
    """The matching rows from every Investigation, newest first.

    Hidden things could affect a ranking, so there is none.
    """
    return _grouped(chain(_matches(sight, index, search), _gear_matches(sight, index, search)))
