"""Drawing from the Effect Tables."""

from collections.abc import Collection, Sequence
from itertools import accumulate

from engine import limits
from engine.action.play import Play
from engine.action.tracks import states_passed
from engine.constants import Track
from engine.model.audience import Audience
from engine.model.beings import Effect, Secret
from engine.model.events import EffectGained
from engine.model.tables import Row


def draw(play: Play, table: Sequence[Row], held: Collection[str] = ()) -> str:
    """Rolls a row's text from a table, avoiding those in `held` if any other is left."""
    rows = [row for row in table if row.text not in held] or table
    face = play.dice.roll(sum(row.weight for row in rows))
    return next(row.text for row, top in zip(rows, accumulate(row.weight for row in rows), strict=True) if face <= top)


def gain_effect(play: Play, being: int, kind: Track, state: str = "", secret: Secret | None = None) -> str:
    effects = {effect.text: effect for effect in play.game.investigator(being).effects}
    text = draw(play, play.game.table(kind).rows, effects)
    if text not in effects:
        effects[text] = Effect(kind=kind, text=text, secret=secret, state=state)
    elif secret is None:
        effects[text] = effects[text].replace(secret=None)
    play.update(being, effects=tuple(effects.values())[-limits.EFFECTS :])
    play.emit(EffectGained(being, kind, text, state))
    return text


def enter_states(play: Play, being: int, kind: Track, was: str, now: str) -> None:
    """Gives an Effect for each worse state that the being enters for the first time."""
    for state in states_passed(kind, was, now):
        entered = play.game.investigator(being).entered(kind)
        if state not in entered:
            play.update(being, **{f"{kind}_entered": entered | {state: play.id}})
            gain_effect(play, being, kind, state)


def secret_of(play: Play) -> Secret | None:
    """The `Secret` to put on anything that this action leaves on a sheet. None if the action is public."""
    knower = play.actor.user if play.audience == Audience.AUTHOR_AND_OVERSEERS else None
    return None if play.audience == Audience.TABLE else Secret(source=play.id, knower=knower)


def reveal_effects(play: Play, source: int) -> None:
    """Makes public everything that a secret roll or a blind call left on the sheets."""
    for holder in play.game.investigators():
        if holder.reroll_secret and holder.reroll_secret.source == source:
            play.update(holder.id, reroll_secret=None)
        if any(effect.secret for effect in holder.effects):
            known = (e.replace(secret=None) if e.secret and e.secret.source == source else e for e in holder.effects)
            play.update(holder.id, effects=tuple(known))
