import pytest

from tests.rules.jorune.cast import AIMED, ATTACK, CHARGE, HEALING, HIT, owed, roll
from tests.rules.scenes import adopt, codes

SHEET = {
    "pv": "hp",
    "blessures-max": "wound_limit",
    "Isho": "isho",
    "Couleur": "colour",
    "Force": "strength",
    "Constitution": "constitution",
    "Agilité": "agility",
    "Rapidité": "speed",
    "Esprit": "mind",
    "SE": "senses",
    "Protection": "protection",
    "Taille": "size",
    "Mouvement": "movement",
    "Mains nues": "unarmed",
    "Bonus d'Esprit": "mind_bonus",
    "Bonus d’Agilité": "agility_bonus",
    "Bonus Rapidité": "speed_bonus",
    "Bonus de Force": "strength_bonus",
    "Bonus SE": "senses_bonus",
    "Bonus Dégâts": "damage_bonus",
}
SHORT = {
    "FO": "strength",
    "AG": "agility",
    "RA": "speed",
    "pv": "hp",
    "blessures-max": "wound_limit",
}


@pytest.mark.parametrize("words", [SHEET, SHORT], ids=["in full", "short"])
def test_the_keys_of_the_sheet_when_typed_and_as_the_titles_of_columns(story, words):
    gm, typed = story(), {word: str(number) for number, word in enumerate(words, 1)}
    gm(["character", "add", "Cléo", *map("=".join, typed.items())])
    rows = f"Nom;{';'.join(typed)}\nDésiré;{';'.join(typed.values())}"
    gm(["character", "import", gm.file("party.csv", rows)])
    for name in ("Cléo", "Désiré"):
        sheet = gm.character(name)["sheet"]
        assert {word: str(sheet[key]) for word, key in words.items()} == typed


def test_the_keys_of_a_weapon(story):
    gm = story("equip Anne arme=hachette dots=2 dégâts=1 portée=8 lancer=oui recharge=1")
    assert gm.character("Anne")["gear"] == {
        "weapon": "hachette",
        "dots": "2",
        "damage": "1",
        "range": "8",
        "thrown": "yes",
        "reload": "1",
    }


@pytest.mark.parametrize(
    ("word", "said"),
    [('"pas du boxeur"', "boxer's step"), ("Charge", "charges"), ("se-relever", "stands up")],
)
def test_the_moves(duel, word, said):
    assert said in duel().text(f"move Anne {word} --roll")


@pytest.mark.parametrize(
    ("word", "defence"),
    [
        ("parade", "parry"),
        ("Esquive", "dodge"),
        ('"réception de charge"', "receive"),
        ("plonger", "dive"),
        ("aucune", "none"),
    ],
)
def test_the_defences(duel, word, defence):
    assert f"({defence}" in duel(CHARGE + ATTACK).text(f"defend Bruno --with {word} --roll")


def test_the_ranges(duel):
    gm = duel(AIMED)
    words = ('"bout portant"', "courte", '"portée normale"', "lointaine", "Extrême")
    difficulties = [roll(gm, f"attack Anne Bruno --range {word}")[1] for word in words]
    assert difficulties == [12, 17, 13, 11, 7]


@pytest.mark.parametrize("weapon", ["épée", "Epee", "hast", '"arme d\'hast"', '"épée courte"'])
def test_the_weapons_that_receive(duel, weapon):
    lines = f"equip Bruno arme={weapon} dots=2\n{CHARGE}{ATTACK}"
    assert codes(duel(lines + "defend Bruno --with réception --dice 1,1")) == []


def test_a_remembered_weapon(duel):
    assert owed(duel("equip Anne arme=aucune\nequip Anne arme=épée\n" + HIT))[0][2] == 4


def test_odds_and_amendments(duel):
    gm = duel(AIMED)
    pools = gm("odds attack Anne Bruno --range courte --with plonger")["pools"]
    assert [pool["target"] for pool in pools] == [17, 13]
    assert gm("odds check Anne pas-du-boxeur")["pools"][0]["target"] == 13
    gm("amend 3 Taille=2 --reason sheet")
    assert gm.character("Bruno")["sheet"]["size"] == 2


def test_the_rows_of_a_ruleset_file(duel):
    rules = """
        [ranges]
        courte = { difficulty = 10 }
        [bonuses]
        15 = 2
        [races]
        woffen = { bonuses = { Force = 2, Isho = 1 }, most = { AG = 19 } }
    """
    gm = duel(AIMED + "character set Bruno FO=13 race=woffen", rules)
    assert roll(gm, "attack Anne Bruno --range short") == (2, 15)  # 10 + 1 + 4
    assert roll(gm, "move Bruno charge") == (4, 14)  # 13 + 2 earns 2


def test_a_later_file_changes_a_row_however_it_is_spelt(duel):
    lines = "equip Bruno weapon=sword dots=2 armour=mail"
    gm = duel(lines, "[weapons]\nsword = { damage = 1 }\n[armour]\nmail = { protection = 1 }")
    adopt(gm, "[weapons]\nÉpée = { damage = 4 }\n[armour]\nMail = { protection = 2 }")
    gm.play(f"attack Bruno Anne --dice 1,20\ndefend Anne --with none\n{HIT}")
    assert owed(gm)[0] == ("Bruno", "damage", 5)  # 0 + 1 + 4
    assert "against protection 5" in gm.text("due")


def test_care_and_potions(story):
    gm = story("wound Anne 15\ntreat Anne chirurgien\nadvance\ndrink Anne soin", HEALING)
    assert gm.hp("Anne") == 16  # 5 + 2 + 9
