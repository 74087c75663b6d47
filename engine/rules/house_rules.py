"""Changing a campaign's house rules and its Effect Tables."""

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import Track
from engine.errors import Refusal
from engine.model.events import RuleChanged, TableReplaced
from engine.model.tables import EffectTable, Row


@action(ActionKind.PREPARATION)
def set_rule(play: Play, change: tuple[str, object]) -> None:
    """Sets a house rule. `change` is its name, and a value that it can take."""
    (rule, value), before = change, play.game.rules
    rules = before.replace(**{rule: value})
    if rules == before:
        raise Refusal(f"{rule} is already {before.shown(rule)}.")
    play.put(rules)
    play.emit(RuleChanged(rule, before.shown(rule), rules.shown(rule)))


@action(ActionKind.PREPARATION)
def replace_table(play: Play, kind: Track, rows: tuple[Row, ...]) -> None:
    if (own := play.game.own_table(kind)) and own.rows == rows:
        raise Refusal("That is what the table already says.")
    play.put(EffectTable(kind=kind, rows=rows))
    play.emit(TableReplaced(kind, len(rows)))


@action(ActionKind.PREPARATION)
def restore_starter_table(play: Play, kind: Track) -> None:
    table = play.game.own_table(kind)
    if table is None:
        raise Refusal("This campaign already uses the starter table.")
    play.drop(table)
    play.emit(TableReplaced(kind, 0))
