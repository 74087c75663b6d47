"""A thing's position in a case."""

from dataclasses import field

from engine import limits
from engine.model.fields import Keyword
from engine.model.kinds import Count, Id, Value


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
