"""The wording of a gift, the form that makes one, and the Take and Put down buttons for evidence."""

from collections.abc import Callable, Sequence

from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Field, Form
from bot.wording.events import Wording
from bot.wording.text import bold, escape
from engine.action import who
from engine.action.visibility import Sight
from engine.model import events as ev
from engine.model.beings import Investigator
from engine.model.kinds import id_in
from engine.model.notes import Note
from engine.rules.casebook import CaseThing
from engine.rules.gifts import carrier, evidence_name

GIVE = Control("give", Valid.ALWAYS)
TAKE = Control("take-evidence", Valid.THIS_INVESTIGATION)
PUT_DOWN = Control("put-down", Valid.ALWAYS)


class ItemGiven(Wording[ev.ItemGiven]):
    def brief(self) -> str:
        return f"{self.name(self.event.being)} gives {self.name(self.event.to)}: {escape(self.event.item) or 'an item'}"


class EvidenceMoved(Wording[ev.EvidenceMoved]):
    def brief(self) -> str:
        event, note = self.event, self.sight.find(Note, id_in(self.event.record))
        name = escape(evidence_name(note)) if note and not note.deleted else "some evidence"
        if event.giver is None:
            return f"{self.name(event.to)} takes: {name}"
        verb = "puts down" if event.to is None else f"gives {self.name(event.to)}"
        return f"{self.name(event.giver)} {verb}: {name}"


def give_form(giver: Investigator, items: Sequence[str], receivers: Sequence[Investigator]) -> Form:
    what = Field("item", "What", required=True, choices=[Choice(name, name) for name in items])
    if len(items) > MAX_CHOICES:
        what = Field("item", "What", hint="Type its name, or the start of it.", required=True, most=100)
    people = [Choice(each.name, str(each.id), each.occupation) for each in receivers[:MAX_CHOICES]]
    only = people[0].value if len(people) == 1 else ""
    return Form(GIVE.at(giver.id), "Give…", [what, Field("to", "To whom", only, required=True, choices=people)])


def carrier_lines(thing: CaseThing, sight: Sight, style: Callable[[str], str] = bold) -> list[str]:
    holder = carrier(sight, thing) if isinstance(thing, Note) else None
    return [f"{style(holder.name)} has it"] if holder else []


def take_buttons(thing: CaseThing, sight: Sight) -> list[Button]:
    """The Take button for a player, or Put down for whoever controls the carrier."""
    if not isinstance(thing, Note) or thing.deleted:
        return []
    holder, viewer = carrier(sight, thing), sight.viewer
    if holder and who.controls(viewer, holder) and (viewer.overseer or not holder.out):
        return [PUT_DOWN.button("Put down", thing.id)]
    own = [each.id for each in sight.beings() if isinstance(each, Investigator) and each.in_play]
    own = [being for being in own if sight.player(being) == viewer.user]
    # A player's view of another's note has no list of readers, but they can see it only if they are one.
    shown = thing.known_to(own) or not sight.sees_whole(thing)
    is_free = holder is None or holder.out
    return [TAKE.button("Take", thing.id)] if thing.kind == "evidence" and own and shown and is_free else []
