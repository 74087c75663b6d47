"""The chances of a check."""

from bot.messages.replies import Reply
from bot.wording.text import bold, percent, rc_named, signed
from engine.action.visibility import Sight
from engine.constants import DIFFICULTY_OF
from engine.model.results import FearCheck
from engine.rules.odds import Chance, Forecast

_ALWAYS_ROLLED = {"attack": "an attack", "aid": "First Aid for a patient"}


def _cell(chance: Chance, *, rolled_anyway: bool) -> str:
    figure = percent(chance.rolled).replace("under ", "<").replace("over ", ">")
    if not chance.usual:
        return figure
    return f"{figure}*" if rolled_anyway else "auto"


def _notes(forecast: Forecast, use: str) -> str:
    notes = ["Entities roll flat." if forecast.hand.flat else "With Fortune and Misfortune."]
    if any(chance.usual for pair in forecast.chances.values() for chance in pair):
        notes.append(
            f"* For {use}, which always rolls; else Business as Usual." if use else "Auto is Business as Usual."
        )
    upgrade = forecast.upgraded.die != forecast.hand.die
    return " ".join([*notes, "The last column is with an Upgrade." if upgrade else "An Upgrade would change nothing."])


def fear_odds(check: FearCheck) -> Reply:
    dice = f"d100{f' {signed(check.modifier)}' if check.modifier else ''}"
    return Reply(f"Fear Check, {dice} over Fear {check.fear}: {percent(check.chance)}")


def odds(forecast: Forecast, sight: Sight) -> Reply:
    hand, use = forecast.hand, _ALWAYS_ROLLED.get(forecast.always_rolled or "", "")
    bonus, columns = hand.skill_bonus + forecast.bonus, list(dict.fromkeys([hand.die, forecast.upgraded.die]))
    dice = f"d{hand.die}{f' {signed(bonus)}' if bonus else ''}"
    subject = dice if hand.being is None else f"{bold(sight.name(hand.being))}, {forecast.trait or 'a check'} ({dice})"
    rows = [" ".join([f"{'RC':<12}", *(f"{f'd{die}':>7}" for die in columns)])]
    for rc, pair in forecast.chances.items():
        cells = (f"{_cell(chance, rolled_anyway=bool(use)):>7}" for chance in pair[: len(columns)])
        rows.append(f"{rc:>2} {DIFFICULTY_OF.get(rc, ''):<10}{' '.join(cells)}")
    chance = forecast.chances[forecast.rc][0]
    text = f"{subject}: {'Business as Usual' if chance.usual else percent(chance.rolled)} at {rc_named(forecast.rc)}"
    if chance.usual and use:
        text += f", or {percent(chance.rolled)} for {use}"
    return Reply(text, "```\n" + "\n".join(rows) + "\n```", footer=_notes(forecast, use))
