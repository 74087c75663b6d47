"""Look-ups, notes and the case."""

from benchmarks.steps import (
    GM,
    OTHER,
    PLAY,
    Scenario,
    command,
    pick,
    press,
    right_click,
    run,
    submit,
    suggested,
    tap,
    type_in,
)
from bot.features.notes import forms as note_forms
from bot.features.notes import lists as notes
from bot.features.turns import buttons as turn_buttons

_NOTE = type_in(GM, "note edit", "note", "")
_NOTE_ROOM = [_NOTE, run(GM, "note delete", note=suggested)]
_NEW_NOTE = [*_NOTE_ROOM, run(GM, "note add", text="A lantern on the stair")]
_RESTORE_NOTE = [type_in(GM, "note restore", "note", ""), run(GM, "note restore", note=suggested)]
_CASE = run(GM, "case show")
_HALL = run(GM, "case show", name="The hall")
_CHECK = [run(GM, "case show", name="Mark 19"), tap(GM, "Check")]
_LIBRARY = [run(GM, "case show", name="The library"), tap(GM, "More")]
_SHOW_TO = [_HALL, tap(GM, "Show to"), submit(GM, to="Agent 1")]

LOOKING = [
    command(PLAY, 1, "rules", topic="what hapens when i drop to 0 hp"),
    Scenario("Related rule", PLAY, [run(1, "rules", topic="Fortune"), tap(1, "Misfortune")]),
    command(PLAY, 1, "help"),
    command(PLAY, 1, "history"),
    Scenario("/history who", PLAY, [run(1, "history", who="Agent 2")]),
    Scenario("History: Older", PLAY, [run(1, "history"), tap(1, "Older")]),
    command(PLAY, GM, "condition list"),
    command(PLAY, GM, "entity list"),
    command(PLAY, 1, "investigator list"),
    command(PLAY, 1, "campaign info"),
    Scenario("Your data", PLAY, [run(1, "help"), tap(1, "Your data")]),
]

NOTES = [
    command(PLAY, GM, "note list"),
    Scenario("Notes: Older", PLAY, [run(GM, "note list"), tap(GM, "More")]),
    command(PLAY, GM, "note search", query="lantern"),
    Scenario("/note search, a beginning", PLAY, [run(GM, "note search", query="lant")]),
    Scenario("Search: Older", PLAY, [run(GM, "note search", query="lantern"), tap(GM, "More")]),
    Scenario("Open a note", PLAY, [run(GM, "note list"), pick(GM)]),
    Scenario("/note add", PLAY, _NEW_NOTE),
    Scenario("Note form", PLAY, [*_NOTE_ROOM, run(GM, "note add"), submit(GM, text="A lantern")]),
    Scenario("/note edit", PLAY, [_NOTE, run(GM, "note edit", note=suggested, text="The lantern is out")]),
    Scenario("Note: Edit", PLAY, [*_NEW_NOTE, tap(GM, "Edit")]),
    Scenario("Note edit form", PLAY, [*_NEW_NOTE, tap(GM, "Edit"), submit(GM, text="No lantern")]),
    Scenario("/note delete", PLAY, _NOTE_ROOM, after=_RESTORE_NOTE),
    Scenario("Note: Delete", PLAY, [*_NEW_NOTE, tap(GM, "Delete")], after=[tap(GM, "Restore")]),
    Scenario("/note restore", PLAY, [*_NOTE_ROOM, *_RESTORE_NOTE]),
    Scenario("Note: Restore", PLAY, [*_NOTE_ROOM, tap(GM, "Restore")]),
    Scenario("/note reveal", PLAY, [*_NEW_NOTE, _NOTE, run(GM, "note reveal", note=suggested)], bare=True),
    Scenario("Note: Show the table", PLAY, [*_NEW_NOTE, tap(GM, "Show the table")]),
    Scenario("Fix it", OTHER, [run(GM, "note add"), submit(GM, text=" "), tap(GM, "Fix it")], bare=True),
    Scenario("Open a note that was searched for", PLAY, [run(GM, "note search", query="lantern"), pick(GM)]),
    Scenario("Open a note from a 1.0.0 list", PLAY, [_NOTE, press(GM, notes.OPEN, suggested, picked=True)]),
    Scenario("/note add, to its form", PLAY, [press(GM, note_forms.ADD, 0, 1)]),
    Scenario("Save as clue", PLAY, [*_NOTE_ROOM, right_click(GM, "Save as clue", "A lantern on the stair")]),
]

CASES = [
    Scenario("/case show", PLAY, [_CASE]),
    Scenario("/case show, as a player", PLAY, [run(1, "case show")]),
    Scenario("/case show name", PLAY, [_HALL]),
    Scenario("Case", PLAY, [_HALL, tap(GM, "Case")]),
    Scenario("Case, from a Turn", PLAY, [press(1, turn_buttons.CASE)]),
    Scenario("Case: More", PLAY, [_CASE, tap(GM, "More")]),
    Scenario("Case: open one", PLAY, [_CASE, pick(GM, "The hall")]),
    Scenario(
        "Case: another Investigation",
        PLAY,
        [run(GM, "campaign new-investigation", name="The next"), _CASE, pick(GM, "The Bench")],
        1,
    ),
    Scenario("What lies in it", PLAY, [_HALL, pick(GM, "The ledger")]),
    Scenario("Show the table", PLAY, [_HALL, tap(GM, "Show the table")], 1),
    Scenario("Show to…", PLAY, [_HALL, tap(GM, "Show to")]),
    Scenario("Show to… form", PLAY, _SHOW_TO, 1),
    Scenario("Read", PLAY, [*_SHOW_TO, tap(1, "Read")], 1),
    Scenario("Note: More", PLAY, _LIBRARY),
    Scenario("Note: Edit a page", PLAY, [*_LIBRARY, tap(GM, "Edit")]),
    Scenario("Note page form", PLAY, [*_LIBRARY, tap(GM, "Edit"), submit(GM)]),
    Scenario("Note: Check", PLAY, _CHECK),
    Scenario("Note check form", PLAY, [*_CHECK, submit(GM, check="Vision 10")], after=[*_CHECK, submit(GM, check="")]),
    Scenario("Note: Picture", PLAY, [_HALL, tap(GM, "Picture")]),
]
