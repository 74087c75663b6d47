"""What is stored about a user, how to erase it, and how to reach the host."""

from collections.abc import Mapping

from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.listings import RESTORE_DAYS
from bot.messages.replies import Control, Reply, Style
from bot.wording.text import counted, escape, paragraphs
from engine.errors import listed
from engine.rules.forgetting import Holdings

PRIVACY = Control("privacy")
FORGET = Control("forget")
FORGET_EVERYWHERE = Control("forget-everywhere")

PRIVACY_BUTTON = PRIVACY.button("Your data")


def _host(contact: str, policy: str | None) -> list[str]:
    # A link is left as it is, so that it can be tapped.
    is_link = contact.startswith(("https://", "http://")) and " " not in contact
    shown = contact if is_link else escape(contact)
    return [
        "**The host**",
        f"For a copy of your data, or to report a problem: {shown}"
        if contact
        else "This bot's host has given no address. Ask whoever added the bot.",
        *([f"Their privacy policy: {policy}"] if policy else []),
    ]


def privacy(contact: str, policy: str | None) -> Reply:
    stored = [
        "**What is stored**",
        "In a campaign: your Discord id and display name, your sheets, notes and pictures, and your "
        "rolls and changes. Anywhere: a form or a choice that you left half done. "
        "Rolls outside a campaign are not kept.",
    ]
    erasing = [
        "**Erasing it**",
        "`/forget` erases you on one server or, in a direct message to me, on every server. "
        f"A deleted campaign is erased after {RESTORE_DAYS} days, or at once by `/campaign erase`.",
    ]
    return Reply(
        "Veil keeps what you give its commands, and can't read your chat.",
        paragraphs(stored, erasing, _host(contact, policy)),
    )


def _campaigns(*, everywhere: bool) -> str:
    return "the campaigns of **every server**" if everywhere else "this server's campaigns"


def _counts(tally: Mapping[str, int]) -> list[str]:
    return [counted(count, thing) for thing, count in sorted(tally.items()) if count]


def forget_warning(held: Holdings, *, everywhere: bool) -> Reply:
    going = [
        "**What goes**",
        *([f"- Your own: {listed(own)}"] if (own := _counts(held.going)) else []),
        "- Your dice statistics, and your name and remarks in the history",
        "- The chance to undo actions that involved you",
    ]
    staying = ["**What stays**"]
    if prepared := _counts(held.staying):
        staying.append(f"- What you loaded or wrote as an Overseer, without your name: {listed(prepared)}")
    staying += [
        "- Each campaign's cases, Entities, tables and Overseer's counters, and any place you have as an Overseer",
        "- Messages already in channels, and a copy in the host's backups for up to five weeks",
    ]
    return Reply(
        f"Erase yourself from {_campaigns(everywhere=everywhere)}? **Nothing can undo this.**",
        paragraphs(
            going, staying, ["To keep a sheet, run /investigator export first."] * bool(held.going["Investigator"])
        ),
        buttons=[(FORGET_EVERYWHERE if everywhere else FORGET).button("Erase me", style=Style.DANGER)],
    )


def forgotten(*, everywhere: bool, damaged: int, at_once: bool) -> Reply:
    text = f"Your Investigators, own notes, name and remarks are erased from {_campaigns(everywhere=everywhere)}"
    if damaged:
        text += (
            f", apart from {counted(damaged, 'campaign')} whose stored data is damaged. "
            "Ask the bot's host to erase you there; /help says how to reach them."
        )
    else:
        text = f"Done. {text}."
    if not at_once:
        text += " A backup is running, so the last bytes leave the disk as soon as it ends."
    return Reply(text, update=True)


@tapped(PRIVACY, Needs.LISTING)
async def on_stored(visit: Visit) -> Reply:
    app = visit.interaction.client.application
    return privacy(visit.services.contact, app.privacy_policy_url if app else None)
