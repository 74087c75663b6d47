"""What players have been shown of a note, an Entity or a counter. They keep a copy of it as it was shown."""

from collections.abc import Collection, Iterable
from typing import Annotated, NamedTuple, Self

from engine import limits
from engine.model.fields import Items, Title
from engine.model.kinds import Id, Value
from engine.model.passages import Passage, passages_of
from engine.model.things import Thing

Readers = Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)]


class Showing(Value):
    """A copy of what one reveal showed, `to` some Investigators or else to the table.

    Id 0 is text that was readable without a reveal, such as a case's opening. Everyone who knows the thing has it.
    """

    id: Id = 0
    to: Readers = ()
    title: Title = ""
    passages: tuple[Passage, ...] = ()

    def reaches(self, readers: Collection[int]) -> bool:
        return not self.to or any(being in readers for being in self.to)


class Reading(NamedTuple):
    """The title and passages of a thing that someone can read."""

    title: str
    passages: list[Passage]


def _joined(showings: Iterable[Showing]) -> list[Passage]:
    """The passages of these showings in the order shown, without repeats."""
    passages = list[Passage]()
    for showing in showings:
        had = set(passages)
        passages += [passage for passage in showing.passages if passage not in had]
    return passages


class Showable(Thing):
    """A thing that is known to the table, or to the Investigators in `shown_to`, or to no player.

    Those who know it read the copies in `shown`. If there are no copies, as with a player's note for the table, they
    read its current quoted half.
    """

    shown_to: Readers = ()
    shown: Annotated[tuple[Showing, ...], Items("reveals of one thing", limits.SHOWINGS, "id", editable=True)] = ()

    @property
    def known_to_all(self) -> bool:
        return not vars(self)["hidden"]

    def made_known_to_all(self) -> Self:
        return self.replace(hidden=False)

    def made_unknown(self) -> Self:
        return self.replace(hidden=True, shown_to=(), shown=())

    def without_reader(self, being: int) -> Self:
        def others(readers: Readers) -> Readers:
            return tuple(reader for reader in readers if reader != being)

        shown = tuple(each.replace(to=others(each.to)) for each in self.shown if each.to != (being,))
        return self.replace(shown_to=others(self.shown_to), shown=shown)

    @property
    def known_to_any(self) -> bool:
        return self.known_to_all or bool(self.shown_to)

    def known_to(self, readers: Collection[int]) -> bool:
        """Whether the table, or any of these Investigators, knows of it."""
        return self.known_to_all or any(being in readers for being in self.shown_to)

    def quoted(self) -> Reading:
        """Its title and quoted half, as prepared."""
        return Reading(getattr(self, self.title_field), passages_of(self.text, self.pictures))

    def showings(self) -> tuple[Showing, ...]:
        """All the showings that players can read. Empty for a hidden thing, even if an undo has left copies on it."""
        if not self.known_to_any:
            return ()
        if self.shown:
            return self.shown
        title, passages = self.quoted()
        return (Showing(title=title, passages=tuple(passages)),)

    def read_by(self, readers: Collection[int]) -> Reading | None:
        """What these Investigators and the table have been shown, combined. None if they don't know of the thing."""
        if not self.known_to(readers):
            return None
        theirs = [showing for showing in self.showings() if showing.reaches(readers)]
        return Reading(theirs[-1].title if theirs else self.public_title, _joined(theirs))

    def lacking(self, offer: Reading, readers: Collection[int] = ()) -> Reading | None:
        """The part of `offer` that is new to any of `readers` (by default, the table). None if nothing is new."""
        if not self.known_to_any:
            return offer
        last = self.shown[-1] if self.shown and self.known_to_all else None
        if last and not last.to and (last.title, list(last.passages)) == offer:
            return None  # The usual case, which needs no sets.
        readings = [self.read_by([reader]) for reader in readers] or [self.read_by(())]
        had = set.intersection(*(set(reading.passages if reading else ()) for reading in readings))
        passages = [passage for passage in offer.passages if passage not in had]
        has_title = all(reading and reading.title == offer.title for reading in readings)
        return Reading(offer.title, passages) if passages or not has_title else None

    @property
    def public_title(self) -> str:
        """The title that players know. A case file may have renamed the thing since it was shown."""
        if not (self.shown and self.known_to_any):
            return str(getattr(self, self.title_field))
        return next((showing for showing in reversed(self.shown) if not showing.to), self.shown[0]).title

    def with_shown_copy(self, before: object) -> Self:
        """The thing, with a copy in `shown` of what players could read `before`, if it came from a file and has none.

        Players never read a file's text directly, because loading a new version would change what they see.
        """
        if self.shown or not (self.filing and self.filing.loaded and self.known_to_any):
            return self
        earlier = before.showings() if isinstance(before, Showable) else ()
        return self.replace(shown=tuple(showing for showing in earlier if not showing.id) or self.showings())

    def picture_names(self) -> set[str]:
        kept = {passage.picture for showing in self.shown for passage in showing.passages if passage.picture}
        return super().picture_names() | kept
