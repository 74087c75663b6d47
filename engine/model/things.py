"""What all things in a case have: a half to show, a secret half, and a position in the file."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from engine import limits
from engine.model.fields import Items, Keyword, Text
from engine.model.filing import Filing
from engine.model.kinds import Value
from engine.model.passages import Prepared, passages_of

# Each is a picture's file name, made from its content. The bytes are stored apart.
Pictures = Annotated[tuple[Keyword, ...], Items("pictures", limits.CASE_PICTURES)]


class Thing(Value):
    """Something that a case can hold. `text` and `pictures` are its quoted half, which a plain reveal shows."""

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
