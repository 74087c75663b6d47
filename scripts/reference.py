"""Writes docs/commands.md from the command tree and docs/rules.md from the rulebook: python -m scripts.reference."""

from collections.abc import Iterator
from pathlib import Path

from discord import app_commands

from bot.client import find_cogs
from bot.features.rules.topics import CONDITION_TOPICS, GAPS, TOOLS, WRITTEN, handling
from engine import constants, limits
from engine.model.game import Game

DOCS = Path(__file__).parent.parent / "docs"
_MADE_BY = "<!-- Made by `python -m scripts.reference`. Edit {}, not this file. -->"

_EVERYWHERE = f"""`[x]` is optional. A description that begins "Overseer:" is for Overseers only.

- **Who sees it.** Rolls and changes are public. Look-ups, lists, errors and work on Entities are private.
- **Names** work in any case, with or without accents and punctuation. An exact name wins, then a unique beginning of
  the name or of one of its words. Anything else gets suggestions, never a guess.
- **`who`** is a name or a mention of the player. It defaults to your Investigator, and for an Overseer in Rounds to
  the Entity that is up. Where it takes a list, all are changed or none.
- **Buttons** work after a restart, and a double tap acts once. One that waits on something you typed, such as a
  half-made Investigator, lasts 90 days.
- **Undo** takes back one action of this Investigation, and keeps later play. If later actions depended on it, it names
  them and offers to take them back too. Writing notes, naming Overseers, and starting, moving or deleting a campaign
  are outside it. `/undo` by itself means your latest action, or for an Overseer anyone's. An Overseer can strike out a
  roll with it.
- **Secrets** are all of a case that has not been shown, any thing's secret half, hidden Entities and counters, any
  Entity's numbers, a call's stakes, Overseer and private notes, and secret and blind rolls.
  Discord shows anyone the options above a public reply, so a command whose options could give one away answers in
  private first. Manage Server alone shows no secrets.
- **Save as clue**, under Apps on any message's right-click menu, keeps its text and pictures with a link back.
- **Campaigns** apply to a server, a category, a channel or a thread. The narrowest applies.

## Limits

| Thing | At most |
|---|---|
| A name; a title; a reason | {limits.NAME}; {limits.TITLE}; {limits.REASON} characters |
| A note | {limits.NOTE:,} characters in a command's option; {limits.THING_TEXT:,} from a case file |
| A campaign | {limits.BEINGS} beings, {limits.NOTES:,} notes, {limits.COUNTERS} counters, {limits.TABLES} tables, \
{limits.INVESTIGATIONS} Investigations |
| A campaign's size | {limits.CAMPAIGN_BYTES >> 20} MiB apart from its history, and \
{limits.CAMPAIGN_PICTURE_BYTES >> 20} MiB of pictures |
| Calls that stay open; deleted notes that can be restored | the latest {limits.CALLS}; {limits.DELETED_NOTES} |
| Undo | {limits.UNDO_DEPTH:,} actions back |
| A sheet | {limits.GEAR} items of gear, {limits.WEAPONS} weapons, {limits.POWERS} powers, \
{limits.COUNTERS_ON_A_SHEET} counters, {limits.SCARS} scars, {limits.EFFECTS} Effects |
| A server | {limits.CAMPAIGNS} campaigns, each with {limits.OVERSEERS} Overseers or roles; and \
[the storage that its host allows](hosting.md#fair-shares) |
| A roll | {limits.DICE} dice of {limits.SIDES:,} sides |
| A counter's size; `skip`; a duration | {limits.POINTS:,}; {limits.SKIP}; {limits.DURATION_HOURS:,} hours |
| A table | {limits.TABLE_ROWS} rows of {limits.EFFECT} characters |
| An upload; a picture | {limits.UPLOAD_BYTES >> 20} MiB; {limits.PICTURE_PIXELS // 10**6} megapixels |
| A WebP or an AVIF | {limits.COMPACT_PICTURE_PIXELS // 10**6} megapixels |

A case file has [limits of its own](cases.md#limits).

## Reference"""
_GAP_CAVEAT = "Veil knows the game's reference screen, and your rulebook may say more. The advice is ours."


def _commands() -> Iterator[str]:
    found = (each for cog in find_cogs() for each in cog().walk_app_commands())
    for command in sorted((c for c in found if isinstance(c, app_commands.Command)), key=lambda c: c.qualified_name):
        yield f"\n### /{command.qualified_name}\n\n{command.description}.\n"
        for option in command.parameters:
            choices = f" ({', '.join(choice.name for choice in option.choices)})" if option.choices else ""
            yield f"- `{option.name if option.required else f'[{option.name}]'}` {option.description}{choices}"


def commands_page() -> str:
    page = "\n".join(["# Commands\n", _MADE_BY.format("the cogs"), "", _EVERYWHERE, *_commands(), ""])
    return page.replace("\n\n\n", "\n\n")


def rules_page() -> str:
    game = Game()
    intro = (
        "The rules as Veil plays them with the default house rules; `/rules` gives the same text with your campaign's. "
        "The game is Wrenegade Studios'. The words are ours, and so is everything marked **Ruling**. "
        "[House rules](#house-rules) lists what you can change."
    )
    parts = ["# Rules and rulings", _MADE_BY.format("the files in bot/features/rules"), intro]
    for topic in WRITTEN[1:]:
        answer = topic.answer(game)
        parts += [f"## {topic.title}", answer[0].upper() + answer[1:], topic.text(game)]
    rows = ["| Condition | Sense | The bot (**Ruling**) |", "|---|---|---|"]
    for topic in CONDITION_TOPICS:
        does = handling(topic.title)
        if constants.CONDITIONS[topic.title].drains:
            does.insert(0, "takes [ongoing loss](#ongoing-loss)")
        rows.append(f"| {topic.title} | {topic.summary.partition('.')[0]} | {'; '.join(does) or 'shows it'} |")
    parts += ["## Each Condition", "\n".join(rows)]
    for heading, caveat, topics in [
        ("Where the game has no rule", _GAP_CAVEAT, GAPS),
        ("Veil's tools", "These are Veil's, not the game's.", TOOLS),
    ]:
        entries = (
            f"- **{topic.title}**: {topic.answer(game)} {' '.join(topic.text(game).split())}" for topic in topics
        )
        parts += [f"## {heading}", caveat, "\n".join(entries)]
    return "\n\n".join(parts) + "\n"


PAGES = {"commands.md": commands_page, "rules.md": rules_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), encoding="utf-8", newline="\n")
