"""Collects an Investigation's case for export: what files and commands prepared, without changes from play."""

from collections.abc import Sequence
from dataclasses import replace

from engine.model.cases import Case, Item, prepared_fields, unplayed
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.rules.cases.members import CaseMember, members


def _items(found: Sequence[CaseMember]) -> dict[str, Item]:
    """The members as items, by key. One that was renamed to avoid a duplicate from another file keeps its new name."""
    items, files = dict[str, Item](), dict[str, int | None]()
    for member in found:
        is_duplicate = files.setdefault(member.as_loaded.identity, member.file) != member.file
        thing = member.in_play.thing if is_duplicate else member.as_prepared
        items[thing.key] = Item(unplayed(type(thing), **prepared_fields(thing)), holder=member.holder)
    return items


def _depth_first(found: Sequence[CaseMember], items: dict[str, Item]) -> tuple[Item, ...]:
    """The items in depth-first order. One whose parent is gone becomes a top-level item."""
    inside: dict[str, list[CaseMember]] = {each.thing.key: [] for each in found}
    outermost = list[CaseMember]()
    for each in found:
        inside.get(each.filing.within if each.filing else "", outermost).append(each)
    ordered = list[Item]()
    waiting: list[tuple[CaseMember, int | None]] = [(each, None) for each in reversed([*outermost, *found])]
    while waiting:
        each, within = waiting.pop()
        if (contents := inside.pop(each.thing.key, None)) is not None:
            waiting += [(inner, len(ordered)) for inner in reversed(contents)]
            ordered.append(replace(items[each.thing.key], within=within))
    return tuple(ordered)


def gather_case(game: Game, investigation: int) -> Case | None:
    """The case as prepared, or None if it is empty. Things removed or renamed in play appear as they were loaded."""
    if not (found := members(game, investigation)):
        return None
    items, opening = _items(found), next((each for each in found if each.is_opening), None)
    title = game.all(PastInvestigation).get(investigation, game.scene).title
    return Case(
        items[opening.thing.key] if opening else Item(unplayed(Note, title=title)),
        _depth_first([each for each in found if each is not opening], items),
    )
