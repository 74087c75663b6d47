"""Moves that can be played again without some of the others: each names beings by id, and has dice of its own."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.constants import CONDITIONS
from engine.errors import Refusal
from engine.model.beings import Investigator
from engine.model.challenges import Challenge
from engine.model.counters import Counter as Counted
from engine.model.events import CheckRolled
from engine.model.notes import Note
from engine.model.scene import Scene
from engine.model.tables import EffectTable, Row
from engine.parsing.edits import parse_edit
from engine.parsing.stakes import parse_stakes
from engine.rules import calls, clock, counters, entities, notes, rerolls, stakes
from engine.rules.assists import AidRequest, first_aid
from engine.rules.checks import CheckRequest, grant_shift, reality_check
from engine.rules.combat import AttackRequest, attack
from engine.rules.conditions import add_condition, remove_condition
from engine.rules.fear import apply_threat, change_fear, roll_fear_check
from engine.rules.initiative import roll_initiative
from engine.rules.investigations import begin_investigation
from engine.rules.investigators import change_seat, create_investigator, edit_investigator
from engine.rules.sheets import NumberEdit
from engine.rules.split import split_party
from engine.rules.vitality import change_vitality
from tests.engine.random_play import PHASES, set_table
from tests.engine.table import ADA, BEN, OVERSEER, SHEETS, condition

# So many rows that none is drawn twice, and so heavy that no other roll is made on their die.
_ROWS = tuple(Row(text=f"Effect {number}", weight=5) for number in range(40))
_CONDITIONS = ["Burning", "Bleeding", "Unconscious", "Tired", "Deafened"]


class OwnDice:
    """One die more or less, of another size, shifts none of the rest."""

    def __init__(self, seed):
        self._seed, self._rolled = seed, Counter()

    def roll(self, sides):
        self._rolled[sides] += 1
        return hash((self._seed, sides, self._rolled[sides])) // 7 % sides + 1


class Move(NamedTuple):
    seed: int
    by: object
    rule: object
    args: tuple

    def __repr__(self):
        return f"{self.rule.__name__}{self.args} by {self.by.user}"


def _timely(play, check):
    """A reroll that was taken in time stays so, whatever is done to the clock."""
    return replace(check, rolled_in=play.game.scene.period)


def _reroll(play, journal, entry, roller):
    if not journal.entry(entry).every(CheckRolled):
        raise Refusal("That roll was never made.")
    timeline = journal.timeline(entry)
    events = [
        replace(e, check=_timely(play, e.check)) if isinstance(e, CheckRolled) else e for e in timeline.entry.events
    ]
    replaced = next(map(journal.entry, timeline.entry.undone), None)
    rerolls.reroll(play, timeline._replace(entry=replace(timeline.entry, events=events)), roller, replaced)


@action(ActionKind.ROLL)
def _fear_check(play, being):
    """One that answers no call."""
    roll_fear_check(play, who.find(play.game, play.actor, being), None, None)


def _skip(play, count):
    """It never stops early."""
    for _ in range(count):
        clock.advance(play, 1)


def _roll_for(play, call_id, waiting):
    """Roll the rest, for those who were waiting when it was first tapped."""
    call = calls.find_call(play.game, call_id)
    play.put(call.replace(beings=waiting))
    calls.roll_the_rest(play, call_id)
    play.put(play.game.call(call_id).replace(beings=call.beings))


def _add_revealed(play, edit, vitality):
    entities.add_entity(play, edit, vitality, hidden=False)


def _add_counter(play, name, owner, every):
    counters.add_counter(play, name, 5, owner, every=every)


def _change_counter(play, id, move, fields):
    counters.change_counter(play, id, move, **fields)


def _write_note(play, title):
    play.kind = ActionKind.PREPARATION  # As a case's notes are, so that it can be undone.
    notes.write_note(play, notes.Writer("Gwen", 0), "overseer", title=title, text="Wet")


def _split(play, channel, beings):
    play.actor = play.actor._replace(channel=channel)
    split_party(play, beings)


def _latest_check(table, roller):
    """The id of their last check, undone or not, if its Turn or Round is still on; or else of an entry with none."""
    last = next((entry for entry in reversed(table.entries) if roller in entry.checkers()), table.entries[0])
    timely = any(event.check.rolled_in == table.game.scene.period for event in last.every(CheckRolled))
    return last.id if timely and last.kind <= ActionKind.REROLL else 1


def draw_move(table, seed, taste):
    """Something that might be done at this table now. A `taste` favours a few moves, so that they often meet."""
    pick, game, new = random.Random(seed).choice, table.game, table.journal.next_id
    member, other = pick(game.investigators()), pick(game.investigators()).id
    player, mine = pick([OVERSEER, ADA if member.player == ADA.user else BEN]), member.id
    anyone, entity = pick(list(game.beings)), pick([each.id for each in game.entities()] or [0])
    party = [each.id for each in game.party()]
    members, beings = pick([[mine], [mine], party]), pick([[anyone], [anyone], party])
    cure = pick([held.name for each in beings for held in game.beings[each].conditions] or _CONDITIONS)
    call = pick([each.id for each in game.calls()] or [0])
    counter, note = pick(list(game.all(Counted)) or [0]), pick(list(game.all(Note)) or [0])
    step = NumberEdit(pick([1, 3, -1, -4]), relative=True)
    for_players = [
        (reality_check, CheckRequest(pick(["Analysis", "Hearing"]), rc=12, roller=mine)),
        (attack, AttackRequest("Knife", entity, mine, pick([0, 15]))),
        (first_aid, AidRequest(other, mine, bonus=pick([0, 15]))),
        (_fear_check, mine),
        (_reroll, _latest_check(table, mine), mine),
        (edit_investigator, mine, parse_edit(**{pick(["gear", "occupation"]): pick(["Torch", "Rope"])})),
        (change_seat, mine, pick(["playing", "playing", "benched"])),
    ]
    for_overseers = [
        (change_vitality, "damage", pick([5, 30, 45, 100]), beings),
        (change_vitality, pick(["damage", "heal", "set"]), pick([10, 30, 60]), beings),
        (change_fear, pick(["add", "add", "ease", "set"]), pick([10, 30, 60]), members),
        (apply_threat, pick([2, 10]), pick([[mine], "party"])),
        (add_condition, condition(pick(_CONDITIONS), beings, pick([None, "2 rounds", "1 turn"]))),
        (remove_condition, cure, [each for each in beings if game.beings[each].held(cure)]),
        (grant_shift, pick([1, -1]), members),
        (attack, AttackRequest("Knife", mine, entity)),
        (first_aid, AidRequest(mine, mine, other)),
        (clock.change_phase, pick(PHASES[1:])),
        (clock.advance,),
        (_skip, pick([1, 1, 3, 6])),
        (roll_initiative, pick([None, [anyone]])),
        (pick([entities.add_entity, _add_revealed]), parse_edit(name=f"Shade {new}"), pick([100, 5])),
        (pick([entities.reveal_entity, entities.hide_entity, entities.remove_entity]), entity),
        pick([(create_investigator, SHEETS[ADA].replace(name=f"Cy {new}"), ADA.user), (clock.advance,)]),
        (calls.open_call, calls.CallRequest(Challenge(trait=pick(["Fear", "Analysis"]), rc=None), members)),
        pick([(begin_investigation, "The Well"), *[(edit_investigator, mine, parse_edit(death_marks=1))] * 3]),
        (_roll_for, call, game.call(call) and Sight(game, OVERSEER).call(game.call(call)).waiting),
        (stakes.apply_stakes, call, parse_stakes("10 Fear, 5 damage"), members),
        (_add_counter, f"Tide {new}", pick([None, None, mine]), pick(["turn", "turn", "round", "hour", None])),
        (_change_counter, counter, pick([step, step, step, NumberEdit(pick([0, 2]))]), {}),
        (_change_counter, counter, None, pick([{"size": 3}, {"size": 8}, {"every": "turn"}, {"every": None}])),
        (counters.remove_counter, counter),
        (notes.reveal_note, note, members) if note else (_write_note, "The log"),
        (_split, pick([90_001, 90_002]), pick([[mine], [mine], None])),
    ]
    move = pick(random.Random(taste).sample(for_players + for_overseers, 7) * 8 + for_players + for_overseers)
    return Move(seed, player if move in for_players else OVERSEER, move[0], move[1:])


def make(table, move):
    """The move's entry, or None if it is refused."""
    play = Play(table.game, move.by, OwnDice(move.seed), table.journal.next_id)
    with suppress(Refusal):
        move.rule(play, *([table.journal] if move.rule is _reroll else []), *move.args)
        return table.keep(play)
    return None


def table_for_replays(phase, **rules):
    table = set_table(phase, **rules)
    for kind in ("fear", "vitality"):
        table.game.put(EffectTable(kind=kind, rows=_ROWS))
    table.do(_add_counter, "Doom", None, "round" if table.game.scene.in_rounds else "turn")
    return table


def replayed(start, table, moves):
    """The game that the actions which stand would have given alone. `moves` has each by its entry's id."""
    wanted, again = {id for id in moves if table.entries[id - 1].stands}, start.copy()
    for id in sorted(moves, reverse=True):
        if id in wanted:
            wanted.update(table.entries[id - 1].undone)  # a reroll needs its first roll
    for entry in table.entries[len(start.entries) :]:
        if not (entry.id in wanted and make(again, moves[entry.id])):
            blank = {"events": (), "changes": (), "undone": (), "restored": (), "replaces": None}
            again.journal.add(replace(entry, kind=ActionKind.UNDO, **blank))
    return again.game


def _plain(record):
    fields = dict(vars(record))
    if isinstance(record, Scene):
        del fields["moment"]
    if isinstance(record, Investigator):
        fields["effects"] = sorted((effect.kind, effect.state) for effect in record.effects)
        fields["cleared"] = sorted((each.kind, each.text if each.text in CONDITIONS else "") for each in record.cleared)
        fields |= {name: sorted(fields[name]) for name in ("vitality_entered", "fear_entered", "gear", "treated")}
    if isinstance(record, Counted):
        del fields["recounted"], fields["filing"]
    if isinstance(record, Note):
        fields = {"title": record.title, "shown_to": sorted(record.shown_to), "visibility": record.visibility}
    if "conditions" in fields:
        fields["conditions"] = {held.name: held for held in record.conditions}
    if "answers" in fields:
        fields["answers"] = {a.being: (a.result.total, a.result.succeeded, a.rerolled) for a in record.answers}
    return fields


def what_matters(game):
    """A game, but for which Effects were drawn, the ids of moments and Investigations, and the order of its lists."""
    return {(record.key, field): value for record in game.records() for field, value in _plain(record).items()}
