"""What a walk taps, and what it keeps of each interaction."""

import re
from dataclasses import dataclass, field

from bot.messages.replies import MENU
from tests.flows.support.table import Person


@dataclass
class Control:
    """A tap, a choice or a filled-in form, as Discord would deliver it."""

    label: str
    data: dict
    message: dict | None

    @property
    def is_menu_of_controls(self):
        return self.data["custom_id"].startswith(f"{MENU.name}:")

    @property
    def route(self):
        address = self.data["values"][0] if self.is_menu_of_controls else self.data["custom_id"]
        return address.split(":")[0], "components" in self.data

    @property
    def numbers(self):
        """Those in its address, after the campaign, and in what is picked."""
        if self.is_menu_of_controls:
            return [int(number) for number in self.data["values"][0].split(":")[2:]]
        address = self.data["custom_id"].partition("~")[0].split(":")[2:]
        return [int(number) for number in re.findall(r"\d+", " ".join([*self.data.get("values", ()), *address]))]

    @property
    def name(self):
        name, form = self.route
        return f"{name} form" if form else name

    @property
    def campaign(self):
        return int(self.data["custom_id"].partition("~")[0].split(":")[1])


@dataclass(eq=False)
class Step:
    """All that one interaction made the bot send. `trail` is the command, then each route taken from it.

    `header` has the options that Discord shows to everyone above a public reply, and may above a follow-up.
    `edits` are to public messages, and `redrawn` has those to private ones, by the id of their reader.
    `overtaken` are those to its own `messages`, which are given as they ended up.
    """

    person: Person
    trail: tuple
    given: object
    refused: bool
    wrote: bool
    public: list = field(default_factory=list)
    private: list = field(default_factory=list)
    edits: list = field(default_factory=list)
    redrawn: dict = field(default_factory=dict)
    overtaken: list = field(default_factory=list)
    messages: list = field(default_factory=list)
    form: dict | None = None
    choices: list | None = None
    source: dict | None = None
    header: dict = field(default_factory=dict)

    @property
    def words(self):
        return "\n".join(self.public + self.private + self.edits + self.redrawn.get(self.person.id, []))

    def __repr__(self):
        return f"<{' > '.join(self.trail)} {str(self.given)[:200]}: {self.words[:600]}>"
