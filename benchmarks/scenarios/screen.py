"""The Overseer's screen, in each state that gives it other controls."""

from benchmarks.discord_objects import Json
from benchmarks.steps import AS_MADE, FOLLOW_UP, GM, PLAY, Scenario, Seat, Step, pick, press, run, submit, tap, use
from bot.features.combined_messages.cards import UNDO_WHICH
from bot.features.screen.players import NOT_NOW

_SCREEN = run(GM, "screen")
_TIRED = run(GM, "condition add", condition="Tired", who="Agent 1")
_TO_PAGE_9 = [tap(GM, "Page")] * 8
_FIGHT = run(GM, "phase", phase="Escalation")


def _show(name: str) -> Step:
    return run(GM, "case show", name=name)


def _card(name: str) -> Scenario:
    return Scenario(f"/case show {name}", PLAY, [_show(name)])


def _undo_which(seat: Seat) -> Json:
    """The first Threat's message gains this button from an edit, which a seat does not see."""
    first = seat.replies[-3]
    return seat.wire.press(GM, first, {"custom_id": UNDO_WHICH.at(first.interaction).custom_id(0)})


_PART = [_show("The hall"), tap(GM, "More"), use(GM, "screen-part")]
_TWO_THREATS = [_SCREEN, pick(GM, "Threat 1"), FOLLOW_UP, pick(GM, "Threat 2")]

SCREEN = [
    Scenario("/screen", PLAY, [_SCREEN]),
    *map(_card, ("The hall", "The library", "The ledger", "The shadow", "Howler", "Ghoul", "Doom", "Omens")),
    Scenario("Screen: an Investigator", PLAY, [_TIRED, _SCREEN, pick(GM, "Agent 1")], 1),
    Scenario("Screen: a hidden Entity in a fight", PLAY, [_FIGHT, _show("Wraith"), tap(GM, "More")], 1),
    Scenario("Screen: more on an Entity", PLAY, [_show("Ghoul"), tap(GM, "More")]),
    Scenario("Screen: more on a later page", PLAY, [_show("The library"), *_TO_PAGE_9, tap(GM, "More")]),
    Scenario("Screen: a part", PLAY, _PART),
    Scenario("Screen: a part, to some", PLAY, [*_PART, tap(GM, "Show to"), submit(GM, to="Agent 1")], 1),
    Scenario("Screen: a result that is combined", PLAY, _TWO_THREATS, 2),
    Scenario("Undo…", PLAY, [*_TWO_THREATS, _undo_which], 2),
    Scenario("Not now", PLAY, [press(GM, NOT_NOW)]),
    Scenario("Screen: a beat", PLAY, [run(GM, "counter change", counter="Doom", count="6"), _SCREEN], 1),
    Scenario("Screen: the Prologue", PLAY, [run(GM, "phase", phase="Prologue"), _SCREEN], AS_MADE),
]
