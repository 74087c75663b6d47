"""A small case, and the steps that players' tests share."""

from tests.flows.support.table import Form

CASE = """# Low Water
> The ferry has not come back.

## Place: The quay
> Wet stone, and a bell. **Mrs Orde** waits by [[The boathouse]].

### Person: Mrs Orde
> She keeps the ferry's books. Her hands shake.

She sank it, qzxsecret.

### Evidence: A brass key
> It is warm. It opens nothing here.

## Place: The boathouse
> Tar, and qzxrope.

### Clue: The ledger
> A page is gone, qzxpage.

## Entity: The Pilot
> A tall man in oilskins.
"""
MARKUP = "**b** @everyone <@1> [x](https://a.b)\n# h"
AS_TEXT = "\\*\\*b\\*\\* @\u200beveryone \\<@1> \\[x\\](https:\u200b//a.b)"


async def begin(table, *shown, case=CASE):
    await table.gm.tap(await table.gm("case load", file=("case.md", case.encode())), "Begin")
    await table.gm("phase", phase="Investigation")
    for title in shown:
        await table.gm("note reveal", note=title)


async def split_off(table, who="Ada"):
    """The Overseer, in a thread where these are apart from the rest."""
    there = table.gm.at(await table.thread("boathouse"))
    await there("split", who=who)
    return there


async def fill(person, shown, label, **fields):
    form = await person.tap(shown, label)
    assert isinstance(form, Form), form
    return await person.submit(form, **fields)


async def jot(person, name, text, **fields):
    return await fill(person, await person("case show", name=name), "Jot", text=text, **fields)


def choices(shown):
    return {option["label"]: option["value"] for menu in shown.menus for option in menu["options"]}


async def choose(person, shown, label):
    return await person.pick(shown, choices(shown)[label])


async def exported(table):
    [file] = (await (await table.gm("campaign export")).files()).items()
    return file


async def forget(person):
    await person.tap(await person("forget"), "Erase me")
