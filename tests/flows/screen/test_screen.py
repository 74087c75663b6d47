"""The Overseer's screen: what it shows, and that each deed on it is its command's."""

import re

import pytest

from engine import limits
from engine.constants import ABILITIES, ABILITY_OF, CONDITIONS
from engine.model.beings import Condition, Weapon
from engine.model.challenges import Challenge, Power
from engine.model.counters import Counter
from engine.model.tables import NamedTable, Row
from tests.flows.support.moments import Moment
from tests.flows.support.screen import Thumb


@pytest.fixture
async def haunted(table):
    """In the Investigation, with a Ghoul in sight and a hidden Wraith. Every die that is not scripted shows 2."""
    scripted = table.dice.roll
    table.dice.roll = lambda sides: scripted(sides) if table.dice.left else min(sides, 2)
    await table.gm("entity add", name="Ghoul", weapon="Claws: low melee", ranks="Brawling 5", hidden=False)
    await table.gm("entity add", name="Wraith", weapon="Touch: low melee", vitality=73)
    await table.gm("condition add", condition="Tired", who="Ben")
    await table.gm("phase", phase="Investigation")
    return table


def public_face(table, shown, requests):
    """A public message's words, buttons and pings."""
    sent = (request.json.get("data", request.json) for request in table.env.http_requests[requests:] if request.json)
    pings = [user for body in sent for user in (body.get("allowed_mentions") or {}).get("users", [])]
    return shown.text, shown.buttons, pings


SAME_AS = {
    "Next": ("next", {}),
    "Skip ahead… > 6 Turns": ("next", {"skip": 6}),
    "Phase: Escalation": ("phase", {"phase": "Escalation"}),
    "Threat 7": ("threat", {"points": 7}),
    "Spotlight: Ada": ("spotlight", {}),
    "Ben > Spotlight": ("spotlight", {"who": "Ben"}),
    "Ada > Add Fear 30": ("fear add", {"points": 30, "who": "Ada"}),
    "The party > Ease Fear 5": ("fear ease", {"points": 5, "who": "party"}),
    "Cleo > Damage 30": ("vitality damage", {"points": 30, "who": "Cleo"}),
    "Ghoul > Damage 10": ("vitality damage", {"points": 10, "who": "Ghoul"}),
    "Cleo > Heal 5": ("vitality heal", {"points": 5, "who": "Cleo"}),
    "Ada > Bleeding > 3 Rounds": ("condition add", {"condition": "Bleeding", "who": "Ada", "duration": "3 rounds"}),
    "Ada > Hindered > 1 hour": ("condition add", {"condition": "Hindered", "who": "Ada", "duration": "1 hour"}),
    "Ghoul > Burning > Until it is ended": ("condition add", {"condition": "Burning", "who": "Ghoul"}),
    "The party > End Tired": ("condition remove", {"condition": "Tired", "who": "party"}),
    "Ada > Upgrade": ("shift", {"direction": 1, "who": "Ada"}),
    "The party > Downgrade": ("shift", {"direction": -1, "who": "party"}),
    "Wraith > Reveal": ("entity reveal", {"who": "Wraith"}),
    "Claws > Ben": ("attack", {"who": "Ghoul", "target": "Ben"}),
    "Wraith > Touch > Ada": ("attack", {"who": "Wraith", "target": "Ada"}),
    "Call > RC 12 > Will Power": ("call", {"skill": "Will Power", "difficulty": "12"}),
    "Call > Cleo > Make it blind > Senses": ("call", {"skill": "Senses", "who": "Cleo", "blind": True}),
    "Call > RC 12 > Fear Check": ("call", {"skill": "Fear"}),
    "Undo": ("undo", {}),
    "Recap for the table": ("recap", {"public": True}),
    "Post the board": ("board", {}),
}


async def test_each_deed_posts_what_its_command_does_and_shows_its_outcome_at_once(haunted):
    table, moment = haunted, Moment(haunted)
    for path, (command, options) in SAME_AS.items():
        start = len(table.env.http_requests)
        typed = public_face(table, (await table.gm(command, **options)).public, start)
        moment.rewind()
        thumb, start = await Thumb(table).open(), len(table.env.http_requests)
        screen = thumb.shown.message.id
        shown = await thumb.follow(path)
        assert public_face(table, shown.public, start) == typed, path
        assert shown.private and shown.message.id == screen and shown.menus, path
        first = [r.json for r in table.env.http_requests[start:] if r.path.endswith("/callback")][-1]
        assert first["type"] == 7 and first["data"]["content"] == shown.line, path
        if command not in ("call", "board", "recap") and "Touch" not in path:
            assert shown.line.startswith(re.sub(r" <@\d+>", "", shown.public.line)), path
        moment.rewind()


async def test_it_shows_what_the_table_cannot_see_and_follows_the_players(haunted):
    call = await haunted.gm("call", skill="Vision", difficulty="10")
    screen = await haunted.gm("screen")
    assert screen.private and "Wraith · Vitality 73 · hidden" in screen
    assert "Vision, RC 10 (Easy): Ada, Ben and Cleo" in screen and "Waited longest: Ada" in screen
    await haunted.ada.tap(call, "Roll")
    assert "Vision, RC 10 (Easy): Ben and Cleo" in screen and "Waited longest: Ben" in screen
    rolled = await haunted.gm.tap(screen, "Roll the rest")
    assert "Ben" in rolled.line and "Cleo" in rolled.line and "0 of 3 succeed" in call
    assert "Still to roll" not in screen and "Roll the rest" not in screen.buttons


async def test_only_the_latest_screen_follows_play_and_an_older_one_catches_up_when_tapped(haunted):
    older, newer = await Thumb(haunted).open(), await Thumb(haunted).open()
    await haunted.gm("threat", points=4)
    assert "Fear 4" in newer.shown and "Fear 4" not in older.shown
    assert "Fear 5" in await older.pick("Threat 1")


async def test_every_skill_and_ability_can_be_called(table):
    thumb = await Thumb(table).open()
    await thumb.tap("Call")
    assert {*ABILITY_OF, *ABILITIES} <= set(thumb.offered)


async def test_the_same_pick_works_twice_and_a_double_tap_acts_once(haunted):
    thumb = await Thumb(haunted).open()
    again = thumb.held("Threat 2")
    await thumb.pick("Threat 2")
    assert "2 Threat" in (await again()).line
    assert (await haunted.game()).threat.total == 2
    await thumb.pick("Threat 2")
    assert (await haunted.game()).threat.total == 4

    await thumb.tap("Call")
    again = thumb.held("Fear Check")
    await thumb.tap("Fear Check")
    assert not (await again()).also and len((await haunted.game()).calls()) == 1


async def test_a_stale_screen_does_what_it_showed_or_nothing(haunted):
    gm, thumb = haunted.gm, await Thumb(haunted).open()
    next_turn, undo = thumb.held("Next"), thumb.held("Undo")
    await thumb.pick("Claws")
    claws = thumb.held("Ada")
    await gm("next")
    await gm("entity edit", who="Ghoul", weapon="Claws: high melee")
    before = haunted.stored()
    for stale in (next_turn, claws):
        shown = await stale()
        assert shown.line.startswith("Nothing was done.") and shown.menus and not shown.also
    [question] = (await undo()).also
    assert "depended on: Play moves to the Investigation" in question
    assert haunted.stored() == before


async def test_a_page_whose_subject_has_gone_returns_to_the_first(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.pick("Wraith")
    await haunted.gm("entity remove", who="Wraith")
    assert "no longer in this campaign" in thumb.shown and "Threat 1" in thumb.offered


async def test_it_works_after_a_restart(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.follow("Call > RC 9 > Ben")
    await haunted.restart()
    assert "Hearing, RC 9: waiting for Ben" in (await thumb.pick("Hearing")).public
    await haunted.restart()
    await thumb.pick("Threat 3")
    await haunted.gm("fear add", points=5, who="Ada")
    assert "Ada · Vitality 100 · Fear 8" in thumb.shown


async def test_it_serves_only_overseers(haunted):
    thumb = await Thumb(haunted).open()
    held = [thumb.held(label) for label in ("Threat 3", "Wraith", "Next", "Call")]
    await thumb.tap("Call")
    held += [thumb.held(label) for label in ("RC 9", "Ben", "Vision", "Fear Check", "Make it blind")]
    for person in (haunted.ada, haunted.admin):
        await haunted.refused(person("screen"), "Only an Overseer")
        for send in held:
            await haunted.refused(send(person), "Only an Overseer")


async def test_forms_take_what_the_menus_do_not_offer(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.pick("Ada")
    assert "Ada" in (await thumb.fill("Other amount", change="DAMAGE", points="17")).line
    assert (await haunted.being("Ada")).vitality == 83
    await thumb.follow("Ada > Bleeding")
    shown = await thumb.fill("Other, or with a note", duration="4 turns", note="A bite", amount="7")
    [bleeding] = (await haunted.being("Ada")).conditions
    assert (bleeding.note, bleeding.amount, bleeding.ends) == ("A bite", 7, 2_400) and "Bleeding" in shown.public
    await thumb.tap("Call")
    await thumb.fill("Stakes and more", difficulty="37", who="ada, cleo", reason="The stairs")
    called = (await thumb.pick("Parkour")).public
    assert "Parkour, RC 37: waiting for Ada and Cleo" in called and "The stairs" in called


async def test_a_form_that_is_refused_keeps_what_was_typed(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.pick("Ada")
    refused = await thumb.fill("Other amount", points="lots")
    assert "lots" in refused and refused.buttons == ["Fix it"]
    assert "Fear 4" in await thumb.fill("Fix it", points="4")


async def test_an_entity_is_hidden_and_rolled_in_unseen_without_a_word_to_the_table(haunted):
    thumb = await Thumb(haunted).open()
    hidden = await thumb.follow("Ghoul > Hide")
    assert "Ghoul is hidden" in hidden and not hidden.also
    joined = await thumb.follow("Phase: Escalation > Wraith > Join the order unseen")
    assert "Wraith" in joined.line and "Wraith" not in joined.public
    assert (await haunted.game()).scene.in_order((await haunted.being("Wraith")).id)


async def test_dice_and_stakes(haunted):
    thumb = await Thumb(haunted).open()
    haunted.roll(7, 9)
    assert "Fear 16/100" in (await thumb.follow("Ada > Add Fear 2d10")).public
    await thumb.tap("Call")
    assert "Stakes: 2d10 Fear, Panicked 1 round" in await thumb.fill(
        "Stakes and more", stakes="2d10 fear, panicked 1 round"
    )
    assert "Panicked" not in (await thumb.pick("Focus")).public
    [call] = (await haunted.game()).calls()
    assert [condition.name for condition in call.stakes.conditions] == ["Panicked"]


async def test_a_call_with_stakes_leads_on_to_applying_them(haunted):
    await haunted.gm("call", skill="Focus", difficulty="15", who="Ada", stakes="9 Fear")
    thumb = await Thumb(haunted).open()
    screen = await thumb.tap("Roll the rest")
    assert screen.buttons[0] == "Apply"
    assert "Fear 9/100" in (await thumb.fill("Apply")).public
    assert screen.buttons[0] == "Next" and "Ada · Vitality 100 · Fear 9" in screen


async def test_an_entity_can_make_a_check(haunted):
    thumb = await Thumb(haunted).open()
    sheet = await thumb.follow("Ghoul > Roll a check")
    assert "Ghoul" in (await haunted.gm.pick(sheet, "Hearing")).public


async def test_a_counter_is_moved_and_revealed_and_its_text_is_shown_as_it_fills(haunted):
    await haunted.gm("counter add", name="High tide", size=3, every="turn", secret="The cellar floods.")
    thumb = await Thumb(haunted).open()
    assert "High tide · 0/3 · hidden" in thumb.shown and "floods" not in thumb.shown
    assert not (await thumb.follow("Counter: High tide > + > + > −")).also
    assert "1/3" in (await thumb.tap("Reveal")).public
    skipped = await thumb.follow("Skip ahead… > 6 Turns")
    assert "High tide is full.\nThe cellar floods." in skipped and "Turn 3" in skipped
    assert "floods" not in skipped.public


async def test_a_named_table_is_rolled_in_private_and_can_be_revealed(haunted):
    await haunted.gm("campaign table", table="Omens", file=("omens.txt", b"A tap runs brine\nGulls walk the landing"))
    thumb = await Thumb(haunted).open()
    rolled = await thumb.pick("Roll: Omens")
    [secret] = rolled.also
    assert "Gulls walk the landing" in rolled.line and secret.private
    assert "Gulls walk the landing" in (await haunted.gm.tap(secret, "Reveal")).public


async def test_it_keeps_to_the_part_of_a_split_party_that_is_in_its_channel(haunted):
    cellar = haunted.gm.at(await haunted.thread("cellar"))
    await cellar("split", who="Cleo")
    await haunted.gm("call", skill="Smell")
    there, here = await Thumb(haunted, cellar).open(), await Thumb(haunted).open()
    assert "Cleo" in there.shown and "Ada" not in there.shown and "Cleo" not in here.shown
    assert "Roll the rest" in here.shown.buttons and "Roll the rest" not in there.shown.buttons
    await there.pick("Threat 5")
    assert [(await haunted.being(name)).fear for name in ("Ada", "Ben", "Cleo")] == [0, 0, 5]
    await there.pick("Claws")
    assert there.offered == ["Cleo"]
    assert "waiting for Ada and Ben" in (await here.follow("Call > Vision")).public


async def test_the_screen_of_one_who_is_no_longer_an_overseer_stops_following_play(haunted):
    await haunted.gm("campaign overseer", who=haunted.dev)
    screen = await haunted.dev("screen")
    await haunted.gm("campaign overseer", who=haunted.dev, action="remove")
    await haunted.gm("entity add", name="Lurker")
    assert "Wraith" in screen and "Lurker" not in screen


async def test_the_recap_comes_in_private(haunted):
    [recap] = (await (await Thumb(haunted).open()).pick("Recap")).also
    assert recap.private and recap.line == (await haunted.gm("recap")).line and await recap.files()


async def crowd(table, investigators):
    """Fills the campaign to its limits, with names as long as they may be and full of marks to escape."""
    [listing] = await table.bot.services.directory.listings(table.guild.id)
    campaign = await table.bot.services.campaigns.get(listing.id)
    game, ada, ghoul = campaign.game.copy(), await table.being("Ada"), await table.being("Ghoul")

    def name(number):
        return f"{number:03} ".ljust(limits.NAME, "_")

    held = tuple(Condition(name=each) for each in CONDITIONS if each != "Unconscious")
    weapons = tuple(Weapon(name=name(n), complexity="low", reach="melee") for n in range(limits.WEAPONS))
    powers = tuple(Power(name=name(n), challenge=Challenge(trait="Fear")) for n in range(limits.POWERS))
    for number in range(1, limits.BEINGS - len(game.beings) + 1):
        like = ada.replace(player=number) if number <= investigators else ghoul.replace(powers=powers)
        game.put(like.replace(id=number, name=name(number), conditions=held, weapons=weapons))
    for number in range(1, limits.COUNTERS + 1):
        full = {"size": 12, "count": 12, "secret": "_" * limits.THING_TEXT}
        game.put(Counter(id=1_000 + number, name=name(number), **full))
        game.put(NamedTable(id=2_000 + number, name=name(number), rows=(Row(text="A chill"),)))
    campaign.game = game
    return game


async def all_offered(thumb):
    labels = list(thumb.offered)
    while "More" in thumb.shown.buttons:
        await thumb.tap("More")
        labels += thumb.offered
    await thumb.tap("Back")
    return labels


@pytest.mark.parametrize("investigators", [10, 190])
async def test_a_full_campaign_fits_and_all_of_it_can_be_reached(haunted, investigators):
    game = await crowd(haunted, investigators)
    thumb = await Thumb(haunted).open()
    assert not await thumb.shown.files()
    await thumb.pick("Someone else…")
    assert {being.name for being in game.beings.values()} <= set(await all_offered(thumb))
    for path, count in {"All counters…": 100, "All tables…": 100}.items():
        await thumb.pick(path)
        assert len(set(await all_offered(thumb))) == count
    await thumb.pick(thumb.shown.menus[2]["options"][0]["label"])
    for path in ("Back > The party", "Back > Call", "Back > All counters…"):
        assert not await (await thumb.follow(path)).files()
    assert not await (await thumb.pick(thumb.offered[0])).files()
