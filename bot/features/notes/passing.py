"""Notes that a player passes to the Overseers, and the replies. The public messages about them name nobody."""

from collections.abc import Collection, Sequence
from typing import Any

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act, writer
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.overseers import overseers_to_ping, roles_to_ping
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.notes.jots import jot_line
from bot.files.pictures import Picture
from bot.messages.addresses import Valid
from bot.messages.replies import Button, Card, Control, Field, Form, Reply, Style
from bot.results.replies import act_and_reply
from bot.wording.events import Wording
from bot.wording.text import bold, escape, excerpt, mentions, taken_back
from engine import limits
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.game import REST
from engine.model.jots import Jot
from engine.model.notes import Note
from engine.rules.casebook import CaseThing
from engine.rules.notes import find_note
from engine.rules.passed_notes import PassedNoteRead, mark_read, pass_note, replies_to, reply_to

READ_DUE = Control("tell-read")
REPLY = Control("tell-reply", Valid.ALWAYS)
NO_REPLY = Control("tell-done", Valid.ALWAYS)
READ_REPLY = Control("tell-answer")

_PASSED, _ANSWERED = "A note has been passed to the Overseer.", "The Overseer has answered a note."
_REPLIES_SHOWN = 3


class NoteRead(Wording[PassedNoteRead]):
    in_recap = False

    def brief(self) -> str:
        return "A passed note is marked as read"


def words_of(note: Note, most: int) -> str:
    return excerpt(note.text or note.title or note.secret or "A picture", most)


def reply_buttons(thing: CaseThing, sight: Sight) -> list[Button]:
    """The reply buttons for an Overseer's card of a passed note."""
    if not (isinstance(thing, Note) and thing.passed and sight.viewer.overseer) or thing.deleted:
        return []
    if thing.passed == "read":
        return [REPLY.button("Reply", thing.id)]
    return [REPLY.button("Reply", thing.id, style=Style.MAIN), NO_REPLY.button("No reply", thing.id)]


def passed_line(note: int, overseers: Sequence[int] = (), roles: Sequence[int] = ()) -> Reply:
    """The public notice of a passed note. It is a plain message, because a reply would name the sender."""
    return Reply(
        " ".join([_PASSED, *mentions(overseers, roles)]),
        buttons=[READ_DUE.button("Read")],
        private=False,
        unprompted=True,
        pings=overseers,
        role_pings=roles,
        otherwise=Reply("I could not post here to ping the Overseers. Your note is due on their screen."),
        card=PassedCard(note),
    )


def answered_line(reply: int) -> Reply:
    return Reply(_ANSWERED, buttons=[READ_REPLY.button("Read")], private=False, card=AnsweredCard(reply))


class PassedCard(Card, name="passed"):
    """The public line about a passed note. It changes only if the note is undone."""

    note: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return passed_line(self.note) if self.note in campaign.game.all(Note) else taken_back(_PASSED, self)


class AnsweredCard(Card, name="answered"):
    """The public line about a reply."""

    follows = (Jot,)

    reply: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return answered_line(self.reply) if self.reply in campaign.game.all(Jot) else taken_back(_ANSWERED, self)


async def pass_to_overseers(visit: Visit, fields: dict[str, Any], pictures: Collection[Picture]) -> tuple[int, Reply]:
    """Passes a note to the Overseers. Returns its id, and the public line that pings them."""
    done = await act(visit, lambda play: pass_note(play, writer(visit), **fields), pictures=pictures)
    # Posting in a small group's channel would suggest that one of them sent it.
    visit.places = [REST] if done.game.is_split and REST in done.game.places() else []
    overseers = await overseers_to_ping(visit, visit.listing)
    return done.outcome, passed_line(done.outcome, overseers, roles_to_ping(visit.listing))


@tapped(REPLY, Needs.OVERSEER)
async def on_reply_form(visit: Visit, id: int) -> Form:
    hint = words_of(find_note(visit.sight, id), 100)
    text = Field("text", "Your reply", hint=hint, required=True, most=limits.REPLY, long=True)
    return Form(REPLY.at(id), "Reply to that player alone", [text])


@submitted(REPLY, Needs.OVERSEER)
async def on_replied(visit: Visit, id: int) -> Reply:
    done = await act(visit, lambda play: reply_to(play, writer(visit), id, visit.fields.get("text", "")))
    visit.places = done.game.places() if done.game.is_split else []
    sent = Reply(f"Your reply is for {bold(find_note(visit.sight, id).author_name)} alone.")
    return sent.replace(also=[answered_line(done.outcome)])


@tapped(NO_REPLY, Needs.OVERSEER)
async def on_no_reply(visit: Visit, id: int) -> Reply:
    return await act_and_reply(visit, lambda play: mark_read(play, id))


@tapped(READ_REPLY)
async def on_read_reply(visit: Visit) -> Reply:
    """Shows a player's latest replies, newest first, each under the note that it answers."""
    if not (replies := replies_to(visit.sight)):
        raise Refusal("There is no reply for you. To pass a note of your own, tap Tell the Overseer on your /sheet.")
    lines = list[str]()
    for reply in replies[::-1][:_REPLIES_SHOWN]:
        note = visit.sight.find(Note, reply.thing_id)
        asked = [f"> {escape(words_of(note, 80))}"] if note else []
        lines += [*asked, jot_line(reply, 200 if lines else limits.REPLY), ""]
    return Reply("For you alone. /case show keeps it with your note.", "\n".join(lines).strip())
