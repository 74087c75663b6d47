"""A server on SimCord with the real bot and a real SQLite file, and people to act on it."""

import re
import sqlite3
import tempfile
from contextlib import asynccontextmanager, contextmanager
from copy import copy, deepcopy
from functools import cache
from itertools import islice, takewhile
from pathlib import Path

import discord
import simcord
from simcord import ResponseMessage

from bot.client import Veil
from bot.features.screen.pages import HOME, INDEX
from bot.storage.files import is_intact
from bot.storage.migrations import migrations
from bot.storage.schema import migrate
from bot.storage.soundness import rows_that_fail
from tests.dice import ScriptedDice
from tests.flows.support.discord_limits import check_request, walk

PARTY = {
    "Ada": ("d8 d20 d6 d10 d4 d12", "Mental", 2, "Analysis 4, First Aid 3, Vision 2, Accuracy 2"),
    "Ben": ("d20 d6 d12 d8 d4 d10", "Physical", 5, "Brawling 3, Driving 3, Hearing 2"),
    "Cleo": ("d4 d8 d6 d12 d20 d10", "Psychic", 9, "Attuned 4, Occultism 3"),
    "Dev": ("d10 d4 d20 d12 d6 d8", "Technical", 7, "Computers 3"),
}
# Their points are text to Discord, whether a number or dice is typed.
TAKE_DICE = ("fear add", "fear ease", "vitality damage", "vitality heal")


def as_read(text):
    """Discord shows a command that can be tapped by its name alone, and a zero-width space as nothing."""
    return re.sub(r"(?<!\\)<(/[a-z -]+):\d+>", r"\1", text).replace("\n\u200b\n", "\n\n")


class Shown:
    """A message as it stands now, with all of its words."""

    def __init__(self, table, message, result=None, plain=(), added_to=()):
        self._table, self.message, self.result, self._added_to = table, message, result, added_to
        self._posted, self._lagging = deepcopy(self._stored.components), False
        # Those with no command above them that came with it.
        self.unprompted = [Shown(table, each) for each in plain]

    @property
    def as_posted(self):
        """To tap on a phone that has missed every edit since, and so still has the first buttons."""
        stale = copy(self)
        stale._lagging = True
        return stale

    @contextmanager
    def on_the_phone(self):
        stored, now = self._stored, self._stored.components
        if self._lagging:
            stored.components = self._posted
        yield
        if stored.components is self._posted:
            stored.components = now

    @property
    def _stored(self):
        return self._table.env.backend.get_message(self.message.channel_id, self.message.id)

    @property
    def _components(self):
        return self._posted if self._lagging else self._stored.components

    @property
    def line(self):
        """The message's own text, without its embed."""
        return as_read(self._stored.content)

    @property
    def text(self):
        embeds = (part.get(key, "") for part in walk(self._stored.embeds) for key in ("title", "description", "text"))
        return as_read("\n".join([self.line, *filter(None, embeds)]))

    @property
    def plain(self):
        return self.text.replace("**", "")

    @property
    def private(self):
        return self.message.ephemeral

    @property
    def buttons(self):
        return [part["label"] for part in walk(self._components) if part.get("type") == 2]

    @property
    def menus(self):
        return [part for part in walk(self._components) if part.get("type") == 3]

    @property
    def is_screen(self):
        ids = (part.get("custom_id", "") for part in walk(self._stored.components))
        return any(id.startswith((f"{HOME.name}:", f"{INDEX.name}:")) for id in ids)

    @property
    def _following(self):
        others = (Shown(self._table, message) for message in self.result.followups if message.id != self.message.id)
        return [*others, *self.unprompted]

    @property
    def also(self):
        """What came with it, apart from the Overseer's screen."""
        return [shown for shown in self._following if not shown.is_screen]

    @property
    def screen(self):
        """The Overseer's screen, if it is this message or came with it."""
        return next((shown for shown in [self, *self._following] if shown.is_screen), None)

    @property
    def public(self):
        """What the table was shown: this message, one that follows it, or the last one if it was added to."""
        return next(shown for shown in [self, *self.also, *self._added_to] if not shown.private)

    async def files(self):
        return {attachment.filename: await attachment.read() for attachment in self.message.attachments}

    def __contains__(self, words):
        return words in self.plain

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r} {self.buttons}>"


class Form:
    def __init__(self, result):
        self.result, self.title = result, result.modal["title"]
        inputs = [label["component"] for label in result.modal["components"]]
        self.values = {
            part["custom_id"]: [o["value"] for o in part["options"] if o.get("default")]
            if "options" in part
            else part.get("value") or ""
            for part in inputs
        }
        radios = (part["custom_id"] for part in inputs if part["type"] == discord.ComponentType.radio_group.value)
        self.values |= {name: "".join(self.values[name]) for name in radios}


class Person:
    """`await ada("rc", skill="Vision")` runs a command; it gives a Shown, or a Form."""

    def __init__(self, table, actor, channel):
        self._table, self.actor, self.channel = table, actor, channel
        self.id, self.mention = actor.id, actor.mention

    def at(self, channel):
        return Person(self._table, self.actor, channel)

    async def _answer(self, doing):
        before = self._table.env.backend.snowflake()
        last = [(shown, shown.text) for shown in self._table.public_messages(self.channel, most=1)]
        result = await doing
        assert result.acknowledged, "no interaction goes unanswered"
        if result.modal:
            return Form(result)
        plain = self._table.posted_beside(result, self.channel, after=before)
        standing = self._table.env.backend.messages.get(self.channel.id, {})
        added_to = [shown for shown, text in last if shown.message.id in standing and shown.text != text]
        return Shown(self._table, result.response or result.followups[0], result, plain, added_to)

    async def __call__(self, command, /, **options):
        options = {key: value.actor if isinstance(value, Person) else value for key, value in options.items()}
        if command in TAKE_DICE and "points" in options:
            options["points"] = str(options["points"])
        return await self._answer(self.actor.slash(self.channel, command, **options))

    async def tap(self, shown, label):
        with shown.on_the_phone():
            return await self._answer(self.actor.click(shown.message, label=label))

    async def pick(self, shown, *values):
        """Chooses in whichever of the message's menus has these values."""
        menu = next(menu for menu in shown.menus if values[0] in [option["value"] for option in menu["options"]])
        with shown.on_the_phone():
            return await self._answer(self.actor.select(shown.message, list(values), custom_id=menu["custom_id"]))

    async def submit(self, form, **changes):
        """What is not changed goes back as the form showed it."""
        typed = {key: [value] if isinstance(form.values[key], list) else value for key, value in changes.items()}
        values = {key: value for key, value in (form.values | typed).items() if value}
        return await self._answer(self.actor.submit_modal(form.result, values))

    async def choices(self, command, option, typed="", /, **filled):
        return await self.actor.autocomplete(self.channel, command, option, typed, **filled)

    async def suggested(self, command, option, typed="", /, **filled):
        return [choice["value"] for choice in await self.choices(command, option, typed, **filled)]


class Table:
    """`gm` and four players share `channel`. `admin` has Manage Server and no other part."""

    def __init__(self, env, path, dice, options):
        self.env, self.path, self.dice, self._options = env, path, dice, options
        self.connection = sqlite3.connect(path)
        self.readers = {}  # of the private messages that a walk has met, by their ids
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ada, self.ben, self.cleo, self.dev = map(self.person, ("gm", "ada", "ben", "cleo", "dev"))
        self.admin = self.person(
            "admin", self.guild.create_role("Admins", permissions=discord.Permissions(manage_guild=True))
        )

    @property
    def bot(self):
        return self.env.bot

    def person(self, name, *roles):
        return Person(self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel)

    def posted_beside(self, result, channel, *, after):
        """The channel's newer messages that are no part of the interaction's answer."""
        answers = {message.id for message in (result.response, *result.followups) if message}
        newest = takewhile(
            lambda each: each.id > after, reversed(self.env.backend.messages.get(channel.id, {}).values())
        )
        return [ResponseMessage(self.env, each) for each in list(newest)[::-1] if each.id not in answers]

    def public_messages(self, channel=None, most=None):
        """Newest first."""
        stored = reversed(self.env.backend.messages.get((channel or self.channel).id, {}).values())
        messages = (ResponseMessage(self.env, each) for each in stored)
        return [Shown(self, each) for each in islice((each for each in messages if not each.ephemeral), most)]

    def stranger(self):
        """A member of another server."""
        guild = self.env.create_guild("Elsewhere")
        return Person(self, guild.add_member(self.env.create_user("stranger")), guild.create_text_channel("general"))

    async def thread(self, name="thread", parent=None):
        parent = parent or self.channel
        made = await self.bot.get_channel(parent.id).create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(thread for thread in parent.threads if thread.id == made.id)

    async def seat(self, *names):
        """Starts a campaign, with an Investigator for each of the named players."""
        await self.gm("campaign start", name="Marrow Point")
        for name in names:
            sheet = dict(zip(("dice", "favoured", "belief", "ranks"), PARTY[name], strict=True))
            assert not (await getattr(self, name.lower())("investigator create", name=name, **sheet)).private

    def roll(self, *faces):
        """Scripts the next dice. After them, the dice are seeded."""
        assert not self.dice.left, f"{self.dice.left} were scripted and never rolled"
        self.dice.push(*faces)

    async def restart(self):
        await self.bot.services.database.close()
        await self.env.restart_bot(Veil(self.path, dice=self.dice, **self._options))

    def sql(self, query, *values):
        return self.connection.execute(query, values).fetchall()

    def stored(self):
        """All that play and notes have put on disk."""
        return [self.sql(f"SELECT * FROM {table}") for table in ("campaigns", "records", "journal")]

    async def game(self):
        """The game of the server's first campaign, as the bot holds it."""
        [first, *_] = await self.bot.services.directory.listings(self.guild.id)
        return (await self.bot.services.campaigns.get(first.id)).game

    async def being(self, name):
        return next(being for being in (await self.game()).beings.values() if being.name == name)

    async def refused(self, doing, words):
        """Awaits a command, a tap or a form that must give a private error with these words, and change nothing."""
        before = self.stored()
        shown = await doing
        assert shown.private and words in shown.plain.replace("\\", ""), shown
        assert self.stored() == before
        return shown

    def last_pinged(self):
        """Whom the latest reply pinged."""
        body = next(r.json for r in reversed(self.env.http_requests) if r.path.endswith("/callback"))
        return [int(user) for user in body["data"]["allowed_mentions"].get("users", [])]


@cache
def _new_database():
    """Made once, since running every migration takes longer than most tests."""
    with tempfile.TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "new.sqlite3", migrations())
        return path.read_bytes()


@asynccontextmanager
async def open_table(path, **options):
    if not path.exists():
        path.write_bytes(_new_database())
    options, dice = {"pause": 0, "shard_count": 1} | options, ScriptedDice()
    async with simcord.run(Veil(path, dice=dice, **options), settle_timeout=60) as env:
        # SimCord looks every 50 ms for whether the bot is done, which thousands of steps can't afford.
        env._validate_idle = lambda _: 0.001
        table = Table(env, path, dice, options)
        try:
            await env.settle()
            yield table
            for request in env.http_requests:
                check_request(request.path, request.json)
            # Whatever a test wrote must load again.
            assert is_intact(table.connection) and not list(rows_that_fail(table.connection))
        finally:
            table.connection.close()
            await env.bot.services.database.close()
