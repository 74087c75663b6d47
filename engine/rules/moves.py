"""What a being can do on its go with one tap."""

from dataclasses import field

from engine.action import who
from engine.action.play import Play
from engine.action.requests import Request
from engine.action.visibility import Sight, Viewer
from engine.constants import check_tags
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.model.events import CheckRolled
from engine.model.game import Game
from engine.model.kinds import immutable
from engine.rules import aid
from engine.rules.clock import advance


@immutable
class Move(Request):
    """An attack or First Aid. With `ends_go`, it also ends the roller's go, unless they may reroll."""

    ends_go: bool = field(default=False, kw_only=True)

    def make(self, play: Play) -> None:
        raise NotImplementedError

    def perform(self, play: Play) -> None:
        before = play.game.scene
        self.make(play)
        if not self.ends_go or play.game.scene.moment != before.moment:
            return
        check = next(event.check for event in play.events if isinstance(event, CheckRolled))
        if before.acting in check.rollers and not check.rerollers:
            advance(play)


def whose_go(game: Game, viewer: Viewer, being: int) -> Being:
    """The being whose go a button was for. Refuses if that go is over, or the viewer does not control the being."""
    if game.scene.acting != being:
        raise Refusal("Play has moved on since that button was posted. Use the latest one.")
    up = game.beings[being]
    if not who.controls(viewer, up):
        name = Sight(game, viewer).name(being)
        raise Refusal(f"It is {name}'s go, and that button is for their player. Tap Me to roll from your own sheet.")
    return up


def can_check(being: Investigator | Entity) -> bool:
    return not being.out and not being.forbidden_by(["check"])


def can_attack(sight: Sight, being: Investigator) -> bool:
    if not can_check(being) or being.forbidden_by(["attack"]):
        return False
    return any(isinstance(other, Entity) and not other.out for other in sight.beings())


def can_aid(sight: Sight, being: Investigator) -> bool:
    if sight.scene.phase == "Prologue" or not being.in_play or being.forbidden_by([*check_tags(aid.SKILL), "aid"]):
        return False
    return any(not aid.why_no_aid(each, fighting=sight.is_fighting(each.id)) for each in sight.party_with(being.id))
