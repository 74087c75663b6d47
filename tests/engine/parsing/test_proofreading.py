"""The proofread finds an author's slips, each on its line, and nothing in a clean case."""

import random
import re

import pytest

from bot.files.case_files import read_case_file
from bot.sample import loader as sample
from engine.parsing.cases.meaning import read_case
from engine.parsing.cases.outline import Fault
from engine.parsing.cases.reading import read_outline
from engine.parsing.proofreading.findings import proofread
from tests.engine.parsing.case_slips import CLEAN_CASES, is_handled, read, slips_in
from tests.files.test_case_files import zipped

CLEAN = """\
# The Salt House

> The landlady wrote to you twice. The second letter was damp.

Start in **The kitchen**. Roll 2d6 for the weather, if you like.

## Places

### The kitchen
> Salt has drifted against the stove.

Mrs Pryce is here: see [[Maureen Pryce]]. Threat 3. The dresser hides **The lease**.
Motive: she wants it sold.

#### Clue: Footprints
Check: Vision 10
Stakes: 1d10 Fear
> They go into the wall.

To follow them, call for Athletic 12, or take 2d10 Fear.

### Room 1
> A bed.

### Room 2
> Two beds.

## Person: Maureen Pryce
> Sixty, in slippers.

## Evidence: The lease
> It has no end date.

## Entity: The Drowned Man
Dice: d12
Weapons: Nails: medium melee
Armour: 2
Power: Dirge: Will Power 12; 2d10 Fear
> A tall man, streaming with water.

## Counter: High tide
Size: 6
Every: hour

At 2: The taps run.
At 4: The cellar floods.

## Table: Omens
Roll when it is quiet.

1. A tap runs brine.
2. Gulls walk the landing.

## Endings

### Low water
> The house dries out.

## Investigator: Ruth Calloway
Dice: d8 d20 d6 d10 d4 d12
Favoured: Mental
Belief: 2
Occupation: Surveyor
> You value houses.
"""


def findings(text):
    outline = read_outline(text, "case.md")
    return proofread(outline, *read_case(outline, {}))


def test_a_clean_case_and_the_sample_have_no_finding():
    assert findings(CLEAN) == []
    assert sample.opened().findings() == []
    assert [read(path.read_text())[1] for path in CLEAN_CASES] == [[], []]


# What was right, the slip, the kind of fault, and words of the finding.
SLIPS = [
    ("Check: Vision", "Chek: Vision", Fault.SETTING, "Did you mean Check?"),
    ("Check: Vision", "Check Vision", Fault.SETTING, "begins with Check:"),
    ("Check: Vision", "Check - Vision", Fault.SETTING, "begins with Check:"),
    ("Check: Vision", "Skill: Vision", Fault.SETTING, "like Check:"),
    ("Check: Vision 10", "Check: Vison 10", Fault.SETTING, "Did you mean Vision?"),
    ("Check: Vision", "Check: Perception", Fault.SETTING, "Did you mean Vision?"),
    ("Stakes: 1d10 Fear", "Stakes: 1d7 Fear", Fault.SETTING, "not one of the game's dice"),
    ("Stakes: 1d10 Fear", "Stakes: 110 Fear", Fault.SETTING, "can cost all"),
    ("Stakes: 1d10 Fear", "Stakes: 1d10 Fear\nStakes: 2d10 Fear", Fault.SETTING, "both are added"),
    ("Will Power 12; 2d10 Fear", "Will Power 12", Fault.SETTING, "costs nothing"),
    ("Surveyor", "Surveyor, Gear: tape", Fault.SETTING, "part of Occupation"),
    ("Roll when", "Roll a d6 when", Fault.SETTING, "rows go up to 2"),
    ("Athletic 12", "Stealth 12", Fault.CUE, "Did you mean Finesse?"),
    ("Athletic 12", "Wil Power 12", Fault.CUE, "Did you mean Will Power?"),
    ("Athletic 12", "a Luck roll", Fault.CUE, "a Skill of this game"),
    ("Athletic 12", "an Athletic check", Fault.CUE, "and a difficulty"),
    ("Athletic 12", "Athletic", Fault.CUE, "and a difficulty"),
    ("medium melee", "medium melee Teeth: low melee", Fault.SETTING, "Put a comma"),
    ("Surveyor", "Surveyor (secretly the heir)", Fault.SPOILER, "on the sheet"),
    ("> A bed.", "> A bed. A Vision check finds more.", Fault.SPOILER, "Vision check"),
    ("Motive:", "Read aloud: Salt falls. Motive:", Fault.WITHHELD, "a line of its own"),
    ("Threat 3", "Roll on Whispers", Fault.LINK, "No table is called “Whispers”"),
    ("At 4:", "At 1:", Fault.BEAT, "after one at 2"),
    ("At 4: The cellar floods.", "At 4:", Fault.BEAT, "is empty"),
    ("run.\nAt 4:", "run. At 4:", Fault.BEAT, "not read as a beat"),
    ("### Room 1", "## Room 1", Fault.HEADING, "Begin it with ###."),
    ("### Low water", "#### Low water", Fault.HEADING, "differ by one"),
    ("## Endings", "## The end\n### High water\n> It drowns.", Fault.HEADING, "Write Endings"),
    ("> A bed.", "> A bed.\n\nYou see a chair.", Fault.WITHHELD, "begin it with >"),
    ("> A bed.", "> A bed.\n\n> The key is under it.", Fault.SPOILER, "The key is under it"),
    ("> A bed.", "> A bed. Don't tell them whose.", Fault.SPOILER, "tell them whose"),
    ("> Two beds.", "> The landlady wrote to you twice. The second letter was damp.", Fault.OTHER, "is the same under"),
    ("2. Gulls walk the landing.", "2. Gulls cry.\n3. A tap runs brine.", Fault.OTHER, "twice"),
    ("[[Maureen Pryce]]", "Maureen Pryce]]", Fault.LINK, "no [[ before it"),
    ("[[Maureen Pryce]]", "Maureen Pryce", Fault.LINK, "has no link"),
    ("[[Maureen Pryce]]", "[[her|Maureen Pryce]]", Fault.LINK, "Put the title first"),
    ("Mrs Pryce", "Maureen Voss", Fault.NAME, "“Maureen Pryce” in a title"),
    ("Check: Vision 10", "Check: Vision", Fault.SETTING, "no difficulty"),
    ("Check: Vision 10", "Check: Vision 50", Fault.SETTING, "off the scale"),
    ("Check: Vision 10", "Check:", Fault.SETTING, "no value"),
    ("Check: Vision 10", "> Chek: Vision 10", Fault.SETTING, "shown to players"),
    ("Check: Vision 10\nStakes: 1d10 Fear", "Vision 10", Fault.SETTING, "is not used"),
    ("Stakes: 1d10 Fear", "1d10 Fear", Fault.SETTING, "is not used"),
    ("Occupation:", "Trade:", Fault.SETTING, "and a colon"),
    ("Clue: Foot", "Foot", Fault.HEADING, "Put Clue: before"),
    ("### The kitchen", "## The kitchen", Fault.HEADING, "nothing under it"),
    ("## Endings", "Endings", Fault.HEADING, "Put ## before"),
    ("> A bed.", "A bed.\n>\n> A chair.", Fault.WITHHELD, "touches a quote"),
    ("Start in **", "Roll on **", Fault.LINK, "Put Table:"),
    ("Stakes: 1d10", "Steaks: 1d10", Fault.SETTING, "Did you mean Stakes?"),
    ("Stakes: 1d10 Fear", "Fear: 1d10", Fault.SETTING, "and a colon"),
    ("Weapons:", "Wepons:", Fault.SETTING, "Did you mean Weapons?"),
    ("Armour: 2", "HP 30, Armour 2", Fault.SETTING, "its Vitality is 100"),
    ("Armour: 2", "12 HP, 2 Armour", Fault.SETTING, "its Vitality is 100"),
    ("Armour: 2", "```yaml\nhp: 30\n```", Fault.SETTING, "its Vitality is 100"),
    ("Armour: 2", "### Stats\nHP: 30", Fault.SETTING, "its Vitality is 100. Move it up"),
    ("Power: Dirge", "Dirge", Fault.SETTING, "and a colon"),
    ("Dice: d12\n", "", Fault.SETTING, "rolls d12"),
    ("Every: hour", "Evry: hour", Fault.SETTING, "only by hand"),
    ("Every: hour", "Every hour", Fault.SETTING, "only by hand"),
    ("Every: hour", "Every: hour\nCount: 6", Fault.SETTING, "full from the start"),
    ("Every: hour", "For: Rith", Fault.SETTING, "Ruth Calloway"),
    ("Occupation:", "Ocupation:", Fault.SETTING, "Did you mean Occupation?"),
    ("d8 d20 d6", "d8 d20 d8", Fault.SETTING, "twice"),
    ("> Sixty,", "Dice: d8\n> Sixty,", Fault.SETTING, "like Entity: Name"),
    ("Armour: 2", "### Armour: 2", Fault.HEADING, "Take away its # marks"),
    ("Entity: The", "Entitiy: The", Fault.HEADING, "Write Entity: The Drowned Man"),
    ("Clue: Foot", "Clues: Foot", Fault.HEADING, "Write Clue: Footprints"),
    ("Clue: Foot", "Clue Foot", Fault.HEADING, "Write Clue: Footprints"),
    ("## Places", "## Plcaes", Fault.HEADING, "Write Places"),
    ("## Endings", "## Ending", Fault.HEADING, "Write Endings"),
    ("## Endings", "## Possible outcomes", Fault.HEADING, "Write Endings"),
    ("## Places", "## Key locations", Fault.HEADING, "Write Places"),
    ("### Low water", "## Low water", Fault.HEADING, "nothing under it"),
    ("## Evidence: The", "Evidence: The", Fault.HEADING, "begin it with ##"),
    ("## Investigator:", "#### Investigator:", Fault.HEADING, "fewer #"),
    ("> They go", "They go", Fault.NOTHING_TO_SHOW, "Footprints"),
    ("> A bed.", "A bed.", Fault.NOTHING_TO_SHOW, "Room 1"),
    ("> Sixty,", "Sixty,", Fault.NOTHING_TO_SHOW, "Maureen Pryce"),
    ("> The house", "The house", Fault.NOTHING_TO_SHOW, "Low water"),
    ("> The landlady", "The landlady", Fault.NOTHING_TO_SHOW, "only its title"),
    ("[[Maureen Pryce]]", "[[Maureen Price]]", Fault.LINK, "Did you mean “Maureen Pryce”?"),
    ("[[Maureen Pryce]]", "[her](#the-attic)", Fault.LINK, "leads nowhere"),
    ("[[Maureen Pryce]]", "[Maureen Pryce]", Fault.LINK, "Write [[Maureen Pryce]]"),
    ("[[Maureen Pryce]]", "[[Maureen Pryce]", Fault.LINK, "missing a closing bracket"),
    ("**The kitchen**", "**The kitchin**", Fault.LINK, "Did you mean “The kitchen”?"),
    ("Start in **The kitchen**", "Show **The attic**", Fault.LINK, "leads nowhere"),
    ("Mrs Pryce", "Mrs Price", Fault.NAME, "spelt “Pryce”"),
    ("### Room 2", "### Room 1", Fault.NAME, "Two things"),
    ("### Room 2", "### The kitchin", Fault.NAME, "very like"),
    ("Person: Maureen Pryce", "Person: Maureen Pryce (the killer)", Fault.SPOILER, "whole title"),
    ("The landlady", "The drowned man's landlady", Fault.SPOILER, "hidden Entity"),
    ("> A bed.", "> A bed. Threat 4.", Fault.SPOILER, "Threat 4"),
    ("> A bed.", "> A bed. (GM: it is wet.)", Fault.SPOILER, "GM"),
    ("> A bed.", "> ![](gm_map.png)", Fault.SPOILER, "gm_map.png"),
    ("**The lease**", "the lease", Fault.UNREACHED, "The lease"),
    ("At 4:", "At 8:", Fault.BEAT, "Size is 6"),
    ("At 4:", "At 2:", Fault.BEAT, "a higher number"),
    ("At 4:", "At four:", Fault.BEAT, "not read as a beat"),
    ("At 4:", "At 4 -", Fault.BEAT, "not read as a beat"),
    ("At 4:", "> At 4:", Fault.BEAT, "is quoted"),
    ("At 4:", "### Later\nAt 4:", Fault.BEAT, "not under a Counter"),
    ("At 4: The cellar", "At 4 [[The kitchen]]", Fault.BEAT, "not read as a beat"),
    ("At 4: The", "At 4 the", Fault.BEAT, "not read as a beat"),
    ("At 4:", "Hour 4:", Fault.BEAT, "not read as a beat"),
    ("At 4:", "- Turn 4 -", Fault.BEAT, "not read as a beat"),
    ("Threat 3", "Raise the Threat to 4", Fault.CUE, "like Threat 3"),
    ("Threat 3", "The Threat rises by 2", Fault.CUE, "like Threat 3"),
    ("2d10 Fear.", "10 cold damage.", Fault.CUE, "2d6 damage"),
    ("12, or take 2d10", "12, 2d10", Fault.CUE, "not tied to the Check"),
    ("12, or take 2d10", "12 or 2d10", Fault.CUE, "not tied to the Check"),
    ("Athletic 12", "athletic 12", Fault.CUE, "Did you mean Athletic?"),
    ("Athletic 12", "Willpower 12", Fault.CUE, "Did you mean Will Power?"),
    ("Athletic 12", "first aid 12", Fault.CUE, "Did you mean First Aid?"),
    ("Threat 3", "Panic: panicked 1 round", Fault.CUE, "Did you mean Panicked?"),
    ("[[Maureen Pryce]]", "[[The fridge]]", Fault.LINK, "Add a heading"),
    ("[[Maureen Pryce]]", "[[Maureen]]", Fault.LINK, "Did you mean “Maureen Pryce”?"),
    ("Threat 3", "Thraet 3", Fault.CUE, "Did you mean Threat?"),
    ("Threat 3", "Threat 30", Fault.CUE, "from 1 to 10"),
    ("Threat 3", "Threat three", Fault.CUE, "from 1 to 10"),
    ("Threat 3", "Call for Will Power 120", Fault.CUE, "at most 30"),
    ("2d10 Fear.", "2d10 Sanity.", Fault.CUE, "like 2d10 Fear"),
    ("2d10 Fear.", "2d6 cold damage.", Fault.CUE, "2d6 damage"),
    ("2d10 Fear.", "2d10 Fear, Dazzled 2 rounds.", Fault.CUE, "Conditions"),
    ("Athletic 12", "Atheltic 12", Fault.CUE, "Did you mean Athletic?"),
    ("take 2d10 Fear", "take 2d10 Feer", Fault.CUE, "Did you mean Fear?"),
    ("> A bed.", "> A bed. <!-- too short?", Fault.UNCLOSED, "never closed"),
    ("> A bed.", "> A bed. (It is really a raft.)", Fault.SPOILER, "really"),
    ("# The Salt House", "# The Drowned Man", Fault.SPOILER, "hidden Entity"),
    ("> A bed.", "> [](bed.png)", Fault.LINK, "Put ! before"),
    ("> A bed.", "> bed.png", Fault.PICTURE, "not show as a picture"),
    ("Athletic 12", "Athletic XX", Fault.OTHER, "unfinished"),
    ("Athletic 12", "Athletic ?", Fault.OTHER, "unfinished"),
    ("Threat 3", "Threat [number]", Fault.OTHER, "unfinished"),
    ("> A bed.", "> A bed, made in ??.", Fault.OTHER, "unfinished"),
    ("> A bed.", "> A bed.\n> It was bought by [[Maureen Pryce]].", Fault.SPOILER, "It was bought"),
    ("> A bed.", "> A bed.\n> Anyone asleep in it dreams of water.", Fault.SPOILER, "Anyone asleep"),
    ("the wall.\n", "the wall.\n\nThe left one is bare.\n", Fault.WITHHELD, "The left one"),
    ("> A bed.", "> A bed. TODO", Fault.OTHER, "unfinished"),
    ("> A bed.", "> A **bed.", Fault.OTHER, "no partner"),
    ("> A bed.", "> A bed. ![] (bed.png)", Fault.PICTURE, "not show as a picture"),
]


@pytest.mark.parametrize(("right", "slip", "fault", "words"), SLIPS, ids=[slip[1] for slip in SLIPS])
def test_a_slip_is_found_near_its_line(right, slip, fault, words):
    line = CLEAN[: CLEAN.index(right)].count("\n") + 1
    found = [each for each in findings(CLEAN.replace(right, slip, 1)) if each.fault is fault and words in each.message]
    assert found, findings(CLEAN.replace(right, slip, 1))
    assert fault is Fault.UNREACHED or abs(found[0].line - line) <= 3


def test_a_room_that_is_too_deep_is_found_and_a_clues_own_page_is_not():
    text = CLEAN.replace("### Room 1", "See [[Room 1]].\n##### Room 1")
    assert findings(text) == []
    [found] = findings(text.replace("Start in", "[[Room 1]] is free. Start in").replace("Motive", "[[Room 1]]. Motive"))
    assert "“Room 1” lies inside the clue “Footprints”" in found.message


LINKED = CLEAN.replace("Start in", "[[Tom Pryce]], [[Low water]] or [[High water]]. Start in")
LINKED = LINKED.replace("Motive", "[[Tom Pryce]] is out. Motive")
LINKED = LINKED.replace("## Evidence:", "## Person: Tom Pryce\n> Her son.\n\n## Evidence:")
LINKED = LINKED.replace("## Investigator:", "### High water\n> The house drowns.\n\n## Investigator:")


@pytest.mark.parametrize(
    ("right", "slip", "words"),
    [
        ("## Person: Tom", "### Tom", "“Tom Pryce” lies inside the person “Maureen Pryce”"),
        ("## Endings\n", "", "“Low water” lies inside the table “Omens”"),
        ("### High water", "## High water", "“High water” has too few # marks"),
    ],
)
def test_a_linked_thing_that_lost_its_kind_is_found(right, slip, words):
    assert findings(LINKED) == []
    assert words in findings(LINKED.replace(right, slip))[0].message


def test_a_persons_own_note_and_a_scene_after_the_endings_are_no_mistake():
    assert (
        findings(LINKED.replace("Person: Tom", "Tom").replace("## Tom", "### Tom").replace("Tom Pryce", "Her tale"))
        == []
    )
    assert findings(LINKED.replace("### High water", "## High water\nThen show [[Low water]].\n")) == []


SECOND_SHEET = """
## Investigator: Ben Okafor
Occupation: Roofer
Dice: d20 d8 d6 d10 d4 d12
Favoured: Physical
Belief: 5
> You have seen damp before.
"""
PAIR = LINKED + SECOND_SHEET


# What was right, the slip, how the line of the finding begins, and words of the finding.
@pytest.mark.parametrize(
    ("right", "slip", "start", "words"),
    [
        ("Favoured: Physical", "Favoured: Psychic", "Favoured: Psychic", "only a d4"),
        ("## Investigator: Ben Okafor\n", "", "Occupation: Roofer", "A heading seems to be missing"),
        ("## Person: Tom", "## NPC Tom", "## NPC", "Write NPC: Tom Pryce"),
        ("## Person: Tom", "## Witness Tom", "## Witness", "Write Witness: Tom Pryce"),
        ("### Room 1\n> A bed.", "## Room 1\n> A bed.\n#### Clue: Salt\n> Grains.", "## Room 1", "too few # marks"),
        ("Threat 3.", "Threat 3. <!-- too soon?", "Mrs Pryce", "Put --> where"),
        ("Threat 3.", "Threat 3.\n```", "```", "never closed"),
        ("**The lease**", "[[Old lease]]", "Mrs Pryce", "Did you mean “The lease”?"),
        ("**The lease**", "[[The lease]", "Mrs Pryce", "closing bracket"),
        ("Entity: The", "Entitiy: The", "## Entitiy", "Write Entity:"),
        ("Counter: High", "High", "Size: 6", "like Counter: Name"),
        ("Check: Vision", "Check: Vison", "Check:", "Did you mean Vision?"),
        ("Check: Vision", "Chek: Vision", "Chek:", "Did you mean Check?"),
        ("Armour: 2", "Armour: TBD", "Armour:", "whole number"),
        ("Every: hour\n", "", "## Counter", "moves only by hand"),
        ("> It has no end date.", "> It has no end date.\n\nOn a failure, it tears.", "## Evidence", "has no Check"),
        ("> Two beds.", "> Two beds.\n\nShowing this ends the case.", "### Room 2", "not read as an ending"),
        ("> Two beds.", "> [!qutoe]\n> Two beds.", "> [!qutoe]", "write [!quote]"),
        ("Vision 10", "Vision 100", "Check:", "A difficulty must be"),
        ("Belief: 5", "Belief: 50", "Belief: 50", "from 1 to 10"),
    ],
)
def test_one_slip_gives_one_finding(right, slip, start, words):
    text = PAIR.replace(right, slip, 1)
    [found] = findings(text)
    assert words in found.message
    assert text.splitlines()[found.line - 1].startswith(start)


@pytest.mark.parametrize("title", ["Constable Moss", "The manager"])
def test_the_links_to_a_renamed_thing_are_given_its_new_title(title):
    text = CLEAN_CASES[0].read_text().replace("Derek turns", "[[Derek Moss]] turns")
    text = text.replace("Person: Derek Moss", f"Person: {title}")
    [found] = read(text)[1]
    assert found.message.endswith(f"Did you mean “{title}”? The case has 2 such links.")


def test_a_heading_that_is_too_high_is_blamed_and_not_the_next():
    [found] = read(CLEAN_CASES[1].read_text().replace("#### Clue: The train", "### Clue: The train"))[1]
    assert "“The train book” has too few # marks" in found.message


def test_endings_that_fell_under_an_entity_are_found():
    text = CLEAN_CASES[1].read_text()
    text = text[: text.index("## Clock")] + text[text.index("### Line clear") :]
    assert "“Line clear” is not read as an ending" in read(text)[1][0].message


def test_a_counter_that_says_when_to_raise_it_needs_no_every():
    assert findings(CLEAN.replace("Every: hour", "\nRaise it for a loud noise.")) == []


def test_a_slip_hides_no_other_slip():
    text = PAIR.replace("### Room 1\n", "## Room 1\nChek: Vision 9\n").replace("[[Low water]]", "[[The pier]]")
    found = findings(f"{text}\n<!-- Is he needed?")
    assert [each.fault for each in found][:4] == [Fault.UNCLOSED, Fault.HEADING, Fault.SETTING, Fault.LINK]


def test_a_second_best_favourite_and_a_title_that_begins_like_a_kind_are_no_mistake():
    assert findings(PAIR.replace("Favoured: Physical", "Favoured: Senses").replace("Room 2", "Clock Tower")) == []


@pytest.mark.parametrize("label", ["[gm]", "GM note:", "**Secret:**"])
def test_a_quote_that_is_marked_secret_is_listed_with_no_order_to_change_it(label):
    [found] = findings(CLEAN.replace("> A bed.", f"> A bed.\n\n> {label} The frame\n> She hid the key in it."))
    assert found.message == "This stays secret, since it is marked as a note for the Overseer. It is safe as it is."


@pytest.mark.parametrize("doubtful", ["She hid the key.", "\n> [!info]\n> She hid the key.", "\n\\> She hid the key."])
def test_advice_that_would_show_a_secret_asks_first_who_it_is_for(doubtful):
    [found] = findings(CLEAN.replace("> A bed.", f"> A bed.\n{doubtful}"))
    assert "If it is for players, " in found.message


@pytest.mark.parametrize(
    ("right", "slip", "advice"),
    [
        ("Power: Dirge", "Dirge", "Begin it with Power, and"),
        ("## Entity: The Drowned", "## The Drowned", "Put Entity: before"),
        ("## Counter: High", "## High", "Put Counter: before"),
        ("or take 2d10 Fear", "or be Frozen 3 rounds", "Did you mean Freezing?"),
        ("or take 2d10 Fear", "or be Panicking 3 rounds", "Did you mean Panicked?"),
        ("Threat 3.", "Threat 3. Mind [[The drafted man]].", "Did you mean “The Drowned Man”?"),
        ("Threat 3.", "Threat 3. Mind the [[Handprints]].", "Add a heading"),
    ],
)
def test_the_advice_names_what_was_meant(right, slip, advice):
    [found] = findings(CLEAN.replace(right, slip).replace("Every: hour\n", "Every: hour\n> Wet.\n"))
    assert advice in found.message


def test_copied_dice_are_blamed_and_not_the_favoured_attribute():
    twin = "## Investigator: Ivo Marsh\nDice: d8 d20 d6 d10 d4 d12\nFavoured: Social\nBelief: 3\n> You sell salt.\n"
    [found] = findings(f"{CLEAN}\n{twin}")
    assert "“Ivo Marsh” has the same Dice as “Ruth Calloway”" in found.message


@pytest.mark.parametrize("gap", [" ", "\n\n", "\n- "])
def test_two_conditions_with_one_ending_are_found_if_another_ending_is_left_out(gap):
    text = CLEAN.replace("### Low water", "### Spring tide\n> The house is gone.\n\n### Low water")
    text = text.replace("The cellar floods.", "Show [[Spring tide]].")
    both = f"> Two beds.\n\nIf they sign, show [[Low water]].{gap}If they refuse, show [[Low water]]."
    [found] = findings(text.replace("> Two beds.", both))
    assert "lead to “Low water”. Should one lead to “Spring tide”?" in found.message
    assert findings(text.replace("> Two beds.", f"{both} If they run, show [[Spring tide]].")) == []


def test_a_month_is_no_misspelt_name():
    assert findings(CLEAN.replace("Pryce", "Marsh").replace("A bed.", "A bed, unmade since March.")) == []


def test_a_linked_title_without_its_marks_is_a_spoiler():
    text = CLEAN.replace("Start in", "Never [[Room 2]]. Start in").replace("### Room 2", "Room 2")
    [spoiler] = findings(text)
    assert spoiler.fault is Fault.SPOILER
    assert text.splitlines()[spoiler.line - 1] == "Room 2"
    assert "shown with “Room 1”" in spoiler.message


@pytest.mark.parametrize(
    "prose",
    [
        "At 3 am she is driving 20 miles, hearing 12 knocks. They will stay 2 days. He is the first of 10.",
        "It takes 1d4 Turns, and costs 2d6 pounds. She is in Room 101. He has Brawling 40.",
        "They take 1d10 Fear, and are Panicked for 2 rounds. Call for Vision 30. It is Threat 10.",
        "He lost his hearing at 12. If they fail the Vision check, or if Threat is 5, go on. Room 12. Roll 2d6.",
        "Threat 3, 2d10 Fear. It takes 5 less damage from fire. Don't raise the Threat to 4. Turn 2 keys at once.",
    ],
)
def test_prose_with_numbers_is_no_mistake(prose):
    assert findings(CLEAN.replace("At 2: The taps run.", prose)) == []


def test_nearly_every_sort_of_slip_is_harmless_or_found():
    rng, by_name = random.Random(1), {}
    for text in (path.read_text() for path in CLEAN_CASES):
        clean, _ = read(text)
        for slip in slips_in(text):
            by_name.setdefault(slip.name, []).append((slip, clean))
    missed = [name for name, alike in by_name.items() if not is_handled(*rng.choice(alike))]
    assert len(by_name) > 240
    assert len(missed) <= len(by_name) // 25, missed


@pytest.mark.parametrize("slip", ["type: endng\n---", "tpye: ending\n---", "type: finale\n---", "type: ending"])
def test_a_note_of_a_vault_that_lost_its_type_is_found(slip):
    def found(front_matter):
        notes = {"Salt/Salt.md": "> Come.\n\nThreat 2.", "Salt/Dry.md": f"---\n{front_matter}\n> It dries out."}
        return read_case_file("salt.zip", zipped(notes)).findings()

    assert found("type: ending\n---") == []
    assert re.search("Write type: ending|front matter is never closed", found(slip)[0].message)


def test_what_an_author_does_often_is_a_style():
    def rooms(count):
        return "".join(f"## Place: Loft {n}\n> Dust.\n\n> Mice, {n} of them.\n\n" for n in range(count))

    assert [each.fault for each in findings(f"{CLEAN}\n{rooms(1)}")] == [Fault.SPOILER]
    assert findings(f"{CLEAN}\n{rooms(6)}") == []


def test_a_file_for_another_game_gets_no_guesses():
    text = "# The Tomb\n> Go in.\n\n## Hall\n> Dust.\n\nMake a DC 12 Wisdom save, or lose 5 hit points.\n"
    assert findings(text) == []
    assert [each.fault for each in findings(f"{text}\nThreat 2.\n")] == [Fault.CUE]


def test_a_note_that_says_it_is_one_may_lie_anywhere():
    text = CLEAN_CASES[0].read_text()
    [found] = findings(text.replace("Evidence: Gala", "Gala"))
    assert "lies inside the place “The foyer”" in found.message
    assert findings(text.replace("Evidence: Gala", "Note: Gala")) == []


def test_the_worst_comes_first():
    text = (
        CLEAN.replace("Mrs Pryce", "Mrs Price").replace("Weapons:", "Wepons:").replace("Low water", "Low water (bad)")
    )
    assert [each.fault for each in findings(text)] == [Fault.SPOILER, Fault.SETTING, Fault.NAME]


def test_any_damage_to_a_case_gives_findings_on_its_own_lines():
    rng, count = random.Random(1), 0
    for _ in range(150):
        text = list(CLEAN)
        for _ in range(12):
            text[rng.randrange(len(text))] = rng.choice(["", "\n", ":", "[[", "**", "(", "#", "> ", "7", "|"])
        found = findings("".join(text))
        assert all(0 <= each.line <= "".join(text).count("\n") + 1 for each in found)
        count += len(found)
    assert count > 150


def test_a_beat_with_no_break_spaces_is_read():
    [found] = findings(CLEAN.replace("At 4:", "-\u00a0At\u00a08:"))
    assert "The beat at 8 never comes" in found.message


@pytest.mark.parametrize("stats", ["HP 30, AC 12", "12 HP, 2 Armour", "Vitalty: 30", "> HP 30", "### Stats\nHP: 30"])
def test_a_stat_line_is_not_asked_for_a_setting_that_its_entity_has(stats):
    text = CLEAN.replace("Dice: d12", "Dice: d12\nVitality: 40", 1).replace("## Counter:", f"{stats}\n\n## Counter:", 1)
    [found] = findings(text)
    assert found.message.endswith("“The Drowned Man” already has its Vitality. Take this line out.")


def test_a_stat_line_is_asked_for_the_setting_that_is_still_missing():
    [found] = findings(CLEAN.replace("Armour: 2", "Vitality: 40\nHP 30, Armour 2", 1))
    assert "its Armour is 0" in found.message and found.message.endswith("begins with Armour:")
