"""However a roster was saved, it reads like the clean file or is refused in a sentence."""

import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from journal import Refusal

HUNGARIAN = "Név;Max. ÉP;Erő;Vért;Sebek\nGyőző;15;3;könnyű;súlyos 4\n"
FRENCH = "Nom;PV max;Force;Armure;Blessures\nHélène;15;3;légère;grave 4\n"
ROWS = [["name", "hp", "strength", "armour", "wounds"], ["Anna", 15.0, 3, 1, "severe 4"]]
CLEAN = (11, 15, 3, {"armour": "light"})


def preview(gm, data, name="roster.csv", **options):
    return gm.campaign.record("character-import", file=(name, data), dry_run=True, **options).result


def only(done):
    (one,) = done.characters
    return one.name, (one.hp, one.max_hp, one.sheet["strength"], one.gear)


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def archive(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in parts.items():
            packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        *(HUNGARIAN.encode(page) for page in ("utf-8-sig", "utf-16", "cp1250", "cp852")),
        HUNGARIAN.replace(";", "\t").replace("\n", "\r\n").encode("utf-16"),
        HUNGARIAN.replace("15", "1,5E+01").encode(),
        f"sep=;\n{HUNGARIAN}".encode(),
        f"A csapat, 2026, ősz\n\n{HUNGARIAN};;;;\nÖsszesen;15;3;;\n".encode(),
        HUNGARIAN.replace(";", " ;;").replace("15", "15,0").replace("3", '"3.0"').encode(),
    ],
)
def test_a_hungarian_file_reads_however_it_was_saved(gm, data):
    assert only(preview(gm, data)) == ("Győző", CLEAN)


def test_a_french_file_reads_in_its_code_page(gm):
    assert only(preview(gm, FRENCH.encode("cp1252"))) == ("Hélène", CLEAN)


@pytest.mark.parametrize(("language", "name"), [("hu", "Szűcs"), ("fr", "Szûcs")])
def test_a_guessed_code_page_is_an_assumption(gm, language, name):
    done = preview(gm, b"name;hp\nSz\xfbcs;5", language=language)
    assert (only(done)[0], done.assumptions[0].code) == (name, "code-page")


def test_a_workbook_is_searched_for_its_roster(gm):
    done = preview(gm, workbook(Notes=[["hello"]], Party=[["Title"], [], *ROWS]), "r.xlsx")
    assert only(done) == ("Anna", CLEAN)
    assert done.assumptions[0].values == {"worksheet": "Notes"}


def test_of_two_rosters_one_must_be_named(gm):
    data = workbook(Party=ROWS, Foes=[["name", "hp"], ["Orc", 5]])
    with pytest.raises(Refusal, match="Party, Foes"):
        preview(gm, data, "r.xlsx")
    assert only(preview(gm, data, "r.xlsx", worksheet="foes"))[0] == "Orc"


def merged(rows, *ranges):
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(Party=rows))), io.BytesIO()
    for cells in ranges:
        book["Party"].merge_cells(cells)
    book.save(file)
    return file.getvalue()


def test_a_merged_cell_holds_for_each_of_its_rows(gm):
    rows = [["name", "hp", "npc"], ["Orc", 9, "yes"], ["Imp", 4], [], ["Anna", 15]]
    done = preview(gm, merged(rows, "C2:C4"), "r.xlsx")
    assert [(c.name, c.npc) for c in done.characters] == [
        ("Orc", True),
        ("Imp", True),
        ("Anna", False),
    ]


def test_a_header_of_two_rows_may_have_merged_titles(gm):
    head = [["name", "Numbers", None, "armour", "wounds"], [None, "hp", "strength"]]
    data = merged([*head, ROWS[1]], "A1:A2", "B1:C1", "D1:D2", "E1:E2")
    assert only(preview(gm, data, "r.xlsx")) == ("Anna", CLEAN)


def test_a_formula_counts_by_its_saved_result(gm):
    data = workbook(Party=[ROWS[0], ["Anna", "=5*3", *ROWS[1][2:]]])
    with pytest.raises(Refusal, match=r"cell B2.*no saved result"):
        preview(gm, data, "r.xlsx")
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        parts = {name: packed.read(name) for name in packed.namelist()}
    part = "xl/worksheets/sheet2.xml"
    for empty in (b"<v />", b"<v/>", b"<v></v>"):
        parts[part] = parts[part].replace(empty, b"<v>15</v>")
    assert only(preview(gm, archive(parts), "r.xlsx")) == ("Anna", CLEAN)


def test_hp_that_excel_took_for_a_date_is_refused(gm):
    data = workbook(Party=[["name", "hp"], ["Anna", datetime.date(2026, 12, 15)]])
    with pytest.raises(Refusal, match=r"cell B2.*into a date"):
        preview(gm, data, "r.xlsx")


@pytest.mark.parametrize(
    ("name", "make", "sign"),
    [
        ("old.xls", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .xlsx"),
        ("calc.ods", lambda: archive({"content.xml": "<a/>"}), "save it as .xlsx"),
        ("print.pdf", lambda: b"%PDF-1.4\n", "save it as .xlsx"),
        ("side.xlsx", lambda: workbook(A=[["Name", "Anna"], ["HP", 15]]), "Transpose"),
        ("side.csv", lambda: b"Name;Anna;Bo\nStrength;3;2\nHP;15;12", "Transpose"),
        ("cut.xlsx", lambda: workbook(Party=ROWS)[:900], "save it as .xlsx"),
        ("bomb.xlsx", lambda: archive({"xl/workbook.xml": bytes(30_000_000)}), "unpacks"),
        ("big.csv", lambda: b"a" * 6_000_000, "5 MB"),
        ("many.csv", lambda: b"name,hp\n" + b"A,5\n" * 2001, "2000 characters"),
    ],
)
def test_a_file_that_cannot_be_taken_is_refused(gm, name, make, sign):
    with pytest.raises(Refusal, match=sign):
        gm.campaign.record("character-import", file=(name, make()))
    assert gm.head == 1


@pytest.mark.parametrize("name", ["roster.csv", "roster.xlsx"])
def test_a_template_holds_no_one_until_it_is_filled_in(gm, name):
    gm(f"character import --template {name}")
    assert "holds no characters" in gm.refused(f"character import {name}")["error"]
    row = ["Anna", "", "", "15", "11", "3", *[""] * 4, "2", "", "", "", "3", "", "", "light"]
    if name.endswith(".csv"):
        assert Path(name).read_bytes().startswith(b"\xef\xbb\xbfName;Player;")
        with Path(name).open("a", encoding="utf-8") as file:
            file.write(";".join(row))
    else:
        book = openpyxl.load_workbook(name)
        book.active.append(row)
        book.save(name)
    before = Path(name).read_bytes()
    assert "there already" in gm.refused(f"character import --template {name}")["error"]
    assert Path(name).read_bytes() == before
    (anna,) = gm(f"character import {name}")["imported"]
    assert (anna["hp"], anna["sheet"]["melee"]) == (11, 2)
    assert anna["gear"] == {"melee": "one-handed", "armour": "light"}


@pytest.mark.parametrize("words", ["", "a.csv --template b.csv", "--template b.csv --dry-run"])
def test_it_takes_a_file_or_a_template(gm, words):
    assert gm.run(f"character import {words}").exit_code == 2
