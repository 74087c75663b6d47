"""A rehearsal's numbers are those of the commands."""

from bot.features.cases.rehearsal import rehearsal_lines
from engine.model.cases import Case, Item, unplayed
from engine.model.challenges import Challenge
from engine.model.game import Game
from engine.model.notes import Note
from engine.rehearsal.fights import MAX_ROUNDS, fights
from tests.dice import SeededDice
from tests.flows.support.table import PARTY

GHOUL = {
    "name": "Ghoul",
    "dice": "d6",
    "ranks": "Brawling 12",
    "weapon": "Claws: high melee",
    "powers": "Shriek: Will Power 12; 3d10 damage",
    "vitality": 50,
}
NAMES = list(PARTY)[:3]
SEED = 1


async def arm(table):
    for name in NAMES:
        await table.gm("investigator edit", who=name, weapons="Bat")
    await table.gm("entity add", **GHOUL)
    await table.gm("entity reveal", who="Ghoul")
    game = await table.game()
    return Game(game.party()), game.entities()[0]


async def fight_by_commands(table):
    """With the tactics that a rehearsal states. Returns its Rounds, whether someone fell, and whether all did."""
    await table.gm("phase", phase="Resolution")
    while True:
        game = await table.game()
        up, rounds = game.beings[game.scene.acting], game.scene.round
        standing = [member for member in game.party() if member.vitality]
        dying = [member for member in game.party() if member.dying]
        if up.name == "Ghoul":
            await table.gm("attack", target=standing[table.dice.roll(len(standing)) - 1].name)
            await shriek(table)
        elif dying and up == max(standing, key=lambda each: each.dice["Mental"] + each.bonus_for("First Aid")):
            await getattr(table, up.name.lower())("aid", patient=dying[0].name)
        else:
            await getattr(table, up.name.lower())("attack")
        game = await table.game()
        fallen = [not member.vitality for member in game.investigators()]
        if game.entities()[0].out or all(fallen):
            return rounds, any(fallen), all(fallen)
        await table.gm("next")
        if (await table.game()).scene.round > MAX_ROUNDS:
            return rounds, any(fallen), False


async def shriek(table):
    if standing := [member.name for member in (await table.game()).party() if member.can_act]:
        await table.gm("call", skill="Shriek")
        for name in standing:
            await getattr(table, name.lower())("rc", skill="Will Power", difficulty="12")
        game = await table.game()
        if failed := [game.beings[each.being].name for each in game.calls()[-1].answers if not each.result.succeeded]:
            await table.gm("vitality damage", points="3d10", who=", ".join(failed))


async def test_with_the_same_dice_a_fight_goes_as_it_does_through_the_commands(table):
    party, ghoul = await arm(table)
    table.dice.roll = SeededDice(SEED).roll
    rounds, fell, lost = await fight_by_commands(table)
    rehearsed = fights(party, ghoul, SeededDice(SEED), most=1, work=1)
    assert (rehearsed.rounds, rehearsed.someone_falls, rehearsed.party_loses) == (rounds, fell, lost)
    assert fell and rounds > 2


async def test_the_chance_of_a_check_is_that_of_odds(table):
    for name, skill, rc in [("Ada", "Analysis", 22), ("Ben", "Hearing", 12), ("Cleo", "Attuned", 10)]:
        clue = unplayed(Note, title="Clue", check=Challenge(trait=skill, rc=rc))
        [_, _, line, _] = rehearsal_lines(Case(Item(clue)), [(await table.being(name)).sheet()])
        odds = await table.gm("odds", skill=skill, difficulty=str(rc), who=name)
        chance = line.text.partition(": ")[2].partition(",")[0]
        assert f": {'Business as Usual' if chance == '100%' else chance} at" in odds
