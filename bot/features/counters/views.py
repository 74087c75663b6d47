"""Counters: one line for a sheet or the board, their buttons, and their private card."""

from bot.messages.replies import Button, Card, Control, Reply, Style, Tone
from bot.wording.halves import halves
from bot.wording.text import bold, escape, paragraphs
from engine.action.visibility import Sight
from engine.model.counters import Counter
from engine.names import DETAIL

STEP = Control("counter-step")  # the counter, then DOWN or UP
REVEAL_COUNTER = Control("counter-reveal")
HIDE_COUNTER = Control("counter-hide")
DOWN, UP = 0, 1

_MAX_PIPS = 12
_PACES = {"round": "Round", "turn": "Turn", "hour": "hour"}


def pips(count: int, size: int) -> str:
    """The number is written out, and stands alone where its pips would not fit a phone."""
    marks = "".join("●" if pip < count else "○" for pip in range(size)) if size <= _MAX_PIPS else ""
    return f"{marks} {count}/{size}".lstrip()


def counter_line(counter: Counter) -> str:
    return f"{bold(counter.name)} {pips(counter.count, counter.size)}{f'{DETAIL}hidden' if counter.hidden else ''}"


def step_buttons(counter: Counter, *, named: bool = False, row: int | None = None) -> list[Button]:
    """Those of − and + that would move it. They are `named` where a message has several counters."""
    steps = [("−", DOWN, counter.count > 0), ("+", UP, not counter.full)]
    suffix = f" {counter.name[:20]}" if named else ""
    return [STEP.button(f"{sign}{suffix}", counter.id, step, row=row) for sign, step, moves in steps if moves]


def counter_card(counter: Counter, sight: Sight) -> Reply:
    """In private, for one who may change it."""
    facts = [] if counter.being is None else [f"On the sheet of {escape(sight.name(counter.being))}."]
    if counter.being is None and counter.is_left_over(sight.scene.investigation):
        facts.append("It is from an earlier Investigation, and stands still until you change or reveal it.")
    elif counter.every and not counter.full:
        facts.append(f"It gains one as each {_PACES[counter.every]} ends.")
    buttons = step_buttons(counter)
    if sight.viewer.overseer:
        reveal = REVEAL_COUNTER.button("Reveal", counter.id, style=Style.MAIN)
        buttons.append(reveal if counter.hidden else HIDE_COUNTER.button("Hide", counter.id))
    return Reply(
        f"{counter_line(counter)}{f'{DETAIL}full' if counter.full else ''}",
        paragraphs(facts, *halves(counter)),
        tone=Tone.DREAD if counter.full and counter.being is None else Tone.CALM,
        buttons=buttons,
        pictures=(*counter.pictures, *counter.secret_pictures),
        card=Card("counter", counter.id, counter.id),
    )
