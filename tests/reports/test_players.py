"""Nothing secret reaches the players, and no one's text does anything on the forum."""

import re

import pytest

from journal.reports.formats.markup import FORMATS
from tests.threads import DICE_ACCOUNT, Written

# Each secret is a word that starts with ZZ, or a number of four digits that starts with 77.
STORY = """
character add Ada hp=40 melee=2 strength=2 --player anna --note ZZnote              # 2
character add Ogre hp=7731 melee=1 --npc                                            # 3
character add ZZspy hp=7732 strength=2 --secret --player ZZplayer                   # 4
character add Imp hp=7733
amend 5 --npc --reason forgot
character set Ogre hp=7734
character rename Ogre ZZalias --secret
thread set ZZthread --day 1 --secret --url https://forum.example/ZZurl
wound Ada severe --part ZZpart --secret
wound Ada 2 --part elbow --thread ZZthread
wound ZZalias 7701 --part horn
check ZZspy strength --dice 1,2
check Ada strength --dice 3 --force --reason ZZforced --secret
check Ada strength --dice 4,4                                                       # 16
amend 16 --target 9 --secret --reason ZZamended
fight start ZZfight Ada ZZspy --secret
round
fight end
fight start pit Ada ZZalias
attack Ada ZZalias --dice 9,9 --note ZZnote
defend ZZalias --dice 1
attack ZZalias Ada --dice 9 --part ZZpart --secret
defend Ada --dice 1
fight end
advance 2
fight start yard Ada Imp
attack Imp Ada --dice 5 --secret
"""
SECRET = re.compile(r"ZZ\w+|(?<![\w.:-])77\d\d\b")


@pytest.fixture
def plotted(gm):
    gm.play(STORY)
    gm.paste("1", "Ada heaves.\n2d10: 5, 6\n[private]ZZwhisper\n2d10: 9, 9 = 7735[/private]")
    gm.paste("2", "ZZpost\n2d10: 1, 1 = 7736", "--secret")
    seq = gm("check Ada strength --post 1 --dice 5,7")["seq"]
    gm.paste("1", "Ada heaves hard.\n2d10: 5, 7\n[private]ZZwhispers[/private]")
    for about, claim, options in (
        (seq, "too low", ""),
        (seq, "ZZclaim", "--secret"),
        (10, "ZZclaim", ""),
    ):
        dispute = gm(
            ["dispute", "open", about, "--from", "anna", "--claim", claim, *options.split()]
        )["seq"]
        gm(f"dispute resolve {dispute} rejected --reason {claim.split()[0]} --note ZZnote")
    gm(f"dispute open {seq} --from anna --claim again")
    gm.file(
        "harsher.toml",
        "[wounds]\nmoderate = { damage = 5 }\n[healing]\ndecay_every_days = 1",
    )
    return gm


def reports(gm):
    names = [each["name"] for each in gm("status")["characters"]]
    yield from (
        "status",
        "status --day 1",
        "due",
        "forecast",
        "log",
        "audit",
        "luck",
        "dispute list",
    )
    yield from (
        f"{report} {name}" for name in names for report in ("status", "explain", "forecast")
    )
    yield from (f"audit {seq}" for seq in range(1, gm.head + 1))
    yield from (f"dispute show {each['id']}" for each in gm("dispute list")["disputes"])
    yield from ("audit --post 1", "audit --post 2", "odds attack Ada ZZalias", "rules show")
    yield from (
        "rules try harsher.toml --retroactive",
        "rules adopt harsher.toml --retroactive --reason vote --note ZZnote --yes",
    )
    yield "rules history"


@pytest.mark.parametrize("form", FORMATS)
def test_no_report_for_players_holds_a_secret(plotted, form):
    printed = {line: plotted.run(f"{line} --format {form}").stdout for line in reports(plotted)}
    assert {line: found for line, text in printed.items() if (found := SECRET.findall(text))} == {}
    assert "elbow" in printed["status"]
    assert "Ogre" in printed["log"]
    assert "on day" not in printed["forecast Ada"]
    assert not any("9 beats 1" in text for text in printed.values())


def test_the_secrets_are_there_when_asked_for(plotted):
    text = "".join(plotted.run(f"{line} --format plain --all").stdout for line in reports(plotted))
    assert {"ZZnote", "ZZspy", "ZZpart", "ZZwhisper", "ZZpost", "ZZclaim", "7734"} <= set(
        SECRET.findall(text)
    )


def site_of(gm, *options):
    gm(["publish", "site", *options])
    return {path.name: path.read_text("utf-8") for path in (gm.folder / "site").glob("*.html")}


def test_the_site_holds_no_secret_even_where_an_earlier_one_did(plotted):
    assert SECRET.search("".join(site_of(plotted, "--all").values()))
    site = site_of(plotted)
    assert {name: found for name, text in site.items() if (found := SECRET.findall(text))} == {}
    assert sorted(site) == [
        "character-2.html",
        "index.html",
        "journal-1.html",
        "rules.html",
        "rulings.html",
    ]
    assert plotted("seal")["seal"] in site["index.html"]
    assert "too low" in site["rulings.html"]


def test_every_link_of_the_site_leads_to_one_of_its_files_or_to_a_post(gm):
    gm.save([Written(7, "anna", "1d10: 4")])
    gm.play(
        "character add Ada hp=9\ncheck Ada strength --post 7\n" + "wound Ada 1\nheal Ada 1\n" * 300
    )
    site = site_of(gm)
    links = {link for text in site.values() for link in re.findall(r'(?:href|src)="([^"#]+)', text)}
    local = {path.name for path in (gm.folder / "site").iterdir()}
    assert links - local == {"https://forum.example/viewtopic.php?p=7"}
    assert 'href="journal-2.html#e604"' in site["character-4.html"]


def test_publishing_never_overwrites_a_file_of_the_gms(gm):
    mine = gm.file("index.html", "my own page")
    assert "never overwritten" in gm("publish .", code=1)["error"]
    assert "cannot be written" in gm(["publish", mine], code=1)["error"]


BAIT = "[url=x]@everyone <b>*y*_z_|`w`[/url]"


@pytest.fixture
def baited(gm):
    gm(["character", "add", BAIT, "hp=9", "--player", BAIT])
    gm(["wound", BAIT, "severe", "--part", BAIT, "--post", f"https://forum.example/]{BAIT})"])
    gm.save([Written(7, DICE_ACCOUNT, "[/quote]@here\x1b[2J<br>1d10: 4")])
    seq = gm(["check", BAIT, "strength", "--post", "7"])["seq"]
    gm(["dispute", "open", seq, "--from", BAIT, "--claim", f"{BAIT}\n  # loud\n ---\n1. one"])
    lines = [
        "status",
        "forecast",
        "log",
        "audit",
        "luck",
        "dispute list",
        f"dispute show {seq + 1}",
    ]
    return lambda *options: "".join(
        gm.run([*words, *options]).stdout for words in [*map(str.split, lines), ["explain", BAIT]]
    )


@pytest.mark.parametrize("form", FORMATS)
def test_a_name_or_note_opens_no_tag_and_mentions_no_one(baited, form):
    text = baited("--format", form)
    assert "everyone" in text
    assert re.findall(r"@\w|<b>|\[url=x|\x1b", text) == []


def test_bbcode_has_only_the_tags_of_a_stock_phpbb_and_closes_them(baited):
    opened = []
    for closes, tag in re.findall(r"\[(/?)([a-z]+)[\]=]", baited("--format", "bbcode")):
        assert tag in ("b", "i", "list", "quote", "url")
        assert opened.pop() == tag if closes else opened.append(tag) is None
    assert opened == []


def test_markdown_gives_back_the_text_that_went_in(baited):
    from markdown_it import MarkdownIt  # rich brings it

    page = MarkdownIt("commonmark").enable("table").render(baited("--format", "markdown"))
    assert re.findall(r"<(?:em|code|b|h\d|hr|ol)\b", page) == []
    assert "*y*_z_|`w`" in page


def test_no_escape_sequence_reaches_the_terminal(baited):
    assert "\x1b" not in baited()
