"""Drafting the GM's own rolls, and a game's rolls under house rules."""

from pathlib import Path

import pytest

from tests.drafting import known
from tests.drafting.inn import CAST, hp_of, post

THREADS = Path(__file__).parent / "threads"
BRAWL = """
[sheet]
stealth = { label = "Lopakodás", default = 3 }
[rolls.attack]
dice = "1d20"
answer = "dodge"
results = [{ name = "hit", when = "margin > 0", then = "damage" }]
[rolls.dodge]
dice = "1d20"
[rolls.damage]
dice = "1d6"
results = [{ name = "wound", other = { hp = "-total" } }]
[rolls.feat]
label = "Tour de force"
dice = "2d6"
asks = { skill = 0, difficulty = 7 }
score = "total + skill"
"""
WORD_DIE = '[rolls.sort]\ndice = "1d4"\nfaces = ["Échec", "Échec", "Réussite", "Critique"]\n'
DICE_POST = "Le membre 'anna' a effectué l'action suivante : Lancer de dés\n'Dé Sort' : Réussite"


def texts(gm, *options):
    return [line["text"].partition(" --post")[0] for line in gm(["draft", *options])["lines"]]


def _start_a_brawl(gm):
    gm.init(BRAWL, "custom")
    gm.play("character add Ann hp=14 --player anna\ncharacter add Ogre hp=5 --npc")


@pytest.fixture
def brawl(made_once):
    return made_once(_start_a_brawl)


@pytest.mark.parametrize(
    ("name", "hp"),
    [
        ("vamhid", {"Bendegúz": 12, "Piroska": 12, "Vámos": -3, "Pribék": -2}),
        ("phare", {"Maëlle": 12, "Gaspard": 11, "Gardien": -3}),
    ],
)
def test_the_play_file_runs_as_it_is_and_leaves_nothing_to_audit(name, hp, tmp_path):
    gm = known.prepared(THREADS / name, tmp_path)
    gm.play(gm.text("draft"))
    assert (hp_of(gm), gm.findings(), texts(gm)) == (hp, [], [])


def test_no_fight_is_started_where_none_is_told_of(brawl):
    post(brawl, [("anna", "I slap the Ogre. d20: 15"), ("gm", "d20: 3"), ("anna", "d6: 2")])
    assert texts(brawl) == ["roll Ann attack Ogre", "roll Ogre dodge", "roll Ann damage"]
    assert {line["action"] for line in brawl("draft")["lines"]} == {"roll"}
    brawl("draft --record")
    assert hp_of(brawl) == {"Ann": 14, "Ogre": 3}


def test_damage_that_was_thrown_with_the_blow_waits_for_the_answer(brawl):
    post(brawl, [("anna", "Attack d20: 15\nDamage d6: 2"), ("gm", "The Ogre ducks. d20: 3")])
    assert texts(brawl) == ["roll Ann attack Ogre", "roll Ogre dodge", "roll Ann damage"]


def test_one_who_is_down_answers_without_dice_before_the_damage(brawl):
    brawl("wound Ogre 5")
    post(brawl, [("anna", "Attack on the Ogre d20: 15\nDamage d6: 2")])
    lines = brawl("draft")["lines"]
    assert [(e["way"], e["dice"]) for e in lines] == [
        ("attack", [15]),
        ("dodge", None),
        ("damage", [2]),
    ]


@pytest.mark.parametrize("words", ["Round 2.", "The fight is over."])
def test_a_roll_that_is_still_owed_is_not_let_lapse(brawl, words):
    post(brawl, [("gm", "Combat!"), ("gm", "The Ogre attacks Ann. d20: 9"), ("gm", words)])
    assert texts(brawl) == ["fight start inn Ann Ogre", "roll Ogre attack Ann"]


@pytest.mark.parametrize(
    ("words", "asked"),
    [
        ("TOUR DE FORCE, difficulté 9, 2d6: 3, 4", " difficulty=9"),
        ("Lopakodással 2d6: 3, 4", " skill=stealth"),
        ("feat, skill -1, DC 11. 2d6: 3, 4", " skill=-1 difficulty=11"),
        ("2d6+3: 3+4+3 = 10", ""),
    ],
)
def test_an_ask_is_filled_from_the_words(brawl, words, asked):
    post(brawl, [("anna", words)])
    assert texts(brawl) == [f"roll Ann feat{asked}"]


@pytest.mark.parametrize("pin", ["feat Ann", '"tour de force" Ann', "roll Ann - feat"])
def test_a_roll_is_pinned_by_its_key_or_its_label(brawl, pin):
    post(brawl, [("anna", "Just for fun 2d6: 3, 4")])
    assert texts(brawl, "--pin", "1:1 none") == []
    (line,) = brawl(["draft", "--pin", f"1:1 {pin}"])["lines"]
    assert (line["way"], line["sure"]) == ("feat", True)


def test_a_pin_of_no_known_roll_names_the_nearest(brawl):
    post(brawl, [("anna", "2d6: 3, 4")])
    assert "Did you mean dodge?" in brawl.refused(["draft", "--pin", "1:1 dodje Ann"])["error"]


def test_the_gms_roll_stands_beside_the_games_own(newcomer):
    gm = newcomer.init('[rolls.pray]\nlabel = "Ima"\ndice = "3d10"')
    gm.play(CAST)
    posts = [("anna", "Imádkozom. 3d10: 1, 2, 3"), ("gm", "Combat!")]
    post(gm, [*posts, ("anna", "I swing at the Ogre. 3d10: 9, 8, 7")])
    assert texts(gm) == ["roll Ann pray", "fight start inn Ann Ogre", "attack Ann Ogre"]


@pytest.mark.parametrize(
    ("rules", "words", "line"),
    [
        ("[dice]\nexplode_on = 10", "Attack the Ogre 3d10!: 10, 4, 2, 7", "attack Ann Ogre"),
        (
            "[modifiers]\nrage = { dice = 2 }",
            "Attack the Ogre 5d10: 1, 4, 2, 7, 7",
            "attack Ann Ogre",
        ),
        (
            '[sheet]\nmagic = { default = 5, label = "Mágia" }',
            "Mágiára dobok, célszám 8. 5k10: 1, 4, 2, 7, 7",
            "check Ann magic --target 8",
        ),
    ],
)
def test_house_rules_decide_which_dice_fit(newcomer, rules, words, line):
    gm = newcomer.init(rules)
    gm.play(CAST)
    post(gm, [("anna", words)])
    draft = gm("draft")
    assert [each for each in texts(gm) if not each.startswith("fight")] == [line]
    assert (draft["findings"], draft["lines"][-1]["sure"]) == ([], True)


def test_a_word_die_is_read_once_it_is_in_the_rules_and_the_post_is_imported_again(newcomer):
    gm = newcomer.init(None, "custom")
    gm("character add Ann hp=14 --player anna")
    post(gm, [("Destin", DICE_POST)], "--dice-account", "Destin")
    assert texts(gm) == []
    gm(["rules", "adopt", gm.file("die.toml", WORD_DIE), "--from-now", "--reason", "vote"])
    post(gm, [("Destin", DICE_POST)])
    assert "roll Ann sort --post 1  # = Réussite" in gm.text("draft")
    assert gm("roll Ann sort --post 1")["outcome"]["score"] == 3
    assert (gm.findings(), gm("luck")["rollers"]) == ([], [])


def test_a_line_is_read_anew_once_the_labels_have_changed(newcomer):
    rules = '[rolls.a]\nlabel = "{}"\ndice = "2d6"\n[rolls.b]\nlabel = "{}"\ndice = "2d6"\n'
    gm = newcomer.init(rules.format("Climb", "Swim"), "custom")
    gm("character add Ann hp=14 --player anna")
    post(gm, [("anna", "Swim 2d6: 3, 4")])
    assert texts(gm) == ["roll Ann b"]
    swapped = gm.file("swapped.toml", rules.format("Swim", "Climb"))
    gm(["rules", "adopt", swapped, "--from-now", "--reason", "vote"])
    assert texts(gm) == ["roll Ann a"]
