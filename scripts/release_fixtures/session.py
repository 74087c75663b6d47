"""The evening that is played for the fixtures: the sample case, left half way with much unfinished."""

import io
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path
from typing import Any

from PIL import Image

from scripts.release_fixtures.facts import history, route_of
from scripts.release_fixtures.server import MESSAGE_PARTS, PRIVATE, Answer, Json, Server, controls_on, open_server

PLAYERS = ("ada", "ben", "cleo")
SEATS = {
    "guild": None,
    "channels": dict.fromkeys(("table", "annex", "lobby")),
    "users": dict.fromkeys(("gm", "cogm", *PLAYERS, "dev")),
}
_PICTURE_SIZE = (48, 48)


def small_sample(checkout: Path) -> bytes:
    """The release's sample case as a zip. Its pictures are shrunk, to keep the fixtures small."""
    case, zipped = next((checkout / "bot").rglob("sample/case.md")), io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(case, case.name)
        for path in sorted(case.parent.glob("*.jpg")):
            with Image.open(path) as picture, archive.open(path.name, "w") as file:
                picture.resize(_PICTURE_SIZE).save(file, "JPEG")
    return zipped.getvalue()


class Session:
    """Plays, and remembers whom each private message is for and which forms are left open."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.readers: dict[str, str] = {}
        self.forms: list[Json] = []

    def _seen(self, user: str, answer: Answer) -> Answer:
        self.readers |= {message["id"]: user for message in answer.messages}
        return answer

    async def look(self, user: str, command: str, /, **options: Any) -> Answer:
        return self._seen(user, await self.server.run(user, command, **options))

    def _stored(self) -> list[Any]:
        return [history(self.server), *(self.server.sql(f"SELECT * FROM {name}") for name in ("campaigns", "records"))]

    async def do(self, user: str, command: str, /, **options: Any) -> Answer:
        """A command that must change something. A refusal would leave the fixtures short of what they claim."""
        before, answer = self._stored(), await self.look(user, command, **options)
        assert self._stored() != before, f"/{command} {options} did nothing: {answer.private}"
        return answer

    async def tap(self, user: str, answer: Answer, label: str = "") -> Answer:
        """With no label, it picks the first choice of the first menu."""
        found = [each for each in answer.controls if (each["label"] == label if label else "values" in each["data"])]
        assert found, f"no {label or 'menu'} on: {answer.public}{answer.private}"
        return self._seen(user, await self.server.use(user, found[0]))

    async def fill(self, user: str, command: str, options: Json | None = None, /, **typed: str) -> Json:
        """Opens a command's form and types in it, but does not send it."""
        form, parts = (await self.look(user, command, **options or {})).form, []
        assert form
        for part in (label["component"] for label in form["components"]):
            filled = {"type": part["type"], "custom_id": part["custom_id"]}
            offered = part.get("options", [])
            chosen = [each["value"] for each in [each for each in offered if each.get("default")] or offered[:1]]
            if "options" not in part and "style" in part:
                filled["value"] = typed.pop(part["custom_id"], part.get("value") or "")
            else:
                filled |= {"values": chosen, "value": next(iter(chosen), None)}
            parts.append({"type": 18, "component": filled})
        assert not typed, f"/{command}'s form has no {typed}"
        data = {"custom_id": form["custom_id"], "components": parts, "resolved": {}}
        return {"label": form["title"], "data": data, "message": None, "user": user, "channel": "table"}

    async def begin(self, case: bytes) -> None:
        await self.tap("gm", await self.look("gm", "case load", file=("case.zip", case)), "Begin")
        await self.do("gm", "campaign overseer", who=self.server.members["cogm"])
        for player in PLAYERS:
            await self.tap(player, await self.tap(player, await self.look(player, "help"), "Take a ready-made"))
        await self.do("gm", "campaign set", rule="lethality", value="hard")
        await self.do("gm", "phase", phase="Investigation")
        # Since 3.0.0, these two are combined in one message.
        for title in ("The yard", "The door"):
            card = await self.look("gm", "case show", name=title)
            await self.tap("gm", card, "Show the table")

    async def show_and_write(self) -> None:
        for title in ("The schoolroom", "The register", "The porch"):
            await self.do("gm", "note reveal", note=title)
        await self.do("cogm", "note reveal", note="The log book", to="Len")
        await self.do("gm", "note reveal", note="A whisper", to="Wyn, Anjali")
        await self.do("cogm", "note edit", note="The porch", text="Twelve pegs, and a marmalade cat asleep below.")
        await self.do("gm", "note edit", note="The kitchen", secret="The kettle whistles in a minor key.")
        await self.do("ada", "note add", title="Zoë’s hunch", text="The **lamp** still turns 🕯️", visibility="private")
        await self.do("cogm", "note add", text="Cogm suspects a second flock.", visibility="private")
        await self.do("ben", "note add", text="Len pockets the brass key unseen.", visibility="overseer")
        await self.do("cleo", "note add", text="Nobody trusts the tractor driver.", kind="clue")
        await self.do("gm", "note add", title="Spare omen", text="A raven taps twice.", secret="It was never a raven.")
        await self.do("gm", "note add", title="Dropped idea", text="The vicar arrives by sledge.")
        await self.do("gm", "note delete", note="Dropped idea")

    async def play_turns(self) -> None:
        await self.do("gm", "counter add", name="Hidden dread", size=6, secret="The roof gives way at last.")
        await self.do("gm", "counter change", counter="Knocks", hidden=False)
        await self.do("ben", "counter add", name="Flask refills", size=3, count=2)
        await self.do("gm", "next")
        await self.do("gm", "threat", points=3, reason="Tess calls from upstairs")
        await self.do("ada", "rc", skill="Analysis", difficulty="12", reason="Comparing both hands")
        await self.do("ben", "rc", skill="Hearing", difficulty="9", secret=True, reason="Eavesdropping on Colin")
        await self.do("gm", "entity add", name="Pale hound", description="It leaves no prints.")
        await self.do("cogm", "entity reveal", who="Pale hound")
        await self.do("gm", "entity add", name="Lurking ram", description="Horns scrape the lintel.")
        await self.do("gm", "vitality damage", points="30", who="Len")
        await self.do("gm", "condition add", condition="Tired", who="Wyn", duration="3 turns", note="Up since dawn")
        await self.do("gm", "fear add", points="9", who="Anjali")
        await self.do("gm", "undo")
        await self.do("ada", "investigator edit", gear="storm lantern")
        await self.do("gm", "next")
        await self.do("gm", "split", channel="annex", who="Wyn")
        await self.do("cogm", "note reveal", channel="annex", note="The loft")
        call = await self.do("gm", "call", skill="Vision", difficulty="14", stakes="2d10 Fear", reason="Frost moves")
        await self.tap("ada", call, "Roll")

    async def leave_unfinished(self) -> None:
        for user, command, options in [
            ("gm", "board", {}),
            ("gm", "screen", {}),
            ("gm", "case show", {}),
            ("gm", "case show", {"name": "The door"}),
            ("gm", "case show", {"name": "The Shepherd"}),
            ("gm", "history", {}),
            ("ben", "case show", {"name": "The log book"}),
            ("ben", "aid", {}),
            ("ben", "sheet", {}),
            ("ada", "assist", {"skill": "Vision"}),
            ("ada", "note list", {}),
            ("cleo", "forget", {}),
        ]:
            await self.look(user, command, **options)
        self.forms.append(await self.fill("cleo", "note add", text="Half a thought about sheep"))
        # Refused for its length, so what was typed waits behind a button.
        refused = await self.fill("gm", "campaign table", {"table": "Omens"}, rows="A crow falls\n" + "long " * 80)
        self._seen("gm", await self.server.use("gm", refused))
        unfinished = await self.fill("dev", "investigator create", name="Devika Thorn")
        self._seen("dev", await self.server.use("dev", unfinished))

    def transcript(self) -> Json:
        """Every Undo, and one of each other control. A public one is tried by an Overseer and by a player."""
        server, controls = self.server, {}
        channels = {str(channel.id): name for name, channel in server.channels.items()}
        every = (server.payload(each) for channel in server.env.backend.messages.values() for each in channel.values())
        messages = [{key: each[key] for key in ("id", "channel_id", *MESSAGE_PARTS)} for each in every]
        for message in messages:
            for control in controls_on(message):
                is_undo = route_of(control) == "undo"
                users = [self.readers[message["id"]]] if message["flags"] & PRIVATE else ["gm", "ben"][: 2 - is_undo]
                for user in users:
                    key = (user, route_of(control), control["label"], is_undo and message["id"])
                    where = {"user": user, "channel": channels[message["channel_id"]], "message": message["id"]}
                    controls[key] = control | where
        used = {control["message"] for control in controls.values()}
        return {
            "guild": server.guild.id,
            "channels": {name: channel.id for name, channel in server.channels.items()},
            "users": {name: member.id for name, member in server.members.items()},
            "live_messages": [each for each in messages if each["id"] in used or not each["flags"] & PRIVATE],
            "controls": [*controls.values(), *self.forms],
        }


async def play(checkout: Path, folder: Path, scratch: Path) -> Json:
    """Writes the database and the exports into `folder`, and returns the transcript."""
    case, path, imports = small_sample(checkout), scratch / "played.sqlite3", []
    (folder / "case-as-loaded.zip").write_bytes(case)
    async with open_server(path, folder, SEATS) as server:
        session = Session(server)
        await session.begin(case)
        await session.show_and_write()
        await session.play_turns()
        await session.leave_unfinished()
        transcript = session.transcript()
        for kind, exporter, importer, channel in [
            ("campaign", "gm", "gm", "lobby"),
            ("investigator", "ada", "dev", "table"),
        ]:
            [(name, data)] = (await server.run(exporter, f"{kind} export")).files.items()
            file = kind + Path(name).suffix
            (folder / file).write_bytes(data)
            imports.append({"file": file, "user": importer, "channel": channel, "command": f"{kind} import"})
        [data] = (await server.run("gm", "case export")).files.values()
        (folder / "case.zip").write_bytes(data)
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("VACUUM INTO ?", [str(folder / "veil.sqlite3")])
    return transcript | {"imports": imports}
