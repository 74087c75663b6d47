"""/counter."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import Action, act
from bot.dispatch.commands import Option, slash
from bot.dispatch.options import NewName
from bot.dispatch.visit import Visit
from bot.features.counters.views import draw_counter
from bot.messages.replies import Choice, Reply
from bot.results.replies import act_and_reply, result_of, unprompted
from bot.results.views import undo_button
from engine import limits
from engine.model.counters import Counter as Count
from engine.model.fields import clean_text
from engine.names import DETAIL
from engine.parsing.counters import parse_count_edit, parse_every
from engine.rules import counters


def _counters(visit: Visit, typed: str) -> Iterable[Choice]:
    sight = visit.sight
    names = counters.counter_names(sight, sight.records(Count))
    for name in names.suggest(typed):
        if counters.may_change(sight, counter := names.things[name]):
            yield Choice(f"{name}{DETAIL}{counter.count}/{counter.size}", name)


Which = Annotated[str, Option("Which counter", suggest=_counters)]
Size = Annotated[int, Option("The count at which it is full", 1, limits.POINTS)]
Every = Annotated[Literal["round", "turn", "hour", "never"], Option("It gains one as each of these ends")]
Description = Annotated[str, Option("Overseers: what the table reads when it is revealed", most=limits.NOTE)]
Secret = Annotated[str, Option("Overseers: what happens when it fills, told to you in private", most=limits.NOTE)]


def _fields(every: str | None, description: str | None, secret: str | None, **plain: object) -> dict[str, Any]:
    texts = {"text": description, "secret": secret}
    fields = {name: value for name, value in plain.items() if value is not None}
    fields |= {name: clean_text(text) for name, text in texts.items() if text is not None}
    return fields | ({"every": parse_every(every)} if every else {})


async def _act_and_reply(visit: Visit, action: Action) -> Reply:
    """Runs a counter's command. An Overseer's public result is a plain message, as the options may hold secrets."""
    done = await act(visit, action)
    result = result_of(visit, done)
    if result.private:
        card = draw_counter(visit.sight, done.outcome)
        return card.replace(buttons=[*card.buttons, *undo_button(done.entry)])
    return (
        unprompted(result, draw_counter(visit.sight, done.outcome), done.entry.id) if visit.viewer.overseer else result
    )


class Counter(GroupCog, group_name="counter", group_description="A named count: a coming doom, or bullets"):
    @slash()
    async def add(
        self,
        visit: Visit,
        name: Annotated[str, Option("What it counts", most=limits.NAME)],
        size: Size,
        count: Annotated[int, Option("Where it starts; 0 by default", 0, limits.POINTS)] = 0,
        who: Annotated[
            str,
            Option(
                "Whose sheet it goes on; by default a player's own, and for an Overseer nobody's",
                suggest=suggest.beings(suggest.is_own_investigator),
            ),
        ]
        | None = None,
        every: Every | None = None,
        description: Description | None = None,
        secret: Secret | None = None,
        hidden: Annotated[bool, Option("Overseers: hidden from players; true unless it is on a sheet")] | None = None,
    ) -> Reply:
        """Make a counter: an Investigator's, or as Overseer your own"""
        fields = _fields(every, description, secret, hidden=hidden)
        return await _act_and_reply(visit, lambda play: counters.add_counter(play, name, size, who, count, **fields))

    @slash()
    async def change(
        self,
        visit: Visit,
        counter: Which,
        count: Annotated[str, Option("3 sets it; +1 or -2 moves it")] | None = None,
        size: Size | None = None,
        name: NewName | None = None,
        every: Every | None = None,
        description: Description | None = None,
        secret: Secret | None = None,
        hidden: Annotated[bool, Option("Overseers: false reveals it, and true hides it")] | None = None,
    ) -> Reply:
        """Move or change a counter; with nothing else given, open its card"""
        move = parse_count_edit(count) if count else None
        fields = _fields(every, description, secret, hidden=hidden, size=size, name=name)
        if not (move or fields):
            return draw_counter(visit.sight, counters.find_counter(visit.game, visit.viewer, counter).id)
        return await _act_and_reply(visit, lambda play: counters.change_counter(play, counter, move, **fields))

    @slash()
    async def remove(self, visit: Visit, counter: Which) -> Reply:
        """Remove a counter"""
        return await act_and_reply(visit, lambda play: counters.remove_counter(play, counter))
