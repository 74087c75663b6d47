"""An Overseer's short way past every button, menu and form, which keeps the moment at which each could be used."""

from contextlib import asynccontextmanager
from copy import deepcopy
from dataclasses import replace
from typing import NamedTuple
from unittest.mock import patch

from discord import PermissionOverwrite
from simcord.backend.serializers import message_payload

from bot.dispatch.controls import ROUTES
from bot.features.screen.bookmarks import _Bookmarks
from bot.features.screen.pages import HOME, INDEX
from tests.flows.support.moments import Moment
from tests.flows.support.planting import plant
from tests.flows.support.players import fill
from tests.flows.support.screen import Thumb
from tests.flows.support.walk_steps import Control, Step
from tests.flows.support.walker import Walk, in_direct_messages

MUTED = PermissionOverwrite(send_messages=False)
LONG_CASE = "\n".join(["# Many rooms", *(f"## Place: Room {number}" for number in range(60))]).encode()


class Stop(NamedTuple):
    """A control, the moment just before it was used, and the step that came of it."""

    moment: Moment
    control: Control
    step: Step


class Tour(Walk):
    """`stops` has one for each control that worked, by its name and the sorts of record that it names."""

    def __init__(self, table):
        super().__init__(table, {"who": ["Dev", "Wraith"]})
        self.stops = {}

    def key(self, step, control):
        name, label, *_ = key = super().key(step, control)
        return (name, label) if name == "undo" else key

    async def use(self, person, control, trail):
        # As after a restart, only a tap on the screen itself brings the screen.
        held = self.table.bot.services.campaigns._recent.get(control.campaign)
        if held and not any(f"{page.name}:" in str(control.message) for page in (HOME, INDEX)):
            held.extra(_Bookmarks).clear()
        # Nor is it known which public message is last, so a result has its own.
        self.table.bot.services.outbox.ends._newest.clear()
        key = control.name, control.campaign > 0, self.sorts_in(control)
        moment = None if key in self.stops else Moment(self.table)
        step = await self.press(person, control, trail)
        if moment and not step.refused:
            self.stops[key] = Stop(moment, control, step)
        return step

    @asynccontextmanager
    async def aside(self):
        """For a scene that the game then goes back from. It gives a way to run a command and follow it."""

        async def do(command, /, person=self.table.dev, **options):
            step = await self.run(person, command, **options)
            assert not step.refused, step
            await self.follow(step)
            return step

        moment = Moment(self.table)
        yield do
        moment.rewind()


def control_on(walk, shown, name):
    message = deepcopy(message_payload(walk.table.env.backend, shown._stored))
    return next(each for each in walk.controls_on(message) if each.name == name)


async def rare_scenes(walk):
    """What it takes to be shown the controls that no one command leads to."""
    table, dev = walk.table, walk.table.dev
    muted = table.guild.create_text_channel("muted", overwrites={table.guild.default_role: MUTED})
    await table.env.settle()
    async with walk.aside() as do:
        await do("assist", skill="Vision", who="Ben")
        [sheet] = (await (await dev("investigator export", who="Dev")).files()).items()
        await do("investigator import", file=sheet)
        await do("forget", in_direct_messages(dev))
        await do("note add", text="lamp " * 799, secret="oil " * 999)
        await do("campaign table", table="Omens")
        for name in ("Oil", "Salt", "Matches"):
            await do("counter add", name=name, size=3, who="Dev")
        await do("sheet", who="Dev")
        [made] = await dev.suggested("undo", "action", "Matches")
        await dev("counter remove", counter="Matches")
        await do("undo", action=made)
        await do("note list")
    async with walk.aside() as do:
        await dev.tap(await dev("case load", file=("long.md", LONG_CASE)), "Add")
        await do("case show")
        await do("case load", file=("long.md", LONG_CASE + b"\n> Dust"))
        await do("counter add", dev.at(muted), name="Fog", size=3, hidden=False)
        await dev("campaign delete")
        await do("campaign erase")
    async with walk.aside() as do:
        await dev.tap(await dev("case load", file=("long.md", LONG_CASE)), "Begin")
        await dev("campaign new-investigation", name="Later")
        await do("case remove", investigation="Many rooms")
    async with walk.aside() as do:
        await dev("vitality set", who="Ben, Cleo", points=0)
        await do("sheet", who="Dev")
        await do("aid")
        for _ in range(4):
            await do("next")
    async with walk.aside() as do:
        await dev("campaign table", table="Portents", file=("rows.txt", b"A tap runs brine"))
        await do("campaign table", table="Portents")
        index = await dev.tap(await dev("case load", file=("den.md", b"# Den\n## Entity: Rat")), "Read it through")
        rat = await Thumb(table, dev, await Thumb(table, dev, index).pick("Entities")).pick("Rat")
        await walk.use(dev, control_on(walk, rat, "case-read-sheet"), ("case load",))
        await dev("entity add", name="Stalker")
        more = await dev.tap(await dev("case show", name="Stalker"), "More")
        await walk.use(dev, control_on(walk, more, "screen-join-order"), ("case show",))


async def clue_scenes(walk):
    """A clue that is earned by an earlier roll, one with no difficulty, and two results in one message."""
    table, dev = walk.table, walk.table.dev

    async def press(step, route, picked=None):
        wanted = (each for each in walk.controls(step) if each.route[0] == route)
        control = next(each for each in wanted if picked is None or each.data["values"] == [str(picked)])
        return await walk.use(dev, control, step.trail)

    async with walk.aside():
        await dev("note add", title="Silt", text="It is wet.", kind="clue", check="Driving 9")
        table.roll(9)
        await dev("rc", skill="Driving", who="Ben")
        asked = await press(await walk.run(dev, "case show", name="Silt"), "clue-from", (await table.being("Ben")).id)
        before = Moment(table)
        await press(asked, "clue-ask")
        before.rewind()
        await press(await press(asked, "clue-take"), "call-read")
    async with walk.aside():
        await dev("note add", title="Silt", text="It is wet.", kind="clue", check="Driving")
        await press(await walk.run(dev, "case show", name="Silt"), "clue-from", 0)
        await press(await press(await walk.run(dev, "screen"), "call-rest"), "call-clue")
    async with walk.aside():
        thumb = await Thumb(table, dev).open()
        if "Home" in thumb.shown.buttons:
            await thumb.tap("Home")
        await thumb.pick("Threat 1")
        both = (await thumb.pick("Threat 2")).public
        await walk.use(dev, control_on(walk, both, "undo-which"), ("screen",))


async def players_scenes(walk):
    """The controls that only a player is shown, and those that answer them."""
    table, ada, dev = walk.table, walk.table.ada, walk.table.dev
    async with walk.aside() as do:
        await dev("note add", title="A hook", text="From **The kitchen**.", kind="evidence", visibility="table")
        await do("case show", ada, name="A hook")
        await fill(ada, await ada("case show", name="A hook"), "Jot", text="Sharp")
        await ada.tap(await ada("case show", name="A hook"), "Take")
        await do("case show", ada, name="A hook")
        await do("sheet", ada)
        for command, options in (("note list", {}), ("note list", {"kind": "evidence"})):
            await ada("note add", text="A lamp", kind="evidence")
            await do(command, ada, **options)
        await do("note search", ada, query="lamp")
        await walk.follow(replace(await walk.run(ada, "note add", text="Psst", visibility="overseer"), person=dev))
        await do("screen")
        answered = await fill(dev, await dev("case show", name="Psst"), "Reply", text="Yes")
        line = message_payload(table.env.backend, answered.public._stored)
        await walk.use(ada, next(walk.controls_on(line)), ("the channel",))
    async with walk.aside() as do:
        # With little else due, so that the offer is among the first.
        await dev("campaign new-investigation", name="Later")
        await dev("phase", phase="Investigation")
        with patch("bot.features.screen.players._BREAK_SECONDS", 0):
            await do("screen")


async def tour(table):
    """Dev's, who is an Overseer and a player too."""
    walk, dev = Tour(table), table.dev
    await walk.follow(await walk.run(dev, "sheet"))

    async def follow(step):
        # A question, or a roll with no campaign, is for whoever it came to.
        personal = step.trail[0] in ("assist", "aid", "roll") and step.person is table.gm
        await walk.follow(step if personal else replace(step, person=dev))

    await plant(Walk(table), then=follow)
    walk.words["campaign import file"] = [*(await (await dev("campaign export")).files()).items()]
    await walk.every_command(dev, most=1)
    await rare_scenes(walk)
    await players_scenes(walk)
    await clue_scenes(walk)
    missed = set(ROUTES) - {stop.control.route for stop in walk.stops.values()}
    refusals = {step.trail[-1]: step for step in walk.steps if step.refused and step.given != "mistaken"}
    last_tries = [step for name, step in refusals.items() if (name.removesuffix(" form"), "form" in name) in missed]
    assert not missed, "\n".join(map(str, [f"Take the tour past {sorted(missed)}", *last_tries]))
    return list(walk.stops.values())
