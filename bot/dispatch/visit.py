"""One user's request, and the one path that every game action takes."""

import asyncio
import inspect
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager, nullcontext
from typing import Any, NamedTuple, TypeVar

import discord

from bot.campaigns.access import Member
from bot.campaigns.cache import Campaign
from bot.dispatch.services import Services
from bot.errors import AlreadyDone, NoCampaign
from bot.features.board.access import renewing_the_board, with_advice
from bot.features.casebook.cards import with_full_counters
from bot.files.pictures import Picture, prepare
from bot.listings import Listing
from bot.messages import fitting, forms
from bot.messages.replies import Reply, Sent
from bot.results import cards, prompts  # noqa: F401
from bot.results import views as results
from bot.results.replies import action_reply
from bot.storage import drafts
from bot.storage.readers import reading_for
from engine.action.entry import Entry
from engine.action.play import Play
from engine.action.requests import NeedsChoice, Unfinished
from engine.action.visibility import TABLE, Sight, Viewer
from engine.errors import Refusal
from engine.model.game import Game
from engine.model.kinds import Draft
from engine.rules.assists import HandRequest

D = TypeVar("D", bound=Draft)
# An action that must first read the journal is a coroutine.
Action = Callable[[Play], object]

_NO_GAME = Game()
_MANY_EVENTS = 50


class Done(NamedTuple):
    """A committed action, the game as it left it, and whatever the action returned."""

    entry: Entry
    game: Game
    outcome: Any


def _finish(play: Play, outcome: object) -> Done:
    return Done(play.entry(), play.game, outcome)


def _names_pictures(reply: Reply) -> bool:
    return bool(reply.pictures or reply.thumbnail) or any(map(_names_pictures, reply.also))


class Visit:
    """One command, tap or form: who it is from, and the campaign that it concerns."""

    def __init__(self, services: Services, interaction: discord.Interaction) -> None:
        self.services, self.interaction, self.id = services, interaction, interaction.id
        self.member = Member(interaction)
        self.viewer = Viewer(self.member.id, channel=interaction.channel_id or 0)
        self._listing: Listing | None = None
        self._campaign: Campaign | None = None
        self.typed: Collection[str] = ()
        self._drawn_after: tuple[int, int] | None = None
        self._until_the_end = ExitStack()
        self._has_place = self._has_turn = False
        data: Any = interaction.data
        self.picked: Sequence[str] = data.get("values", ())
        self.fields, self.picks, self.uploads = forms.submitted(interaction)

    async def enter(self, campaign: int = 0, *, load: bool = True) -> None:
        """Finds the campaign that a button carries, or else the one that applies in this channel."""
        reading_for.set(self.member.account)
        listings = await self.services.directory.listings(self.member.guild) if self.member.guild else []
        if campaign:
            self._listing = next((each for each in listings if each.id == campaign and each.deleted_at is None), None)
            if self._listing is None:
                raise Refusal("That belongs to a campaign that is no longer on this server.")
        else:
            self._listing = self.member.campaign_among(listings)
        if self._listing:
            self.viewer = self.viewer._replace(overseer=self.member.oversees(self._listing))
        if self._listing and load:
            self._campaign = await self.services.campaigns.get(self._listing.id)
            if not self.viewer.overseer:
                self._campaign.untrack_overseer_views_of(self.member.id)
            let_in = bool(self._campaign.posts) and self._campaign.reach.look(self.interaction)
            # The bot may have stopped between a commit and its edits.
            if self._campaign.mending or let_in:
                self._campaign.mending = False
                self.services.live.touch(self._campaign)

    def leave(self) -> None:
        """The reply's buttons then go by the channel that they are in."""
        self._listing = self._campaign = None

    @asynccontextmanager
    async def heavy(self) -> AsyncIterator[None]:
        """Waits for a turn at heavy work, or refuses. Enter it before reading anything, and never under a lock.

        It may be nested. The place in the queue is kept until the reply is out, as that may hold a large file.
        """
        if self._has_turn:
            yield
            return
        queue, server = self.services.heavy_work, self.member.account
        if not self._has_place:
            self._until_the_end.enter_context(queue.place(server, self.member.id))
            self._has_place = True
        async with queue.turn(server):
            self.services.require_open()
            self._has_turn = True
            try:
                yield
            finally:
                self._has_turn = False

    def end(self) -> None:
        self._until_the_end.close()

    @property
    def campaign_id(self) -> int:
        """0 where there is none."""
        return self._listing.id if self._listing else 0

    @property
    def listing(self) -> Listing:
        if self._listing is None:
            raise NoCampaign
        return self._listing

    @property
    def campaign(self) -> Campaign:
        if self._campaign is None:
            raise NoCampaign
        return self._campaign

    @property
    def game(self) -> Game:
        """With no campaign, an empty game on the default rules."""
        return self._campaign.game if self._campaign else _NO_GAME

    @property
    def sight(self) -> Sight:
        return Sight(self.game, self.viewer)

    @property
    def has_acted(self) -> bool:
        return self._drawn_after is not None

    @property
    def tapped(self) -> int:
        """The id of the message whose button was tapped."""
        return self.interaction.message.id if self.interaction.message else self.id

    async def sight_of(self, entries: Iterable[Entry], viewer: Viewer | None = None) -> Sight:
        return await self.campaign.sight_of(entries, viewer or self.viewer)

    async def act(
        self,
        action: Action,
        *,
        reason: str | None = None,
        secret: bool = False,
        once: int = 0,
        heavy: bool = False,
        pictures: Collection[Picture] = (),
    ) -> Done:
        """Runs one engine action under the campaign's lock, and commits it.

        Of actions with the same `once`, only the first is taken. A `heavy` one queues, and runs in a thread.
        `pictures` are stored with it, if it leaves a record that names them.
        """

        async def run() -> Done:
            play = Play(self.game, self.viewer, self.services.dice, once or self.id)
            play.reason = reason or ""
            if secret:
                play.keep_secret()
            if heavy:
                return await asyncio.to_thread(lambda: _finish(play, action(play)))
            pending = action(play)
            outcome = await pending if inspect.isawaitable(pending) else pending
            if len(play.events) + sum(len(entry.changes) for entry in play.repeats) > _MANY_EVENTS:
                return await asyncio.to_thread(_finish, play, outcome)
            return _finish(play, outcome)

        if (campaign := self._campaign) is None:
            done = await run()
            if once and not self.services.claim(once):
                raise AlreadyDone
            return done
        # Under load, actions then run one after another, which is faster than by turns with reading Discord's events.
        await asyncio.sleep(0)
        async with self.heavy() if heavy else nullcontext(), campaign.lock:
            done = await run()
            await campaign.commit(done.entry, done.game, pictures)
            self._drawn_after = campaign.commits, campaign.history_version
        self.services.live.follow(campaign, done.entry, prompted=bool(once))
        return done

    async def play(
        self,
        action: Action,
        *,
        reason: str | None = None,
        secret: bool = False,
        once: int = 0,
        heavy: bool = False,
        pictures: Collection[Picture] = (),
    ) -> Reply:
        """An action, and its result as its audience may see it. One that lacks something asks for it, and waits."""
        try:
            done = await self.act(action, reason=reason, secret=secret, once=once, heavy=heavy, pictures=pictures)
        except Unfinished as unfinished:
            asked = await self._ask(unfinished, once)
            if pictures:
                async with self.campaign.lock:
                    await self.campaign.store(await self.campaign.album.holding(self.game, pictures, once or self.id))
            return asked
        if len(done.entry.events) > _MANY_EVENTS:
            return await asyncio.to_thread(lambda: fitting.fitted(self.present(done)))
        return self.present(done)

    async def _ask(self, unfinished: Unfinished, draft: int) -> Reply:
        sight, request = self.sight, unfinished.request
        saved = await self.save_draft(request, draft)
        if isinstance(unfinished, NeedsChoice):
            return prompts.menu(unfinished, saved)
        assert isinstance(request, HandRequest)
        asked = prompts.hand_wanted(request, saved, sight)
        return Reply(asked.text, update=True, also=[asked]) if draft else asked

    def present(self, done: Done) -> Reply:
        table, own = Sight(done.game, TABLE), Sight(done.game, self.viewer)
        if self._campaign is None:
            return results.without_campaign(own.entry(done.entry))
        return action_reply(done.entry, table, own, self.typed)

    def replace_used_prompt(self, reply: Reply) -> Reply:
        """For a tap that uses up a private message. If that can't be edited later, it must show the outcome now."""
        tapped = self.interaction.message
        if tapped is None or not tapped.flags.ephemeral or reply.update:
            return reply
        post = self._campaign and self._campaign.posts.get(tapped.id)
        if post and self.services.outbox.can_edit(post.where):
            return reply
        if reply.private:
            return reply.replace(update=True)
        return Reply(reply.text, update=True, also=reply.unfolded())

    def finished(self, reply: Reply) -> Reply:
        """Sees that each message with a card is kept true, and tells the next Overseer of a board that can't be."""
        if (campaign := self._campaign) is None:
            return reply
        if reply.update and reply.private and self.interaction.message and self.interaction.message.flags.ephemeral:
            campaign.posts.pop(self.interaction.message.id, None)
        if self.viewer.overseer:
            reply = with_full_counters(reply, campaign, self.viewer)
        reply = renewing_the_board(reply, campaign, self.interaction)
        return self._tracked(campaign, with_advice(reply, campaign, self.interaction, overseer=self.viewer.overseer))

    def refused(self, reply: Reply) -> Reply:
        """A tap on a board that has fallen behind is refused, and must mend it all the same."""
        if (campaign := self._campaign) is None:
            return reply
        return self._tracked(campaign, renewing_the_board(reply, campaign, self.interaction))

    def _tracked(self, campaign: Campaign, reply: Reply) -> Reply:
        commits, history_version = self._drawn_after or (campaign.commits, campaign.history_version)
        live, card, tapped = self.services.live, reply.card, self.interaction.message

        async def sent(where: Sent | None) -> None:
            assert card
            if where:
                await live.register(campaign, where, reply, self.viewer, commits + 1)
            elif reply.update and tapped:
                live.touch(campaign, stored=[card.subject])
            # Play may have moved on while it was on its way, and replies can reach Discord in any order.
            if campaign.history_version != history_version or (reply.update and campaign.commits != commits):
                live.touch(campaign, stored=[card.subject])
            elif card.live and campaign.commits != commits:
                live.touch(campaign)

        if not (card or reply.also):
            return reply
        return reply.replace(sent=sent if card else reply.sent, also=[self._tracked(campaign, r) for r in reply.also])

    async def illustrated(self, reply: Reply) -> Reply:
        if self._campaign is None or not _names_pictures(reply):
            return reply
        sending = self.services.heavy_work.sending_pictures(self.member.account)
        await sending.acquire()
        self._until_the_end.callback(sending.release)
        return await self._campaign.album.illustrated(reply)

    async def save_draft(self, draft: Draft, id: int = 0) -> int:
        member = self.member
        statements = drafts.put(id or self.id, member.guild, member.id, member.now, draft)
        if member.guild:
            await self.services.allowance.require(member.guild, statements, playing=True)
        await self.services.database.write(*statements)
        return id or self.id

    async def draft(self, kind: type[D], id: int, *, anyones: bool = False) -> D:
        draft, author = await drafts.load(self.services.database, id, self.member.guild) or (None, 0)
        if not isinstance(draft, kind) or not (anyones or author == self.member.id):
            raise Refusal("That has expired, or is someone else's. Run the command again.")
        return draft

    async def download(self, file: discord.Attachment) -> bytes:
        """Call it inside `heavy`, along with whatever reads the bytes."""
        async with self.heavy():
            return await self.services.outbox.download(file)

    async def pictures(self, upload: discord.Attachment | None) -> list[Picture]:
        """An upload, if there is one, ready for `act`. A record holds each one's `name`."""
        if upload is None:
            return []
        async with self.heavy():
            return [await asyncio.to_thread(prepare, await self.download(upload))]
