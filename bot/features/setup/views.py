"""The replies to /campaign's commands."""

from collections.abc import Sequence

from bot.dispatch.errors import START
from bot.features.joining.ready_mades import join_buttons
from bot.listings import RESTORE_DAYS, Listing
from bot.messages.replies import Choice, Control, Field, File, Form, Reply, Style
from bot.wording.text import bold, counted, escape, mention, mentions, paragraphs
from engine import limits
from engine.constants import DEATH_MARKS, TRACKS
from engine.model.game import Game
from engine.model.house_rules import DEFAULT_RULES, RULES, HouseRules
from engine.model.notes import Note
from engine.model.tables import EffectTable

RESTORE = Control("restore")
ERASE = Control("erase")
IMPORT_HERE = Control("import-here")


def where(listing: Listing) -> str:
    scope, id = listing.location
    return {"server": "on this whole server", "category": f"in the category <#{id}>", "channel": f"in <#{id}>"}[scope]


def _overseers(listing: Listing) -> str:
    return ", ".join(mentions(listing.overseers, listing.overseer_roles))


def start_form() -> Form:
    lethalities = [
        Choice(f"{name.capitalize()}: {counted(n, 'Death Mark')} to die", name) for name, n in DEATH_MARKS.items()
    ]
    fields = [
        Field("name", "Name", required=True, most=limits.NAME),
        Field("lethality", "Lethality", DEFAULT_RULES.lethality, choices=lethalities),
    ]
    return Form(START.at(), "Start a campaign", fields)


def started(listing: Listing) -> Reply:
    return Reply(
        f"{bold(listing.name)} begins {where(listing)}, with {_overseers(listing)} as Overseer.",
        "**Players:** take a ready-made or make an Investigator, below.\n"
        "**Overseer:** /case load brings in a mystery, and /help says what to do next.",
        buttons=join_buttons(),
        private=False,
    )


def imported(listing: Listing, game: Game, missing_pictures: int) -> Reply:
    """The reply to an import. It is private, because anyone could open the uploaded file above a public reply."""
    party = [f"{bold(each.name)} · {mention(each.player)}" for each in game.party()]
    contents = f"{counted(len(game.investigators()), 'sheet')} and {counted(len(game.all(Note)), 'note')}"
    public = Reply(
        f"{bold(listing.name)} continues {where(listing)}, with {_overseers(listing)} as Overseer.",
        paragraphs(["In play:", *party] if party else [], ["Anyone with no Investigator can join below."]),
        buttons=join_buttons(),
        private=False,
        unprompted=True,
        otherwise=Reply("I may not post in this channel by myself. Tell the players that /help shows them the way in."),
    )
    return Reply(
        f"{bold(listing.name)} is imported, with {contents}. {_to_come(missing_pictures)}".strip(),
        "An export leaves out the history, the dice statistics, deleted notes, others' private notes, the list of "
        "Overseers and the board. `/campaign overseer` and `/board` bring back the last two.",
        also=[public],
    )


def would_replace(played: Listing, name: str, file: File, scope: int) -> Reply:
    return Reply(
        f"{bold(played.name)} is being played here. {bold(name)} would take its place in this part of the server.",
        f"{escape(played.name)} would be kept, and would go on everywhere else that it applies. "
        "To keep both in reach, run the import in another channel.",
        buttons=[IMPORT_HERE.button("Import it here anyway", scope, style=Style.DANGER)],
        files=[file],
    )


def info(listing: Listing, rules: HouseRules, own_tables: list[EffectTable]) -> Reply:
    ruled = [
        f"`{rule}` {rules.shown(rule)}" + (" (changed)" if getattr(rules, rule) != getattr(DEFAULT_RULES, rule) else "")
        for rule in RULES
    ]
    own = {table.kind: f"its own, {counted(len(table.rows), 'row')}" for table in own_tables}
    tables = [f"{kind.capitalize()} Effects: {own.get(kind, 'the starter table')}" for kind in TRACKS]
    body = paragraphs(["**House rules**", *ruled], tables)
    return Reply(
        f"{bold(listing.name)} is played {where(listing)}, and overseen by {_overseers(listing)}.",
        body,
        footer="Overseers change these with /campaign set and /campaign table.",
    )


def appointed(listing: Listing, who: str, *, added: bool) -> Reply:
    change = "now oversees" if added else "no longer oversees"
    return Reply(f"{who} {change} {bold(listing.name)}.", f"**Overseers** {_overseers(listing)}", private=False)


def placed(listing: Listing) -> Reply:
    """The public notice that a campaign has been moved or restored."""
    return Reply(f"{bold(listing.name)} is now played {where(listing)}.", private=False)


def deleted(listing: Listing) -> Reply:
    text = f"{bold(listing.name)} is deleted. It can be restored for {RESTORE_DAYS} days, with /campaign restore."
    return Reply(text, buttons=[RESTORE.button("Restore", listing.id)], private=False)


def exported(listing: Listing, files: Sequence[File]) -> Reply:
    text = f"{bold(listing.name)}, secrets included: all but history and others' private notes."
    if (count := len(files)) > 1:
        text += f" This is part 1 of {count}. Keep them all, and import this one first."
    later = [Reply(f"Part {number} of {count}: pictures.", files=[file]) for number, file in enumerate(files[1:], 2)]
    return Reply(text, files=files[:1], also=later)


def erase_warning(listing: Listing) -> Reply:
    return Reply(
        f"Erase the deleted campaign {bold(listing.name)}, with all its sheets, notes and history? "
        "**Nothing can undo this.**",
        buttons=[ERASE.button("Erase it", listing.id, style=Style.DANGER)],
    )


def erased(listing: Listing) -> Reply:
    """The reply to an erasure. The table is told too, since it was told that the campaign could be restored."""
    return Reply("Done.", update=True, also=[Reply(f"{bold(listing.name)} is erased for good.", private=False)])


def _to_come(missing: int) -> str:
    text = f"Still to come: {counted(missing, 'picture')}. Run /campaign import here with each other part."
    return text if missing else ""


def part_added(listing: Listing, added: int, missing: int) -> Reply:
    rest = _to_come(missing) or "It now has them all."
    return Reply(f"{bold(listing.name)} has the {counted(added, 'picture')} in that part. {rest}")
