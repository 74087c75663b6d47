"""Options that several commands share, so that each reads and completes the same everywhere."""

from typing import Annotated

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option
from engine import limits
from engine.action.exposure import Exposure
from engine.constants import MAX_RANK

LIST_LENGTH = 2_000
SHIFTS = {"Upgrade": 1, "Downgrade": -1}


def one_being(description: str, wanted: suggest.Wanted) -> Option:
    return Option(description, suggest=suggest.beings(wanted), exposure=Exposure.NAMES)


def list_of_beings(description: str, wanted: suggest.Wanted) -> Option:
    return Option(description, most=LIST_LENGTH, suggest=suggest.being_lists(wanted), exposure=Exposure.NAMES)


Difficulty = Annotated[str, Option("The RC: a number, or a name such as Hard", suggest=suggest.difficulties)]
Bonus = Annotated[int, Option("Added to the total; negative for a penalty", -limits.BONUS, limits.BONUS)]
Shift = Annotated[int, Option("Move the die one step for this roll", choices=SHIFTS)]
Rank = Annotated[int, Option("The Rank to add, in place of the sheet's", 0, MAX_RANK)]
Secret = Annotated[bool, Option("Keep the result from the table until you reveal it")]
Public = Annotated[bool, Option("Show it to the whole channel")]
Reason = Annotated[str, Option("What it is for, shown with the result", exposure=Exposure.HARMLESS)]
Roller = Annotated[
    str,
    one_being(
        "Who rolls; by default your Investigator, or for an Overseer the Entity that is up", suggest.is_controlled
    ),
]
Helper = Annotated[str, Option("The Investigator who Lends a Hand", suggest=suggest.beings(suggest.is_living))]
_LIST = "Names with commas between, or party"
Anyone = Annotated[str, list_of_beings(_LIST, suggest.is_anyone)]
Beings = Annotated[str, list_of_beings(_LIST, suggest.is_present)]
Investigators = Annotated[str, list_of_beings(_LIST, suggest.is_living)]
Party = Annotated[str, list_of_beings("Names with commas between; the party by default", suggest.is_living)]
Ranks = Annotated[str, Option("Skill Ranks, like: Vision 3, First Aid 2", most=1_000)]
Armour = Annotated[int, Option("Adds to Natural Resistance", 0, limits.ARMOUR)]
NewName = Annotated[str, Option("A new name", most=limits.NAME)]
