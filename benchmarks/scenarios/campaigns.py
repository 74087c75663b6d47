"""Setting up a campaign, and the work on whole files."""

from benchmarks.heavy_files import noise
from benchmarks.scenarios.playing import ROOM
from benchmarks.seeding import CASE
from benchmarks.steps import (
    GM,
    OTHER,
    PLAY,
    Scenario,
    command,
    exported,
    pick,
    press,
    run,
    submit,
    tap,
)
from bot.features.privacy import views as privacy
from bot.features.tables import views as tables

_TABLE = "\n".join(f"{n}. Effect number {n}" for n in range(1, 21))
_DELETE, _RESTORE = run(GM, "campaign delete"), run(GM, "campaign restore", campaign="Bench")
_REMOVE_CASE = run(GM, "case remove", investigation="The Bench")
_DROP_SECOND = run(GM, "campaign delete", channel=1)

_OMENS = run(GM, "case show", name="Omens")
_SECOND = run(GM, "campaign start", channel=1, name="Second")
_ERASE = [run(GM, "campaign start", channel=1, name="Third"), _DROP_SECOND, run(GM, "campaign erase", campaign="Third")]
_LOAD = run(GM, "case load", file=("case.md", CASE.replace("raining", "snowing").encode()))
_READ_THROUGH = [run(GM, "case load"), tap(GM, "Read it through")]
_NEW_CASE = run(GM, "case load", channel=1, file=("case.md", CASE.encode()))
_PICTURE = ("plan.jpg", noise(1))
_IMPORT = [run(GM, "campaign export"), run(GM, "campaign import", channel=1, file=exported)]

CAMPAIGNS = [
    command(PLAY, GM, "campaign set", 1, rule="lethality", value="hard"),
    command(PLAY, GM, "campaign new-investigation", 1, name="The next"),
    Scenario("Effect Table form", OTHER, [run(GM, "campaign table", table="fear"), submit(GM, rows=_TABLE)], 1),
    Scenario(
        "/campaign overseer",
        OTHER,
        [run(GM, "campaign overseer", who=7)],
        after=[run(GM, "campaign overseer", who=7, action="remove")],
    ),
    Scenario("/campaign move", OTHER, [run(GM, "campaign move")], after=[run(GM, "campaign move", scope="server")]),
    Scenario("/campaign delete", OTHER, [_DELETE], after=[_RESTORE]),
    Scenario("/campaign restore", OTHER, [_DELETE, _RESTORE]),
    Scenario("Restore", OTHER, [_DELETE, tap(GM, "Restore")]),
    Scenario(
        "Reveal, no campaign",
        PLAY,
        [_DELETE, run(1, "roll", dice="d100", secret=True), tap(1, "Reveal")],
        after=[_RESTORE],
    ),
    Scenario("Start a campaign", OTHER, [_DELETE, run(GM, "help"), tap(GM, "Start")], after=[_RESTORE]),
    Scenario(
        "Start form",
        OTHER,
        [_DELETE, run(GM, "help"), tap(GM, "Start"), submit(GM, name="Second")],
        after=[_DELETE, tap(GM, "Restore", back=5)],
    ),
    Scenario("/campaign start", OTHER, [_SECOND], after=[_DROP_SECOND]),
    Scenario("Effect Table, to its form", OTHER, [press(GM, tables.TABLE, 0)]),
    Scenario("New table, to its form", OTHER, [press(GM, tables.NEW_TABLE)]),
    Scenario("New table form", OTHER, [run(GM, "campaign table", table="Rumours"), submit(GM, rows=_TABLE)], 1),
    Scenario("Table: More", PLAY, [_OMENS, tap(GM, "More")]),
    Scenario("/roll on a table", PLAY, [run(GM, "roll", dice="Omens")]),
]

# These take turns in the queue for heavy work, so are not run on every server at once.
HEAVY = [
    Scenario(
        "/investigator import",
        OTHER,
        [ROOM, run(1, "investigator export"), run(5, "investigator import", file=exported)],
        2,
    ),
    Scenario(
        "Import: update or copy",
        OTHER,
        [
            run(1, "investigator export"),
            run(1, "investigator edit", belief=9),
            run(1, "investigator import", file=exported),
            pick(1),
        ],
        2,
    ),
    command(OTHER, GM, "campaign table", 1, table="fear", file=("table.txt", _TABLE.encode())),
    command(OTHER, 1, "recap"),
    Scenario("Screen: Recap", OTHER, [run(GM, "screen"), pick(GM, "Recap")]),
    command(OTHER, GM, "note export"),
    command(OTHER, GM, "campaign export"),
    Scenario("Import it here anyway", OTHER, [*_IMPORT, tap(GM, "Import it here")], after=[_DROP_SECOND], bare=True),
    Scenario("/case load, the sample", OTHER, [run(GM, "case load")]),
    Scenario("Read it through: an Entity", OTHER, [*_READ_THROUGH, pick(GM, "Entities"), pick(GM, "The Shepherd")]),
    Scenario("Case: Update", OTHER, [_LOAD, tap(GM, "Update")], 1),
    Scenario("Case: Begin", OTHER, [_SECOND, _NEW_CASE, tap(GM, "Begin")], after=[_DROP_SECOND]),
    Scenario(
        "Case: Add",
        OTHER,
        [_SECOND, _NEW_CASE, tap(GM, "Begin"), run(GM, "case load", channel=1), tap(GM, "Add")],
        after=[_DROP_SECOND],
    ),
    Scenario(
        "/case export",
        OTHER,
        [
            run(GM, "campaign new-investigation", name="The next"),
            run(GM, "campaign table", table="Rumours", file=("table.txt", _TABLE.encode())),
            run(GM, "case export"),
        ],
        2,
    ),
    Scenario(
        "Note picture form",
        OTHER,
        [run(GM, "case show", name="Room 19"), tap(GM, "More"), tap(GM, "Picture"), submit(GM, picture=_PICTURE)],
    ),
    Scenario("/next skip:144", OTHER, [run(GM, "next", skip=144)], 1),
    Scenario("/case remove", OTHER, [run(GM, "campaign new-investigation", name="The next"), _REMOVE_CASE], 1),
    command(OTHER, 9, "forget"),
    Scenario("Erase it", OTHER, [*_ERASE, tap(GM, "Erase it")]),
    Scenario("Erase me", OTHER, [run(9, "forget"), tap(9, "Erase")]),
    Scenario("Erase me everywhere", OTHER, [press(9, privacy.FORGET_EVERYWHERE)], bare=True),
]
