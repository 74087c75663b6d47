"""The forms and cards that make and edit an Investigator."""

from collections.abc import Mapping
from itertools import chain

from bot.features.sheets.views import ability_lines
from bot.messages.addresses import Address, Valid
from bot.messages.replies import Choice, Control, Field, Form, Menu, Reply, Style
from bot.results.prompts import PromptCard
from bot.wording.text import bold, escape, paragraphs
from engine import limits
from engine.constants import ABILITIES, ABILITY_OF, MAX_BELIEF, MAX_DEATH_MARKS, MAX_RANK, SKILLS
from engine.model.beings import Investigator, Sheet
from engine.parsing.edits import list_lines
from engine.parsing.sheets import SheetDraft, dice_line

NEW_DETAILS = Control("new-details")
NEW_RANKS = Control("new-ranks")
NEW_SWAP = Control("new-swap")
NEW_SHUFFLE = Control("new-shuffle")
NEW_CREATE = Control("new-create", Valid.ALWAYS)
EDIT_DETAILS = Control("edit-details", Valid.ALWAYS)
EDIT_RANKS = Control("edit-ranks", Valid.ALWAYS)
EDIT_KIT = Control("edit-kit", Valid.ALWAYS)
EDIT_STORY = Control("edit-story", Valid.ALWAYS)
EDIT_MARKS = Control("edit-marks", Valid.ALWAYS)

ROLL_IT = "roll"
RANKS_LENGTH = 1_000
_RANK_FIELDS = {f"ranks{n}": ABILITIES[2 * n : 2 * n + 2] for n in range(3)}
_DICE_HINT = "One each of d4, d6, d8, d10, d12, d20; bigger is better. Name any (Mental d20); the rest are dealt."
_BELIEFS = {1: "1 · absolute sceptic", MAX_BELIEF: f"{MAX_BELIEF} · true believer"}


def details_form(address: Address, typed: SheetDraft, *, new: bool) -> Form:
    beliefs = [Choice(_BELIEFS.get(belief, str(belief)), str(belief)) for belief in range(1, MAX_BELIEF + 1)]
    abilities = [Choice(f"{ability}: {', '.join(skills)}", ability) for ability, skills in SKILLS.items()]
    dice_hint = _DICE_HINT if new else "Bigger is better."
    fields = [
        Field("name", "Name", typed.name, required=True, most=limits.NAME),
        Field("occupation", "Occupation", typed.occupation, most=limits.NAME),
        Field(
            "favoured",
            "Favoured Ability",
            typed.favoured,
            "Its Skills count one Rank higher.",
            True,
            choices=abilities,
        ),
        Field(
            "belief",
            "Belief",
            str(typed.belief or ROLL_IT),
            "Believers pass Fear Checks more often, and lose control sooner.",
            choices=[Choice("Roll it", ROLL_IT), *beliefs] if new else beliefs,
        ),
        Field("dice", "Ability dice", typed.dice, dice_hint, most=limits.REASON, long=True),
    ]
    return Form(address, "A new Investigator" if new else "Details", fields, edits=not new)


def ranks_form(address: Address, ranks: Mapping[str, int] | str, *, new: bool = True) -> Form:
    """The form that lists every Skill. If `ranks` is text that could not be parsed, it is shown as typed."""
    fields = []
    for at, (name, abilities) in enumerate(_RANK_FIELDS.items()):
        if isinstance(ranks, str):
            value = "" if at else ranks
        else:
            value = "\n".join(f"{skill} {ranks.get(skill, 0)}" for skill in chain(*map(SKILLS.__getitem__, abilities)))
        hint = (
            ""
            if at
            else f"Change the numbers, from 0 to {MAX_RANK}. Ask your Overseer how many. Leave out the favoured +1."
        )
        fields.append(Field(name, " and ".join(abilities), value, hint, most=RANKS_LENGTH, long=True))
    return Form(address, "Skill Ranks", fields, edits=not new)


def typed_ranks(fields: Mapping[str, str]) -> str:
    """The lines of the Ranks form, without the Skills that have 0 or no number."""
    lines = (line for name in _RANK_FIELDS for line in fields.get(name, "").splitlines())
    return "\n".join(line for line in lines if line.strip().removesuffix(" 0") not in ABILITY_OF)


def kit_form(being: Investigator) -> Form:
    weapons, gear = ("\n".join(list_lines(being, name)) for name in ("weapons", "gear"))
    fields = [
        Field(
            "weapons",
            "Weapons",
            weapons,
            "One a line, such as Pistol, or Cane: low melee. /attack uses the first.",
            long=True,
        ),
        Field("gear", "Gear", gear, "One item a line.", long=True),
        Field("armour", "Armour", str(being.armour), "It adds to Natural Resistance.", most=2),
    ]
    return Form(EDIT_KIT.at(being.id), "Weapons and gear", fields, edits=True)


def story_form(being: Investigator) -> Form:
    """The form for About, scars and portrait. A box is left out if its text would not fit, as saving would cut it."""
    boxes = [
        Field("about", "About", being.text, "Who they are. The whole table can read it.", long=True),
        Field("scars", "Scars", "\n".join(list_lines(being, "scars")), "One a line. They last.", long=True),
    ]
    fields = [*(box for box in boxes if len(box.value) <= box.most), Field("portrait", "Portrait", upload=True)]
    if being.pictures:
        fields.append(Field("remove", "Or remove the portrait", choices=[Choice("Remove it", "remove")]))
    return Form(EDIT_STORY.at(being.id), "About, portrait and scars", fields, edits=True)


def corrections_form(being: Investigator) -> Form:
    marks = [Choice(str(count), str(count)) for count in range(MAX_DEATH_MARKS + 1)]
    effects = "\n".join(list_lines(being, "effects"))
    reroll = [Choice("Ready", "ready"), Choice("Used", "used")]
    fields = [
        Field("death_marks", "Death Marks", str(being.death_marks), required=True, choices=marks),
        Field("reroll", "Favoured reroll", reroll[being.rerolled].value, required=True, choices=reroll),
    ]
    box = Field("effects", "Effects", effects, "One a line.", long=True)
    # Leave the box out if the Effects don't fit, as saving would lose some. The effects option can still edit them.
    return Form(
        EDIT_MARKS.at(being.id), "Corrections", [box, *fields] if len(effects) <= box.most else fields, edits=True
    )


def draft_of(being: Investigator) -> SheetDraft:
    return SheetDraft(being.name, dice_line(being.dice), being.favoured, being.belief, occupation=being.occupation)


def editor(being: Investigator, *, overseer: bool) -> Reply:
    parts = [(EDIT_DETAILS, "Details and dice"), (EDIT_RANKS, "Ranks"), (EDIT_KIT, "Weapons and gear")]
    parts.append((EDIT_STORY, "About, portrait and scars"))
    if overseer:
        parts.append((EDIT_MARKS, "Corrections"))
    return Reply(
        f"What would you change about {bold(being.name)}?", buttons=[c.button(label, being.id) for c, label in parts]
    )


def draft_card(sheet: Sheet, draft: int, current: Investigator | None) -> Reply:
    """The preview of a new Investigator. `current` is the one that their player has in play now."""
    benched = [f"{bold(current.name)} will be benched."] if current and not current.dead else []
    about = " · ".join(filter(None, [escape(sheet.occupation), f"Belief {sheet.belief}"]))
    swap = [Choice(f"{ability} d{sheet.dice[ability]}", ability) for ability in ABILITIES]
    ranks = NEW_RANKS.button("Ranks", draft, style=Style.QUIET if sheet.ranks else Style.MAIN)
    create = NEW_CREATE.button("Create", draft, style=Style.MAIN if sheet.ranks else Style.QUIET)
    return Reply(
        f"{bold(sheet.name)} is ready. Tap Create."
        if sheet.ranks
        else f"Give {bold(sheet.name)} some Ranks, then tap Create.",
        paragraphs([about], ability_lines(sheet), benched),
        menus=[Menu(NEW_SWAP.at(draft), "Swap two Abilities' dice", swap, least=2, most=2)],
        buttons=[
            ranks,
            create,
            NEW_SHUFFLE.button("Shuffle the dice", draft),
            NEW_DETAILS.button("Details and dice", draft),
        ],
        update=True,
        card=PromptCard(draft),
    )


def draft_mistake(problem: str, draft: int) -> Reply:
    buttons = [NEW_DETAILS.button("Details and dice", draft), NEW_RANKS.button("Ranks", draft)]
    return Reply(f"{escape(problem)} What you typed is kept.", buttons=buttons, update=True)
