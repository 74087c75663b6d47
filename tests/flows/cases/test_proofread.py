"""The proofread in the preview of /case load."""

from tests.engine.parsing.test_proofreading import CLEAN
from tests.files.test_case_files import zipped


async def test_a_clean_case_and_the_sample_get_one_line(table):
    assert "found nothing to mend" in await table.gm("case load", file=("salt.md", CLEAN.encode()))
    assert "found nothing to mend" in await table.gm("case load")


async def test_slips_are_listed_worst_first_with_their_lines(table):
    text = CLEAN.replace("[[Maureen Pryce]]", "[[Maureen Vos]]").replace("Weapons:", "Wepons:")
    preview = await table.gm("case load", file=("salt.md", text.encode()))
    assert "To check: 2" in preview and list(await preview.files()) == ["salt.md"]
    assert str(preview).index("Line 36: “Wepons") < str(preview).index("Line 12: The link to “Maureen Vos”")


async def test_a_long_list_is_grouped_by_kind_and_attached_whole(table):
    notes = {f"Salt/Places/Room {n}.md": f"> Dry.\n\nSee [[Attic {n}]]." for n in range(40)}
    notes |= {"Salt/Salt.md": "> Come.", "Salt/NPCs/Ann (the killer).md": "> Tall."}
    preview = await table.gm("case load", file=("vault.zip", zipped(notes)))
    assert "May spoil the mystery (1). Line 1 of Salt/NPCs/Ann" in preview and "Links (40)" in preview
    assert (await preview.files())["problems.md"].decode().count("leads nowhere") == 40


async def test_a_vault_begins_with_its_opening_alone(table):
    notes = {
        "Salt/Salt.md": "> Ask for [[HUSH|the lodger]].\n\nHUSH\n\n> **GM note:** HUSH",
        "Salt/Monsters/HUSH.md": "---\nname: HUSH\n---\n> HUSH",
    }
    preview = await table.gm("case load", file=("vault.zip", zipped(notes)))
    assert "> Ask for the lodger." in preview
    opening = (await table.gm.tap(preview, "Begin")).public
    assert "Ask for the lodger." in opening and "HUSH" not in opening
    assert "HUSH" not in await table.ada("case show")


async def test_the_longest_findings_and_opening_fit_the_preview(table):
    titles = [f"Clue: {n}{'_a*' * 30} (b c)" for n in range(3)]
    text = "\n## ".join([f"# Salt\n> {'word ' * 3_000}", *titles])
    assert "Begin" in (await table.gm("case load", file=("salt.md", text.encode()))).buttons


async def test_an_export_keeps_the_order_of_passages_and_their_links(table):
    text = "# Salt\n\n> Come.\n\n## Place: Hall\n\nWait.\n\n> Dry.\n\nSee [[Salt|the letter]].\n\n> Wet.\n"
    await table.gm.tap(await table.gm("case load", file=("salt.md", text.encode())), "Begin")
    assert await (await table.gm("case export")).files() == {"salt.md": text.encode()}
