"""Rolls, wounds, time, calls and turns."""

from benchmarks.steps import (
    AS_MADE,
    GM,
    PLAY,
    RC,
    Scenario,
    Seat,
    Step,
    command,
    latest_action,
    offered,
    pick,
    press,
    run,
    tap,
)
from bot.features.turns import buttons as turn_buttons
from bot.messages.addresses import parse_custom_id
from bot.messages.replies import Control
from bot.results import views as results
from engine.rules.weapons import BARE_HANDS

_FIGHT = run(GM, "phase", phase="Escalation")
HURT = run(GM, "vitality damage", points="30", who="Agent 2")
THREAT = run(GM, "threat", points=3)
_CALL = run(GM, "call", skill="Analysis", difficulty="15")
ROOM = run(GM, "entity remove", who="Spare")
_SECRET = run(1, "rc", skill="Vision", difficulty="10", secret=True)
_SCREEN = run(GM, "screen")
_ROLL_THE_REST = [_SCREEN, tap(GM, "Roll the rest")]
_SHADOW = run(GM, "case show", name="The shadow")
# With nobody else in the fight, it is Agent 1's go whatever the dice say.
_GO = [
    run(GM, "split", who="Agent 1"),
    run(GM, "entity hide", who="Ghoul"),
    _FIGHT,
]


def _on_the_go(control: Control, *values: int) -> Step:
    """The go's message gains this button once another has joined the fight, which the step before does."""

    def agent(seat: Seat) -> int:
        return parse_custom_id(offered(seat.replies[-2])[turn_buttons.CHECK.name]["custom_id"]).numbers[0]

    return press(1, control, agent, *values)


_FOE = run(GM, "entity reveal", who="Ghoul")
_THREATENED = [run(GM, "condition add", condition="Threatened", who="party"), _FIGHT, run(GM, "next", skip=1)]
_DOWN = run(GM, "vitality set", points=0, who="Agent 2")


CHECK = Scenario("/rc", RC, [run(1, "rc", skill="Vision", difficulty="15")])
FAVOURED_CHECK = Scenario("/rc, favoured", RC, [run(1, "rc", skill="Analysis", difficulty="15")])

PLAYING = [
    CHECK,
    FAVOURED_CHECK,
    Scenario("/rc secret", PLAY, [_SECRET]),
    Scenario("Reroll", PLAY, [run(1, "rc", skill="Analysis", difficulty="15"), tap(1, "Reroll")], 1),
    command(PLAY, 1, "roll", dice="2d6+3"),
    command(PLAY, 1, "fear check"),
    command(PLAY, 1, "odds", skill="Vision", difficulty="12"),
    command(PLAY, 1, "attack", AS_MADE, weapon="Knife", bonus=5),
    Scenario("/attack, no weapon", PLAY, [run(1, "attack")]),
    Scenario("Weapon menu", PLAY, [run(1, "attack", bonus=5), pick(1, "Knife")], AS_MADE),
    Scenario("Target menu", PLAY, [run(GM, "attack", who="Ghoul", bonus=5), pick(GM, "Agent 1")], AS_MADE),
    Scenario("Lend a Hand", PLAY, [run(1, "assist", skill="Vision", difficulty="10"), tap(2, "Lend a Hand")]),
    command(PLAY, 1, "assist", skill="Vision", difficulty="10"),
    Scenario("/aid", PLAY, [HURT, run(1, "aid", bonus=10)], AS_MADE),
    Scenario(
        "Patient menu",
        PLAY,
        [run(GM, "vitality damage", points="9", who="party"), run(1, "aid", bonus=5), pick(1)],
        AS_MADE,
    ),
    Scenario("/threat", PLAY, [THREAT], 1),
    command(PLAY, GM, "fear add", 1, points="30", who="party"),
    command(PLAY, GM, "fear set", 1, points=10, who="Agent 1"),
    Scenario("/fear ease", PLAY, [THREAT, run(GM, "fear ease", points="2", who="party")], 2),
    Scenario("/vitality damage", PLAY, [HURT], 1),
    Scenario("/vitality heal", PLAY, [HURT, run(GM, "vitality heal", points="5", who="Agent 2")], 2),
    command(PLAY, GM, "vitality set", 1, points=80, who="Ghoul"),
    command(PLAY, GM, "condition add", 1, condition="Tired", who="Agent 1, Agent 2", duration="3 turns"),
    Scenario(
        "/condition remove",
        PLAY,
        [run(GM, f"condition {verb}", condition="Tired", who="Agent 1") for verb in ("add", "remove")],
        2,
    ),
    command(PLAY, GM, "shift", 1, direction="Upgrade", who="Agent 1"),
    Scenario("/phase", PLAY, [_FIGHT], 1),
    command(PLAY, GM, "next", 1),
    Scenario("/next skip:6", PLAY, [run(GM, "next", skip=6)], 1),
    Scenario("/next in Rounds", PLAY, [_FIGHT, run(GM, "next")], 2),
    Scenario("/initiative", PLAY, [_FIGHT, run(GM, "initiative")], 2),
    command(PLAY, GM, "spotlight"),
    Scenario("/undo", PLAY, [THREAT, run(GM, "undo")]),
    Scenario("/undo, further back", PLAY, [THREAT, HURT, run(GM, "undo"), run(GM, "undo")]),
    Scenario("Undo", PLAY, [THREAT, tap(GM, "Undo")]),
    Scenario("Redo", PLAY, [THREAT, tap(GM, "Undo"), tap(GM, "Redo")], 1),
    Scenario(
        "/entity add", PLAY, [ROOM, run(GM, "entity add", name="Hound", dice="d10", weapon="Fangs: low melee")], 2
    ),
    command(PLAY, GM, "entity edit", 1, who="Wraith", armour=2),
    command(PLAY, GM, "entity reveal", 1, who="Wraith"),
    Scenario("Reveal an Entity", PLAY, [run(GM, "entity edit", who="Wraith", armour=2), tap(GM, "Show the table")], 2),
    command(PLAY, GM, "entity hide", 1, who="Ghoul"),
    Scenario("/entity remove", PLAY, [ROOM], 1),
    Scenario(
        "Undo, with what depended on it",
        PLAY,
        [HURT, run(GM, "vitality set", points=90, who="Agent 2"), tap(GM, "Undo", back=2), tap(GM, "Undo it")],
    ),
    Scenario("Medic menu", PLAY, [HURT, run(GM, "aid", bonus=10), pick(GM)], AS_MADE),
    Scenario("/split", PLAY, [run(GM, "split", channel=1, who="Agent 1, Agent 2")], 1),
    Scenario("/pause", PLAY, [run(1, "pause")], bare=True),
    Scenario("Show the table, where the bot can't post", PLAY, [THREAT, press(GM, results.POST, latest_action)], 1),
]

CALLS = [
    Scenario("/call", PLAY, [_CALL], 1),
    Scenario("Roll", PLAY, [_CALL, tap(1, "Roll")], 2),
    Scenario("Reroll in a call", PLAY, [_CALL, tap(1, "Roll"), tap(1, "Reroll")], 3),
    Scenario(
        "/call with stakes", PLAY, [run(GM, "call", skill="Vision", difficulty="12", stakes="2d10 Fear")], 1, bare=True
    ),
    Scenario("Screen: a call that waits", PLAY, [_CALL, _SCREEN], 1),
    Scenario("Screen: stakes", PLAY, [_SHADOW, tap(GM, "Call for it"), *_ROLL_THE_REST, _SCREEN], 2, bare=True),
    Scenario(
        "Screen: a blind call",
        PLAY,
        [run(GM, "call", skill="Vision", difficulty="5", blind=True), *_ROLL_THE_REST, _SCREEN],
        AS_MADE,
    ),
    Scenario(
        "Screen: a clue with no difficulty",
        PLAY,
        [run(GM, "case show", name="The draught"), tap(GM, "Call for it"), *_ROLL_THE_REST, _SCREEN],
        2,
    ),
    Scenario(
        "A clue, after a check that matches",
        PLAY,
        [run(1, "rc", skill="Smell"), run(GM, "case show", name="The draught"), pick(GM, "Agent 1")],
    ),
    Scenario("A clue that all pass", PLAY, [run(GM, "case show", name="The ledger"), tap(GM, "Call for it")], 1),
    Scenario("An Entity's card", PLAY, [run(GM, "entity edit", who="Howler", armour=2)], 1),
]

TURNS = [
    Scenario("Go: Attack", PLAY, [*_GO, _FOE, _on_the_go(turn_buttons.ATTACK), pick(1, "Knife")], AS_MADE),
    Scenario(
        "Go: Attack with a weapon",
        PLAY,
        [*_GO, _FOE, _on_the_go(turn_buttons.ATTACK_WITH, turn_buttons.weapon_key(BARE_HANDS))],
        AS_MADE,
    ),
    Scenario(
        "Go: Aid", PLAY, [_DOWN, *_GO, run(GM, "split", who="Agent 1, Agent 2"), _on_the_go(turn_buttons.AID)], AS_MADE
    ),
    Scenario("Screen: the Threatened", PLAY, [*_THREATENED, _SCREEN], 3),
    Scenario("Call their Fear Check", PLAY, [*_THREATENED, press(GM, turn_buttons.THREATENED)], 4),
    Scenario("Details", PLAY, [run(1, "attack", weapon="Knife"), press(GM, results.DETAILS, latest_action)], AS_MADE),
    Scenario("Screen: after an attack", PLAY, [run(1, "attack", weapon="Knife", bonus=20), _SCREEN], AS_MADE),
    Scenario("Go: difficulty", PLAY, [*_GO, tap(1, "Check"), pick(1, "15")], 3),
    Scenario("Go: Skill", PLAY, [*_GO, tap(1, "Check"), pick(1, "Vision")], AS_MADE),
    Scenario("End my go", PLAY, [*_GO, tap(1, "End my go")], 4),
]

BOARDS = [
    command(PLAY, 1, "board"),
    Scenario("/threat, with a board", PLAY, [THREAT], 1),
    Scenario("Board: begin", PLAY, [run(GM, "phase", phase="Prologue"), run(GM, "board"), tap(GM, "Next")], 2),
]
