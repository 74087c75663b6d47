"""Making, changing and using sheets, and the counters on them."""

from benchmarks.discord_objects import Json
from benchmarks.scenarios.playing import HURT, ROOM
from benchmarks.seeding import DICE
from benchmarks.steps import (
    AS_MADE,
    FOLLOW_UP,
    GM,
    OTHER,
    PLAY,
    Scenario,
    command,
    pick,
    press,
    run,
    submit,
    tap,
)
from bot.features.turns import buttons as turn_buttons

_BENCH = run(1, "investigator bench")
_SHEET = run(1, "sheet")
_EDITOR = run(GM, "investigator edit", who="Agent 1")
_DRAFT = [run(5, "investigator create"), submit(5, name="Newcomer", favoured="Social")]
_READY_MADES = [run(5, "help"), tap(5, "Take a ready-made")]
_SCARS = [
    *(run(GM, "investigator edit", who=f"Agent {n}", effects="A limp") for n in (1, 2)),
    run(GM, "campaign new-investigation", name="The next"),
    FOLLOW_UP,
]
_DOOM = run(GM, "counter change", counter="Doom")
_ROPE = run(1, "investigator edit", gear="rope")
_NEWCOMER: Json = {"name": "Newcomer", "dice": DICE, "favoured": "Mental", "belief": 5, "ranks": "Vision 3, Analysis 2"}
SHEETS = [
    Scenario("/investigator create", PLAY, [ROOM, run(5, "investigator create", **_NEWCOMER)], 2),
    Scenario("Make an Investigator", PLAY, [run(5, "help"), tap(5, "Make")]),
    Scenario("Creation: details form", PLAY, _DRAFT),
    Scenario("Creation: Details", PLAY, [*_DRAFT, tap(5, "Details")]),
    Scenario("Creation: swap", PLAY, [*_DRAFT, pick(5, "Physical", "Mental")]),
    Scenario("Creation: shuffle", PLAY, [*_DRAFT, tap(5, "Shuffle")]),
    Scenario("Creation: Ranks", PLAY, [*_DRAFT, tap(5, "Ranks")]),
    Scenario("Creation: Ranks form", PLAY, [*_DRAFT, tap(5, "Ranks"), submit(5, ranks0="Speed 3")]),
    Scenario("Creation: Create", PLAY, [ROOM, *_DRAFT, tap(5, "Create")], 2),
    command(PLAY, 1, "investigator edit", 1, gear="rope, torch", ranks="Smell 2"),
    Scenario("Sheet: Edit", PLAY, [_SHEET, tap(1, "Edit")]),
    *(
        scenario
        for label, changes in {
            "Details": {"occupation": "Coroner"},
            "Ranks": {"ranks0": "Speed 3"},
            "Weapons": {"gear": "rope\ntorch"},
            "About": {"about": "Tall, and tired"},
            "Corrections": {"death_marks": "1"},
        }.items()
        for scenario in (
            Scenario(f"Edit: {label}", PLAY, [_EDITOR, tap(GM, label)]),
            Scenario(f"Edit: {label} form", PLAY, [_EDITOR, tap(GM, label), submit(GM, **changes)], 1),
        )
    ),
    Scenario("/investigator bench", PLAY, [_BENCH], 1),
    Scenario("/investigator return", PLAY, [_BENCH, run(1, "investigator return")], 2),
    Scenario("/investigator switch", PLAY, [_BENCH, run(1, "investigator switch")], 2),
    command(PLAY, 1, "investigator retire", 1),
    command(OTHER, 1, "investigator export"),
    Scenario("Take a ready-made", PLAY, _READY_MADES),
    Scenario("Ready-made menu", PLAY, [*_READY_MADES, pick(5)], 1),
    Scenario("Keep scars", PLAY, [*_SCARS, tap(GM, "Keep scars")], 3),
    Scenario("Whose scars", PLAY, [*_SCARS, tap(GM, "Keep scars"), pick(GM)], 3),
    Scenario("Scars menu", PLAY, [*_SCARS, tap(1, "Keep scars"), pick(1)], 4),
]

OWN_SHEETS = [
    Scenario("/sheet", PLAY, [_SHEET]),
    Scenario("Me", PLAY, [press(1, turn_buttons.ME)]),
    Scenario("Sheet: difficulty", PLAY, [_SHEET, pick(1, "15")]),
    Scenario("Sheet: Counters", PLAY, [run(4, "sheet"), tap(4, "Counters")]),
    Scenario("Sheet: a counter", PLAY, [run(4, "sheet"), tap(4, "Counters"), pick(4)]),
    Scenario("Sheet: roll", PLAY, [_SHEET, pick(1, "Vision")]),
    Scenario("Sheet: count", PLAY, [run(3, "sheet"), tap(3, "+")], 1),
    Scenario("Sheet: Aid", PLAY, [HURT, _SHEET, tap(1, "Aid")], AS_MADE),
]

COUNTERS = [
    command(PLAY, GM, "counter add", 1, name="Tide", size=6),
    command(PLAY, 3, "counter change", 1, counter="Bullets", count="-1"),
    command(PLAY, GM, "counter remove", 1, counter="Doom"),
    Scenario("A counter that is shown", PLAY, [_DOOM, tap(GM, "Show the table"), _DOOM], 1),
    Scenario("/give", PLAY, [_ROPE, run(1, "give", item="rope", to="Agent 2")], 2),
    Scenario("Give… form", PLAY, [_ROPE, _SHEET, tap(1, "Give"), submit(1, item="rope", to="Agent 2")], 2),
]
