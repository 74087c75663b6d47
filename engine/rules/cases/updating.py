"""Updates a case in play from its edited file. Changes from play are kept, and overwritten text is saved as a jot."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.beings import Entity, Investigator
from engine.model.cases import Case, Item, Original, Preparable, prepared_fields
from engine.model.counters import Counter
from engine.model.fields import Title, itemised
from engine.model.kinds import Event, event
from engine.model.things import Filing
from engine.names import fold
from engine.rules.beats import add_tick, put_counter
from engine.rules.cases.matching import CaseMatch, find_earlier
from engine.rules.cases.members import CaseMember
from engine.rules.cases.merging import FieldChange, file_fields, merge
from engine.rules.cases.placing import Outcome, Placing, Updated
from engine.rules.jots import put_jot
from engine.rules.notes import Writer

# Formats a field and its value as a line of text.
Describe = Callable[[str, Any], str]


@event("case_updated")
class CaseUpdated(Event):
    """The present case is updated from its file."""

    title: Title


@action(ActionKind.PREPARATION)
def update_case(play: Play, case: Case, writer: Writer, describe: Describe) -> Outcome:
    if (earlier := find_earlier(play.game, case)) is None:
        raise Refusal("That case is no longer the one in play. Run /case load again.")
    updating = _Updating(play, writer, describe)
    updating.update(case, earlier)
    play.events[:] = [CaseUpdated(case.title)]
    play.keep_secret()
    return updating.outcome


def _counter_after(before: Counter, after: Counter) -> Counter:
    """The updated counter. It keeps its count, unless the count has not moved from its start."""
    limits.within("A counter's size", after.size, 1, limits.POINTS)
    count = min(after.start if before.count == before.start else before.count, after.size)
    return after.replace(count=count, start=min(after.start, after.size))


def _entity_after(before: Entity, after: Entity) -> Entity:
    """The updated Entity, with the same damage as before. An update never defeats or revives one."""
    if not before.vitality or after.prepared_vitality == before.prepared_vitality:
        return after
    wounds = max(before.prepared_vitality - before.vitality, 0)
    return after.replace(vitality=max(after.prepared_vitality - wounds, 1))


class _Updating(Placing):
    def __init__(self, play: Play, writer: Writer, describe: Describe) -> None:
        super().__init__(play, writer)
        self._describe = describe

    def update(self, case: Case, earlier: CaseMatch) -> None:
        opening = earlier.opening
        own = {each.thing.id for each in (*earlier.candidates, *filter(None, [opening]))}
        others = [each for each in self.members if each.thing.id not in own]
        self.reserve_titles(others)
        first = opening.filing.position if opening and opening.filing else 0
        if opening:
            self.outcome.opening = opening.thing.id
            self._update(case.opening, opening, self.filing(first, opening=opening.is_opening))
        else:
            self.open_with(case.opening, first)
        updates = {at: partial(self._update, case.items[at], member) for at, member in earlier.pairs.items()}
        self.place(case, first + 1, updates)
        paired = {member.thing.id for member in earlier.pairs.values()}
        left = self._keep([each for each in earlier.candidates if each.thing.id not in paired])
        later = [each for each in others if each.filing and each.filing.position > first]
        for position, member in enumerate((*left, *later), first + 1 + len(case.items)):
            if member.file is not None:
                self.refile(member.thing.key, position=position)

    def _keep(self, missing: Sequence[CaseMember]) -> list[CaseMember]:
        """Of the members that the file no longer has, returns those that stay.

        Those that were also removed in play leave the case.
        """
        kept = list[CaseMember]()
        for member in missing:
            if not member.is_removed or self._is_taken(member):
                kept.append(member)
                if member.file is not None:
                    self.outcome.left.append(self._kept_title(member.in_play))
                continue
            if member.original:
                self.play.drop(member.original)
            if member.live:
                self.play.put(member.live.replace(filing=None))
        return kept

    def _kept_title(self, old: Item) -> str:
        """A kept thing's title. If the file now has another kind of thing with that title, it says which this is."""
        return f"the old {old.noun} {old.title}" if fold(old.title) in map(fold, self.outcome.made) else old.title

    def _is_taken(self, member: CaseMember) -> bool:
        return member.live is None and isinstance(self.game.beings.get(member.thing.id), Investigator)

    def _update(self, item: Item, member: CaseMember, filing: Filing) -> Preparable:
        fields, old = file_fields(item, member), member.original and member.original.filing
        # An undo may restore a thing that missed this update. The revision then shows that it is out of date.
        missed = member.live is None and fields != prepared_fields(member.thing)
        filing = filing.replace(file=member.file or filing.file, revision=(old.revision if old else 0) + missed)
        if member.is_removed:
            (self.outcome.played if self._is_taken(member) else self.outcome.removed).append(item.title)
        if member.live:
            self._merge(item, member, list(merge(member, fields)), filing)
        self.play.put(Original.of(item.thing.replace(id=member.thing.id, filing=filing, **fields), item.holder))
        return member.thing

    def _put_counter(self, before: Counter, after: Counter) -> None:
        """Saves the counter. New beats that it has already passed are marked as done, except the one for being full."""
        for at in put_counter(self.play, after):
            if at <= before.count and at < after.size:
                add_tick(self.play, after.id, beat=at)

    def _merge(self, item: Item, member: CaseMember, changes: list[FieldChange], filing: Filing) -> None:
        before = member.thing
        after = before.replace(filing=filing, **{change.field: change.after for change in changes})
        for field, was, now, _ in changes:
            if field == after.title_field:
                after = after.replace(**{field: self.free_name(after)})
                self.record_rename(item, after)
            elif (items := itemised(type(after)).get(field)) and len(now) > len(was):
                limits.at_most(items.things, now, items.most)
        if isinstance(before, Entity) and isinstance(after, Entity):
            after = _entity_after(before, after)
        if isinstance(before, Counter) and isinstance(after, Counter):
            self._put_counter(before, _counter_after(before, after))
        else:
            self.play.put(after)
        if changes and not member.is_removed:
            self.outcome.updated.append(Updated(before, after, changes))
        for change in changes:
            if change.replaced is not None:
                text = f"Replaced by the file. {self._describe(change.field, change.replaced)}"
                put_jot(self.play, self.writer, after, text[: limits.THING_TEXT], "overseer")
