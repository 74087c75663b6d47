"""An Overseer's thumb on their screen. It counts its taps: a pick is one, and a form is three."""

from discord import InteractionType
from simcord.backend.serializers import message_payload

from tests.flows.support.table import Shown


def _unmarked(option):
    return option["label"].lstrip("●◐○– ")


class Thumb:
    """Goes by the words on the screen alone. `shown` is the screen as it is now. Each tap gives the bot's reply."""

    def __init__(self, table, person=None, shown=None):
        self.table, self.person, self.taps, self.shown = table, person or table.gm, 0, shown

    def _took(self, reply, taps=1):
        self.taps += taps
        self.shown = reply.screen or self.shown
        return reply

    async def open(self, message=None):
        """From a message's Overseer button, or with none by the command. The count starts after it."""
        self._took(await (self.person.tap(message, "Overseer") if message else self.person("screen")))
        self.taps = 0
        return self

    async def tap(self, label):
        return self._took(await self.person.tap(self.shown, label))

    @property
    def offered(self):
        """Without the marks that say what has been shown."""
        return [_unmarked(option) for menu in self.shown.menus for option in menu["options"]]

    def _find(self, labels):
        for menu in self.shown.menus:
            values = [option["value"] for option in menu["options"] if _unmarked(option) in labels]
            if values:
                return menu["custom_id"], values[: len(labels)]
        raise AssertionError(f"{labels} is not among {self.shown.buttons} or {self.offered}")

    async def pick(self, *labels):
        custom_id, values = self._find(labels)
        picking = self.person.actor.select(self.shown.message, values, custom_id=custom_id)
        return self._took(await self.person._answer(picking))

    async def follow(self, path):
        """Buttons and choices, with " > " between."""
        for label in path.split(" > "):
            reply = await (self.tap(label) if label in self.shown.buttons else self.pick(label))
        return reply

    async def fill(self, label, **fields):
        return self._took(await self.person.submit(await self.person.tap(self.shown, label), **fields), taps=3)

    def held(self, label):
        """A button or a choice as it is now, to send later, whatever the screen has become by then."""
        if label in self.shown.buttons:
            rows = self.shown._stored.components
            button = next(part for row in rows for part in row["components"] if part.get("label") == label)
            data = {"custom_id": button["custom_id"], "component_type": 2}
        else:
            custom_id, values = self._find([label])
            data = {"custom_id": custom_id, "component_type": 3, "values": values}
        message = self.shown.message
        payload = message_payload(self.table.env.backend, self.shown._stored)

        async def send(person=self.person):
            result = await person.actor._dispatch_interaction(
                InteractionType.component.value,
                person.channel,
                data,
                extra={"message": payload},
                source_message_id=message.id,
            )
            return Shown(self.table, result.response or result.followups[0], result)

        return send
