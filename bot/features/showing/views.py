"""The buttons that show a thing, and the form that picks its readers."""

from collections.abc import Sequence

from bot.messages.addresses import Address, Valid
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Field, Form, Style
from engine.action.visibility import Sight
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.rules.reveals import AnyShowable
from engine.rules.showing import has_something_to_show

SHOW_NOTE = Control("note-reveal", Valid.THIS_INVESTIGATION)
SHOW_ENTITY = Control("entity-reveal", Valid.THIS_INVESTIGATION)
SHOW_COUNTER = Control("counter-reveal", Valid.THIS_INVESTIGATION)
SHOW_TO = Control("note-show-to", Valid.THIS_INVESTIGATION)
PARTS = Control("parts")
SHOW_PART = Control("part-show", Valid.THIS_INVESTIGATION)
SHOW_PART_TO = Control("part-show-to", Valid.THIS_INVESTIGATION)

NOTHING_TO_SHOW = "Nothing to show: none of its text is quoted"
_SHOW = {Note: SHOW_NOTE, Entity: SHOW_ENTITY, Counter: SHOW_COUNTER}


def show_label(sight: Sight) -> str:
    whom = "those here" if sight.party_is_split else "the table"
    return f"Show {whom}" if sight.viewer.overseer else f"Share with {whom}"


def whole_buttons(thing: AnyShowable, sight: Sight, style: Style = Style.MAIN) -> list[Button]:
    """The buttons that show a whole thing. None if it has nothing that the table lacks."""
    if not (has_something_to_show(thing) and sight.has_more_than_the_table(thing.key)):
        return []
    return [_SHOW[type(thing)].button(show_label(sight), thing.id, style=style), SHOW_TO.button("Show to…", thing.id)]


def part_buttons(thing: AnyShowable, sight: Sight) -> list[Button]:
    # A thing with only one passage, which is quoted, has no parts to choose from.
    passages = thing.passages()
    has_parts = len(passages) > 1 or thing.secret or thing.secret_pictures or not has_something_to_show(thing)
    return [PARTS.button("Show a part…", thing.id, 0)] if sight.viewer.overseer and has_parts else []


def show_buttons(thing: AnyShowable, sight: Sight, style: Style = Style.MAIN) -> list[Button]:
    """All the buttons that show a thing, for any card of it. `thing` must come from `sight`."""
    return [*whole_buttons(thing, sight, style), *part_buttons(thing, sight)]


def readers_form(address: Address, party: Sequence[Investigator]) -> Form:
    choices = [Choice(member.name, str(member.id), member.occupation) for member in party[:MAX_CHOICES]]
    hint = "The table sees only that they were shown something."
    if len(party) > MAX_CHOICES:
        hint = "For anyone who is not listed, use /note reveal with to."
    menu = Field("to", "Who is shown it", hint=hint, required=True, choices=choices, picks=len(choices))
    return Form(address, "Show to…", [menu])
