"""What Discord's command picker shows."""

import re

from discord import AppCommandType

from tests.flows.support.discord_limits import fits, walk
from tests.flows.support.moments import steady_table
from tests.flows.support.walker import commands

# Users learn these names. An option in brackets may be left out, and a command may have more than are here.
PROMISED = """
rc: skill [difficulty] [bonus] [shift] [rank] [who] [secret] [reason]
assist: skill [difficulty] [who] [helper]
attack: [weapon] [target] [who] [bonus] [shift] [die] [rank] [reason]
aid: [patient] [who] [helper] [bonus] [shift]
fear check: [who] [current] [modifier] [secret]
roll: dice [secret] [reason]
odds: skill [difficulty] [bonus] [shift] [who]
call: skill [difficulty] [who] [blind] [reason]
threat: points [who] [reason]
fear add|ease|set: points who
vitality damage|heal|set: points who
condition add: condition who [duration] [amount] [note]
condition remove: condition who
condition list: [who]
shift: direction who
phase: phase
next: [skip]
initiative: [who] [ability]
spotlight|history: [who]
entity add: name [dice] [ranks] [weapon] [armour] [vitality] [hidden]
entity edit|reveal|hide|remove|list:
undo: [action]
board|recap|help|forget:
investigator create: [name] [dice] [favoured] [belief] [ranks] [occupation] [player]
investigator switch|bench|return|retire: [who]
investigator edit|list|export:
investigator import: file
sheet: [who] [public]
note add: [text] [kind] [visibility]
note search: query
note list|edit|delete|export:
rules: topic [public]
campaign start: name [scope] [lethality]
campaign set: rule value
campaign new-investigation: name
campaign import: file
campaign info|overseer|table|export|move|delete|restore:
"""


async def registered(tmp_path):
    async with steady_table(tmp_path) as table:
        return [
            command.to_dict(table.bot.tree) for command in table.bot.tree.get_commands(type=AppCommandType.chat_input)
        ]


async def test_every_promised_command_and_option_exists(tmp_path):
    async with steady_table(tmp_path) as table:
        tree = commands(table)
    for line in PROMISED.strip().splitlines():
        names, _, options = line.partition(":")
        *group, leaves = names.split()
        for name in (" ".join([*group, leaf]) for leaf in leaves.split("|")):
            declared = {option["name"] if option.get("required") else f"[{option['name']}]" for option in tree[name]}
            assert declared >= set(options.split()), name
            assert not options or all(option.startswith("[") for option in declared - set(options.split())), name


async def test_everything_in_the_picker_is_described(tmp_path):
    described = [part for part in walk(await registered(tmp_path)) if "type" in part]
    assert len(described) > 200
    for part in described:
        fits(part["description"], 100, 5)
        assert re.fullmatch(r"[a-z][a-z_-]{0,31}", part["name"])
        assert part["description"].lower() not in (part["name"], "overseer: none"), part["name"]
        assert len(part.get("options", [])) <= 25 and len(part.get("choices", [])) <= 25


async def test_each_command_is_within_discords_total(tmp_path):
    roots = await registered(tmp_path)
    assert 0 < len(roots) <= 100
    for root in roots:
        fits("".join(str(part.get(key, "")) for part in walk(root) for key in ("name", "description", "value")), 8_000)
