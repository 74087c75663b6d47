"""A campaign that 1.0.0 played reads today as 1.0.0 showed it, and the controls that 1.0.0 posted still work.

1.0.0 itself wrote all of fixtures/1.0.0-played, which never changes. Each control was used from the saved state.
"""

import json
import re
import shutil
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from simcord.backend.models import Message

from tests.flows.support.discord_limits import walk
from tests.flows.support.moments import Moment
from tests.flows.support.table import Form, Person, as_read, open_table
from tests.flows.support.walk_steps import Control
from tests.flows.support.walker import Walk

FOLDER = Path(__file__).parents[2] / "fixtures" / "1.0.0-played"

# Deliberate changes of wording, one a line: a pattern in what 1.0.0 said, and what is said now. They apply in order.
REWORDED = [
    (r"make an Investigator below, then roll with /rc\.", "take a ready-made or make an Investigator, below."),
    (r"/board shows the table, and /help", "/case load brings in a mystery, and /help"),
    # The dead have no Conditions.
    (r"(?s)(\*\*Fay\*\* · Clerk.*?)\*\*Conditions\*\*\n.*?\n\n", r"\1"),
    (r"\*\*Fay\*\*\n- Unconscious\n- Bleeding.*\n\n|\n\n\*\*Fay\*\*\n- Unconscious\n- Bleeding.*", ""),
    # What is left of a duration counts a go that is still to come in this Round.
    (r"(Hindered \(|Hindered · )2 Rounds left", r"\g<1>3 Rounds left"),
    (r"(Burning \(|Burning · −3 Vitality each time · )3 Rounds left", r"\g<1>4 Rounds left"),
    (r"(\*\*Dev\*\* fails on Computers: 19 vs RC 20)", r"~~\1~~ (rerolled)"),
    (r"(Cleo\*\* is Terrified, .*Flight\*\*)", r"\1 · takes 5 damage and is Fine, Vitality 95/100"),
    (r"(\*\*Something unseen\*\* hits \S+ \S+) with something: \d+ vs RC \d+", r"\1"),
    # What the table saw stays seen.
    (r"Something unseen(\*\* fails on Vision)", r"Decoy\1"),
    (r"Something unseen(\*\* with Sword.*)", r"Drowned Dog\1 · **Drowned Dog** is defeated"),
    (r"(forgotten\*\* hits \*\*)Something unseen", r"\1Drowned Dog"),
    (r"(\*\*Ghoul\*\* hits \*\*Ada Marsh\*\* with) something", r"\1 Claws"),
    (r"(\*\*Ben\*\* hits \*\*Ghoul\*\* with) something", r"\1 Axe"),
    (r" with something", ""),
    (r"Ranks: Athletic 2, Analysis 5, First Aid 0", "Ranks: Analysis 4 → 5, First Aid 3 → 0, Athletic 0 → 2"),
    (r"Gear: (\+\w+), (−.*)", r"Gear: \2, \1"),
    (r"Death Marks: none", "Death Marks: 0"),
    (
        r"\*\*(Clue|Note)\*\* revealed, for the table, by \w+(: .*)(?:\nGame time.*)?",
        lambda m: f"A {m[1].lower()} is revealed{m[2]}",
    ),
]

# Lines that only one of the two shows, on purpose. They are left out of both.
NOT_COMPARED = [
    r".*\*\*(Decoy|Drowned Dog)\*\* is revealed",
    r"Changed by <@\d+>",
    r"(title|secret|picture): ",
    r"\*\*Clues, as they were found\*\*|\d+\. .*",
    r"`[\d–]+` (Winded|A split lip|Dry mouth|Shaking)",
]

# What is shown now that 1.0.0 had no counterpart of.
ADDED = r"\*\*Waiting on\*\* .*\n\n"


def transcript():
    return json.loads((FOLDER / "transcript.json").read_text(encoding="utf-8"))


def reworded(texts):
    for pattern, replacement in REWORDED:
        texts = [re.sub(pattern, replacement, text) for text in texts]
    return texts


def message_text(message):
    parts = (part.get(key) for part in walk(message["embeds"]) for key in ("title", "description", "text"))
    audience = "private" if message.get("flags", 0) & 64 else "public"
    return re.sub(ADDED, "", as_read("\n".join([f"[{audience}]", message["content"], *filter(None, parts)])))


def form_text(modal):
    form = Form(SimpleNamespace(modal=modal))
    return "\n".join([f"[form] {form.title}", *(f"{name}: {value}" for name, value in form.values.items())])


class Reopened:
    """The server that 1.0.0 played on, with the same ids, a day later."""

    def __init__(self, table, saved):
        self.table, self._saved, self._walk = table, saved, Walk(table)
        env = table.env
        env.backend.advance_clock(24 * 60 * 60)
        guild = env.create_guild("Marrow Point", id=saved["guild"])
        self.channels = {
            name: self._made(guild.create_text_channel, name, id) for name, id in saved["channels"].items()
        }
        self.members = {
            name: guild.add_member(self._made(env.create_user, name, id)) for name, id in saved["users"].items()
        }
        self._start = Moment(table)

    def _made(self, make, name, id):
        with patch.object(self.table.env.backend, "snowflake", lambda: id):
            return make(name)

    def _post(self, message):
        backend, id, channel = self.table.env.backend, int(message["id"]), int(message["channel_id"])
        parts = {key: message[key] for key in ("content", "timestamp", "embeds", "components", "flags")}
        backend.messages.setdefault(channel, {})[id] = Message(id, channel, backend.bot_user.id, **parts)

    def person(self, name, channel="table"):
        return Person(self.table, self.members[name], self.channels[channel])

    def rewind(self):
        self._start.rewind()
        for message in self._saved["live_messages"]:
            self._post(message)

    async def look_up(self, asked):
        """Every page, each followed by the cards of its notes, and any Markdown file."""
        person, texts = self.person(asked["user"], asked["channel"]), []
        page = await person(asked["command"], **asked["options"])
        while True:
            texts.append(re.sub(ADDED, "", page.text))
            texts += [data.decode() for name, data in (await page.files()).items() if name.endswith(".md")]
            if asked["command"] == "note list":
                for option in [option for menu in page.menus for option in menu["options"]]:
                    texts.append((await person.pick(page, option["value"])).also[0].text)
            if "Older" not in page.buttons:
                return texts
            page = await person.tap(page, "Older")

    async def use(self, posted):
        if posted["message"]:
            self._post(posted["message"])
        self.table.roll(*posted["faces"])
        control = Control(posted["label"], posted["data"], posted["message"])
        return await self.press(posted, control)

    async def press(self, posted, control):
        return await self._walk.press(self.person(posted["user"], posted["channel"]), control, ())

    async def game(self, posted):
        return (await self.table.bot.services.campaigns.get(int(posted["data"]["custom_id"].split(":")[1]))).game

    async def press_button(self, posted, step, label):
        return await self.press(posted, next(c for c in self._walk.controls(step) if c.label.startswith(label)))


def answers(step):
    """A used-up private message now takes the outcome's line before the table is told."""
    if step.form:
        return [form_text(step.form)]
    first, *rest = step.messages
    echoed = rest and first["content"] == rest[0]["content"] and first.get("flags", 0) & 64 and not first["embeds"]
    echoed = echoed or (rest and "note-edit" in str(first["components"]))  # A note's card is drawn again instead.
    return [message_text(each) for each in (rest if echoed else step.messages)]


@asynccontextmanager
async def reopened(folder, saved):
    path = Path(shutil.copy(FOLDER / "veil.sqlite3", folder))
    with closing(sqlite3.connect(path)) as copy, copy:
        # Drafts and deleted campaigns expire by the real date.
        copy.execute("UPDATE drafts SET saved_at = ?", [int(time.time())])
        copy.execute("UPDATE campaigns SET deleted_at = ? WHERE deleted_at IS NOT NULL", [int(time.time())])
    async with open_table(path, patience=600) as table:
        server = Reopened(table, saved)
        await table.env.settle()
        server.rewind()
        yield server


def lines(texts):
    """So that a failure shows the lines that differ."""
    every = (line for text in texts for line in [*text.split("\n"), "―"])
    return [line for line in every if not any(re.fullmatch(pattern, line) for pattern in NOT_COMPARED)]


async def check_look_ups(server, look_ups, after="nothing"):
    for asked in look_ups:
        what = f"{asked['user']}'s /{asked['command']} {asked['options']}, after {after}"
        assert lines(await server.look_up(asked)) == lines(reworded(asked["texts"])), what


async def test_every_look_up_reads_as_it_did(tmp_path):
    saved = transcript()
    async with reopened(tmp_path, saved) as server:
        await check_look_ups(server, saved["look_ups"])


async def check_undo_and_redo(server, posted, step, what):
    """1.0.0 went by whole records. It now goes through, with any actions that depended on it, and Redo restores it."""
    before = await server.game(posted) if "depended on" in step.words else None
    if before:
        step = await server.press_button(posted, step, posted["label"])
    assert re.search("Undone: |Redone: ", step.words), (what, step)
    if before:
        await server.press_button(posted, step, "Redo" if posted["label"] == "Undo" else "Undo")
        assert await server.game(posted) == before, what


async def test_every_posted_control_does_what_it_did(tmp_path):
    saved = transcript()
    async with reopened(tmp_path, saved) as server:
        for posted in saved["controls"]:
            what = f"{posted['user']}'s {posted['label']} ({posted['data']['custom_id']})"
            step, route = await server.use(posted), posted["data"]["custom_id"].partition(":")[0]
            if "depended on:" in step.words or "A later action changed" in posted["texts"][0]:
                await check_undo_and_redo(server, posted, step, what)
            elif route == "rules":
                assert lines(answers(step))[1].startswith(f"**{posted['label']}**"), what
            elif posted["refused"]:
                assert step.refused, what
            else:
                assert lines(answers(step)) == lines(reworded(posted["texts"])), what
                assert not step.refused and not server.table.dice.left, what
                await check_look_ups(server, posted["then"], after=what)
            server.rewind()


async def test_its_exports_come_in_as_the_same_sheets(tmp_path):
    saved = transcript()
    async with reopened(tmp_path, saved) as server:
        for imported in saved["imports"]:
            file = (imported["file"], (FOLDER / imported["file"]).read_bytes())
            await server.person(imported["user"], imported["channel"])(imported["command"], file=file)
            await check_look_ups(server, imported["then"], after=imported["file"])
