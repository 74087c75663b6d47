"""What players have been shown of a note, an Entity or a counter. They keep it as it was shown."""

from collections.abc import Collection, Iterable
from typing import Annotated, ClassVar, NamedTuple, Self

from engine import limits
from engine.model.fields import Items, Title
from engine.model.kinds import Id, Value
from engine.model.passages import Passage, passages_of
from engine.model.things import Thing

Readers = Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)]


class Showing(Value):
    """A copy of what one reveal showed, `to` some Investigators or else to the table.

    Id 0 is what was open to read without a reveal, such as a case's opening. All who know of the thing have it.
    """

    id: Id = 0
    to: Readers = ()
    title: Title = ""
    passages: tuple[Passage, ...] = ()

    def reaches(self, readers: Collection[int]) -> bool:
        return not self.to or any(being in readers for being in self.to)


class Reading(NamedTuple):
    """A thing as someone can read it."""

    title: str
    passages: list[Passage]


def _joined(showings: Iterable[Showing]) -> list[Passage]:
    """In the order shown. A passage that was shown again is not repeated."""
    passages = list[Passage]()
    for showing in showings:
        had = set(passages)
        passages += [passage for passage in showing.passages if passage not in had]
    return passages


class Showable(Thing):
    """A thing that is known to the table, or to the Investigators in `shown_to`, or to no player.

    Those who know of it read the copies in `shown`. Where there are none it was written for them, as a player's note
    for the table is, and they read its quoted half as it stands.
    """

    title_field: ClassVar[str] = "name"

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
        """Whether any of these Investigators knows of it. With none, whether the table does."""
        return self.known_to_all or any(being in readers for being in self.shown_to)

    def quoted(self) -> Reading:
        """Its title and quoted half, as prepared."""
        return Reading(getattr(self, self.title_field), passages_of(self.text, self.pictures))

    def showings(self) -> tuple[Showing, ...]:
        """All that players can read of it. Any copies that an undo has left on a hidden thing don't count."""
        if not self.known_to_any:
            return ()
        title, passages = self.quoted() if not self.shown else ("", [])
        return self.shown or (Showing(title=title, passages=tuple(passages)),)

    def read_by(self, readers: Collection[int]) -> Reading | None:
        """What these Investigators have between them, with what the table has. None if they don't know of it."""
        if not self.known_to(readers):
            return None
        theirs = [showing for showing in self.showings() if showing.reaches(readers)]
        return Reading(theirs[-1].title if theirs else self.public_title, _joined(theirs))

    def lacking(self, offer: Reading, readers: Collection[int] = ()) -> Reading | None:
        """What any of these Investigators, or else the table, lacks of an offer. None if they have it all."""
        readings = [self.read_by([reader]) for reader in readers] or [self.read_by(())]
        had = set.intersection(*(set(reading.passages if reading else ()) for reading in readings))
        passages = [passage for passage in offer.passages if passage not in had]
        has_title = all(reading and reading.title == offer.title for reading in readings)
        return Reading(offer.title, passages) if passages or not has_title else None

    @property
    def public_title(self) -> str:
        """What to call it in words that players may read. A file may have renamed it since they were shown it."""
        if not (self.shown and self.known_to_any):
            return str(getattr(self, self.title_field))
        return next((showing for showing in reversed(self.shown) if not showing.to), self.shown[0]).title

    def safe_from_loads(self, before: object) -> Self:
        """Players never read a file's text directly. If they would, this copies what they could read `before`."""
        if self.shown or not (self.filing and self.filing.loaded and self.known_to_any):
            return self
        earlier = before.showings() if isinstance(before, Showable) else ()
        return self.replace(shown=tuple(showing for showing in earlier if not showing.id) or self.showings())

    def picture_names(self) -> set[str]:
        kept = {passage.picture for showing in self.shown for passage in showing.passages if passage.picture}
        return super().picture_names() | kept
