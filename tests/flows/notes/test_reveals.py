"""Notes with two halves, shown to the table or to some, and long ones."""

import re

from bot.features.notes.pages import pieces, with_piece


async def prepare(table):
    return await table.gm("note add", title="Footprints", text="Into the wall.", secret="The vicar's.", kind="clue")


async def all_that_they_can_read(person):
    looks = [await person(command) for command in ("history", "note list", "recap", "note export")]
    files = [data.decode() for each in looks for name, data in (await each.files()).items() if name.endswith(".md")]
    return " ".join([*(each.text for each in looks), *files, str(await person.choices("note reveal", "note"))])


async def test_a_reveal_by_secret_words_shows_neither_them_nor_the_command(table):
    card = await prepare(table)
    assert card.text.index("> Into the wall.") < card.text.index("Secret") < card.text.index("vicar")
    assert (await table.gm("note reveal", note="vicar")).private
    posted = table.channel.last_message
    assert "Footprints" in posted.content and posted.embeds[0].description == "Into the wall."
    assert "Show the table" not in card.buttons
    known = await all_that_they_can_read(table.ben)
    assert "Into the wall" in known and "vicar" not in known
    assert not (await table.ben("note search", query="vicar")).menus


async def test_a_note_for_the_table_does_not_show_its_secret_option(table):
    assert (await table.gm("note add", text="A maid.", secret="She lies.", visibility="table")).private
    assert "A maid" in table.channel.last_message.content and not table.channel.last_message.embeds


async def test_a_clue_for_one_is_read_by_them_alone_until_they_share_it(table):
    form = await table.gm.tap(await prepare(table), "Show to…")
    ping = await table.gm.submit(form, to=str((await table.being("Ada")).id))
    assert not ping.private and table.last_pinged() == [table.ada.id]
    assert "Footprints" not in ping and "wall" not in ping and "clue" not in ping.text.lower()
    await table.restart()
    await table.refused(table.ben.tap(ping, "Read"), "not for you")
    assert not re.search("Footprints|wall", await all_that_they_can_read(table.ben))
    assert "Footprints" in await table.ada("history") and "vicar" in await table.gm.tap(ping, "Read")
    read = await table.ada.tap(ping, "Read")
    assert read.private and "Into the wall" in read and "vicar" not in read and "Edit" not in read.buttons
    assert "Into the wall" in (await table.ada.tap(read, "Share with the table")).public
    assert "Footprints" in await table.ben("note list")


async def test_an_undo_takes_a_clue_back_from_its_reader(table):
    await prepare(table)
    await table.gm("note reveal", note="footprints", to="Ada")
    [note] = await table.ada.suggested("note reveal", "note")
    read = await table.ada.pick(await table.ada("note list"), note)
    assert "Footprints" not in (await table.gm("undo")).public
    assert "wall" not in read and not read.buttons and "Footprints" not in await table.ada("note list")


async def test_a_title_names_its_note_though_others_have_the_same_words(table):
    await table.gm("note add", title="The door", text="Oak.")
    await table.gm("note add", title="The door key", text="For the door.")
    await table.gm("note add", text="Under the door, a key")
    assert "Oak" in (await table.gm("note reveal", note="the DOOR")).public
    assert "For the door" in (await table.gm("note reveal", note="key")).public


async def test_long_text_is_paged_and_a_form_changes_only_its_own_page(table):
    await table.gm("note add", text="x", title="Log")
    export = (await (await table.gm("campaign export")).files())["campaign.json"]
    text = "\\n\\n".join(f"Entry {number}. {'word ' * 60}end." for number in range(60))
    gm = table.stranger()
    await gm("campaign import", file=("long.json", export.replace(b'"text":"x"', f'"text":"{text}"'.encode())))
    page = await gm("note edit", note="Log", kind="evidence")
    page = await gm.tap(page, "More")
    form = await gm.tap(page, "Edit")
    page = await gm.submit(form, text=f"{form.values['text']} Added.")
    shown = (await gm.tap(page, "Show the table")).public
    page = await gm.tap(shown, "Read")
    read = page.text
    while "More" in page.buttons:
        page = await gm.tap(page, "More")
        read += page.text
    assert re.findall(r"Entry (\d+)", read) == [str(number) for number in range(60)] and "end. Added." in read


def test_pieces_join_to_the_text_whatever_it_is():
    for text in ("a" * 20_000, "😀" * 9_000, "word " * 3_000 + "end", "line\n" * 3_000 + "end"):
        parts = pieces(text)
        assert "".join(parts) == text and all(0 < len(part.encode("utf-16-le")) <= 8_000 for part in parts)
        assert with_piece(text, 1, parts[1].strip()) == text


async def test_a_message_is_saved_as_a_clue_with_a_link_and_waits_to_be_shared(table):
    message = await table.gm.actor.send(table.channel, "The **tide** is early.")
    saved = await table.ada._answer(table.ada.actor.context_menu(table.channel, "Save as clue", message))
    assert saved.private and "The **tide** is early." in saved.text and f"/{message.id})" in saved.line
    assert "tide" not in await table.ben("note list")
    await table.ada.tap(saved, "Share with the table")
    assert "tide" in await table.ben("note list", kind="clue")


async def test_a_recap_of_an_earlier_investigation_has_its_clues_as_they_were_found(table):
    for title in ("Ash", "Bone", "Coal"):
        await table.gm("note add", title=title, text="Seen.", kind="clue")
    await table.gm("note reveal", note="Coal")
    await table.gm("note reveal", note="Ash")
    await table.gm("vitality damage", points=30, who="Ada")
    await table.gm("campaign new-investigation", name="The Well")
    await table.gm("vitality damage", points=7, who="Ben")
    assert await table.ada.suggested("recap", "investigation") == ["The Well", "The first case"]
    past = await table.ada("recap", investigation="first")
    story = (await past.files())["recap.md"].decode()
    assert "- Coal: Seen.\n- Ash: Seen." in past and story.index("### Coal") < story.index("### Ash")
    assert "Vitality 70" in story and "Bone" not in story and "7 damage" not in story
    assert "Coal" not in await table.ada("recap")
