"""Two Overseers and three players who act at random. New commands and controls join by themselves."""

import json
from collections import Counter
from dataclasses import replace
from random import Random
from typing import NamedTuple

from discord import AppCommandOptionType as Type
from discord import ComponentType
from simcord.backend.serializers import message_payload

from bot.dispatch.placing import Held
from bot.features.combined_messages.cards import UNDO_WHICH
from tests.dice import SeededDice
from tests.flows.invariants.seeded_walk.deeds import Deed, Message, Origin, places_in
from tests.flows.invariants.seeded_walk.texts import PASSAGE, REMARK, SECRET, TITLE, Markers, markers_in
from tests.flows.support.walk_inputs import WORDS
from tests.flows.support.walk_steps import Control
from tests.flows.support.walker import Walk

# The options and fields that take a marker. Any other with no known words and no suggestions takes a passage's.
MARKED = {"name": TITLE, "title": TITLE, "text": PASSAGE, "secret": SECRET, "reason": REMARK, "note": REMARK}
# The walk is of one campaign, with the same Overseers throughout.
LEFT_OUT = {f"campaign {name}" for name in ("start", "import", "delete", "move", "overseer")}


class Offer(NamedTuple):
    """A control as it was drawn. One on a private message, or a form, has an `owner`."""

    control: Control
    channel: int
    owner: object
    origin: Origin
    file: object


class Players:
    """Each deed is passed to `check`."""

    def __init__(self, table, seed, check):
        self.table, self.random, self.markers, self._check = table, Random(seed), Markers(), check
        self.overseers, self.players = [table.gm, table.dev], [table.ada, table.ben, table.cleo]
        self.channels = {table.channel.id: table.channel}
        self.walk, self._tried = Walk(table, rewinding=False), Counter()
        self.commands = {name: options for name, options in self.walk.commands.items() if name not in LEFT_OUT}
        self.offers, self.latest, self.forms, self.game = [], [], [], None
        self.changes = []  # the ids of the actions that changed the game
        self._drawn, self._first, self._seq = {}, {}, 0
        table.dice.roll = SeededDice(seed).roll

    async def sit_down(self):
        table = self.table
        await table.seat("Ada", "Ben", "Cleo")
        await table.gm("campaign overseer", who=table.dev)
        for name in ("cellar", "attic"):
            thread = await table.thread(name)
            self.channels[thread.id] = thread
        [(self._campaign, self._seq)] = table.sql("SELECT campaign, max(seq) FROM journal")
        self.game = await table.game()
        self._observe(table.gm)

    def chance(self, odds):
        return self.random.random() < odds

    def overseer(self):
        """In any channel where someone is playing."""
        place = self.random.choice([0, *places_in(self.game).values()])
        return self.random.choice(self.overseers).at(self.channels.get(place, self.table.channel))

    def player(self, person=None):
        """Where their Investigator is."""
        person = person or self.random.choice(self.players)
        being = self.game.current(person.id)
        return person.at(self.channels.get(being and places_in(self.game).get(being.id), self.table.channel))

    # Observing

    def _payload(self, stored):
        return json.loads(json.dumps(message_payload(self.table.env.backend, stored)))

    def _observe(self, person, file=None, tapped=None):
        """The messages that are new or were edited. Their controls become offers."""
        backend, found, offers = self.table.env.backend, [], []
        for stored in (each for channel in backend.messages.values() for each in channel.values()):
            drawing = stored.content, stored.embeds, stored.components
            if (earlier := self._drawn.get(stored.id)) == drawing:
                continue
            self._drawn[stored.id] = drawing
            owner, held = self._first.setdefault(stored.id, (person if stored.is_ephemeral else None, file))
            markers, text = markers_in(*drawing), f"{stored.content} {[e.get('description') for e in stored.embeds]}"
            reader, is_combined = owner and owner.id, UNDO_WHICH.name in str(stored.components)
            found.append(Message(stored.id, stored.channel_id, reader, markers, text, not earlier, is_combined))
            if stored.components and (not earlier or earlier[2] != stored.components):
                payload, origin = self._payload(stored), Origin(self.game, markers)
                offers += [Offer(c, stored.channel_id, owner, origin, held) for c in self.walk.controls_on(payload)]
        self.offers += offers
        # Those that came in reply, and not on an older message that has followed play.
        in_reply = {each.id for each in found if each.is_new} | {tapped}
        self.latest = [each for each in offers if int(each.control.message["id"]) in in_reply] or self.latest
        return found

    async def _new_entries(self):
        rows = self.table.sql("SELECT seq, id FROM journal WHERE seq > ? ORDER BY seq", self._seq)
        self._seq = rows[-1][0] if rows else self._seq
        return [await self.table.bot.services.journal.entry(self._campaign, id) for _, id in rows]

    async def _held(self):
        """The messages that the bot could not post yet."""
        campaign = await self.table.bot.services.campaigns.get(self._campaign)
        return [reply for waiting in campaign.extra(Held).waiting.values() for reply, _ in waiting]

    async def _deed(self, person, name, doing, given, typed, offer=None, file=None):
        before, held, step = self.game, await self._held(), await doing
        self.walk.steps.clear()
        self.game = await self.table.game()
        entries = await self._new_entries() if step.wrote else []
        self.changes += [entry.id for entry in entries if entry.changes and not entry.is_undo_or_redo]
        is_overseer = any(person.id == each.id for each in self.overseers)
        deed = Deed(person.id, is_overseer, person.channel.id, name, given, typed, before, self.game, entries, [])
        deed.messages = self._observe(person, file, step.source and int(step.source["id"]))
        deed.refused, deed.seen = step.refused, markers_in(step.private)
        still_held = await self._held()
        deed.delivered = [reply.text for reply in held if not any(reply is each for each in still_held)]
        if offer:
            deed.control, deed.origin, deed.file = offer.control, offer.origin, offer.file
        self._tried[name] += 1
        self._check(deed)
        if step.form:
            self.forms.append((person, step, Origin(self.game, markers_in(step.source), markers_in(step.form))))
            if self.chance(0.75):
                await self.submit(-1)
        return step

    # Commands

    def _marker(self, name, typed):
        marker = self.markers.new(MARKED.get(name, PASSAGE))
        typed[marker] = name
        return marker

    async def _value(self, person, command, option, typed):
        name, kind, pick = option["name"], Type(option["type"]), self.random.choice
        if kind in (Type.user, Type.mentionable):
            return pick(self.players).actor
        if kind is not Type.string or "choices" in option:
            return pick(await self.walk.values(person, command, option))
        if option.get("autocomplete") and not (name in WORDS and name not in MARKED):
            step = await self._deed(person, f"{command} [{name}]", self.walk.suggest(person, command, name, ""), {}, {})
            return pick(step.choices)["value"] if step.choices else "nothing"
        words = name not in MARKED and (WORDS.get(f"{command} {name}") or WORDS.get(name))
        return pick(words) if words else self._marker(name, typed)

    async def run(self, person, command, /, *wanted, file=None, **given):
        """Fills in the options that are required or `wanted`."""
        typed = {}
        for option in self.commands[command]:
            if option["name"] not in given and (option.get("required") or option["name"] in wanted):
                given[option["name"]] = await self._value(person, command, option, typed)
        opens = file and (file.open_to_read(""), file.open_to_read("Investigator"))
        doing = self.walk.run(person, command, **given | ({"file": file.upload} if file else {}))
        return await self._deed(person, command, doing, given, typed, file=opens)

    def _least_tried(self, names):
        names = list(dict.fromkeys(names))
        return self.random.choices(names, [1 / (1 + self._tried[name]) ** 2 for name in names])[0]

    async def any_command(self):
        command = self._least_tried(name for name in self.commands if name != "case load")
        options = [option["name"] for option in self.commands[command] if option["type"] != Type.attachment.value]
        wanted = self.random.sample(options, min(len(options), self.random.randrange(3)))
        await self.run(self.overseer() if self.chance(0.7) else self.player(), command, *wanted)

    # Controls

    def _press(self, person, offer):
        """A phone that missed an edit sends the old id, and Discord sends with it the message as it stands."""
        message = offer.control.message
        message = message and self._payload(self.table.env.backend.get_message(offer.channel, int(message["id"])))
        return self.walk.press(person, replace(offer.control, message=message), ())

    async def tap(self, offer, person=None):
        channel = self.channels[offer.channel]
        person = (person or offer.owner or (self.overseer() if self.chance(0.5) else self.player())).at(channel)
        return await self._deed(person, offer.control.name, self._press(person, offer), {}, {}, offer)

    def on_show(self, offers):
        """Those whose message is still there, though it may have been redrawn since."""
        messages = self.table.env.backend.messages
        return [each for each in offers if int(each.control.message["id"]) in messages[each.channel]]

    async def tap_one_of(self, offers):
        if offers := self.on_show(offers):
            name = self._least_tried(each.control.name for each in offers)
            return await self.tap(self.random.choice([each for each in offers if each.control.name == name]))
        return None

    def _filled(self, part, typed):
        """A text is kept, replaced or added to. Any other part is mostly left as it is."""
        name, shown = part["custom_id"], part.get("value") or ""
        if part["type"] == ComponentType.file_upload.value:
            return {"values": []}
        if "options" in part:
            kept = [option for option in part["options"] if option.get("default") and self.chance(0.7)]
            value = self.random.choice(kept or part["options"])["value"]
            return {"value": value} if part["type"] == ComponentType.radio_group.value else {"values": [value]}
        if (shown or not part.get("required")) and self.chance(0.5):
            return {"value": shown}
        if (name not in MARKED and name in WORDS) or part["max_length"] < len(shown) + 10:
            return {"value": shown or WORDS.get(name, ["1"])[0]}
        adding = shown and part.get("style") == 2 and self.chance(0.6)
        return {"value": (f"{shown}\n\n" if adding else "") + self._marker(name, typed)}

    async def submit(self, at):
        person, step, origin = self.forms.pop(at)
        typed, parts = {}, [each["component"] for each in step.form["components"] if "component" in each]
        filled = [{"type": p["type"], "custom_id": p["custom_id"]} | self._filled(p, typed) for p in parts]
        components = [{"type": 18, "component": each} for each in filled]
        data = {"custom_id": step.form["custom_id"], "components": components, "resolved": {}}
        given = {each["custom_id"]: each.get("value", "".join(each.get("values", ()))) for each in filled}
        offer = Offer(Control("form", data, step.source), person.channel.id, person, origin, None)
        if not step.source or self.on_show([offer]):
            await self._deed(person, offer.control.name, self._press(person, offer), given, typed, offer)
