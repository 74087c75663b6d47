"""Runs every command in the tree, and follows every button, menu and form that comes back."""

import json
import re
from contextlib import contextmanager
from unittest.mock import patch

from discord import AppCommandOptionType as Type
from discord import AppCommandType, ComponentType, InteractionType
from simcord import ResponseMessage
from simcord.actors import _dispatch_actor_interaction
from simcord.backend.serializers import message_payload
from simcord.interactions import store_interaction_attachment

from bot.dispatch import errors
from bot.messages.replies import MENU
from engine.model.beings import Being
from engine.model.counters import Counter
from engine.model.notes import Note
from tests.flows.support.discord_limits import walk
from tests.flows.support.moments import Moment
from tests.flows.support.table import Person
from tests.flows.support.walk_inputs import ANY_TEXT, WORDS
from tests.flows.support.walk_steps import Control, Step


def commands(table):
    """Each command that can be run, by its full name, with its options as Discord has them."""

    def leaves(node, name):
        options = node.get("options", [])
        if not options or options[0]["type"] > Type.subcommand_group.value:
            return {name: options}
        return {k: v for child in options for k, v in leaves(child, f"{name} {child['name']}").items()}

    roots = [command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands(type=AppCommandType.chat_input)]
    return {name: options for root in roots for name, options in leaves(root, root["name"]).items()}


@contextmanager
def calls_to(owner, name):
    calls, real = [], getattr(owner, name)
    with patch.object(owner, name, lambda *args, **named: calls.append(args) or real(*args, **named)):
        yield calls


def without_ids(text):
    return re.sub(r"(:\d{1,9})?~\d*~[0-9a-f]{6}|\d{15,}", "ID", text)


def without_early_drawings(edits):
    """With no pause, a board may be drawn once before the message that it links to has arrived, and once after."""
    unlinked = {re.sub(r"\[([^][]+)\]\(https://discord[^)]+\)", r"\1", edit): edit for edit in edits if "](" in edit}
    return [edit for edit in edits if unlinked.get(edit, edit) == edit]


class DirectMessages:
    """Stands in for a member, as the same user in their direct messages with the bot."""

    def __init__(self, user):
        self.user, self.id, self.mention = user, user.id, user.mention

    def slash(self, _channel, command, /, **options):
        return self.user.slash(command, **options)

    def autocomplete(self, _channel, command, option, typed, /, **filled):
        return self.user.autocomplete(command, option, typed, **filled)


def in_direct_messages(person):
    user = person.actor.user
    return Person(person._table, DirectMessages(user), user.dm_channel)


def sort_of(record):
    """Controls on records of the same sort do the same. It holds nothing that a player who sees one doesn't know."""
    return type(record), *(getattr(record, name, None) for name in ("hidden", "visibility", "deleted", "seat"))


class Walk:
    """With `rewinding`, each command starts from the same game, and each button from the game that showed it."""

    def __init__(self, table, words=(), *, rewinding=True):
        self.table, self.words, self.rewinding = table, WORDS | dict(words), rewinding
        self.commands, self.steps, self.reached, self._followed = commands(table), [], set(), set()
        self._labels = {}

    async def record(self, person, trail, given, doing):
        env, database = self.table.env, self.table.bot.services.database
        start, before = len(env.http_requests), env.backend.snowflake()
        with (
            calls_to(errors, "refusal") as refusals,
            calls_to(errors, "fault") as faults,
            calls_to(database, "write") as writes,
        ):
            result = await doing
        assert not faults, f"{trail} {given} met a fault"
        step = Step(person, trail, given, bool(refusals), bool(writes))
        self.steps.append(step)
        if isinstance(result, list):
            step.choices = result
        else:
            assert result.acknowledged, f"{step} went unanswered"
            step.form = result.modal
            answers = [message for message in (result.response, *result.followups) if message]
            if isinstance(given, dict) and not all(message.ephemeral for message in answers):
                step.header = {name: (value, self._labels.get(str(value))) for name, value in given.items()}
            for message in [*answers, *self.table.posted_beside(result, person.channel, after=before)]:
                stored = env.backend.get_message(message.channel_id, message.id)
                step.messages.append(json.loads(json.dumps(message_payload(env.backend, stored))))
                said = [json.dumps([stored.content, stored.embeds, stored.components], ensure_ascii=False)]
                for file in message.attachments if stored.attachments else []:
                    data = await file.read()
                    said += [file.filename, str(hash(data)) if data[1:4] == b"PNG" else data.decode(errors="replace")]
                (step.private if message.ephemeral else step.public).extend(said)
                if message.ephemeral:
                    self.table.readers[message.id] = person.id
        step.private += [json.dumps(part, ensure_ascii=False) for part in (step.form, step.choices) if part]
        for request in env.http_requests[start:]:
            if request.method == "PATCH" and request.json:
                self._note_edit(step, request)
        for edits in (step.edits, *step.redrawn.values()):
            edits[:] = sorted(without_early_drawings(edits))
        return step

    def _note_edit(self, step, request):
        """Through the channel, or by the token of the interaction that posted it."""
        *_, token, _, message = request.path.split("/")
        backend, edit = self.table.env.backend, without_ids(json.dumps(request.json, ensure_ascii=False))
        id = int(message) if message.isdigit() else backend.interaction_by_token(token).message_id
        if any(int(each["id"]) == id for each in step.messages):
            # Whether the answer is drawn once more is down to timing.
            step.overtaken.append(edit)
        elif id in self.table.readers:
            step.redrawn.setdefault(self.table.readers[id], []).append(edit)
        elif any(not channel[id].is_ephemeral for channel in backend.messages.values() if id in channel):
            step.edits.append(edit)

    async def right_click(self, person, command, message):
        return await self.record(person, (command,), {}, person.actor.context_menu(person.channel, command, message))

    async def run(self, person, command, /, **options):
        return await self.record(person, (command,), options, person.actor.slash(person.channel, command, **options))

    async def suggest(self, person, command, option, typed, /, **filled):
        return await self.record(
            person, (command, f"[{option}]"), (typed, filled), person.choices(command, option, typed, **filled)
        )

    async def press(self, person, control, trail):
        """SimCord's own click would stop a control that has left its message, or that was shown to someone else."""
        kind = InteractionType.modal_submit if control.route[1] else InteractionType.component
        source = control.message and {
            "extra": {"message": control.message},
            "source_message_id": int(control.message["id"]),
        }
        self.reached.add(control.route)
        messages = self.table.env.backend.messages.get(person.channel.id, {})
        if stored := control.message and messages.get(int(control.message["id"])):
            # A rewind does not take back edits, and a reply may keep a file that the message had when it was tapped.
            stored.attachments = list(control.message["attachments"])
        actor = person.actor.user if isinstance(person.actor, DirectMessages) else person.actor
        doing = _dispatch_actor_interaction(actor, kind.value, person.channel, control.data, **source or {})
        step = await self.record(person, (*trail, control.name), control.label, doing)
        step.source = control.message
        return step

    async def values(self, person, command, option):
        name, kind = option["name"], Type(option["type"])
        if "choices" in option:
            return [choice["value"] for choice in option["choices"]]
        if kind is Type.boolean:
            return [True, False]
        if kind in (Type.integer, Type.number):
            return [int(each) for each in self.words.get(name, [max(option.get("min_value", 1), 1)])]
        if kind in (Type.user, Type.mentionable):
            return [person.actor.guild.add_member(self.table.env.create_user("guest"))]
        if kind is Type.attachment:
            return self.words.get(f"{command} {name}") or self.words.get(name) or [("rows.txt", b"A chill\nA shiver")]
        assert kind is Type.string, f"teach the walker what to give for {kind}"
        known = self.words.get(f"{command} {name}") or self.words.get(name)
        if not known and option.get("autocomplete"):
            offered = await person.choices(command, name)
            # Discord shows the label of the one that was picked.
            self._labels |= {choice["value"]: choice["name"] for choice in offered}
            known = [choice["value"] for choice in offered[: self.words.get(f"how many {name}", 4)]]
        return [*(known or [ANY_TEXT]), *self.words.get(f"also {name}", [])]

    async def variants(self, person, command):
        """The least that it takes; each value of each option; and every option at once, for each `who`."""
        options = self.commands[command]
        values = {option["name"]: await self.values(person, command, option) for option in options}
        least = {option["name"]: values[option["name"]][0] for option in options if option.get("required")}
        if command == "case load":
            # The sample is long, and has the planted numbers in it.
            least["file"] = values["file"][0]
        most = {name: each[0] for name, each in values.items()}
        found = [least, *(least | {name: value} for name, each in values.items() for value in each), most]
        found += [most | {"who": who} for who in values.get("who", [])]
        return [variant for at, variant in enumerate(found) if variant not in found[:at]]

    def controls(self, step):
        for message in step.messages:
            yield from self.controls_on(message)
        if step.form and step.trail[-1] == "retry":
            # Some forms have no button of their own: Fix it taps their id.
            yield Control("again", {"custom_id": step.form["custom_id"], "component_type": 2}, step.source)
        for label in ("filled in", "mistaken") if step.form else ():
            data = {"custom_id": step.form["custom_id"], "components": [], "resolved": {}}
            for part in step.form["components"]:
                filled = self._filled(part["component"], label, step.person.channel, data["resolved"])
                data["components"].append({"type": 18, "component": filled})
            yield Control(label, data, step.source)

    def controls_on(self, message):
        """Of a menu, the first and the last choice, and each that is a record or a control."""
        for part in (part for part in walk(message["components"]) if "custom_id" in part):
            data = {"custom_id": part["custom_id"], "component_type": part["type"]}
            if "options" not in part:
                yield Control(part["label"], data, message)
                continue
            values, picks = [option["value"] for option in part["options"]], max(part["min_values"], 1)
            has_controls = part["custom_id"].startswith(f"{MENU.name}:")
            if not has_controls:
                yield Control("first", data | {"values": values[:picks]}, message)
                yield Control("last", data | {"values": values[-picks:]}, message)
            for value in values if picks == 1 else ():
                if has_controls or re.fullmatch(r"#?\d{15,}", value):
                    yield Control("picked", data | {"values": [value]}, message)

    def _filled(self, part, label, channel, resolved):
        name, sent = part["custom_id"], {"type": part["type"], "custom_id": part["custom_id"]}
        if part["type"] == ComponentType.file_upload.value:
            files = [] if label == "mistaken" else self.words["picture"]
            backend = self.table.env.backend
            return sent | {"values": [store_interaction_attachment(backend, channel.id, *f, resolved) for f in files]}
        if "options" in part:
            picked = max(part["options"], key=lambda option: option.get("default", False))["value"]
            return sent | (
                {"value": picked} if part["type"] == ComponentType.radio_group.value else {"values": [picked]}
            )
        shown = part.get("value") or (ANY_TEXT if part.get("required") else "")
        return sent | {"value": " " if label == "mistaken" else self.words.get(name, [shown])[0]}

    async def use(self, person, control, trail):
        """For a test to add to."""
        return await self.press(person, control, trail)

    def sorts_in(self, control):
        """Of the records that it names."""
        held = self.table.bot.services.campaigns._recent.get(control.campaign)
        found = (held.game.all(kind).get(id) for id in control.numbers for kind in (Being, Note, Counter) if held)
        return tuple(map(sort_of, filter(None, found)))

    def key(self, step, control):
        """Controls with the same key are followed only once."""
        route = control.route[0]
        if route in ("undo", "reveal", "details", "post", "retry"):
            # What these do depends on what led to them.
            return control.name, control.label, step.trail[-2:] if route == "undo" else step.trail[-1]
        label = control.label if route != "rules" else ""
        return control.name, label, control.campaign > 0, self.sorts_in(control)

    async def follow(self, step, most_taps=None):
        """Each control is taken where it first appears, to keep trails short; and again later, if it was refused."""
        if most_taps is not None and len(step.trail) > most_taps:
            return
        new = {key: each for each in self.controls(step) if (key := self.key(step, each)) not in self._followed}
        self._followed.update(new)
        moment = new and self.rewinding and Moment(self.table)
        for key, control in new.items():
            start = len(self.steps)
            answer = await self.use(step.person, control, step.trail)
            await self.follow(answer, most_taps)
            if answer.refused and control.label != "mistaken":
                self._followed.discard(key)
            self.rewind(moment, start)

    def rewind(self, moment, start):
        if moment and any(step.wrote for step in self.steps[start:]):
            moment.rewind()

    async def every_command(self, person, most=None, among=None):
        """`most` caps the variants of each command."""
        moment = Moment(self.table)
        for command in among or self.commands:
            for options in (await self.variants(person, command))[:most]:
                start = len(self.steps)
                await self.follow(await self.run(person, command, **options))
                self.rewind(moment, start)

    def in_the_channel(self, person):
        """The messages that they can scroll up to, newest first."""
        stored = reversed(self.table.env.backend.messages.get(person.channel.id, {}).values())
        return [each for each in stored if not each.is_ephemeral or self.table.readers.get(each.id) == person.id]

    async def every_button_in_the_channel(self, person):
        """Each is pressed, however many are like it."""
        moment, backend = Moment(self.table), self.table.env.backend
        messages = [json.loads(json.dumps(message_payload(backend, each))) for each in self.in_the_channel(person)]
        for control in (control for message in messages for control in self.controls_on(message)):
            start = len(self.steps)
            await self.follow(await self.press(person, control, ("the channel",)))
            self.rewind(moment, start)

    async def every_right_click(self, person):
        """On the latest message, and on the latest with a picture."""
        moment, messages = Moment(self.table), self.in_the_channel(person)
        for command in self.table.bot.tree.get_commands(type=AppCommandType.message):
            for stored in [*messages[:1], *[each for each in messages if each.attachments][:1]]:
                start = len(self.steps)
                await self.follow(await self.right_click(person, command.name, ResponseMessage(self.table.env, stored)))
                self.rewind(moment, start)

    async def every_autocomplete(self, person, typings, whos=(), among=None):
        for command in among or self.commands:
            names = [option["name"] for option in self.commands[command] if option.get("autocomplete")]
            for name in names:
                for typed in typings:
                    await self.suggest(person, command, name, typed)
                for who in whos if "who" in names and name != "who" else ():
                    await self.suggest(person, command, name, "", who=who)
