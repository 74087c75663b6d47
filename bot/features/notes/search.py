"""Finding a campaign's notes by their words."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from bot.dispatch.visit import Visit
from bot.features.notes.naming import suggestion
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice
from engine import limits
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal, listed, quoted
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.names import fold, names_of
from engine.rules.casebook import CaseThing, title_of
from engine.rules.notes import may_change
from engine.search import Search, vocabulary

T = TypeVar("T")

_NOTES_ON_THE_LOOP = 200


class NoteIndex:
    """A cache of the words in each text that has been searched. Each campaign has its own."""

    def __init__(self) -> None:
        self.vocabulary = lru_cache(4 * limits.NOTES)(vocabulary)

    def words_of(self, thing: CaseThing) -> str:
        """A thing's words. The thing must come from a `Sight`, so that a hidden half is not searched."""
        return "".join([self.vocabulary(text) for text in (title_of(thing), thing.text, thing.secret) if text])

    def find(self, sight: Sight, search: Search, wanted: Callable[[Note], bool]) -> Iterator[Note]:
        """The matching notes, newest first. They are not ranked, because hidden notes could affect a ranking."""
        notes = sight.records(Note, wanted, newest_first=True)
        return (note for note in notes if search.matches(self.words_of(note)))

    def find_by_title_first(self, sight: Sight, search: Search, wanted: Callable[[Note], bool]) -> Iterator[Note]:
        def in_title(note: Note) -> bool:
            return bool(note.title and search.matches(self.vocabulary(note.title)))

        yield from filter(in_title, sight.records(Note, lambda note: note.title and wanted(note), newest_first=True))
        yield from self.find(sight, search, lambda note: wanted(note) and not in_title(note))


async def run_search(visit: Visit, look: Callable[[], list[T]]) -> list[T]:
    """Calls `look`: at once or, if the campaign has many notes, in a thread."""
    if len(visit.game.all(Note)) + len(visit.game.all(Jot)) <= _NOTES_ON_THE_LOOP:
        return look()
    async with visit.services.heavy_work.searching(visit.member.account):
        return await asyncio.to_thread(look)


async def named_note(visit: Visit, text: str, *, deleted: bool = False, other_names: Iterable[str] = ()) -> int:
    """The id of the note that was picked from the suggestions, or of the only one with this title or these words.

    If there is none, the refusal offers the nearest of the titles and `other_names`.
    """
    if (id := picked_id(text)) is not None:
        return id
    search, index = Search(text), visit.campaign.extra(NoteIndex)

    def wanted(note: Note) -> bool:
        return note.deleted == deleted and (not deleted or may_change(visit.viewer, note))

    matches = index.find(visit.sight, search, wanted)
    found = await run_search(visit, lambda: list(matches))
    titled = [note for note in found if note.title and fold(note.title) == fold(text)]
    closest_first = (
        [note for note in titled if visit.game.is_present(note.investigation)],
        titled,
        [note for note in found if fold(note.title) == fold(f"the {text}")],
        [note for note in found if search.matches_whole(index.vocabulary(note.title))],
        [note for note in found if search.matches_whole(index.words_of(note))],
    )
    found = next(filter(None, closest_first), found)
    if len(found) == 1:
        return found[0].id

    def nearest() -> list[str]:
        titles = (note.title for note in visit.sight.records(Note, wanted) if note.title)
        return names_of("note", [*titles, *other_names]).nearest(text)

    near = [] if found else await run_search(visit, nearest)
    count, kind = "More than one" if found else "No", "deleted note" if deleted else "note"
    advice = f"Did you mean {listed(near, 'or')}?" if near else "Pick one from the suggestions."
    raise Refusal(f"{count} {kind} has {quoted(text)} in it. {advice}")


def suggest_notes(
    may: Callable[[Viewer, Note], bool], *, deleted: bool = False
) -> Callable[[Visit, str], Awaitable[Iterable[Choice]]]:
    """Makes an autocomplete for the notes that `may` allows."""

    async def suggest(visit: Visit, typed: str) -> Iterable[Choice]:
        def wanted(note: Note) -> bool:
            return note.deleted == deleted and may(visit.viewer, note)

        if not typed.strip():
            return map(suggestion, islice(visit.sight.records(Note, wanted, newest_first=True), MAX_CHOICES))
        found = visit.campaign.extra(NoteIndex).find_by_title_first(visit.sight, Search(typed, unfinished=True), wanted)
        return map(suggestion, await run_search(visit, lambda: list(islice(found, MAX_CHOICES))))

    return suggest


suggest_readable = suggest_notes(lambda _viewer, _note: True)
