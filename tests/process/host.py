"""The real `veil run` as its own process, on the loopback Discord, with its database and its log."""

import asyncio

from benchmarks.loopback import Loopback
from tests.storage.disk import sql

NAMES = ("Ada", "Ben", "Cleo", "Dev", "Eve")
TOKEN_MARK = "interaction-token-"


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 (what is awaited happens in another process)
            await asyncio.sleep(0.005)


class Host(Loopback):
    """User 0 oversees, and users 1 to 5 play."""

    def __init__(self, folder, guilds=1):
        super().__init__(guilds)
        self.folder, self.path = folder, folder / "veil.sqlite3"
        self._seated = 0

    async def start(self):
        await self.launch(["veil", "run"], self.folder)

    async def seat(self, players=3):
        """Starts a campaign on the next free server, and returns where it is."""
        at, self._seated = (self._seated, 0), self._seated + 1
        await self.slash(0, "campaign start", at, name="Marrow Point")
        sheet = {"dice": "d8 d20 d6 d10 d4 d12", "favoured": "Mental", "belief": 2}
        for player, name in enumerate(NAMES[:players], 1):
            assert not (await self.slash(player, "investigator create", at, name=name, **sheet)).ephemeral
        return at

    @property
    def log(self):
        return (self.folder / "bot.log").read_text(errors="replace")

    def sql(self, query, *values):
        return sql(self.path, query, *values)

    def stored(self):
        return [self.sql(f"SELECT * FROM {table}") for table in ("campaigns", "records", "journal")]

    def saved(self):
        return {id for (id,) in self.sql("SELECT id FROM journal")}

    def saved_keys(self):
        """The keys that make actions happen once. A load's key is its preview's id."""
        return {key for (key,) in self.sql("SELECT once FROM journal WHERE once")}

    def typed(self, by, name, at, /, **options):
        """A command that is not yet delivered."""
        return self.interaction(2, by, at, self.command(name, options))

    def responses(self, interaction):
        """Every first response that the bot tried, even those that Discord refused."""
        return [body for _, path, body in self.sent if path.startswith(f"interactions/{interaction['id']}/")]

    async def send(self, interaction):
        """Delivers it, and waits for no reply."""
        await self._dispatch("INTERACTION_CREATE", interaction)

    async def together(self, *interactions):
        return await asyncio.gather(*map(self.deliver, interactions))

    def interaction(self, kind, by, at, data):
        """With a token that can be told from its id."""
        made = super().interaction(kind, by, at, data)
        return made | {"token": TOKEN_MARK + made["id"]}
