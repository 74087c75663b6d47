"""A case's things as they were loaded."""

from typing import Self

from engine.model.cases import Preparable, prepared_fields, unplayed
from engine.model.fields import Title
from engine.model.kinds import Id, Record, defaults
from engine.model.things import Thing


class Original(Thing, Record, tag="original"):
    """A thing as its case file gave it. Updates compare with it, and exports use it if the thing has left the game.

    It has the thing's id, and holds its texts, pictures and filing. `holder` names a counter's Investigator.
    """

    id: Id
    bare: Preparable
    holder: Title = ""

    @classmethod
    def of(cls, thing: Preparable, holder: str = "") -> Self:
        """The original of a thing: its prepared fields, without any changes from play."""
        halves = {name: getattr(thing, name) for name in defaults(Thing)}
        bare = unplayed(type(thing), **prepared_fields(thing)).replace(id=thing.id, **vars(Thing()))
        return cls(id=thing.id, bare=bare, holder=holder, **halves)

    @property
    def thing(self) -> Preparable:
        return self.bare.replace(**{name: getattr(self, name) for name in defaults(Thing)})
