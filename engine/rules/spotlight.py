"""The Spotlight, which gives each player a fair share of play."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.events import SpotlightPassed

# How many of the campaign's latest entries the counts cover.
LATELY = 100


class Share(NamedTuple):
    """An Investigator's recent share of play.

    `last` is higher for a later public check or Spotlight, and 0 for none.
    """

    last: int = 0
    checks: int = 0
    spotlights: int = 0


@action(ActionKind.SPOTLIGHT)
def pass_spotlight(play: Play, name: who.Who, shares: Mapping[int, Share]) -> None:
    party = [member for member in play.game.party_at(play.actor.channel) if member.can_act]
    if name is not None:
        chosen = who.living(who.find(play.game, play.actor, name))
    elif party:
        chosen = min(party, key=lambda member: shares.get(member.id, Share()).last)
    else:
        raise Refusal("Nobody here is in play and conscious. Name someone, or see /investigator list.")
    play.emit(SpotlightPassed(chosen.id))
