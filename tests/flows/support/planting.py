"""A game with secrets of every kind in it, and the marks by which each is known."""

import io
import re
import zipfile

from bot.files.pictures import prepare
from tests.flows.support.players import fill
from tests.flows.support.walk_inputs import png

PLANTED_TABLE = {"table": "fear", "file": ("fear.txt", b"qzxeffect one\nqzxeffect two")}
SHOWN, UNSHOWN, KEPT = png("green"), png("red"), png("blue")
UNSHOWN_PICTURE, KEPT_PICTURE = (prepare(data).name.partition(".")[0] for _, data in (UNSHOWN, KEPT))
# Only an Investigator has a ★.
OF_A_SHEET = r"(?<![\w.–-])(?:41|73)(?![\w%–]|\.\d)|Smell 4|Senses d20(?!\** ★)"
# What no reveal shows: an Entity's numbers, secret halves, stakes, a table's name, and a private note.
NEVER_SHOWN = re.compile(rf"{OF_A_SHEET}|qzx(?:half|table|private)\w*|\b619\b|{KEPT_PICTURE}", re.IGNORECASE)
SECRET = re.compile(rf"qzx\w*|\b613\b|{UNSHOWN_PICTURE}|{NEVER_SHOWN.pattern}", re.IGNORECASE)

# The other game has no line that ends in †, and has those that end in ‡ in their place.
CASE = """# The Salt House
> The lamp is out.

It was the wraith, qzxhalfopening.†
![](blue.png)†

## Place: The wraith's qzxcellar†
> A lamp, qzxunshown.†
> ![](red.png)†

## Place: The kitchen
> Salt, and a lamp by [[The wraith's qzxcellar|a door]]. [[The Lodger]] left [[Boots]].†
> Salt, and a lamp by a door. [[The Lodger]] left [[Boots]].‡
> ![](green.png)

It leads to [[Wraith qzxledger]], qzxhalfcue: Threat 2. Then Vision 12; 619 Fear.†
Threat 2.‡

A wraith is behind the dresser, qzxhalfplace.†
![](blue.png)†
<!-- qzxhalfcomment -->†

### Clue: Wraith qzxprints†
### Clue: Boots‡
Check: Vision 10; 619 Fear†
Check: Vision 10‡
> They go into the wall, qzxunshown.†
> They are wet.‡

### Clue: Wraith qzxforben†
### Clue: A button‡
> By the lamp, qzxforben.†
> ![](red.png)†
> It is brass.‡

### Clue: A whisper
> It says your name.

It is the wraith's, qzxhalfclue.†

### Evidence: Wraith qzxledger†
> A lamp was sold, qzxunshown.†

## Entity: The Lodger
Dice: d4
Power: Qzxdirge: Computers 12; 619 Fear†
> A tall man.

He serves the wraith, qzxhalfentity.†
![](blue.png)†

## Counter: Wraith qzxtide†
Size: 6†
Every: round†
> It rises, qzxunshown.†

The cellar floods, qzxhalfcounter.†

## Counter: Candles
Size: 6
> They gutter.

The wraith comes, qzxhalfcounter.†

- At 1: [[Wraith qzxledger]] burns, qzxhalfbeat. 5 Fear.†

## Table: Wraith qzxtable†
1. A tap runs brine, qzxrow.†
2. Gulls walk the landing, qzxrow.†

## Investigator: Ruth
Dice: d8 d20 d6 d10 d4 d12
Favoured: Mental
Belief: 2
> A nurse.

She knew the wraith, qzxhalfready.†
![](blue.png)†

## Investigator: Silas
Dice: d8 d20 d6 d10 d4 d12
Favoured: Mental
Belief: 2

He lies, qzxhalfready.†
"""


def case_file(*, other=False):
    lines = (line.rstrip("†‡") for line in CASE.split("\n") if not line.endswith("†" if other else "‡"))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in (("case.md", "\n".join(lines)), SHOWN, *(() if other else (UNSHOWN, KEPT))):
            archive.writestr(name, data)
    return "case.zip", file.getvalue()


async def _plant_among_players(table, do, tap, *, other):
    """Passed notes, a reply, jots and gifts. The table is told of a passed note, so both games have as many."""
    gm, ada, ben = table.gm, table.ada, table.ben

    for fate in ("kept", "deleted"):
        text = f"lamp {fate}" if other else f"lamp wraith {fate} qzxoverseer"
        passed = await do(ben, "note add", text=text, visibility="overseer", kind="evidence")
    await tap(ben, passed, "Delete")
    await fill(gm, await gm("case show", name="lamp kept"), "Reply", text="No" if other else "Yes, qzxhalfreply")
    await do(ada, "note add", text="I keep watch", visibility="overseer")
    await fill(ben, await ben("case show", name="kitchen"), "Jot", text="Who left the lamp?")
    if not other:
        await fill(ben, await ben("case show", name="kitchen"), "Jot", text="lamp qzxprivate", visibility="private")
        await fill(ben, await ben("case show", name="qzxforben"), "Jot", text="A wraith's lamp, qzxforben")
        await fill(gm, await gm.tap(await gm("case show", name="kitchen"), "More"), "Jot", text="lamp qzxhalfjot")
    await do(gm, "note add", title="A comb" if other else "Wraith qzxcomb", text="Wet", kind="evidence")
    await do(gm, "note reveal", note="A comb" if other else "qzxcomb", to="Ben")
    await tap(ben, await do(ben, "case show", name="A comb" if other else "qzxcomb"), "Take")
    await do(ben, "investigator edit", gear="Oil lamp")
    await do(ben, "give", item="Oil lamp", to="Cleo")


async def plant(walk, *, other=False, then=None):
    """Plays into Rounds with secrets of every kind, each of which `SECRET` finds.

    The `other` game looks the same to Ada, but its secrets are different or absent. Dev is a second Overseer,
    and loads the case. Ada has her private views open at the end. `then` is given each step as it is made.
    """
    table = walk.table
    gm, ada, ben, cleo, dev = table.gm, table.ada, table.ben, table.cleo, table.dev

    async def done(step):
        assert not step.refused and not table.dice.left, step
        if then:
            await then(step)
        return step

    async def do(person, command, /, *faces, **options):
        table.roll(*faces)
        return await done(await walk.run(person, command, **options))

    async def tap(person, step, label, *faces):
        table.roll(*faces)
        controls = [control for control in walk.controls(step) if control.label == label]
        assert controls, step
        return await done(await walk.press(person, controls[0], step.trail))

    await do(gm, "roll", dice="d6", secret=True)
    await tap(gm, await walk.run(gm, "sheet"), "Start a campaign")
    await table.seat("Ada", "Ben", "Cleo", "Dev")
    await do(gm, "campaign overseer", who=dev.actor)

    # An earlier Investigation, which leaves Effects to keep as scars.
    await do(gm, "campaign table", **PLANTED_TABLE)
    await do(gm, "fear set", points=20, who="Ada")
    await do(gm, "condition add", condition="Bleeding", who="Ada, Dev")
    await do(gm, "note add", title="Ash" if other else "Wraith qzxpast", text="A lamp", kind="clue")
    await do(gm, "note reveal", note="Ash" if other else "qzxpast", to="Ben")
    if not other:
        await do(gm, "fear check", 1, who="Ada", secret=True)
        await do(gm, "counter add", name="Wraith qzxpast", size=4)
    await do(gm, "campaign table", table="fear", starter=True)

    begun = await tap(dev, await do(dev, "case load", file=case_file(other=other)), "Begin")
    await do(gm, "board")
    await do(gm, "note reveal", note="The kitchen")
    await do(gm, "note reveal", note="A whisper", to="Ada")
    await do(gm, "note reveal", note="A button" if other else "qzxforben", to="Ben")
    await do(gm, "counter change", counter="Candles", hidden=False)
    await do(gm, "counter change", counter="Candles", count="1")
    for _ in range(2):
        kitchen = await do(gm, "case show", name="The kitchen")
        [cue] = [control for control in walk.controls(kitchen) if control.name == "screen-cue"]
        again = await done(await walk.press(gm, cue, kitchen.trail))
    # The second is added to the first one's message, unless `then` has posted something between them.
    assert then or any("Undo…" in edit for edit in again.edits), again
    await tap(gm, await do(gm, "case show", name="The Lodger"), "Show the table")
    await do(gm, "vitality set", who="The Lodger", points=0)
    await do(ada, "counter add", name="Bullets", size=6, count=3)
    await tap(cleo, await tap(cleo, begun, "Take a ready-made"), "picked")
    await do(cleo, "investigator switch", who="Cleo")
    clue = await do(gm, "case show", name="Boots" if other else "qzxprints")
    await tap(gm, await tap(gm, clue, "Call for it"), "Roll the rest", 2, 10, 2, 2, 2)  # Only Ben passes.
    stakes = {"stakes": "1 damage" if other else "619 Fear"}
    await tap(gm, await do(gm, "call", skill="Smell", difficulty="Hard", who="Ben", **stakes), "Roll the rest")
    # In both games, since it stops Ada from undoing the counter.
    await do(gm, "counter change", counter="Bullets", secret="Damp" if other else "A dud, qzxhalfcounter")
    if not other:
        await do(gm, "counter add", name="Wraith qzxcurse", size=6, who="Ada", hidden=True, every="round")
        await do(gm, "roll", dice="Wraith qzxtable")
        await do(ben, "note add", title="Wraith qzxprivate", picture=KEPT, visibility="private")
    half = {} if other else {"secret": "I took the wraith's, qzxhalfben"}
    await do(ben, "note add", title="My lamp", text="It is lit.", **half)

    await _plant_among_players(table, do, tap, other=other)

    for number in range(7):
        await do(ada if number % 2 else ben, "note add", text=f"The lamp, {number}", kind="evidence")
    await do(ada, "note delete", note="lamp 1")
    await do(dev, "note add", text="A lamp of Dev's", visibility="overseer")
    await do(gm, "fear set", points=20, who="party")
    await do(gm, "vitality damage", points="5", who="Ben, Cleo")
    await do(gm, "condition add", condition="Threatened", who="Dev")

    wraith = "Shade" if other else "Wraith Qzxname"
    stats = {"dice": "d4", "armour": 39, "vitality": 75} if other else {"dice": "d20", "armour": 41, "vitality": 73}
    await do(gm, "entity add", name="Ghoul", ranks="Smell 1" if other else "Smell 4", hidden=False, **stats)
    await do(gm, "entity add", name="Hound", hidden=False)
    await do(gm, "entity add", name=wraith, weapon="Fangs: low melee" if other else "Qzxclaws: low melee", **stats)
    if not other:
        await do(gm, "entity edit", who=wraith, powers="Qzxwail: Vision 12; 619 Fear", picture=UNSHOWN)
    await do(gm, "campaign table", **PLANTED_TABLE)
    call = await do(gm, "call", skill="Fear", blind=True, who="Ada, Ben, Dev")
    await tap(ada, call, "Roll", 99 if other else 1)
    await tap(ben, call, "Roll", 99 if other else 1)
    await do(cleo, "fear check", 99 if other else 1, secret=True)
    await do(ben, "roll", 5 if other else 613, dice="d997", secret=True, reason="why" if other else "qzxreason")
    if not other:
        await do(gm, "fear check", 1, who="Ada", secret=True)
        await do(gm, "rc", skill="Analysis", who="Ada", secret=True, reason="qzxreason")
        await do(gm, "roll", 613, dice="d997", secret=True, reason="qzxreason")
        await do(gm, "condition add", condition="Bleeding", who=wraith, note="qzxcondition", amount=0)
        await do(gm, "entity edit", who="Ghoul", ranks="Hearing 4")
        for name in ("Wraith Qzxundone", "Wraith Qzxremoved", "Lurker Qzxidle"):
            await do(gm, "entity add", name=name)
            if "undone" in name:
                await do(gm, "undo")
        await do(gm, "entity remove", who="Wraith Qzxremoved")
        for author, visibility in ((gm, "overseer"), (gm, "private"), (ben, "private")):
            for fate in ("kept", "deleted"):
                text = f"lamp wraith {fate} qzx{visibility}"
                saved = await do(author, "note add", text=text, visibility=visibility, kind="evidence")
            await tap(author, saved, "Delete")
    await do(gm, "campaign table", table="fear", starter=True)

    await do(gm, "phase", phase="Investigation")
    await do(dev, "aid", who="Dev")
    await do(gm, "entity hide", who="Ghoul")
    await do(gm, "phase", phase="Escalation")
    await do(gm, "entity reveal", 1, who="Ghoul")
    await do(gm, "initiative", 4, who=wraith)
    await do(gm, "next", skip=1)
    await do(gm, "attack", 3, who=wraith, target="Ben")
    await do(gm, "attack", who="Ghoul", target="Ben", weapon="Knife")
    await do(ben, "attack", 19, 4 if other else 2, target="Ghoul", weapon="Knife")
    await do(gm, "entity edit", who="Ghoul", vitality=stats["vitality"])
    await do(gm, "assist", skill="Vision", who="Ben")
    await do(dev, "attack", who="Dev", target="Ghoul")
    await tap(dev, await do(gm, "call", skill="Computers", difficulty="Hard"), "Roll")

    # Private messages can be redrawn only for a quarter of an hour, and those so far are taken to be older.
    [listing] = await table.bot.services.directory.listings(table.guild.id)
    campaign = await table.bot.services.campaigns.get(listing.id)
    campaign.posts = {message: post for message, post in campaign.posts.items() if not post.where.private}
    await do(ada, "sheet")
    await do(ada, "case show", name="A whisper")
    await do(ada, "counter change", counter="Bullets")
