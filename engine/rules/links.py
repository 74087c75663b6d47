"""Finds the things that a thing's links lead to, for each viewer."""

from collections import defaultdict

from engine.action.visibility import Sight
from engine.links import Link, links_in
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.showings import Showable, Showing
from engine.names import fold
from engine.rules.casebook import CaseThing, in_the_case, investigation_of, title_of


def linked(game: Game, sight: Sight, thing: CaseThing, text: str | None = None) -> list[CaseThing]:
    """The things in the same case that `text` links to, each once and in the order written.

    `text` defaults to both halves of `thing`, which must come from `sight`. If two things share a title, both are
    returned.
    """
    text = f"{thing.text}\n\n{thing.secret}" if text is None else text
    links = links_in(text) if sight.viewer.overseer else _links_for_a_player(game, thing, text)
    if not links:
        return []
    own = thing.investigation if isinstance(thing, Note) else game.scene.investigation
    investigation = investigation_of(game, thing.filing.investigation if thing.filing else own)
    titled = defaultdict(list)
    for other in in_the_case(game, sight, investigation.id):
        if other.id != thing.id and (title := title_of(other)):
            titled[fold(title)].append(other)
    return list({other.id: other for link in links for other in titled[fold(link.title)]}.values())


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

    kind, title = thing.kind, fold(thing.title)
    same = sight.records(Note, lambda note: note.kind == kind and not note.deleted and fold(note.title) == title)
    return max((note for note in same if case(note) < case(thing)), key=case, default=None)
