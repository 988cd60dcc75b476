"""What the journal does for any game, here for Jorune."""

import re

import pytest

from tests.rules.jorune.cast import ATTACK, BOW, HIT, fighters, roll
from tests.rules.scenes import codes, wounds


def test_explain_adds_up(duel):
    gm = duel(HIT + "damage Anne --dice 8,4,1,1\ncritical Bruno --hp 3\nheal Bruno 1")
    changes = [(each["rule"], each["hp"]) for each in gm("explain Bruno")["changes"]]
    assert changes == [("hit", -2), ("critical", -3), ("heal", 1)]
    assert "wound from Anne, through protection 3" in gm.text("explain Bruno")


def test_due_follows_an_exchange(duel):
    gm = duel("initiative Bruno --dice 1")
    for line, said in [
        ("round", "Anne must roll initiative: 1d4+3"),
        (ATTACK, "Bruno must defend with 2d20 (dots 2) at difficulty 14"),
        ("defend Bruno --dice 1,20", "Anne must roll damage: 4d8"),
        ("damage Anne --dice 8,8,1,1", "Bruno takes a roll on the critical table, at +1"),
    ]:
        gm(line)
        assert said in gm.text("due")


def test_audit_shows_each_modifier_of_a_blow_and_of_its_defence(duel):
    gm = duel("""
        wound Anne 1
        wound Anne 1
        move Bruno boxer-step --dice 1,1,1,20
        round
        move Bruno stand
        attack Anne Bruno --level 18 --wrong-distance --called --spend 1 --dice 1,2,3,9   # 12
        defend Bruno --with dive --dice 1,1,20,20
    """)
    text = " ".join(gm.text("audit 12").split())
    assert (
        "4d20 (dots 3, spent +1) at difficulty 5 (level 18, agility bonus +1, "
        "wrong distance -4, called -5, boxer's step -3, wounded -2)"
    ) in text
    assert "at difficulty 18 (level 18, speed bonus -1, dive +6, just stood -5)" in text


def test_audit_shows_each_modifier_of_a_shot(duel):
    gm = duel(BOW + "attack Anne Bruno --distance 9 --running --unaware --cover 3 --dice 1,2")
    assert (
        "at difficulty 10 (short 12, size +1, senses bonus +4, running -4, unaware +6, "
        "cover -3, unaimed -6)"
    ) in " ".join(gm.text("audit 8").split())


def test_each_roll_takes_its_own_dice_from_a_post(duel):
    gm = duel()
    gm.paste("1", "Dégâts 4d8: 7, 4, 3, 1\nAttaque 3d20: 4, 13, 19\nInitiative 1d4+3: 2 + 3 = 5")
    gm.paste("2", "2d20: 14, 15", author="bruno")
    gm.play("""
        initiative Anne --post 1
        attack Anne Bruno --post 1
        defend Bruno --post 2
        damage Anne --post 1
    """)
    assert (fighters(gm, "initiative")["Anne"], gm.hp("Bruno"), codes(gm)) == (5, 18, [])


def test_dice_that_differ_from_their_post_are_found(duel):
    gm = duel()
    gm.paste("1", "3d20: 4, 13, 19")
    gm("attack Anne Bruno --post 1 --dice 4,13,9")
    assert codes(gm) == ["post-mismatch"]


def test_a_roster_with_french_titles_and_weapon_columns(story):
    gm = story(rules='[point_buy]\nninth = "Éducation"')
    roster = (
        "Nom;Joueur;PV;Blessures max;Bonus SE;Éducation;Arme;Nb de dots;Dégâts de l'arme;"
        "Portée;Lancer;Recharge;Blessures\n"
        "Maëlle;m;9/12;0;2;11;arc;3;2;40;non;1;3 bras\n"
        "Désiré;;8;1;;;;;;;;;\n"
    )
    gm(["character", "import", gm.file("party.csv", roster)])
    maelle = gm.character("Maëlle")
    assert (maelle["hp"], maelle["sheet"]["Éducation"], maelle["gear"]["reload"]) == (9, 11, "1")
    assert (wounds(gm, "Maëlle", "open", "part"), gm.character("Désiré")["gear"]) == (
        [(3, "bras")],
        {},
    )
    gm("fight start Pass Maëlle Bruno")
    # Short 12 + size 1 + senses 2, not aimed − 6, one wound too many − 2.
    assert roll(gm, "attack Maëlle Bruno --distance 20") == (3, 7)


def test_the_template_is_filled_in_and_imported(story):
    gm = story()
    gm.text("character import --template party.csv")
    template = (gm.folder / "party.csv").read_text(encoding="utf-8-sig")
    cells = {"Name": "Cléo", "Max HP": "9", "wound limit": "2", "weapon": "axe", "dots": "2"}
    titles = template.splitlines()[0].split(";")
    assert set(cells) <= set(titles) and "melee" not in titles
    row = ";".join(cells.get(title, "") for title in titles)
    gm(["character", "import", gm.file("party.csv", template + row)])
    assert gm.character("Cléo")["gear"] == {"weapon": "axe", "dots": "2"}


def test_the_demo_plays_a_charge_and_a_shot(newcomer):
    text = newcomer.text("demo --rules jorune")
    assert "Ramian charges" in text and "Maëlle shoots at Ramian" in text
    assert list(newcomer.folder.iterdir()) == []


D10 = ["check Anne strength", "trick Anne Bruno", "sneak Anne Bruno", "willpower Anne"]
JORUNE = ["initiative A", "move A charge", "aim A", "reload A", "damage A", "critical A"]


def test_a_command_or_option_of_d10_is_said_to_be_one(duel):
    gm = duel(ATTACK)
    for line in [
        *D10,
        "fight face Anne Bruno",
        "attack Bruno Anne --mishap-die 5",
        "defend Bruno --opponents 2",
        "amend 7 --blast-die 2 --reason slip",
        "odds attack Anne Bruno --armour light",
    ]:
        assert "belongs to the game d10" in gm.refused(line)["error"]


def test_a_command_or_option_of_jorune_is_said_to_be_one(gm):
    gm.play("character add A hp=9\ncharacter add B hp=9\nfight start Inn A B\nattack A B --dice 1")
    options = "level=9 range=short wrong-distance called grab running unaware cover=2 spend=1"
    for line in [
        *JORUNE,
        "special A --spend 1",
        *(f"attack B A --{option}" for option in options.split()),
        "defend B --with dodge",
        "amend 5 --level 9 --reason slip",
        "odds attack A B --level 9",
    ]:
        assert "belongs to the game jorune" in gm.refused(line)["error"]


@pytest.mark.parametrize(
    ("command", "game", "names"),
    [
        ("", "d10", [line.split()[0] for line in D10]),
        ("", "jorune", [line.split()[0] for line in JORUNE]),
        ("attack", "d10", ["--mishap-die N"]),
        ("attack", "jorune", ["--level N", "--grab", "--spend N"]),
        ("defend", "jorune", ["--with DEFENCE"]),
    ],
)
def test_help_says_which_game_each_belongs_to(newcomer, command, game, names):
    text = newcomer.text(f"{command} --help")
    assert [name for name in names if not re.search(rf"  {name} +\[{game}\]", text)] == []
