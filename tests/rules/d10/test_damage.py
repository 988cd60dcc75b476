from tests.rules.scenes import blow, wounds


def hit(gm, margin):
    """The wound of a blow, as (severity, damage). Bors is whole again afterwards."""
    attack, answer = blow(margin).splitlines()
    gm(attack)
    wound = gm(answer)["outcome"]["wound"]
    gm.play("heal Bors 20\nround")
    return wound and (wound["severity"], wound["damage"])


def test_the_margin_gives_the_wound(duel):
    gm = duel()
    assert [hit(gm, margin) for margin in (1, 5)] == [("light", 1)] * 2
    assert [hit(gm, margin) for margin in (6, 25)] == [("moderate", 3)] * 2
    assert [hit(gm, margin) for margin in (26, 35)] == [("severe", 6)] * 2
    assert hit(gm, 36) == ("mortal", 12)


def test_the_ruleset_sets_margins_and_damage(duel):
    gm = duel(rules="[wounds]\nlight = { margin = 3 }\nsevere = { margin = 16, damage = 7 }")
    expected = [None, ("light", 1), ("moderate", 3), ("severe", 7)]
    assert [hit(gm, margin) for margin in (2, 3, 15, 16)] == expected


def test_a_new_row_of_wounds_takes_its_place_by_margin(duel):
    gm = duel(rules="[wounds]\ndeep = { margin = 15, damage = 4 }")
    expected = [("moderate", 3), ("deep", 4), ("severe", 6)]
    assert [hit(gm, margin) for margin in (14, 15, 26)] == expected


def test_armour_absorbs_its_category_and_leaves_the_severity(duel):
    gm = duel("character set Bors stamina=4")
    for armour, damage in {"light": 5, "medium": 4, "heavy": 3, "full": 2}.items():
        gm(f"equip Bors armour={armour}")
        assert hit(gm, 26) == ("severe", damage)


def test_the_ruleset_sets_what_armour_absorbs(duel):
    assert hit(duel("equip Bors armour=light", "armour.light.absorbs = 5"), 36) == ("mortal", 7)


def test_a_hit_that_costs_nothing_leaves_no_wound(duel):
    gm = duel("equip Bors armour=heavy\n" + blow(1) + "round\nattack Anna Bors --total 9")
    assert gm("defend Bors --total 3")["outcome"] == {"won": True, "margin": 6, "wound": None}
    assert (gm.hp("Bors"), wounds(gm, "Bors", "open")) == (20, [])


def test_a_hit_costs_at_least_the_least_damage(duel):
    gm = duel("equip Bors armour=heavy", "[combat]\nleast_damage = 2")
    assert [hit(gm, margin) for margin in (0, 1, 26)] == [None, ("light", 2), ("severe", 3)]


def test_armour_is_taken_at_the_answer(duel):
    gm = duel("attack Anna Bors --total 9\nequip Bors armour=medium\ndefend Bors --total 3")
    assert gm.hp("Bors") == 19  # 3 − 2


def test_a_bullet_ignores_armour_though_the_gun_is_put_away(duel):
    gm = duel("equip Anna ranged=firearm\nequip Bors armour=heavy")
    gm.play("attack Anna Bors --ranged --mishap-die 5 --total 9\nequip Anna ranged=none")
    assert gm("defend Bors --total 3")["outcome"]["wound"]["damage"] == 3


def test_carrying_a_gun_does_not_help_a_sword_through_armour(duel):
    assert hit(duel("equip Anna ranged=firearm\nequip Bors armour=heavy"), 6) is None


def test_the_ruleset_says_which_weapons_ignore_armour(duel):
    gm = duel(
        "equip Anna ranged=bow armour=medium\nequip Bors ranged=firearm armour=medium\n"
        + blow(6, "--ranged")
        + "attack Bors Anna --ranged --mishap-die 5 --total 11\ndefend Anna --total 5",
        "ranged.bow.ignores_armour = true\nranged.firearm.ignores_armour = false",
    )
    assert (gm.hp("Bors"), gm.hp("Anna")) == (17, 19)


def test_a_severe_or_mortal_hit_disables_the_part_named(duel):
    hits = blow(25, "--part head"), blow(26, "--part arm"), blow(36, "--part leg"), blow(26)
    gm = duel("character set Bors hp=40\n" + "round\n".join(hits))
    assert gm.character("Bors")["disabled"] == ["arm", "leg"]


def test_a_mortal_hit_is_deadly_whatever_the_armour(duel):
    bors = duel("equip Bors armour=heavy\n" + blow(36)).character("Bors")
    assert (bors["hp"], bors["dying"]) == (11, True)  # 20 − (12 − 3)
