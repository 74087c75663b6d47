"""Finds the things that a thing's links lead to, for each viewer."""

from collections.abc import Mapping
from functools import lru_cache

from engine.action.visibility import Sight
from engine.links import Link, links_in
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.showings import Showable, Showing
from engine.names import fold
from engine.rules.casebook import CaseThing, folded_title, investigation_of, titled


def linked(game: Game, sight: Sight, thing: CaseThing, text: str | None = None) -> list[CaseThing]:
    """The things in the same case that `text` links to, each once and in the order written.

    `text` defaults to both halves of `thing`, which must come from `sight`. If two things share a title, both are
    returned.
    """
    text = f"{thing.text}\n\n{thing.secret}" if text is None else text
    titles = _titles_in(text) if sight.viewer.overseer else _titles(_links_for_a_player(game, thing, text))
    if not titles:
        return []
    own = thing.investigation if isinstance(thing, Note) else game.scene.investigation
    investigation = investigation_of(game, thing.filing.investigation if thing.filing else own)
    found = (each for each in titled(game, sight, investigation.id, titles) if each.id != thing.id)
    return sorted(found, key=lambda each: titles[folded_title(each)])


def _titles(links: list[Link]) -> Mapping[str, int]:
    """The folded titles that are linked to, each with its place in the order written."""
    return {title: at for at, title in enumerate(dict.fromkeys(fold(link.title) for link in links))}


@lru_cache(maxsize=64)
def _titles_in(text: str) -> Mapping[str, int]:
    return _titles(links_in(text))


def _links_for_a_player(game: Game, thing: CaseThing, text: str) -> list[Link]:
    """The links that a player may follow: those whose visible words are the title, and so reveal nothing new."""
    whole = game.get(thing.key)
    showings: tuple[Showing, ...] = whole.showings() if isinstance(whole, Showable) else ()
    read = [passage.text for showing in showings for passage in showing.passages if passage.plain.text in text]
    return [link for link in links_in("\n\n".join([*read, text])) if fold(link.words) == fold(link.title)]


def earlier_card(game: Game, sight: Sight, thing: CaseThing) -> Note | None:
    """For an Overseer: the latest person or place of the same name in an earlier Investigation."""
    if not (isinstance(thing, Note) and thing.kind in ("person", "place") and thing.title and sight.viewer.overseer):
        return None

    def case(note: Note) -> int:
        return investigation_of(game, note.filing.investigation if note.filing else note.investigation).id

    named = sight.records_by(Note, folded_title, [folded_title(thing)])
    same = (note for note in named if note.kind == thing.kind and not note.deleted and note.id != thing.id)
    return max((note for note in same if case(note) < case(thing)), key=case, default=None)
