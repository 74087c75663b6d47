"""A case's things as they were loaded."""

from typing import Self

from engine.model.cases import Preparable, prepared_fields, unplayed
from engine.model.fields import Title
from engine.model.kinds import Id, Record
from engine.model.things import Thing


class Original(Thing, Record, tag="original"):
    """A thing as its file gave it. An update compares with it, and an export uses it once the thing has gone.

    It has its thing's id, and holds the halves and the filing itself. `holder` names a counter's Investigator.
    """

    id: Id
    bare: Preparable
    holder: Title = ""

    @classmethod
    def of(cls, thing: Preparable, holder: str = "") -> Self:
        """With nothing that play has done to it."""
        halves = {name: getattr(thing, name) for name in Thing.model_fields}
        bare = unplayed(type(thing), **prepared_fields(thing)).replace(id=thing.id, **dict(Thing()))
        return cls(id=thing.id, bare=bare, holder=holder, **halves)

    @property
    def thing(self) -> Preparable:
        return self.bare.replace(**{name: getattr(self, name) for name in Thing.model_fields})
