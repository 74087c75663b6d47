"""Redraws posted messages that have become outdated, whatever the cause."""

import asyncio
import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.campaigns.cache import Campaign, Campaigns, Version
from bot.campaigns.posts import Post, fingerprint, from_rows, investigation_subject
from bot.errors import StorageError, log_fault
from bot.live.moments import with_moments
from bot.messages.outbox import Edited, Outbox
from bot.messages.replies import FOLLOWED, Live, Reply, Sent
from bot.storage import posts
from bot.wording.text import with_names
from engine.action.entry import Entry
from engine.action.visibility import Viewer, everyone_at
from engine.errors import Refusal
from engine.model.jots import Jot

log = logging.getLogger(__name__)

_MAX_RETRIES, _OUTAGE_SECONDS = 5, 120
_MAX_CHANNELS = 10
_MAX_PRIVATE, _MAX_NOT_LIVE, _TRIM_EVERY = 40, 8, 8
_LATEST = 25  # how many recent messages are checked when the Investigation changes
_EDITS_AT_ONCE = 4  # for one campaign, because each edit takes a connection


@dataclass
class _Work:
    """The redraws that are waiting for one campaign."""

    task: asyncio.Task[None]
    pending: bool = False  # another pass is needed; each one checks all live messages
    only_actions: bool = True  # nothing else has outdated them, so a private one that was drawn since is current
    subjects: dict[int, int] = field(default_factory=dict)  # the changed ids, each with the commit that changed it
    stored: set[int] = field(default_factory=set)  # the subjects whose posts must be looked up on disk
    latest: bool = False  # check the latest public messages, whatever they are about
    retries: int = 0
    at_once: bool = False


def _trim(campaign: Campaign) -> None:
    """Forgets older private messages, and older public ones that are not live, which stay on disk."""
    known = campaign.posts
    private = [message for message, post in known.items() if post.where.private]
    not_live = [message for message, post in known.items() if not (post.where.private or post.live)]
    for message in private[:-_MAX_PRIVATE]:
        del known[message]
    for message in not_live[:-_MAX_NOT_LIVE]:
        campaign.subjects_in_memory.difference_update([part.subject for part in known.pop(message).card.parts])


def _is_current(post: Post, campaign: Campaign) -> bool:
    return post.where.private and post.as_of > campaign.version.commits


class Redrawer:
    """Keeps posted messages up to date.

    Each campaign has one worker at a time. It waits `pause` seconds, then edits the messages that are outdated. If
    Discord refuses an edit, play continues.
    """

    def __init__(self, outbox: Outbox, pause: float) -> None:
        self._outbox, self._pause = outbox, pause
        self._work: dict[int, _Work] = {}
        self._after_outage: dict[int, asyncio.TimerHandle] = {}
        self._overdue: dict[int, set[int]] = {}
        self._being_replaced: set[int] = set()  # the ids of messages
        # For each message whose tap is being answered, the redraws put off: its subject, or None for a live check.
        self._tapped: dict[int, list[int | None]] = {}
        self._stopping = False

    def follow(self, campaign: Campaign, entry: Entry, draft: int = 0) -> None:
        """Schedules the redraws for a committed action. `draft` is the one that was waiting for this action, if any."""
        subjects, stored = set[int](), {*entry.undone, *entry.restored, *[id for id, _ in entry.revealed]}
        for change in entry.changes:
            if (slot := change.key.partition(":")[2]).isdigit():
                subjects.add(id := int(slot))
                if change.kind in FOLLOWED and not change.made:
                    stored.add(id)
                elif change.kind in FOLLOWED and id >= entry.id:  # It is new, so it has no posts yet.
                    campaign.subjects_in_memory.add(id)
            if change.kind is Jot and isinstance(jot := change.dropped or campaign.game.get(change.key), Jot):
                subjects.add(jot.thing_id)  # A jot is drawn on its thing's card.
        stored |= entry.corrected()
        if entry.replaces:
            stored.add(entry.replaces.entry)
        if entry.is_undo_or_redo:
            stored.add(investigation_subject(entry.investigation))
        if draft:
            stored.add(draft)
        latest = entry.changed_investigation
        if stored or latest or any(entry.changes or post.live for post in campaign.posts.values()):
            self._add_work(campaign, subjects, stored).latest |= latest

    @contextmanager
    def answering(self, campaign: Campaign, message: int) -> Iterator[None]:
        """Puts off redraws of a tapped message, since the tap's own reply may bring it up to date."""
        outdated = self._tapped.setdefault(message, [])
        try:
            yield
        finally:
            if self._tapped.get(message) is outdated:
                del self._tapped[message]
                if outdated:
                    self.schedule(campaign, stored=[subject for subject in outdated if subject is not None])

    def schedule(self, campaign: Campaign, subjects: Iterable[int] = (), stored: Collection[int] = ()) -> None:
        """Schedules a redraw of the live messages, and of those about these ids.

        `stored` ones are also looked up on disk.
        """
        self._add_work(campaign, subjects, stored).only_actions = False

    def _add_work(self, campaign: Campaign, subjects: Iterable[int], stored: Collection[int]) -> _Work:
        if (work := self._work.get(campaign.id)) is None:
            work = self._work[campaign.id] = _Work(asyncio.create_task(self._catch_up(campaign)))
        work.pending = True
        work.stored.update(stored)
        work.subjects.update(dict.fromkeys([*subjects, *stored], campaign.version.commits))
        return work

    async def redraw_after_restart(self, campaigns: Campaigns, ids: list[int]) -> None:
        """Redraws these campaigns' messages, one campaign at a time so that play is not delayed."""
        for id in ids:
            try:
                campaign = await campaigns.get(id)
            except StorageError:
                continue  # The error is already logged.
            except Exception as error:
                log_fault(log, "Loading a campaign to redraw it", error)
                continue
            if campaign.needs_redraw:
                campaign.needs_redraw = False
                self.schedule(campaign)
                self._work[id].at_once = True
                await asyncio.wait([self._work[id].task])

    async def register(self, campaign: Campaign, where: Sent, reply: Reply, viewer: Viewer, as_of: int) -> None:
        """Starts tracking a reply with a card, once it has been sent."""
        assert reply.card
        card, reader = reply.card, viewer if where.private else everyone_at(where.channel)
        if (held := campaign.posts.get(where.message)) and held.card != card and card in held.card.parts:
            self._mark_unknown(campaign, where.message)  # It gained a part while this reply was on its way.
            return
        post = Post(where, card, reply.live, reader, fingerprint(reply), as_of)
        self._keep(campaign, post)
        if len(campaign.posts) % _TRIM_EVERY == 0:
            _trim(campaign)
        if card.is_link_target and any(each.card.has_links for each in campaign.posts.values()):
            self.schedule(campaign)
        if card.one_in_a_channel:
            same_kind = [each for each in campaign.posts.values() if type(each.card) is type(card) and each != post]
            here = (each for each in same_kind if each.where.channel == where.channel)
            for old in dict.fromkeys([*same_kind[:-_MAX_CHANNELS], *here]):
                self._untrack(campaign, old)
                await self._outbox.delete(old.where)

    async def replace(self, campaign: Campaign, post: Post, reply: Reply, drawn_at: Version) -> bool:
        """Edits a public message at once, to show a card with more parts. False if it may not show them."""
        assert reply.card
        message = post.where.message
        # The edit must not change the older parts, as that could reveal a secret action. Live ones change anyway.
        if not post.live:
            current = await post.card.draw(campaign, post.viewer)
            if not current or fingerprint(with_moments(current, campaign.game)) != post.drawn:
                return False
        if message in self._being_replaced or campaign.posts.get(message) is not post:
            return False
        new = post._replace(card=reply.card, live=reply.live, drawn=fingerprint(reply), as_of=drawn_at.commits + 1)
        campaign.posts[message] = new  # Before the edit, so that nothing draws the old card meanwhile.
        self._being_replaced.add(message)
        try:
            done = await self._edit(campaign, post, reply, buttons_only=False) is Edited.DONE
        finally:
            self._being_replaced.remove(message)
        is_untouched = campaign.posts.get(message) is new
        if not done:
            self._untrack(campaign, new)  # A redraw may have stored it meanwhile.
        self._keep(campaign, new if done else post)
        if not (done and is_untouched and campaign.version.history == drawn_at.history):
            self._mark_unknown(campaign, message)
        return done

    def _keep(self, campaign: Campaign, post: Post) -> None:
        campaign.posts[post.where.message] = post
        if not post.where.private:
            campaign.database.write_soon(posts.put(campaign.id, post.rows()))

    def _untrack(self, campaign: Campaign, post: Post) -> None:
        campaign.posts.pop(post.where.message, None)
        if not post.where.private:
            campaign.database.write_soon(posts.drop(campaign.id, post.rows()))

    def begin_shutdown(self) -> None:
        """Cancels redraws that are waiting to retry. The next start does them again."""
        self._stopping = True
        for timer in self._after_outage.values():
            timer.cancel()
        for work in self._work.values():
            if work.retries:
                work.task.cancel()

    async def drain(self) -> None:
        while self._work:
            await asyncio.wait([work.task for work in self._work.values()])

    async def _catch_up(self, campaign: Campaign) -> None:
        work, turn = self._work[campaign.id], asyncio.Semaphore(_EDITS_AT_ONCE)

        async def redraw(post: Post, *, whole: bool) -> bool:
            if (outdated := self._tapped.get(post.where.message)) is not None:
                outdated.append(post.card.subject if whole else None)
                return False
            async with turn:
                return await self._redraw(campaign, work, campaign.posts.get(post.where.message, post), whole=whole)

        try:
            while work.pending:
                # An undone result is redrawn sooner, before anyone can tap it again.
                await asyncio.sleep(0 if work.at_once else self._pause * 2**work.retries / (5 if work.stored else 1))
                work.at_once = False
                subjects, stored, only_actions = work.subjects, work.stored, work.only_actions
                work.pending, work.subjects, work.stored, work.only_actions = False, {}, set(), True
                if stored <= campaign.subjects_in_memory and not work.latest:
                    stored = set()  # Only if nothing is read, as a post may leave memory during a read.
                found = await posts.about(campaign.database, campaign.id, stored) if stored else []
                if work.latest:
                    work.latest, latest = False, await posts.latest(campaign.database, campaign.id, _LATEST)
                    found += latest
                    subjects |= {row.subject: campaign.version.commits for row in latest if not row.live}
                known = from_rows(found) | campaign.posts
                checked = (post for post in known.values() if not (only_actions and _is_current(post, campaign)))
                behind = [post for post in checked if post.live or post.is_behind(subjects)]
                busy = await asyncio.gather(*(redraw(post, whole=post.is_behind(subjects)) for post in behind))
                work.retries = work.retries + 1 if any(busy) else 0
                if work.retries and not self._stopping:
                    again = [post.card.subject for post, refused in zip(behind, busy, strict=True) if refused]
                    self._try_again(campaign, work, subjects.keys() & again)
        except StorageError:
            pass  # The error is already logged, and the next action tries again.
        except Exception as error:
            log_fault(log, "Redrawing a message", error)
        finally:
            del self._work[campaign.id]

    def _try_again(self, campaign: Campaign, work: _Work, stored: set[int]) -> None:
        """Schedules a retry: soon for the first few, and then at long intervals while Discord is down."""
        if work.retries <= _MAX_RETRIES:
            self.schedule(campaign, stored=stored)
            return

        def later() -> None:
            self.schedule(campaign, stored=self._overdue.pop(campaign.id))
            del self._after_outage[campaign.id]

        self._overdue.setdefault(campaign.id, set()).update(stored)
        if campaign.id not in self._after_outage:
            self._after_outage[campaign.id] = asyncio.get_running_loop().call_later(_OUTAGE_SECONDS, later)

    async def _edit(self, campaign: Campaign, post: Post, reply: Reply, *, buttons_only: bool) -> Edited:
        where, permissions = post.where, campaign.permissions
        by_token, edited = where.private or self._outbox.has_token(where), Edited.FORBIDDEN
        if asked := by_token or not permissions.was_refused(where.channel):
            shown = reply if buttons_only else await campaign.album.with_pictures(with_names(reply, campaign.names))
            edited = await self._outbox.edit(where, shown, campaign.id, buttons_only=buttons_only)
        if edited is Edited.FORBIDDEN:
            permissions.refused(where.channel, worth_warning=post.card.must_stay_current, asked=asked)
        elif edited is Edited.DONE and not by_token:
            permissions.edited(where.channel)
        return edited

    async def _redraw(self, campaign: Campaign, work: _Work, post: Post, *, whole: bool) -> bool:
        """Redraws one message. True if Discord was too busy, which is common with many edits to an hour-old message."""
        held, live, game = campaign.posts.get(post.where.message), post.live, campaign.game
        try:
            reply = await post.card.draw(campaign, post.viewer)
        except Refusal:
            reply = None  # Its subject is gone, or that viewer may no longer see it.
        if reply is None:
            return False
        reply = with_moments(reply, game)
        if post.where.private and campaign.posts.get(post.where.message) is not post:
            return False  # A tap has replaced the message meanwhile.
        whole = whole or post.is_behind(work.subjects)  # It may have been undone while this edit waited.
        buttons_only = live is Live.BUTTONS and not whole
        edited = Edited.DONE
        drawn = fingerprint(reply, post.drawn if buttons_only else None)
        if drawn != post.drawn:
            edited = await self._edit(campaign, post, reply, buttons_only=buttons_only)
        # A tap's own reply may have reached Discord before this older edit did.
        if campaign.posts.get(post.where.message) is not held:
            self._mark_unknown(campaign, post.where.message)
            return False
        self._record_outcome(campaign, post, reply, drawn, edited)
        return edited is Edited.BUSY

    def _mark_unknown(self, campaign: Campaign, message: int) -> None:
        if newer := campaign.posts.get(message):
            campaign.posts[message] = newer._replace(drawn=0, as_of=0)
        self.schedule(campaign, stored=[newer.card.subject] if newer else ())

    def _record_outcome(self, campaign: Campaign, post: Post, reply: Reply, drawn: int, edited: Edited) -> None:
        """Updates or stops the tracking of a message, according to how its edit went."""
        if edited is Edited.DONE:
            now = post._replace(card=reply.card or post.card, live=reply.live, drawn=drawn)
            if now.card.subject != post.card.subject:
                self._untrack(campaign, post)
            if now != post:
                self._keep(campaign, now)
        elif edited is Edited.GONE or (edited is not Edited.BUSY and not reply.live):
            self._untrack(campaign, post)
