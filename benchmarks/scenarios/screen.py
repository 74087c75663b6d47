"""The Overseer's screen."""

from benchmarks.steps import (
    FOLLOW_UP,
    GM,
    PLAY,
    Scenario,
    pick,
    press,
    run,
    submit,
    tap,
)
from bot.features.turns import buttons as turn_buttons

_SCREEN = run(GM, "screen")
_AGENT = [_SCREEN, pick(GM, "Agent 1")]
_TIRED = [*_AGENT, pick(GM, "Tired")]
_CALL = [_SCREEN, pick(GM, "Call for a check")]

SCREEN = [
    Scenario("/screen", PLAY, [_SCREEN]),
    Scenario("Overseer", PLAY, [press(GM, turn_buttons.SCREEN)]),
    Scenario("Screen: Next", PLAY, [_SCREEN, tap(GM, "Next")], 1),
    Scenario("Screen: Threat", PLAY, [_SCREEN, pick(GM, "Threat 3")], 1),
    Scenario("Screen: Undo", PLAY, [_SCREEN, pick(GM, "Threat 3"), FOLLOW_UP, tap(GM, "Undo")]),
    Scenario("Screen: an Investigator", PLAY, _AGENT),
    Scenario("Screen: damage", PLAY, [*_AGENT, pick(GM, "Damage 5")], 1),
    Scenario("Screen: Other amount", PLAY, [*_AGENT, tap(GM, "Other amount")]),
    Scenario("Screen: amount form", PLAY, [*_AGENT, tap(GM, "Other amount"), submit(GM, points="7")], 1),
    Scenario("Screen: Other Condition", PLAY, [*_TIRED, tap(GM, "Other")]),
    Scenario("Screen: Condition form", PLAY, [*_TIRED, tap(GM, "Other"), submit(GM, duration="2 turns")], 1),
    Scenario("Screen: Call", PLAY, _CALL),
    Scenario("Screen: difficulty", PLAY, [*_CALL, pick(GM, "12")]),
    Scenario("Screen: who", PLAY, [*_CALL, pick(GM, "Agent 1")]),
    Scenario("Screen: blind", PLAY, [*_CALL, tap(GM, "Make it blind")]),
    Scenario("Screen: Stakes", PLAY, [*_CALL, tap(GM, "Stakes")]),
    Scenario("Screen: Stakes form", PLAY, [*_CALL, tap(GM, "Stakes"), submit(GM, stakes="2d10 Fear")]),
    Scenario("Screen: Skill", PLAY, [*_CALL, pick(GM, "Vision")], 1),
    Scenario("Screen: Fear Check", PLAY, [*_CALL, tap(GM, "Fear Check")], 1),
    Scenario("Screen: Sheet", PLAY, [*_AGENT, tap(GM, "Sheet")]),
]
