"""Counters: one line for a sheet or the board, their buttons, and their private card."""

from bot.campaigns.cache import Campaign
from bot.features.showing.views import show_buttons
from bot.messages.addresses import Valid
from bot.messages.replies import Button, Card, Control, Reply, Tone
from bot.wording.halves import halves, secrecy
from bot.wording.text import bold, escape, paragraphs
from engine.action.visibility import Sight, Viewer
from engine.model.counters import Counter
from engine.names import DETAIL
from engine.rules.sheets import NumberEdit

STEP = Control("counter-step", Valid.ALWAYS)  # the counter, then DOWN or UP
HIDE_COUNTER = Control("counter-hide", Valid.THIS_INVESTIGATION)
DOWN, UP = 0, 1

_MAX_PIPS = 12
_PACES = {"round": "Round", "turn": "Turn", "hour": "hour"}


def pips(count: int, size: int) -> str:
    """A count as dots and as a number, such as "●●○ 2/3". The dots are left out if they would not fit a phone."""
    marks = "".join("●" if pip < count else "○" for pip in range(size)) if size <= _MAX_PIPS else ""
    return f"{marks} {count}/{size}".lstrip()


def counter_line(counter: Counter) -> str:
    return DETAIL.join(filter(None, [f"{bold(counter.name)} {pips(counter.count, counter.size)}", secrecy(counter)]))


def step_buttons(
    counter: Counter, control: Control = STEP, *, named: bool = False, row: int | None = None
) -> list[Button]:
    """A counter's − and + buttons, without one that would do nothing. `named` adds the counter's name to the labels."""
    steps = [("−", DOWN, counter.count > 0), ("+", UP, not counter.full)]
    suffix = f" {counter.name[:20]}" if named else ""
    return [control.button(f"{sign}{suffix}", counter.id, step, row=row) for sign, step, moves in steps if moves]


def edit_for_step(step: int) -> NumberEdit:
    return NumberEdit(1 if step == UP else -1, relative=True)


def counter_card(counter: Counter, sight: Sight) -> Reply:
    """A counter's private card, for someone who may change it."""
    facts = [] if counter.being is None else [f"On the sheet of {escape(sight.name(counter.being))}."]
    if counter.being is None and counter.is_left_over(sight.scene.investigation):
        facts.append("It is from an earlier Investigation, and stands still until you change or reveal it.")
    elif counter.every and not counter.full:
        facts.append(f"It gains one as each {_PACES[counter.every]} ends.")
    buttons = step_buttons(counter)
    if sight.viewer.overseer:
        buttons += [HIDE_COUNTER.button("Hide", counter.id)] if counter.known_to_any else []
        buttons += [button._replace(row=1) for button in show_buttons(counter, sight)]
    return Reply(
        f"{counter_line(counter)}{f'{DETAIL}full' if counter.full else ''}",
        paragraphs(facts, halves(counter, sight)),
        tone=Tone.DREAD if counter.full and counter.being is None else Tone.CALM,
        buttons=buttons,
        pictures=(*counter.pictures, *counter.secret_pictures),
        card=CounterCard(counter.id),
    )


class CounterCard(Card, name="counter"):
    """A counter's private card."""

    counter: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return draw_counter(Sight(campaign.game, viewer), self.counter)


def draw_counter(sight: Sight, id: int) -> Reply:
    counter = sight.find(Counter, id)
    return counter_card(counter, sight) if counter else Reply("That counter is no longer there.")


def counters_of(being: int | None, sight: Sight) -> list[Counter]:
    """An Investigator's counters or, if `being` is None, the Overseer's counters in this Investigation."""
    counters = list(sight.records(Counter, lambda counter: counter.being == being))
    if being is not None:
        return counters
    return [each for each in counters if not each.is_left_over(sight.scene.investigation)]
