"""Writing that has an author and an audience."""

from engine.model.audience import Audience
from engine.model.fields import Owner, Title
from engine.model.kinds import Value


class Signed(Value):
    """Something written for an audience. After /forget, the author is 0 and has no name."""

    author: Owner
    author_name: Title
    by_overseer: bool = False

    @property
    def audience(self) -> Audience:
        raise NotImplementedError

    @property
    def is_preparation(self) -> bool:
        """Whether it belongs to the campaign: an Overseer wrote it, and not for themselves alone."""
        return self.by_overseer and self.audience != Audience.AUTHOR
