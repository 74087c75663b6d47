"""What all things in a case have: a half to show, a secret half, and a position in the file."""

from collections.abc import Iterable
from dataclasses import field
from typing import Annotated, ClassVar

from pydantic import Field

from engine import limits
from engine.model.fields import Items, Keyword, Text
from engine.model.kinds import Count, Id, Value
from engine.model.passages import Prepared, passages_of

# Each is a picture's file name, made from its content. The bytes are stored separately.
Pictures = Annotated[tuple[Keyword, ...], Items("pictures", limits.CASE_PICTURES)]


class Filing(Value):
    """A thing's position in an Investigation's case. `within` is the key of its parent."""

    investigation: Id
    position: Count = 0
    within: Keyword = ""
    opening: bool = False  # this note gives the case its title, and is shown when the case begins
    file: Id = 0  # the id of the opening note of the file that it came from
    revision: Count = 0  # how many updates changed it while it was out of the game
    # Release 2.0 kept no `Original` of what it loaded, only a checksum of each field. The next update clears them.
    digests: dict[Keyword, Count] = field(default_factory=dict)

    @property
    def loaded(self) -> bool:
        """Whether the thing came from a case file."""
        return bool(self.file or self.digests)

    @classmethod
    def last_in(cls, investigation: int) -> "Filing":
        """The filing of a thing made by command, which comes after the things from the file."""
        return cls(investigation=investigation, position=limits.CASE_THINGS)


class Thing(Value):
    """Something that a case can hold. `text` and `pictures` are its quoted half, which a plain reveal shows."""

    title_field: ClassVar[str] = "name"

    text: Text = ""
    pictures: Pictures = ()
    secret: Text = ""
    secret_pictures: Pictures = ()
    # The order in which the passages were written, one letter each: q for quoted text, s for secret text, and Q and S
    # for their pictures. Passages with no letter come last.
    order: Annotated[Keyword, Field(pattern="^[qsQS]*$")] = ""
    filing: Filing | None = None

    def passages(self) -> list[Prepared]:
        """The passages of both halves, in the order written."""
        waiting = {
            "q": passages_of(self.text),
            "Q": passages_of("", self.pictures),
            "s": passages_of(self.secret),
            "S": passages_of("", self.secret_pictures),
        }
        letters = self.order + "".join(letter * len(passages) for letter, passages in waiting.items())
        return [Prepared(waiting[letter].pop(0), letter in "qQ") for letter in letters if waiting[letter]]

    def picture_names(self) -> set[str]:
        return {*self.pictures, *self.secret_pictures}

    def is_left_over(self, present: int) -> bool:
        """Whether it belongs to the case of an Investigation before the `present` one."""
        return self.filing is not None and self.filing.investigation < present


def pictures_in(records: Iterable[object]) -> set[str]:
    """The names of all the pictures that these records use."""
    return {name for each in records if isinstance(each, Thing) for name in each.picture_names()}
