"""Checks in words: every die, the sum and the outcome."""

from bot.wording.text import bold, escape, percent, rc_named, signed
from engine.action.visibility import Sight
from engine.constants import hardest_met, usual_rc
from engine.errors import listed
from engine.model.events import CheckRolled, Resisted
from engine.model.results import Check, FearCheck, Hand, Roll, most_skilled

_WHY = {"first": "", "again": ", again ", "fortune": ", Fortune ", "added": ", plus "}
_SHIFTS = {1: " (Upgraded)", -1: " (Downgraded)", 0: ""}


def rollers(check: Check, sight: Sight, author: str) -> str:
    lead, *helpers = (author if hand.being is None else bold(sight.name(hand.being)) for hand in check.hands)
    return f"{lead}, with {helpers[0]}," if helpers else lead


def score(check: Check) -> str:
    if check.total is None:
        return "Business as Usual" if check.hands[0].die else ""
    if check.rc is None:
        met = hardest_met(check.total)
        return f"{check.total}, {f'meets {met}' if met else 'below Very Easy'}"
    return f"{check.total} vs RC {check.rc}"


def outcome_labels(check: Check) -> str:
    """The labels of Scraping By and Misfortune, if they happened."""
    labels = {"Scraping By": check.scraped_by, "Misfortune": check.misfortune}
    return "".join(f" · {name}" for name, happened in labels.items() if happened)


def check_brief(event: CheckRolled, sight: Sight, author: str) -> str:
    check, won = event.check, event.check.succeeded
    if event.attack:
        aim = event.attack
        target = f"a d{aim.target_die} defender" if aim.target is None else bold(sight.name(aim.target))
        phrase = (
            f"{'hits' if won else 'misses'} {target}{f' with {escape(aim.weapon.name)}' if aim.weapon.name else ''}"
        )
    elif event.aid:
        verbs = ("stabilises", "fails to stabilise") if event.aid.stabilising else ("treats", "fails to treat")
        phrase = f"{verbs[not won]} {bold(sight.name(event.aid.patient))}"
    elif check.rc is None:
        die = check.hands[0].die
        phrase = f"rolls {check.trait or (f'd{die}' if die else 'a check')}"
    else:
        phrase = f"{'succeeds' if won else 'fails'}{f' on {check.trait}' if check.trait else ''}"
    return f"{rollers(check, sight, author)} {phrase}: {score(check)}".removesuffix(": ") + outcome_labels(check)


def faces(roll: Roll, shift: int = 0) -> str:
    """A die's rolls as text, such as "d8 **8**, Fortune d10 **3** → 8"."""
    (die, face, _), *later = roll.faces
    shown = f"d{die}{_SHIFTS[shift]} **{face}**" + "".join(f"{_WHY[why]}d{d} **{n}**" for d, n, why in later)
    return f"{shown} → {roll.result}" if later else shown


def _summed(dice: str, check: Check) -> str:
    best = most_skilled(check.hands)
    parts = ((best.rank, "Rank"), (best.favoured, "★"), (check.bonus, "bonus"))
    added = "".join(f" {signed(number)} {label}" for number, label in parts if number)
    return f"{dice}{added} = **{check.total}**" if added else dice


def working(check: Check) -> str:
    """One roller's dice and total, on one line."""
    hand = max(check.hands, key=lambda hand: hand.die)
    if hand.roll is None:
        return f"No roll: a d{hand.die}{_SHIFTS[hand.shift]} manages up to RC {usual_rc(hand.die)}."
    return _summed(faces(hand.roll, hand.shift), check)


def condition_reminder(name: str, conditions: tuple[str, ...]) -> list[str]:
    return [f"{name} is {listed(conditions)}."] if conditions else []


def dice_lines(check: Check, sight: Sight) -> list[str]:
    def named(hand: Hand) -> str:
        return escape(sight.name(hand.being or 0))

    if not check.hands[0].die:
        return []  # The dice are secret, and the message's line has the total.
    if len(check.hands) == 1 or check.total is None:
        return [working(check)]
    rolls = [(hand, hand.roll) for hand in check.hands if hand.roll]
    lines = [f"{named(hand)}: {faces(roll, hand.shift)}" for hand, roll in rolls]
    return [*lines, _summed(f"Best die {check.best_die}", check)]


def check_lines(event: CheckRolled, sight: Sight) -> list[str]:
    check = event.check
    lines = dice_lines(check, sight)
    if lines and check.total is not None and check.rc is not None:
        lines[-1] += f" vs {rc_named(check.rc)}"
    if check.scraped_by:
        lines.append("**Scraping By:** the Overseer may add a complication.")
    if check.misfortune:
        lines.append("**Misfortune:** the Overseer makes something bad happen.")
    for hand in check.hands:
        if hand.reminders:
            lines += condition_reminder(escape(sight.name(hand.being or 0)), hand.reminders)
    if event.attack and event.attack.reminders:
        lines += condition_reminder(escape(sight.name(event.attack.target or 0)), event.attack.reminders)
    return lines


def chance_line(check: Check) -> str:
    if check.chance is None or check.total is None:
        return ""
    aim = " of success" if check.rc else f" of {hardest_met(check.total) or 'Very Easy'} or better"
    return f"Chance{aim}: {percent(check.chance)}"


def resisted_lines(event: Resisted) -> list[str]:
    armour = f" + {event.armour} armour = {event.resistance}" if event.armour else ""
    rolled = f"d{event.die} **{event.resistance - event.armour}**{armour}" if event.die else f"**{event.resistance}**"
    margin = f"{event.total} − {event.resistance}"
    sums = f"({margin}) × {event.multiplier} + {event.base}" if event.base else margin
    return [f"Resistance {rolled}", f"{sums}{', raised to' if event.raised else ' ='} **{event.damage} damage**"]


def fear_score(check: FearCheck) -> str:
    return f"{check.total} vs Fear {check.fear}"


def fear_working(check: FearCheck) -> str:
    return f"d100 **{check.roll}** {signed(check.modifier)} = **{check.total}**, needs over {check.fear}"
