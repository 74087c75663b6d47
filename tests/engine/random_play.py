"""Random actions, legal and not, for properties that must hold however the game is played."""

from contextlib import suppress
from typing import NamedTuple, get_args

from hypothesis import settings
from hypothesis import strategies as st

from engine.action.entry import ActionKind
from engine.action.play import Play
from engine.action.undo import DependedOn, take_back
from engine.action.visibility import Viewer
from engine.constants import CONDITIONS, Phase
from engine.errors import Refusal
from engine.model.audience import Audience
from engine.model.counters import Counter
from engine.model.events import CheckRolled
from engine.parsing.checks import parse_challenge, parse_check
from engine.parsing.edits import parse_edit
from engine.parsing.house_rules import parse_rule
from engine.parsing.stakes import parse_stakes
from engine.parsing.tables import read_table
from engine.rules import (
    assists,
    calls,
    checks,
    clock,
    combat,
    conditions,
    counters,
    entities,
    fear,
    initiative,
    investigations,
    investigators,
    rerolls,
    reveals,
    split,
    stakes,
    vitality,
)
from engine.rules.house_rules import replace_table, set_rule
from engine.rules.sheets import NumberEdit
from tests.dice import SeededDice
from tests.engine.table import ADA, BEN, OVERSEER, SHEETS, Table, condition

PHASES = get_args(Phase)


def seeded(examples, **more):
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None, **more)


class Action(NamedTuple):
    move: str
    by: Viewer
    seed: int
    args: tuple


def _recent(things, back):
    if not things:
        raise Refusal("There is nothing yet for a button to be on.")
    return things[-1 - back % len(things)]


def _undo(play, journal, back):
    timeline = journal.timeline(_recent([entry for entry in journal.entries if entry.changes], back).id)
    try:
        take_back(play, timeline)
    except DependedOn as offer:
        take_back(play, timeline, offer.later[-1].id)


def _reveal(play, journal, back):
    rolls = [entry for entry in journal.entries if entry.kind is ActionKind.ROLL]
    reveals.reveal_roll(play, _recent([entry for entry in rolls if entry.audience != Audience.TABLE], back))


def _reroll(play, journal, back):
    rolls = [entry for entry in journal.entries if entry.kind <= ActionKind.REROLL and not entry.replaces]
    entry = _recent([entry for entry in rolls if any(e.check.rerollers for e in entry.every(CheckRolled))], 0)
    replaced = journal.entry(entry.undone[0]) if entry.undone else None
    rerolls.reroll(
        play, journal.timeline(entry.id), _recent(entry.every(CheckRolled)[0].check.rerollers, back), replaced
    )


def _on_call(play, journal, step, back):
    call = _recent(play.game.calls(), back).id
    if step == "reroll":
        answer = rerolls.answer_to_reroll(play.game, play.actor, call)
        rerolls.reroll_answer(play, call, answer, journal.timeline(answer.action))
    else:
        {"answer": calls.answer_call, "rest": calls.roll_the_rest, "reveal": calls.reveal_call}[step](play, call)


def _attack_on_a_go(play, target):
    combat.AttackRequest("Knife", target, play.game.scene.acting, ends_go=True).perform(play)


def _secret_fear_check(play, name):
    play.keep_secret()
    fear.fear_check(play, name)


def _call(play, skill, rc, asked, blind):
    calls.open_call(play, calls.CallRequest(parse_challenge(skill, rc), asked, blind))


def _add_entity(play, name, typed, vitality, hidden):
    entities.add_entity(play, parse_edit(entity=True, **typed | {"name": name}), vitality, hidden=hidden)


def _edit_entity(play, name, typed, vitality):
    entities.edit_entity(play, name, parse_edit(entity=True, **typed), vitality)


def _edit(play, name, typed):
    investigators.edit_investigator(play, name, parse_edit(**typed))


def _apply_stakes(play, back, costs):
    stakes.apply_stakes(play, _recent(play.game.calls(), back).id, parse_stakes(costs))


def _add_counter(play, owner, every, hidden):
    counters.add_counter(play, f"Tide {play.id}", 4, owner, every=every, hidden=hidden)


def _on_counter(play, back, move):
    id = _recent(list(play.game.all(Counter)), back)
    counters.change_counter(play, id, move) if move else counters.remove_counter(play, id)


def _split(play, channel, names):
    play.actor = play.actor._replace(channel=channel)
    split.split_party(play, names)


def _given(action, read):
    """An action that takes one request, which `read` makes of the move's arguments."""
    return lambda play, *typed: action(play, read(*typed))


_NAMES = ["Ada", "Ben", "Ghoul", "Ada", "Ben", "Shade", "Ada 2"]
_WHO = [None, *_NAMES]
_SEVERAL = ["party", *_NAMES, "Ada, Ghoul"]
_SKILLS = ["Analysis", "Mental", "Vision", "Speed", "Hearing", "d8", "Juggling"]
_POINTS = [30, 100, 1, 0, 10, 60, 99]
_BACK = [0, 0, 1, 2, 5]
_ENTITY_EDITS = [{}, {"dice": "d20", "weapons": "Claws: high melee"}, {"armour": 3, "name": "Ada"}, {"dice": "d7"}]
_SHEET_EDITS = [
    {"belief": 9, "ranks": "Vision 4", "gear": "Torch, Rope"},
    {"name": "Shade", "weapons": "Pistol"},
    {"gear": "-Torch, Salt"},
    {"player": BEN.user},
    {"death_marks": 2, "rerolled": False, "effects": "A limp"},
    {"belief": 11},
]
RULES = {
    "lethality": ["easy", "normal", "hard"],
    "bonus_die": ["climb", "repeat"],
    "misfortune": ["replace", "confirm"],
    "damage": ["full", "simple"],
    "aid_difficulties": [(5, 8, 10, 12, 15), (1, 1, 2, 2, 3)],
    "aid_healing": ["total", "2d6", "d4-3"],
    "fear_states": [(25, 50, 75, 100), (1, 2, 3, 40)],
    "threshold_base": [75, 0, 100],
    "fear_per_threat": ["1", "d20", "30"],
    "hourly_threat": ["flat", "rising", "off"],
    "ongoing_damage": [2, 0, 30],
}

# Each move is its function, then the values that each of its arguments may take.
_FOR_ANYONE = {
    "check": (_given(checks.reality_check, parse_check), _SKILLS, [None, "hard", "3", "0"], _WHO),
    "assist": (assists.ask_for_a_hand, ["Analysis", "Vision", "Hearing"], [10], _WHO, _WHO),
    "attack": (
        _given(combat.attack, combat.AttackRequest),
        ["Knife", "Chainsaw", "Pistol", None],
        [*_WHO, "d8"],
        _WHO,
        [0, 15],
    ),
    "attack on a go": (_attack_on_a_go, _WHO),
    "aid": (_given(assists.first_aid, assists.AidRequest), _WHO, _WHO, [None], [0, 15]),
    "assisted aid": (_given(assists.first_aid, assists.AidRequest), _WHO, ["Ada"], ["Ben", None]),
    "fear check": (fear.fear_check, _WHO, [None, None, 90]),
    "secret fear check": (_secret_fear_check, _WHO),
    "call button": (_on_call, ["answer", "rest", "reroll", "reveal"], _BACK),
    "create": (investigators.create_investigator, list(SHEETS.values())),
    "edit": (_edit, _WHO, _SHEET_EDITS),
    "seat": (investigators.change_seat, _WHO, ["playing", "benched", "retired"]),
    "reroll": (_reroll, _BACK),
    "reveal": (_reveal, _BACK),
}
_FOR_OVERSEERS = {
    "vitality": (vitality.change_vitality, ["damage", "heal", "set"], _POINTS, _SEVERAL),
    "wound": (vitality.change_vitality, ["damage"], [100, 45, 80], _SEVERAL),
    "fear": (fear.change_fear, ["add", "ease", "set"], _POINTS, _SEVERAL),
    "threat": (fear.apply_threat, [10, 1, 11], ["party", *_SEVERAL]),
    "condition": (
        _given(conditions.add_condition, condition),
        list(CONDITIONS),
        _SEVERAL,
        [None, "2", "1 hour", "soon"],
    ),
    "drain": (_given(conditions.add_condition, condition), ["Burning", "Bleeding"], _SEVERAL, [None, "3"], [None, 20]),
    "cure": (conditions.remove_condition, ["Unconscious", "Bleeding", "Burning"], _SEVERAL),
    "shift": (checks.grant_shift, [1, -1], _SEVERAL),
    "phase": (clock.change_phase, PHASES),
    "next": (clock.advance, [None, 1, 0]),
    "skip": (clock.advance, [3, 7, 20]),
    "initiative": (initiative.roll_initiative, [None, *_SEVERAL], [None, "Psychic"]),
    "entity": (_add_entity, ["Ghoul", "Shade", "party"], _ENTITY_EDITS, [100, 5], [False, True]),
    "edit entity": (_edit_entity, ["Ghoul", "Shade"], _ENTITY_EDITS, [None, 0, 50]),
    "reveal entity": (entities.reveal_entity, ["Ghoul", "Shade"]),
    "hide entity": (entities.hide_entity, ["Ghoul", "Shade"]),
    "remove entity": (entities.remove_entity, ["Ghoul", "Shade"]),
    "call": (_call, ["Fear", "Analysis"], [None, None, "10"], ["party", *_SEVERAL], [False, True]),
    "rule": (_given(set_rule, parse_rule), ["lethality", "fear_states"], ["hard", "easy", "10 20 30 40", "default"]),
    "table": (replace_table, ["fear", "vitality"], [read_table("Numb").rows, read_table("1-3 Cold\n4 Sick").rows]),
    "stakes": (_apply_stakes, _BACK, ["2d10 Fear, 5 damage", "Panicked 1 round"]),
    "counter": (_add_counter, [None, None, "Ada"], ["turn", "round", "hour", None], [False, True]),
    "move counter": (
        _on_counter,
        _BACK,
        [NumberEdit(3, True), NumberEdit(-1, True), NumberEdit(2), None],
    ),
    "split": (_split, [90_001, 90_002], ["Ada", "Ben", None]),
    "new investigation": (investigations.begin_investigation, ["The Well", " "]),
    "undo": (_undo, _BACK),
}
_MOVES = _FOR_ANYONE | _FOR_OVERSEERS
_READ_THE_JOURNAL = (_undo, _reroll, _reveal, _on_call)


def _action(seed):
    """All of an action comes from one number: Hypothesis takes longer over a draw than the engine over a move."""
    dice = SeededDice(seed)

    def pick(values):
        return values[dice.roll(len(values)) - 1]

    move = pick(list(_MOVES))
    by = pick([OVERSEER, ADA, BEN]) if move in _FOR_ANYONE else OVERSEER
    return Action(move, by, seed, tuple(pick(values) for values in _MOVES[move][1:]))


actions = st.integers(0, 2**32).map(_action)
sequences = st.lists(actions, min_size=20, max_size=60)
house_rules = st.fixed_dictionaries({rule: st.sampled_from(values) for rule, values in RULES.items()})


def attempt(table, action):
    """Plays one action at the table, and returns its entry; or None if it is refused."""
    play, move = Play(table.game, action.by, SeededDice(action.seed + 1), table.journal.next_id), _MOVES[action.move][0]
    with suppress(Refusal):
        move(play, *([table.journal] if move in _READ_THE_JOURNAL else []), *action.args)
        return table.keep(play)
    return None


def set_table(phase="Investigation", **rules):
    table = Table(phase, **rules)
    table.ghoul(weapons="Claws: medium melee")
    return table


def play_out(sequence, rules=None):
    """The game after a drawn sequence, and the entry of each action that was not refused, from the empty game on."""
    table = set_table(**rules or {})
    for action in sequence:
        attempt(table, action)
    return table.game, table.entries
