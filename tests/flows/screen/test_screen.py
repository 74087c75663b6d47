"""The Overseer's screen: what it shows, and that each action on it is its command's."""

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
    "Spotlight": ("spotlight", {}),
    "Ben > Spotlight": ("spotlight", {"who": "Ben"}),
    "Ada > Add Fear 30": ("fear add", {"points": 30, "who": "Ada"}),
    "The party > Ease Fear 5": ("fear ease", {"points": 5, "who": "party"}),
    "Cleo > Damage 30": ("vitality damage", {"points": 30, "who": "Cleo"}),
    "Ghoul > More > Damage 10": ("vitality damage", {"points": 10, "who": "Ghoul"}),
    "Cleo > Heal 5": ("vitality heal", {"points": 5, "who": "Cleo"}),
    "Ada > Bleeding > 3 Rounds": ("condition add", {"condition": "Bleeding", "who": "Ada", "duration": "3 rounds"}),
    "Ada > Hindered > 1 hour": ("condition add", {"condition": "Hindered", "who": "Ada", "duration": "1 hour"}),
    "Ghoul > More > Burning > Until it is ended": ("condition add", {"condition": "Burning", "who": "Ghoul"}),
    "The party > End Tired": ("condition remove", {"condition": "Tired", "who": "party"}),
    "Ada > Upgrade": ("shift", {"direction": 1, "who": "Ada"}),
    "The party > Downgrade": ("shift", {"direction": -1, "who": "party"}),
    "Wraith > Show the table": ("entity reveal", {"who": "Wraith"}),
    "Ghoul > Claws at Ben": ("attack", {"who": "Ghoul", "target": "Ben"}),
    "Wraith > Touch at Ada": ("attack", {"who": "Wraith", "target": "Ada"}),
    "Call for a check… > RC 12 > Will Power": ("call", {"skill": "Will Power", "difficulty": "12"}),
    "Call for a check… > Cleo > Make it blind > Senses": ("call", {"skill": "Senses", "who": "Cleo", "blind": True}),
    "Call for a check… > RC 12 > Fear Check": ("call", {"skill": "Fear"}),
    "Undo": ("undo", {}),
    "Recap for the table": ("recap", {"public": True}),
    "Post the board": ("board", {}),
}


async def test_each_action_posts_what_its_command_does_as_the_first_response(haunted):
    table, moment = haunted, Moment(haunted)
    for path, (command, options) in SAME_AS.items():
        start = len(table.env.http_requests)
        typed = public_face(table, (await table.gm(command, **options)).public, start)
        moment.rewind()
        thumb, start = await Thumb(table).open(), len(table.env.http_requests)
        shown = await thumb.follow(path)
        assert not shown.private and public_face(table, shown, start) == typed, path
        assert thumb.shown.message.id > shown.message.id and "Next" in thumb.shown.buttons, path
        moment.rewind()


async def test_it_shows_what_the_table_cannot_see_and_follows_the_players(haunted):
    call = await haunted.gm("call", skill="Vision", difficulty="10")
    thumb = await Thumb(haunted).open()
    assert thumb.shown.private and "Wraith" in thumb.offered and "Ben · Vitality 100 · Fear 0 · Tired" in thumb.shown
    await haunted.gm("fear add", points=100, who="Ada")
    await haunted.gm("vitality set", points=0, who="Cleo")
    assert "Fear 100 · Fight or Flight" in thumb.shown and "Dying · Death Marks 0/3" in thumb.shown
    await thumb.tap("Roll the rest")
    assert "succeed" in call and "waiting" not in call and "Roll the rest" not in thumb.shown.buttons


async def test_the_benched_are_named(table):
    await table.ada("investigator create", name="Eve", dice="d8 d20 d6 d10 d4 d12", favoured="Mental", belief=2)
    assert "Benched: " in (await Thumb(table).open()).shown


async def test_every_skill_and_ability_can_be_called(table):
    thumb = await Thumb(table).open()
    await thumb.pick("Call for a check…")
    assert {*ABILITY_OF, *ABILITIES} <= set(thumb.offered)


async def test_the_same_pick_works_twice_and_a_double_tap_acts_once(haunted):
    thumb = await Thumb(haunted).open()
    again = thumb.held("Threat 2")
    await thumb.pick("Threat 2")
    thumb.shown = await again()
    assert "already been done" in thumb.shown and (await haunted.game()).threat.total == 2
    await thumb.pick("Threat 2")
    assert (await haunted.game()).threat.total == 4

    await thumb.pick("Call for a check…")
    again = thumb.held("Fear Check")
    await thumb.tap("Fear Check")
    assert not (await again()).also and len((await haunted.game()).calls()) == 1


async def test_a_stale_screen_does_what_it_showed_or_nothing(haunted):
    gm, thumb = haunted.gm, await Thumb(haunted).open()
    next_turn, undo = thumb.held("Next"), thumb.held("Undo")
    await thumb.pick("Ghoul")
    claws = thumb.held("Claws at Ada")
    await gm("entity edit", who="Ghoul", weapon="Claws: high melee")
    assert (await haunted.refused(claws(), "no longer as the screen showed it")).is_screen
    await gm("next")
    for stale in (next_turn, claws):
        assert (await haunted.refused(stale(), "Play has moved on")).is_screen
    assert (await haunted.refused(undo(), "depended on: Play moves to the Investigation")).is_screen


async def test_a_page_whose_subject_has_gone_returns_to_the_first(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.pick("Wraith")
    await haunted.gm("entity remove", who="Wraith")
    assert "Threat 1" in thumb.offered


async def test_it_works_after_a_restart(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.follow("Call for a check… > RC 9 > Ben")
    await haunted.restart()
    assert "Hearing, RC 9: waiting for Ben" in (await thumb.pick("Hearing")).public
    await haunted.restart()
    await thumb.pick("Threat 3")
    await haunted.gm("fear add", points=5, who="Ada")
    assert "Ada · Vitality 100 · Fear 8" in thumb.shown


async def test_it_serves_only_overseers(haunted):
    thumb = await Thumb(haunted).open()
    held = [thumb.held(label) for label in ("Threat 3", "Wraith", "Case", "Call for a check…")]
    await thumb.pick("Call for a check…")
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
    await thumb.pick("Bleeding")
    shown = await thumb.fill("Other, or with a note", duration="4 turns", note="A bite", amount="7")
    [bleeding] = (await haunted.being("Ada")).conditions
    assert (bleeding.note, bleeding.amount, bleeding.ends) == ("A bite", 7, 2_400) and "Bleeding" in shown.public
    await thumb.follow("Home > Call for a check…")
    await thumb.fill("Stakes and more", difficulty="37", who="ada, cleo", reason="The stairs")
    called = (await thumb.pick("Parkour")).public
    assert "Parkour, RC 37: waiting for Ada and Cleo" in called and "The stairs" in called


async def test_a_form_that_is_refused_keeps_what_was_typed(haunted):
    thumb = await Thumb(haunted).open()
    await thumb.pick("Ada")
    refused = await thumb.fill("Other amount", points="lots")
    assert "lots" in refused and refused.buttons == ["Fix it", "Home", "Next"]
    assert "Fear 4" in await thumb.fill("Fix it", points="4")


async def test_an_entity_is_hidden_and_rolled_in_unseen_without_a_word_to_the_table(haunted):
    thumb = await Thumb(haunted).open()
    hidden = await thumb.follow("Ghoul > More > Hide")
    assert "Ghoul is hidden" in hidden and not hidden.also
    joined = await thumb.follow("Home > Phase: Escalation > Wraith > More > Join the order unseen")
    assert "Wraith" in thumb.shown and "Wraith" not in joined.public
    assert (await haunted.game()).scene.in_order((await haunted.being("Wraith")).id)


async def test_dice_and_stakes(haunted):
    thumb = await Thumb(haunted).open()
    haunted.roll(7, 9)
    assert "Fear 16/100" in (await thumb.follow("Ada > Add Fear 2d10")).public
    await thumb.follow("Home > Call for a check…")
    assert "Stakes: 2d10 Fear, Panicked 1 round" in await thumb.fill(
        "Stakes and more", stakes="2d10 fear, panicked 1 round"
    )
    assert "Panicked" not in (await thumb.pick("Focus")).public
    [call] = (await haunted.game()).calls()
    assert [condition.name for condition in call.stakes.conditions] == ["Panicked"]


async def test_an_entity_can_make_a_check(haunted):
    thumb = await Thumb(haunted).open()
    sheet = await thumb.follow("Ghoul > More > Sheet")
    assert "Ghoul" in (await haunted.gm.pick(sheet, "Hearing")).public


async def test_a_counter_is_moved_and_revealed_and_its_text_is_due_as_it_fills(haunted):
    await haunted.gm("counter add", name="High tide", size=3, every="turn", secret="The cellar floods.")
    thumb = await Thumb(haunted).open()
    assert "High tide 0/3 · hidden" in thumb.shown and "floods" not in thumb.shown
    assert not (await thumb.follow("High tide > + > + > −")).also
    assert "1/3" in (await thumb.tap("Show the table")).public
    skipped = await thumb.follow("Home > Skip ahead… > 6 Turns")
    assert "High tide is full\nThe cellar floods." in thumb.shown and "Turn 3" in thumb.shown
    assert "floods" not in skipped.public and not skipped.also
    await thumb.tap("Done")
    assert "floods" not in thumb.shown


async def test_a_named_table_is_rolled_in_private_and_can_be_revealed(haunted):
    await haunted.gm("campaign table", table="Omens", file=("omens.txt", b"A tap runs brine\nGulls walk the landing"))
    thumb = await Thumb(haunted).open()
    secret = await thumb.follow("Case > Tables > Omens > Roll")
    assert secret.private and "Gulls walk the landing" in secret.line and "Roll" in thumb.shown.buttons
    assert "Gulls walk the landing" in (await haunted.gm.tap(secret, "Reveal")).public


async def test_it_keeps_to_the_part_of_a_split_party_that_is_in_its_channel(haunted):
    cellar = haunted.gm.at(await haunted.thread("cellar"))
    await cellar("split", who="Cleo")
    there, here = await Thumb(haunted, cellar).open(), await Thumb(haunted).open()
    assert "Cleo · Vitality" in there.shown and "Elsewhere: Ada and Ben" in there.shown
    assert "Elsewhere: Cleo" in here.shown
    await there.pick("Threat 5")
    assert [(await haunted.being(name)).fear for name in ("Ada", "Ben", "Cleo")] == [0, 0, 5]
    await there.pick("Ghoul")
    assert there.offered == ["Claws at Cleo"]
    assert "waiting for Ada and Ben" in (await here.follow("Call for a check… > Vision")).public


async def test_the_screen_of_one_who_is_no_longer_an_overseer_stops_following_play(haunted):
    await haunted.gm("campaign overseer", who=haunted.dev)
    screen = await haunted.dev("screen")
    await haunted.gm("campaign overseer", who=haunted.dev, action="remove")
    await haunted.gm("entity add", name="Lurker", hidden=False)
    assert "Ghoul" in screen and "Lurker" not in screen


async def test_the_recap_comes_in_private(haunted):
    recap = await (await Thumb(haunted).open()).pick("Recap")
    assert recap.private and recap.line.startswith((await haunted.gm("recap")).line) and await recap.files()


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
    labels = []
    while True:
        labels += thumb.offered[: len(thumb.shown.menus[0]["options"])]
        if "Read on" not in thumb.shown.buttons:
            return labels
        await thumb.tap("Read on")


@pytest.mark.parametrize("investigators", [10, 190])
async def test_a_full_campaign_fits_and_all_of_it_can_be_reached(haunted, investigators):
    game = await crowd(haunted, investigators)
    thumb = await Thumb(haunted).open()
    assert not await thumb.shown.files()
    await thumb.tap("Case")
    entities = await all_offered(thumb)
    await thumb.pick("Investigators")
    assert len({*entities, *await all_offered(thumb)}) == len(game.beings)
    for section in ("Tables", "Counters"):
        await thumb.pick(section)
        assert len(set(await all_offered(thumb))) == 100
    for path in (thumb.offered[0], "Home > Call for a check…", "Home > Case"):
        assert not await (await thumb.follow(path)).files()
    assert not await (await thumb.pick(thumb.offered[0])).files()
