import pytest

from tests.rules.scenes import asked, blow, wounds


def test_a_sheet_needs_hp(gm):
    assert "hp" in gm.refused("character add Anna melee=3")["error"]


def test_a_value_not_given_is_1_and_the_command_says_so(gm):
    said = gm.text("character add Anna hp=9 strength=2 dexterity=2 mentality=2 melee=2 ranged=2")
    assert "stamina, expertise, defence" in said
    assert asked(gm, "check Anna stamina") == "1d10"


def test_a_sheet_refuses_what_the_game_lacks(gm):
    assert "Did you mean strength?" in gm.refused("character add Anna hp=9 strenght=2")["error"]
    for values in ("hp=0", "hp=many", "hp=9 melee=-1", "hp=9 melee=2.5", "hp=9 most_attackers=0"):
        assert "whole number" in gm.refused(f"character add Anna {values}")["error"]


def test_the_rulebooks_words_fill_a_sheet(gm):
    gm(
        "character add Győző EP=15 Erő=2 Ügyesség=3 Állóképesség=4 Mentalitás=5 Szakértelem=6 "
        "TÉK=7 TÉT=8 VÉK=9"
    )
    sheet = gm.character("Győző")["sheet"]
    attributes = ("strength", "dexterity", "stamina", "mentality", "expertise")
    assert [sheet[key] for key in attributes] == [2, 3, 4, 5, 6]
    assert [sheet[key] for key in ("hp", "melee", "ranged", "defence")] == [15, 7, 8, 9]
    assert asked(gm, "check Győző Ügyesség") == "3d10"
    assert asked(gm, "check gyozo szakertelem") == "6d10"


def test_the_rulebooks_words_name_wounds(story):
    gm = story("wound Anna könnyű\nwound Anna közepes\nwound Anna súlyos\nwound Anna halálos")
    assert wounds(gm, "Anna", "severity") == ["light", "moderate", "severe", "mortal"]


def test_the_rulebooks_words_name_care_and_potions(story):
    gm = story("wound Anna 19\ntreat Anna kötözés\nwound Bors 19\ntreat Bors felcser")
    assert wounds(gm, "Anna", "care") + wounds(gm, "Bors", "care") == ["bandage", "surgeon"]
    gm.play("drink Anna gyógyfőzet\ndrink Bors medzsikfőzet")
    assert (gm.hp("Anna"), gm.hp("Bors")) == (10, 19)  # 1 + 3 × 3, and 1 + 3 × 6


@pytest.mark.parametrize(
    ("slot", "items"),
    [
        ("melee", "improvised:alkalmatlan small:kis one-handed:egykezes two-handed:kétkezes"),
        (
            "ranged",
            "improvised:alkalmatlan thrown:hajítófegyver bow:íj crossbow:számszeríj "
            "firearm:tűzfegyver",
        ),
        ("shield", "improvised:alkalmatlan small:kis medium:közepes large:nagy"),
        ("armour", "light:könnyű medium:közepes heavy:nehéz full:teljes"),
    ],
)
def test_gear_goes_by_its_category_number_or_the_rulebooks_name(story, slot, items):
    gm = story("character set Anna strength=4")
    for number, item in enumerate(items.split(), 1):
        name, hungarian = item.split(":")
        for typed in (number, hungarian):
            gm(f"equip Anna {slot}={typed}")
            assert gm.character("Anna")["gear"] == {slot: name}


def test_a_firearm_is_also_category_4_plus_1(story):
    assert story("equip Anna ranged=4+1").character("Anna")["gear"] == {"ranged": "firearm"}


def test_hp_is_the_maximum_less_the_open_wounds(story):
    gm = story("wound Anna 3\nwound Anna 4")
    assert gm.hp("Anna") == 13
    gm("character set Anna hp=10")
    assert (gm.hp("Anna"), gm.character("Anna")["max_hp"]) == (3, 10)


def test_hp_may_be_negative(story):
    assert story("wound Anna 23").hp("Anna") == -3


def test_the_id_of_a_wound_is_the_attack_that_caused_it(duel):
    gm = duel()
    attack = gm("attack Anna Bors --total 10")["seq"]
    gm("defend Bors --total 3")
    declared = gm("wound Bors light")["seq"]
    assert wounds(gm, "Bors", "id") == [attack, declared]


def test_a_closed_wound_is_gone_from_the_sheet(duel):
    assert duel(blow(6) + "heal Bors 3").character("Bors")["wounds"] == []


def test_a_plus_is_refused_where_it_could_mean_more(story):
    gm = story("character add Cili hp=9 melee=+1")
    assert gm.character("Cili")["sheet"]["melee"] == 1
    for line in ("character set Anna melee=+1", "amend 2 hp=+5 --reason slip"):
        assert "without the +" in gm.refused(line)["error"]
