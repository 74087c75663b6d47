"""A campaign that an earlier release played is the same campaign today, and its posted controls are safe to use.

scripts/release_fixtures made each folder's facts.json, and the fixtures never change. 1.0.0 itself wrote its database,
exports and transcript. 2.0.0 recorded their facts: its own tests had compared it with that transcript word for word.
"""

import json
import re
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from scripts.release_fixtures import facts
from scripts.release_fixtures.server import reopen
from tests.flows.support.discord_limits import check_request
from tests.flows.support.moments import Moment

FIXTURES = Path(__file__).parents[2] / "fixtures"
pytestmark = pytest.mark.parametrize("release", sorted(each.parent.name for each in FIXTURES.glob("*/facts.json")))

# Fields that a later format stores in another way. Who can read which phrase is compared in their place.
RESHAPED = re.compile(
    r"original\.|\w+\.(text|secret|pictures|secret_pictures|filing)\b"
    r"|(note|entity|counter)\.(hidden|visibility|shown_to|found_in|filled_at)\b"
)
RESHAPED_EVENTS = {"note_revealed"}
# Different each time that the same thing is done.
VARYING = re.compile(r"\w+\.(written_at|deleted_at)")
# Titles in the sample that Veil's own sentences may have too.
COMMON_PHRASES = {"what happened", "a fight", "endings"}
# A refusal is not good enough for these, as it would lose a way back or something that was typed.
MUST_WORK = ("undo", "retry", "new-create")


class Upgraded:
    """The release's server on today's code, and what was true in that release."""

    def __init__(self, server):
        self.server = server
        self.then = json.loads((server.folder / "facts.json").read_text(encoding="utf-8"))
        self.phrases, self._fields = set(self.then["phrases"]) - COMMON_PHRASES, set(self.then["fields"].split())
        self.actions = facts.count_actions(server)
        self._start = Moment(server)

    def rewind(self):
        self._start.rewind(cold=True)
        self.server.reset_messages()

    def comparable(self, state):
        """Flat, and with only the fields that the release knew and that are still stored in the same way."""
        fields = ((name, path, facts.field_of(name, path)) for name in state for path in state[name])
        return {
            f"{name}: {path}": state[name][path]
            for name, path, field in fields
            if field in self._fields and not RESHAPED.match(field) and not VARYING.match(field)
        }

    async def changes_since(self, before):
        return facts.changes(before, await facts.state(self.server))


@asynccontextmanager
async def upgraded(release, scratch):
    async with reopen(FIXTURES / release, scratch) as server:
        yield Upgraded(server)
        for request in server.env.http_requests:
            check_request(request.path, request.json)


def missing(expected, found):
    """The expected values that are not among those found, each with what was found."""
    return {key: (value, found.get(key, "absent")) for key, value in expected.items() if found.get(key, ...) != value}


def name_new_records(changes, before):
    """Which id a new record gets is up to each release, so it goes by its tag and its name."""
    return {
        record if record in before else f"{record.split()[0]} {fields.get('name') or fields.get('title')}": {
            path: value for path, value in fields.items() if record in before or path != "id"
        }
        for record, fields in changes.items()
    }


def is_new_id(expected, found):
    """A release may have given an action the id of its draft, where today's gets a new one."""
    return found == "new" and isinstance(expected, int) and expected > 10**17


def actions_with_events(history):
    return {name.split()[1] for name in history if not name.startswith("action ")}


async def test_the_game_is_as_it_was_left(release, tmp_path):
    async with upgraded(release, tmp_path) as game:
        assert game.comparable(await facts.state(game.server)) == game.comparable(game.then["state"])


async def test_its_history_is_whole_and_in_order(release, tmp_path):
    async with upgraded(release, tmp_path) as game:
        now, then = facts.history(game.server), game.then["history"]
    tags = {name.split()[0] for name in then} - RESHAPED_EVENTS
    old, new = ([(name, fields) for name, fields in each.items() if name.split()[0] in tags] for each in (then, now))
    assert [name.split()[:2] for name, _ in new] == [name.split()[:2] for name, _ in old]
    assert not {name: lost for (name, was), (_, kept) in zip(old, new, strict=True) if (lost := missing(was, kept))}
    assert actions_with_events(now) == actions_with_events(then)


async def test_each_person_can_read_just_what_they_could(release, tmp_path):
    async with upgraded(release, tmp_path) as game:
        for user, could in game.then["readable"].items():
            can = await facts.all_readable(game.server, user, game.phrases, game.then["state"])
            could = set(could) & game.phrases
            assert can == could, f"{user} gains {sorted(can - could)}, and loses {sorted(could - can)}"


def audience_of(game, channel):
    """Everyone; or, while the party is split, the players of that channel's group."""
    state, users = game.then["state"], {id: name for name, id in game.server.transcript["users"].items()}
    groups = [fields for record, fields in state.items() if record.startswith("group ")]
    if not groups:
        return set(users.values())
    placed = {being: group["id"] for group in groups for path, being in group.items() if path.startswith("beings.")}
    here = channel if channel in placed.values() else None
    return {users[each["player"]] for each in state.values() if "player" in each and placed.get(each["id"]) == here}


async def check_secrecy(game, control, answer, then):
    """It shows nobody a phrase that is a secret from them, unless it did so in the release."""
    readable, changed = game.then["readable"], {name: game.then["state"].get(name, {}) for name in then["changes"]}
    for_the_user = {*then["public"], *then["private"], *readable[control["user"]]}
    assert not facts.found_in(answer.private, game.phrases) - for_the_user
    for channel, text in answer.by_channel.items():
        for user in audience_of(game, channel):
            if new := facts.found_in(text, game.phrases) - {*then["public"], *readable[user]}:
                # Only a control that revealed something in the release may make anything readable.
                assert "shown_or_hidden" in then, new
                assert not new - await facts.all_readable(game.server, user, game.phrases, changed)


async def check_undo_of_several(game, control, answer, before):
    """The release asked first. Which later actions must go too may have changed, but the way back must be exact."""
    if offer := facts.offer_in(answer, "undo-all"):
        answer = await facts.use(game.server, control | offer)
    assert facts.count_actions(game.server) == game.actions + 1
    await facts.use(game.server, control | facts.offer_in(answer, "undo"))
    assert facts.count_actions(game.server) == game.actions + 2
    assert not game.comparable(await game.changes_since(before))


async def check_control(game, control, then, before):
    """Returns whether it was refused, though it changed the game in the release."""
    answer, route = await facts.use(game.server, control), facts.route_of(control)
    if then.get("asks_first"):
        return await check_undo_of_several(game, control, answer, before)
    changes, actions = await game.changes_since(before), facts.count_actions(game.server)
    await check_secrecy(game, control, answer, then)
    if route == "undo" and then.get("acts"):
        assert actions == game.actions + 1
    if route == "retry":
        assert answer.form and set(then["private"]) <= facts.found_in(answer.private, game.phrases)
    if not then["changes"]:
        assert not game.comparable(changes) and (answer.messages or answer.form)
    elif changes or route in MUST_WORK:
        expected, found = (game.comparable(name_new_records(each, before)) for each in (then["changes"], changes))
        lacking = {key: pair for key, pair in missing(expected, found).items() if not is_new_id(*pair)}
        assert not lacking, str(lacking)
        if "shown_or_hidden" in then:
            differing = game.listed ^ await facts.listed_for_players(game.server, game.phrases)
            assert differing == {each for each in then["shown_or_hidden"] if each.split(": ")[1] in game.phrases}
    else:
        assert answer.private.strip() and not answer.public
        return True
    return False


async def test_each_posted_control_does_what_it_did_or_is_refused_in_private(release, tmp_path):
    async with upgraded(release, tmp_path) as game:
        before, failures, refused = await facts.state(game.server), [], []
        game.listed = await facts.listed_for_players(game.server, game.phrases)
        for control, then in zip(game.server.transcript["controls"], game.then["controls"], strict=True):
            name = f"{control['user']}'s {control['label']} ({control['data']['custom_id']})"
            try:
                if await check_control(game, control, then, before):
                    refused.append(name)
            except AssertionError as error:
                failures.append(f"{name}: {str(error).splitlines()[0]}")
            game.rewind()
    assert not failures, "\n".join(failures)
    # If most were refused, the cause would be the upgrade and not a few retired buttons.
    assert len(refused) < sum(bool(then["changes"]) for then in game.then["controls"]) / 2, refused


async def test_its_exports_come_in_as_they_did(release, tmp_path):
    async with upgraded(release, tmp_path) as game:
        before = await facts.state(game.server)
        for asked, then in zip(game.server.transcript["imports"], game.then["imports"], strict=True):
            await facts.upload(game.server, asked)
            assert then and game.comparable(await game.changes_since(before)) == game.comparable(then), asked["file"]
            game.rewind()
