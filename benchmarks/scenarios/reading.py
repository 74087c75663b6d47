"""Look-ups, notes and the casebook."""

from benchmarks.steps import (
    AS_MADE,
    GM,
    OTHER,
    PLAY,
    Scenario,
    command,
    press,
    right_click,
    run,
    submit,
    suggested,
    tap,
    type_in,
    use,
)
from bot.features.notes import cards as note_cards
from bot.features.notes import forms as note_forms
from bot.features.notes.passing import READ_DUE

_NOTE = type_in(GM, "note edit", "note", "")
_NOTE_ROOM = [_NOTE, run(GM, "note delete", note=suggested)]  # The large campaign has as many notes as it may.
_NEW_NOTE = [*_NOTE_ROOM, run(GM, "note add", text="A lantern on the stair")]
_RESTORE_NOTE = [type_in(GM, "note restore", "note", ""), run(GM, "note restore", note=suggested)]
_LEDGER = [run(GM, "case show", name="The ledger"), tap(GM, "Show the table")]
_HALL = [run(GM, "case show", name="The hall"), tap(GM, "Show the table")]
_READ_LEDGER = run(1, "case show", name="The ledger")
_JOT = [run(1, "case show", name="The Bench"), use(1, "jot"), submit(1, text="Why was it open?")]
_DELETE_JOT = [use(1, "jots"), use(1, "jot-delete")]
_CHECK = [run(GM, "case show", name="Mark 19"), tap(GM, "More"), tap(GM, "Check")]
_SHOW_TO = [run(GM, "case show", name="The hall"), tap(GM, "Show to"), submit(GM, to="Agent 1")]
_PASSED = [*_NOTE_ROOM, run(1, "note add", text="I pocket the key", visibility="overseer")]

LOOKING = [
    command(PLAY, 1, "rules", topic="what hapens when i drop to 0 hp"),
    command(PLAY, 1, "help"),
    Scenario("/help, as an Overseer", PLAY, [run(GM, "help")]),
    command(PLAY, 1, "history"),
    Scenario("/history who", PLAY, [run(1, "history", who="Agent 2")]),
    command(PLAY, GM, "condition list"),
    command(PLAY, GM, "entity list"),
    command(PLAY, 1, "investigator list"),
    command(PLAY, 1, "campaign info"),
]

CASES = [
    command(PLAY, GM, "case show"),
    Scenario("/case show, as a player", PLAY, [run(1, "case show")]),
    Scenario("A player's card", PLAY, [*_LEDGER, _READ_LEDGER], 1),
    Scenario(
        "A player's card, carried",
        PLAY,
        [*_HALL, *_LEDGER, _READ_LEDGER, tap(1, "Take"), _READ_LEDGER],
        AS_MADE,
    ),
    Scenario("Jot", PLAY, _JOT, after=_DELETE_JOT),
    Scenario("Jots", PLAY, [*_JOT, _DELETE_JOT[0]], after=_DELETE_JOT[1:]),
    Scenario("Jots: delete", PLAY, [*_JOT, *_DELETE_JOT]),
    Scenario("Show to… form", PLAY, _SHOW_TO, 1),
    Scenario(
        "The case of another Investigation",
        PLAY,
        [run(GM, "campaign new-investigation", name="The next"), run(1, "case show")],
        1,
    ),
]

NOTES = [
    command(PLAY, GM, "note list"),
    Scenario("/note list kind", PLAY, [run(GM, "note list", kind="clue")]),
    Scenario("A page of a note", PLAY, [_NOTE, press(GM, note_cards.PAGE, lambda seat: int(suggested(seat)[1:]), 0)]),
    Scenario("/note add, to its form", PLAY, [press(GM, note_forms.ADD, 0, 1)]),
    Scenario("Note check form", PLAY, [*_CHECK, submit(GM, check="Vision 10")], after=[*_CHECK, submit(GM, check="")]),
    Scenario("A passed note: Read", PLAY, [*_PASSED, press(GM, READ_DUE)], bare=True),
    command(PLAY, GM, "note search", query="lantern"),
    Scenario("/note search, a beginning", PLAY, [run(GM, "note search", query="lant")]),
    Scenario("/note add", PLAY, _NEW_NOTE),
    Scenario("Note form", PLAY, [*_NOTE_ROOM, run(GM, "note add"), submit(GM, text="A lantern")]),
    Scenario("/note edit", PLAY, [_NOTE, run(GM, "note edit", note=suggested, text="The lantern is out")]),
    Scenario("/note delete", PLAY, _NOTE_ROOM, after=_RESTORE_NOTE),
    Scenario("Note: Delete", PLAY, [*_NEW_NOTE, tap(GM, "Delete")], after=[tap(GM, "Restore")]),
    Scenario("/note restore", PLAY, [*_NOTE_ROOM, *_RESTORE_NOTE]),
    Scenario("Note: Restore", PLAY, [*_NOTE_ROOM, tap(GM, "Restore")]),
    Scenario("/note reveal", PLAY, [*_NEW_NOTE, _NOTE, run(GM, "note reveal", note=suggested)], bare=True),
    Scenario("Fix it", OTHER, [run(GM, "note add"), submit(GM, text=" "), tap(GM, "Fix it")], bare=True),
    Scenario("Save as clue", PLAY, [*_NOTE_ROOM, right_click(GM, "Save as clue", "A lantern on the stair")]),
    Scenario("A note for the Overseer", PLAY, _PASSED, bare=True),
    Scenario(
        "Tell the Overseer", PLAY, [*_NOTE_ROOM, run(1, "sheet"), use(1, "tell"), submit(1, text="Psst")], bare=True
    ),
    Scenario("Screen: a player's note", PLAY, [*_PASSED, run(GM, "screen")], AS_MADE, bare=True),
]
