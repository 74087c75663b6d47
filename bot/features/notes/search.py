"""Finding a campaign's notes by their words."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from bot.dispatch.visit import Visit
from bot.features.notes.naming import name_of
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice
from engine import limits
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal, quoted
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.names import DETAIL, fold
from engine.rules.casebook import CaseThing, title_of
from engine.rules.notes import may_change
from engine.search import Search, vocabulary

T = TypeVar("T")


class NoteIndex:
    """A cache of the words in each text that has been searched. Each campaign has its own."""

    def __init__(self) -> None:
        self._vocabularies: dict[str, str] = {}

    def words_of(self, thing: CaseThing) -> str:
        """A thing's words. The thing must come from a `Sight`, so that a hidden half is not searched."""
        return "".join([self.vocabulary(text) for text in (title_of(thing), thing.text, thing.secret) if text])

    def title_of(self, note: Note) -> str:
        return self.vocabulary(note.title)

    def vocabulary(self, text: str) -> str:
        if (found := self._vocabularies.get(text)) is None:
            if len(self._vocabularies) > 4 * limits.NOTES:
                self._vocabularies.clear()
            found = self._vocabularies[text] = vocabulary(text)
        return found

    def find(self, sight: Sight, search: Search, wanted: Callable[[Note], bool]) -> Iterator[Note]:
        """The matching notes, newest first. They are not ranked, because hidden notes could affect a ranking."""
        notes = sight.records(Note, wanted, newest_first=True)
        return (note for note in notes if search.matches(self.words_of(note)))

    def find_by_title_first(self, sight: Sight, search: Search, wanted: Callable[[Note], bool]) -> Iterator[Note]:
        def in_title(note: Note) -> bool:
            return bool(note.title and search.matches(self.title_of(note)))

        yield from filter(in_title, sight.records(Note, lambda note: note.title and wanted(note), newest_first=True))
        yield from self.find(sight, search, lambda note: wanted(note) and not in_title(note))


# With more notes than this, a search runs off the event loop.
_NOTES_ON_THE_LOOP = 200


async def searched(visit: Visit, look: Callable[[], list[T]]) -> list[T]:
    if len(visit.game.all(Note)) + len(visit.game.all(Jot)) <= _NOTES_ON_THE_LOOP:
        return look()
    async with visit.services.heavy_work.searching(visit.member.account):
        return await asyncio.to_thread(look)


async def named(visit: Visit, text: str, *, deleted: bool = False) -> int:
    """The id of the note that was picked from the suggestions, or of the only one with this title or these words."""
    if (id := picked_id(text)) is not None:
        return id
    search, index = Search(text), visit.campaign.extra(NoteIndex)

    def wanted(note: Note) -> bool:
        return note.deleted == deleted and (not deleted or may_change(visit.viewer, note))

    matches = index.find(visit.sight, search, wanted)
    found = await searched(visit, lambda: list(matches))
    titled = [note for note in found if note.title and fold(note.title) == fold(text)]
    closest_first = (
        [note for note in titled if visit.game.is_present(note.investigation)],
        titled,
        [note for note in found if fold(note.title) == fold(f"the {text}")],
        [note for note in found if search.matches_whole(index.title_of(note))],
        [note for note in found if search.matches_whole(index.words_of(note))],
    )
    found = next(filter(None, closest_first), found)
    if len(found) != 1:
        count, kind = "More than one" if found else "No", "deleted note" if deleted else "note"
        raise Refusal(f"{count} {kind} has {quoted(text)} in it. Pick one from the suggestions.")
    return found[0].id


def _choice(note: Note) -> Choice:
    return Choice(f"{name_of(note)}{DETAIL}{note.kind}", f"#{note.id}")


def suggested(
    may: Callable[[Viewer, Note], bool], *, deleted: bool = False
) -> Callable[[Visit, str], Awaitable[Iterable[Choice]]]:
    async def suggest(visit: Visit, typed: str) -> Iterable[Choice]:
        def wanted(note: Note) -> bool:
            return note.deleted == deleted and may(visit.viewer, note)

        if not typed.strip():
            return map(_choice, islice(visit.sight.records(Note, wanted, newest_first=True), MAX_CHOICES))
        found = visit.campaign.extra(NoteIndex).find_by_title_first(visit.sight, Search(typed, unfinished=True), wanted)
        return map(_choice, await searched(visit, lambda: list(islice(found, MAX_CHOICES))))

    return suggest


suggest_readable = suggested(lambda _viewer, _note: True)
