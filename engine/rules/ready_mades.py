"""Ready-made Investigators, who belong to nobody until a player takes one. They are our tool, not the game's."""

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.beings import Investigator, Sheet
from engine.model.counters import Counter
from engine.model.filing import Filing
from engine.model.originals import Original
from engine.rules.cases.members import member_of
from engine.rules.sheets import admit


def on_offer(sight: Sight) -> list[Investigator]:
    """The ready-mades that can be taken, those of the newest case first."""
    ready = (being for being in sight.beings() if isinstance(being, Investigator) and being.seat == "ready")
    newest_first = sorted(ready, key=lambda being: -being.filing.investigation if being.filing else 0)
    return [sight.investigator(being) for being in newest_first]


def require_maker(*, overseer: bool, player: int | None) -> None:
    if not overseer:
        raise Refusal("Only an Overseer can make a ready-made. Leave ready out to make your own Investigator.")
    if player is not None:
        raise Refusal("A ready-made belongs to nobody. Give player or ready, not both.")


@action(ActionKind.PREPARATION)
def make_ready_made(play: Play, sheet: Sheet) -> None:
    require_maker(overseer=play.actor.overseer, player=None)
    admit(play, Investigator(id=play.new_id(), player=0, seat="ready", **dict(sheet)))


def keep_original(play: Play, ready: Investigator) -> None:
    """Saves the case's own copy of a ready-made that a player is taking."""
    filing = Filing.last_in(play.game.scene.investigation)
    play.put(Original.of(member_of(play.game, ready).as_prepared.replace(filing=ready.filing or filing)))
    for counter in list(play.game.all(Counter).values()):
        if counter.being == ready.id and counter.filing is None:
            play.put(counter.replace(filing=filing))
