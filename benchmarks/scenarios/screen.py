"""The Overseer's screen, in each state that gives it other controls."""

from benchmarks.steps import AS_MADE, GM, PLAY, Scenario, Step, pick, press, run, tap
from bot.features.screen.players import NOT_NOW

_SCREEN = run(GM, "screen")
_TIRED = run(GM, "condition add", condition="Tired", who="Agent 1")
_TO_PAGE_9 = [tap(GM, "Page")] * 8
_FIGHT = run(GM, "phase", phase="Escalation")


def _show(name: str) -> Step:
    return run(GM, "case show", name=name)


def _card(name: str) -> Scenario:
    return Scenario(f"/case show {name}", PLAY, [_show(name)])


SCREEN = [
    Scenario("/screen", PLAY, [_SCREEN]),
    *map(_card, ("The hall", "The library", "The ledger", "The shadow", "Howler", "Ghoul", "Doom", "Omens")),
    Scenario("Screen: an Investigator", PLAY, [_TIRED, _SCREEN, pick(GM, "Agent 1")], 1),
    Scenario("Screen: a hidden Entity in a fight", PLAY, [_FIGHT, _show("Wraith"), tap(GM, "More")], 1),
    Scenario("Screen: more on an Entity", PLAY, [_show("Ghoul"), tap(GM, "More")]),
    Scenario("Screen: more on a later page", PLAY, [_show("The library"), *_TO_PAGE_9, tap(GM, "More")]),
    Scenario("Not now", PLAY, [press(GM, NOT_NOW)]),
    Scenario("Screen: a beat", PLAY, [run(GM, "counter change", counter="Doom", count="6"), _SCREEN], 1),
    Scenario("Screen: the Prologue", PLAY, [run(GM, "phase", phase="Prologue"), _SCREEN], AS_MADE),
]
