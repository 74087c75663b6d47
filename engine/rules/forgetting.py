"""Taking a user out of a game for good. What goes follows from each record's marks."""

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.model.beings import Being
from engine.model.counters import Counter
from engine.model.fields import Mark, marked, without_user
from engine.model.kinds import Record
from engine.rules.clock import resume_play
from engine.rules.initiative import leave_order


def belongs_to(record: Record, user: int) -> bool:
    return any(getattr(record, field) == user for field in marked(type(record), Mark.OWNER))


@action(ActionKind.TIME)
def leave_the_fight(play: Play, user: int) -> None:
    """If it is their go, it passes on. This is play, and is journalled; the erasure itself is not."""
    if (being := play.game.current(user)) and play.game.scene.acting == being.id:
        leave_order(play, being.id)
        resume_play(play)


def forget_user(play: Play, user: int) -> None:
    for record in [record for record in play.game.records() if belongs_to(record, user)]:
        if isinstance(record, Being):
            _remove_references_to(play, record.id)
        play.drop(record)
    for record in list(play.game.records()):
        if (kept := without_user(record, user)) is not record:
            play.put(kept)


def _remove_references_to(play: Play, being: int) -> None:
    leave_order(play, being)
    for counter in list(play.game.all(Counter).values()):
        if counter.being == being:
            play.drop(counter)
    for call in play.game.calls():
        answers = tuple(answer for answer in call.answers if answer.being != being)
        if rest := tuple(asked for asked in call.beings if asked != being):
            play.put(call.replace(beings=rest, answers=answers))
        else:
            play.drop(call)
