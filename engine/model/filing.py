"""Where a thing stands in a case."""

from pydantic import Field

from engine import limits
from engine.model.fields import Keyword
from engine.model.kinds import Count, Id, Value


class Filing(Value):
    """Where a thing stands in the case of an Investigation. `within` is the key of the thing that holds it."""

    investigation: Id
    position: Count = 0
    within: Keyword = ""
    opening: bool = False  # it is the note that names the case, and is shown as the case begins
    file: Id = 0  # the opening of the file that brought it
    revision: Count = 0  # how many updates changed it while it was out of the game
    # Release 2.0 kept no `Original` of what it loaded, only a checksum of each field. The next update clears them.
    digests: dict[Keyword, Count] = Field(default_factory=dict)

    @property
    def loaded(self) -> bool:
        """Whether a file brought it."""
        return bool(self.file or self.digests)

    @classmethod
    def last_in(cls, investigation: int) -> "Filing":
        """For a thing that is made by command, which stands after those of the file."""
        return cls(investigation=investigation, position=limits.CASE_THINGS)
