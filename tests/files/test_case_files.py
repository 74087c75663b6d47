"""Opening an uploaded case, and packing one for export."""

import base64
import io
import random
import struct
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from bot.files.case_files import open_case, read_case_file, write_case_files
from bot.files.pictures import prepare
from engine import limits
from engine.errors import Refusal
from engine.model.cases import Case, Item, unplayed
from engine.model.notes import Note


def png(seed=0, side=16):
    file = io.BytesIO()
    Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(side * side * 3)).save(file, "PNG")
    return file.getvalue()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def messages(outline):
    return "\n".join(problem.message for problem in outline.problems)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_notepads_encodings(encoding):
    outline, _ = open_case("case.txt", "# Café\r\n> It’s damp.\r\n".encode(encoding))
    assert (outline.title, outline.opening.shown) == ("Café", "It’s damp.")


def test_google_docs_pictures_are_inline_and_do_not_count_as_text():
    picture = png(side=16) + bytes(limits.CASE_BYTES)
    text = b"# Case\n\n\\> ![][image1]\n\n[image1]: <data:image/png;base64," + base64.b64encode(picture) + b">\n"
    outline, pictures = open_case("case.md", text)
    assert pictures == {outline.pictures()[0].picture: prepare(png())}
    assert (outline.opening.secret, outline.problems) == ("", ())


def test_notions_export_is_a_zip_in_a_zip():
    page = "Salt (draft) " + "a" * 32
    text = f"> ![Untitled]({page.replace(' ', '%20')}/Untitled%201.png)\n\n<aside>\n💡 Hush\n\n</aside>"
    inner = zipped({f"{page}.md": text, f"{page}/Untitled 1.png": png(), f"{page}/Cellar.md": "# Cellar"})
    outline, pictures = open_case("Export.zip", zipped({"Export-Part-1.zip": inner}))
    assert (outline.title, outline.opening.shown, list(pictures.values())) == ("Salt (draft)", "", [prepare(png())])
    assert [(each.title, each.parent) for each in outline.sections] == [("Cellar", None)]
    assert outline.opening.secret == "💡 Hush"


@pytest.mark.parametrize(
    "typed",
    [
        *["![](art/café.png)", "![](./ART/Café.PNG)", "![[café.png]]", "![](art\\café.png)"],
        *["![](/vault/art/caf%C3%A9.png)", "![](C:\\Users\\ann\\café.png)", '<img src="../vault/art/café.png">'],
    ],
)
def test_a_picture_is_found_as_editors_refer_to_it(typed):
    files = {"vault/case.md": f"# Case\n{typed}", "vault/art/cafe\u0301.png": png(), "vault/.obsidian/app.json": "{}"}
    outline, pictures = open_case("a.zip", zipped(files | {"__MACOSX/vault/._case.md": "x"}))
    assert (list(pictures.values()), outline.problems) == ([prepare(png())], ())


def test_pictures_that_cannot_be_used_are_listed_with_their_lines():
    text = "# Case\n![](gone.png)\n![](https://example.org/b.png)\n![](map.png)\n![](bad.png)\n![](gm/map.png)"
    files = {"case.md": text, "gm/map.png": png(1), "players/map.png": png(2), "bad.png": "no", "b.png": png()}
    outline, pictures = open_case("a.zip", zipped(files))
    assert pictures == {"gm/map.png": prepare(png(1))}
    causes = ["“b.png” is left", "“map.png” is left", "not here", "never fetched", "Several files", "not a picture"]
    assert [problem.line for problem in outline.problems] == [0, 0, 2, 3, 4, 5]
    assert all(cause in problem.message for cause, problem in zip(causes, outline.problems, strict=True))


def test_an_escape_in_a_pictures_path_is_read():
    outline, pictures = open_case("a.zip", zipped({"a.md": "# Case\n![](img/hall\\_1.png)", "img/hall_1.png": png()}))
    assert (list(pictures), outline.problems) == (["img/hall_1.png"], ())


def test_a_readme_beside_one_note_is_no_vault():
    outline, _ = open_case("Archive.zip", zipped({"Salt.md": "# Salt", "README.md": "# Read me"}))
    assert (outline.title, outline.sections) == ("Salt", ())
    assert "“README.md” is left out" in messages(outline)


def test_each_note_of_a_vault_gets_the_picture_beside_it():
    files = {
        f"{name}/{each}": data
        for name, seed in [("a", 1), ("b", 2)]
        for each, data in [("x.md", "> ![](map.png)"), ("map.png", png(seed))]
    }
    opened = read_case_file("v.zip", zipped(files))
    assert [item.thing.pictures for item in opened.case.items if item.title == "x"] == [
        (prepare(png(seed)).name,) for seed in (1, 2)
    ]


@pytest.mark.parametrize(
    ("count", "text", "cause"),
    [(limits.CASE_THINGS + 2, "a", "1,000 things"), (200, "a" * 19_000, "2 MiB"), (20, "\n" * 4_000, "60,000 lines")],
    ids=["things", "text", "lines"],
)
def test_a_vault_past_a_limit_is_told_which_part_to_zip(count, text, cause):
    data = zipped({f"Vault/{'Act I' if at % 3 else 'Act II'}/{at}.md": text for at in range(count)})
    tracemalloc.start()
    with pytest.raises(Refusal, match=f"{cause}.*such as “Act I” or “Act II”"):
        open_case("vault.zip", data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 << 20


def understating_its_size():
    data = bytearray(zipped({"case.md": bytes(1 << 20)}))
    struct.pack_into("<I", data, data.index(b"PK\x01\x02") + 24, 10)
    return bytes(data)


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"case.md": "# Case"})


REFUSED = {
    "Google Docs": lambda: zipped({"word/document.xml": "<w/>"}),
    "not Markdown": lambda: b"%PDF-1.7",
    "not plain text": png,
    "/campaign import": lambda: b'{"format": "veil-campaign", "version": 2}',
    "Use /campaign import": (Path(__file__).parents[1] / "fixtures/2.0.0/campaign.zip").read_bytes,
    "other marks": lambda: b"[" * 100_000,
    "deep in one another": lambda: b"> " * 200,
    "empty": lambda: b"\r\n",
    "no Markdown": lambda: zipped({"a.png": png()}),
    "2 MiB": lambda: b"word\n" * (limits.CASE_BYTES // 4),
    "60,000 lines": lambda: b"a\n" * (limits.CASE_LINES + 1),
    "100 MiB": lambda: zipped({f"{n}.png": bytes(26 << 20) for n in range(4)}),
    "5,000 files": lambda: zipped({f"{n}": "" for n in range(limits.ZIP_FILES + 1)}, zipfile.ZIP_STORED),
    "500 pictures": lambda: "".join(f"![]({n}.png)\n" for n in range(limits.CASE_PICTURES + 1)).encode(),
    "damaged": understating_its_size,
    "unusual way": lambda: zipped({"case.md": "# Case"}, zipfile.ZIP_BZIP2),
    "too deep": lambda: nested(3),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        open_case("upload", REFUSED[cause]())


def test_too_many_pixels_in_all_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "CASE_PIXELS", 500)
    with pytest.raises(Refusal, match="megapixels in all"):
        open_case("a.zip", zipped({"a.md": "![](a.png) ![](b.png)", "a.png": png(), "b.png": png(1)}))


def test_a_damaged_zip_gives_a_case_or_a_refusal():
    rng, outcomes = random.Random(1), set()
    sample = zipped({"a.md": "# Case\n![](é.png)", "é.png": png(side=2), "Clues/b.md": "> [[a]]"})
    for _ in range(600):
        data = bytearray(sample)
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            outcomes.add(open_case("a.zip", bytes(data))[0].title)
        except Refusal:
            outcomes.add("refused")
    assert {"Case", "refused"} <= outcomes


def test_a_case_without_pictures_is_exported_as_markdown():
    opened = read_case_file("a.md", b"# The Salt House\n## Clue: Ring\n> Gold\n\nFake")
    [(name, data)] = write_case_files(opened.case, [])
    assert (name, read_case_file(name, data)[:3]) == ("the-salt-house.md", opened[:3])


def test_a_data_uri_in_a_things_text_stays_text():
    case = Case(Item(unplayed(Note, title="Case", secret="data:image/png;base64,AAAA")))
    assert read_case_file(*write_case_files(case, [])[0])[:3] == (case, [], [])


@pytest.mark.parametrize(("most_bytes", "count"), [(100_000, 1), (14_000, 3)])
def test_loading_each_part_of_an_export_gives_the_whole_case(most_bytes, count, monkeypatch):
    text = "# Case\n" + "".join(f"## Place: Room {n}\n> ![]({n}.png)\n\n![](0.png)\n" for n in range(6))
    case, _, pictures, _ = read_case_file("a.zip", zipped({"a.md": text} | {f"{n}.png": png(n, 60) for n in range(6)}))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", most_bytes)
    parts = write_case_files(case, pictures)
    assert len(parts) == count and all(len(data) <= most_bytes for _, data in parts)
    stored = set()
    for part in parts:
        again = read_case_file(*part)
        assert again.case == case
        assert ("other parts" in messages(again)) == (count > 1)
        stored.update(again.pictures)
    assert stored == set(pictures) and len(stored) == 6
