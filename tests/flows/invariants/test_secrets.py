"""Secrets reach nobody else by any way, and nothing of the Overseer's can be done by anyone else."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

import pytest

from engine.links import plain_words
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.scene import Group
from engine.model.tables import NamedTable
from tests.flows.support.moments import steady_table
from tests.flows.support.planting import KEPT_PICTURE, NEVER_SHOWN, PLANTED_TABLE, SECRET, UNSHOWN_PICTURE, plant
from tests.flows.support.tour import tour
from tests.flows.support.walker import Walk, in_direct_messages, without_ids

OVERSEERS_COMMANDS = {
    *("call", "threat", "shift", "phase", "next", "initiative", "spotlight", "screen", "split", "case export"),
    *("fear add", "fear ease", "fear set", "vitality damage", "vitality heal", "vitality set"),
    *("condition add", "condition remove", "entity add", "entity edit", "entity reveal", "entity hide"),
    *("entity remove", "campaign set", "campaign table", "campaign new-investigation", "campaign export", "case load"),
}
MANAGERS_COMMANDS = {"campaign overseer", "campaign move", "campaign delete", "campaign restore", "campaign erase"}
OVERSEERS_LABELS = {"Undo", "Redo", "Details", "Open", "Corrections", "Next", "Next: the Investigation"}
OVERSEERS_ROUTES = (
    *("screen", "table", "entity-", "edit-marks", "threatened", "post", "case-add", "note-call"),
    *("call-rest", "call-results", "call-reveal", "call-nudge", "call-apply", "call-clue"),
    *("call-stakes", "call-dismiss", "clue-"),
    *("counter-reveal", "counter-hide", "part"),
)
TYPINGS = ["", "wra", "Wriath", "Ada, l"]
# A long walk is cut into shares of the commands, so that several workers can take it.
SHARES = [slice(0, None, 2), slice(1, None, 2)]


async def guesses(table, *whos):
    """What someone might try who suspects the secrets. A marker is never typed, so none is ever an echo."""
    game = await table.game()
    notes = [note for note in game.all(Note).values() if SECRET.search(note.title + plain_words(note.text))]
    sorts = {(note.visibility, note.deleted, bool(note.shown_to), bool(note.filing)): note for note in notes}
    things = [*sorts.values(), *(each for kind in (Counter, NamedTable) for each in game.all(kind).values())]
    hidden = [each for each in (*things, *game.entities()) if getattr(each, "hidden", True)]
    # The other game has fewer secrets, so there the same number of guesses find nothing.
    ids = [f"#{id}" for id in (*(each.id for each in hidden), *range(10**17, 10**17 + 16))][:16]
    [(latest,)] = table.sql("SELECT id FROM journal ORDER BY seq DESC LIMIT 1")
    return {
        "investigator import file": [*(await (await table.ada("investigator export")).files()).items()],
        "who": [*whos, "Ghoul", "Wraith", "Silas"],
        "target": ["Ghoul", "Wraith", "Wriath", "Ben"],
        "patient": ["Ben", "Wraith"],
        "helper": ["Cleo", "Wraith"],
        "query": ["lamp", "wraith"],
        "roll dice": ["2d6", "fear effect", "Wraith"],
        "counter": ["Bullets", "Candles", "Wraith"],
        "counter add name": ["Oil", "Wraith"],
        "case show name": ["wraith", "kitchen", "whisper", "Lodger", "Candles", "Ruth", "Silas", "Salt House", *ids],
        "to": ["Ben", "Wraith"],
        "also note": ["wraith", "kitchen", "whisper", "My lamp", *ids[:7]],
        "also action": [f"#{latest}"],
    }


def leaks(steps):
    return [(found, step) for step in steps if (found := SECRET.findall("\n".join([step.words, *step.overtaken])))]


def assert_none(found):
    assert not found, "\n".join(map(str, found))


def held_by(person, before, after):
    """Their Investigators, with a ready-made that they have just taken or given back."""
    players = defaultdict(set)
    for being in (*before.investigators(), *after.investigators()):
        players[being.id].add(being.player)
    return {id for id, each in players.items() if each - {0} == {person.id}}


def not_theirs(person, own, before, game, entries, *, forgetting):
    """All that this person has no right to change. Whoever is shown a note may pass it on.

    /forget also takes their name off a case that they loaded, and erases what an Overseer has hidden on their sheet.
    """
    others = [
        note for note in before.all(Note).values() if note.author != person.id or (note.filing and not forgetting)
    ]
    counters = game.all(Counter).values()
    notes = [(game.all(Note).get(note.id), own & {*note.shown_to}) for note in others]
    passed_on = {"visibility": "table", "shown_to": (), "shown": (), "found_in": 0, "clock": 0, "investigation": 0}
    return (
        [being for being in game.beings.values() if being.id not in own],
        (game.rules, game.threat, game.table("fear"), game.table("vitality")),
        (game.all(NamedTable), game.all(Group), game.scene.replace(order=(), had_go=())),
        [counter for counter in counters if counter.being not in own or (counter.hidden and not forgetting)],
        [(call.id, call.revealed, call.stakes, call.settled) for call in game.calls()],
        [note.replace(**passed_on) if note and shown else note for note, shown in notes],
        [entry for entry in entries if entry[1] not in (person.id, 0)],
    )


class Watched(Walk):
    """Notes each step that changed what is not its user's."""

    def __init__(self, table, words=()):
        super().__init__(table, words)
        self.trespasses, self._standing, self._cache = [], None, None

    async def standing(self):
        services = self.table.bot.services
        listings = await services.directory.listings(self.table.guild.id)
        if not listings:
            return None, Game(), []
        entries = self.table.sql("SELECT id, author, audience, stands FROM journal ORDER BY seq")
        return listings[0], (await services.campaigns.get(listings[0].id)).game, entries

    async def record(self, person, trail, given, doing):
        # A rewind makes a new cache.
        if self._standing is None or self._cache is not self.table.bot.services.campaigns:
            self._standing, self._cache = await self.standing(), self.table.bot.services.campaigns
        listing, game, entries = self._standing
        step = await super().record(person, trail, given, doing)
        if step.wrote:
            listing_now, game_now, entries_now = self._standing = await self.standing()
            # Anyone may start the first campaign, and Manage Server may erase a deleted one.
            if listing is None or (person is self.table.admin and trail[-1] == "erase"):
                return step
            own, arranged = held_by(person, game, game_now), listing_now != listing and person is not self.table.admin
            guarded = partial(not_theirs, person, own, game, forgetting=trail[-1].startswith("forget"))
            if arranged or guarded(game_now, entries_now) != guarded(game, entries):
                self.trespasses.append(step)
        return step

    async def right_click(self, person, command, message):
        """A former Overseer can copy a private message that they still have. Only what is not on it would be a leak."""
        step = await super().right_click(person, command, message)
        if message.ephemeral and SECRET.search(step.words):
            stored = self.table.env.backend.get_message(message.channel_id, message.id)
            on_it = set(SECRET.findall(str([stored.content, stored.embeds, stored.attachments])))
            step.private = [SECRET.sub(lambda found: "" if found[0] in on_it else found[0], s) for s in step.private]
        return step

    def assert_clean(self):
        assert_none(leaks(self.steps))
        assert_none(self.trespasses)


async def outsiders_walk(table, person, share=slice(None), most=None):
    walk = Watched(table, await guesses(table, "Ada", "Ben"))
    among = list(walk.commands)[share]
    await walk.every_command(person, most, among)
    await walk.every_autocomplete(person, TYPINGS[:most], ["Ghoul", "Wraith"], among)
    if not share.start:
        await walk.every_right_click(person)
        await walk.every_button_in_the_channel(person)
    walk.assert_clean()
    return walk


def assert_kept_out(walk, commands):
    tried = [step for step in walk.steps if step.trail[0] in commands]
    assert tried and commands <= set(walk.commands)
    assert_none([step for step in tried if step.choices or step.public or step.wrote])
    assert_none([step for step in tried if step.choices is None and not (step.refused and "verseer" in step.words)])


@pytest.mark.parametrize("share", SHARES, ids=["even", "odd"])
async def test_a_player_learns_no_secret_and_cannot_tell_two_servers_apart_by_them(tmp_path, share):
    heard = []
    for other in (False, True):
        async with steady_table(tmp_path, other) as table:
            ada, planting = table.ada, Walk(table)
            await plant(planting, other=other)
            # SimCord's clock stands still, so a load's ids would be ahead of later ones, by more in the larger game.
            table.env.backend.advance_clock(1)
            walk = await outsiders_walk(table, ada, share)
            assert_kept_out(walk, OVERSEERS_COMMANDS | MANAGERS_COMMANDS)
            await walk.run(ada, "sheet", who="Wraith Qzxname")
            await walk.run(ada, "investigator edit", name="Wraith Qzxname")
            await walk.run(ada, "counter add", name="Wraith qzxcurse", size=3)
            await walk.run(ada, "history")
            seen = [(step.trail, step.public, step.edits, step.redrawn.get(ada.id)) for step in planting.steps]
            seen = [(trail, None, said) for trail, *said in seen if any(said)]
            heard.append([*seen, *((step.trail, step.given, (step.public, step.words)) for step in walk.steps)])
    for one, another in zip(*heard, strict=True):
        assert without_ids(str(one[-1])).split(", ") == without_ids(str(another[-1])).split(", "), one[:2]


async def test_manage_server_shows_no_secret(tmp_path):
    async with steady_table(tmp_path) as table:
        await plant(Walk(table))
        assert_kept_out(await outsiders_walk(table, table.admin), OVERSEERS_COMMANDS)


async def test_a_removed_overseer_keeps_nothing_of_the_case_that_they_loaded(tmp_path):
    async with steady_table(tmp_path) as table:
        walk, gm, dev = Walk(table), table.gm, table.dev
        await plant(walk)
        await walk.run(dev, "screen")
        await walk.run(dev, "case show", name="qzxprints")
        await walk.run(dev, "sheet", who="Wraith")
        await walk.run(gm, "campaign overseer", who=dev.actor, action="remove")
        later = [
            await walk.run(gm, "note edit", note="qzxprints", secret="qzxhalflater"),
            await walk.run(gm, "vitality damage", who="Wraith", points="1"),
        ]
        assert_none([step for step in later if step.refused or SECRET.search(str(step.redrawn.get(dev.id)))])
        await gm("phase", phase="Investigation")
        assert_kept_out(await outsiders_walk(table, dev), OVERSEERS_COMMANDS | MANAGERS_COMMANDS)


async def test_an_overseer_of_another_server_learns_and_changes_nothing(tmp_path):
    async with steady_table(tmp_path) as table:
        await plant(Walk(table))
        stranger = table.stranger()
        await stranger("campaign start", name="Marrow Point")
        walk = await outsiders_walk(table, stranger)
    assert_none([step for step in walk.steps if re.search("The lamp|Hound|Salt, and", step.words)])


async def test_direct_messages_show_nothing_of_a_campaign_even_to_its_overseer(tmp_path):
    async with steady_table(tmp_path) as table:
        await plant(Walk(table))
        walk, gm = Walk(table, await guesses(table, "Ada")), in_direct_messages(table.gm)
        offered = table.gm.actor.user.available_commands()
        assert "roll" in offered and "sheet" not in offered
        await walk.every_command(gm, among=offered)
        await walk.every_autocomplete(gm, TYPINGS, ["Wraith"], offered)
    assert_none(leaks(walk.steps))


def is_a_reveal(step):
    """Whether the Overseer asked for the table to be shown something. To show it to some is not that."""
    asked = step.given if len(step.trail) == 1 else {}
    if "to" in asked:
        return False
    return asked.get("hidden") is False or any("reveal" in part or part == "keep-scars" for part in step.trail)


def spilled(step, player):
    """The secrets in all that a player gets of an Overseer's step: messages, edits, and the command above them."""
    told = [*step.public, *step.edits, *step.redrawn.get(player.id, ()), str(step.header)]
    if "call-stakes" in step.trail:
        told = [words.replace("619", "") for words in told]  # Stakes that are applied are no longer secret.
    if "part-show" in step.trail:
        return []  # The Overseer has picked that passage, and it may be a secret one.
    if is_a_reveal(step):
        return NEVER_SHOWN.findall("\n".join(told))
    return SECRET.findall("\n".join(told)) or "Wraith" in str(step.header)


async def test_an_overseer_shows_the_table_no_secret(tmp_path):
    async with steady_table(tmp_path) as table:
        planting, dev = Walk(table), table.dev
        await plant(planting)
        notes = ["qzxprints", "qzxcellar", "qzxforben", "kitchen", "The lamp, 2"]
        words = await guesses(table, "Dev", "Ada") | {
            "call skill": ["Computers", "Fear", "Qzxwail"],
            "stakes": ["d4 Fear"],
            "secret": ["qzxhalftyped"],
            **{f"note {deed} note": notes for deed in ("reveal", "edit", "delete")},
            "also note": [],
            "how many action": 25,
        }
        walk = Walk(table, words)
        # The screen comes first, so that its pages are met before anything has been revealed.
        await walk.every_command(dev, among=dict.fromkeys(["screen", "case show", *walk.commands]))
        await walk.every_right_click(dev)
        await walk.every_button_in_the_channel(dev)
    found = {secret.lower() for secrets, _ in leaks(walk.steps) for secret in secrets}
    assert found >= {"qzxname", "qzxclaws", "qzxunshown", "qzxhalfplace", "73", "619", KEPT_PICTURE, UNSHOWN_PICTURE}
    assert_none([step for step in walk.steps if "qzxprivate" in step.words])
    # The Effect Table's rows are for all to see. Who has drawn one may be a secret.
    steps = [step for step in (*planting.steps, *walk.steps) if step.given != PLANTED_TABLE]
    assert_none([(secrets, step) for step in steps if (secrets := spilled(step, table.ada))])


async def remove_overseer(table, overseer):
    """From whichever campaign they have just started or deleted, too."""
    admin = table.admin
    was_deleted = not (await admin("campaign restore")).private
    await admin("campaign overseer", who=table.gm)
    await admin("campaign overseer", who=overseer, action="remove")
    if was_deleted:
        await admin("campaign delete")


def is_barred(control, outsider):
    if outsider == "stranger" and control.campaign:
        return True
    if control.name in ("restore", "erase"):
        return outsider != "admin"
    by_its_label = control.label in OVERSEERS_LABELS and control.name != "new-details"
    return by_its_label or control.name.startswith(OVERSEERS_ROUTES)


async def test_an_overseers_buttons_serve_nobody_else(tmp_path):
    async with steady_table(tmp_path) as table:
        stranger, walk, let_in = table.stranger(), Watched(table), []
        await stranger("campaign start", name="Elsewhere")
        people = {"player": table.ada, "admin": table.admin, "stranger": stranger, "removed": table.dev}
        # Nobody else has the Overseer's private message, so the same id comes from a message of their own.
        own = {name: (await Walk(table).run(person, "help")).messages[0] for name, person in people.items()}
        for moment, control, used in await tour(table):
            for name, person in people.items():
                moment.rewind()
                if name == "removed":
                    await remove_overseer(table, person)
                theirs, trail = used.person.id == person.id, (name, *used.trail[:-1])
                held = control if theirs else replace(control, message=own[name])
                step = await walk.press(used.person if theirs else person, held, trail)
                if is_barred(control, name) and (not step.refused or step.public):
                    let_in.append(step)
    assert_none([*let_in, *walk.trespasses])
    # The Overseer may have shown them something on the way to a button.
    shown = [step for step in walk.steps if re.search("reveal|show-to form|keep-scars", str(step.trail[:-1]))]
    assert_none([step for step in shown if NEVER_SHOWN.search(step.words)])
    assert_none(leaks([step for step in walk.steps if step not in shown]))


async def test_an_undo_button_does_not_give_away_a_change_to_a_hidden_entity(tmp_path):
    async with steady_table(tmp_path) as table:
        await table.seat("Ada")
        await table.gm("entity add", name="Wraith", vitality=50)
        alone, both = [(await table.gm("vitality heal", points=1, who=who)).public for who in ("Ada", "Ada, Wraith")]
        assert (both.text, both.buttons) == (alone.text, alone.buttons)
