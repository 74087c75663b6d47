"""Where a campaign applies and who runs it."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from engine.model.fields import Name
from engine.model.kinds import Value

Scope = Literal["server", "category", "channel"]
RESTORE_DAYS = 30


class Location(NamedTuple):
    """A server, a category, or a channel or thread."""

    scope: Scope
    id: int


class Listing(Value):
    """A campaign's entry in its server's directory: its name, its location and its Overseers."""

    id: int
    guild: int
    name: Name
    location: Annotated[Location, Field(alias="spot")]
    overseers: tuple[int, ...]
    overseer_roles: tuple[int, ...] = ()
    deleted_at: int | None = None
