import tomllib

import pytest

from rules import ruleset, system
from rules.refusals import Refusal
from tests.rules.scenes import adopt, asked

D10 = system.load("d10")


def resolve(text):
    return D10.resolve(D10.default(), ruleset.parse(text))[0]


def changes(text):
    default = ruleset.flatten(D10.default())
    return {k: v for k, v in ruleset.flatten(resolve(text)).items() if default.get(k) != v}


def refusal(text):
    with pytest.raises(Refusal) as refused:
        resolve(text)
    return str(refused.value)


def test_a_file_holds_only_what_differs_and_tables_merge_key_by_key():
    assert resolve("") == D10.default()
    merged = resolve("[melee]\ntwo-handed = { needs = { stamina = 5 } }")["melee"]["two-handed"]
    assert merged == {"bonus": 4, "needs": {"strength": 4, "stamina": 5}, "no_shield": True}


def test_a_later_file_is_merged_over_todays_rules(story):
    gm = story("wound Anna 10\ntreat Anna bandage\nequip Anna melee=small", "care.bandage = 3")
    adopt(gm, "melee.small.bonus = 1", "--from-now")
    gm("advance")
    assert (gm.hp("Anna"), asked(gm, "attack Anna Bors")) == (13, "5d10")


def test_a_gm_may_add_rows_of_gear(duel):
    gm = duel(
        "equip Anna melee=lance ranged=sling\nequip Bors shield=door armour=hide",
        "melee.lance.bonus = 6\nranged.sling.bonus = 1\n"
        "shield.door.bonus = 5\narmour.hide.absorbs = 2",
    )
    assert asked(gm, "attack Anna Bors --ranged") == "3d10"
    gm.play("attack Anna Bors --total 100\ndefend Bors --total 80")  # all that 10 and 8 dice make
    assert gm.hp("Bors") == 19  # moderate, less 2


@pytest.mark.parametrize(
    ("text", "path", "nearest"),
    [
        ("[healing]\ndecay_every_day = 3", "healing.decay_every_day", "healing.decay_every_days"),
        ("[heeling]\ndecay_hp = 3", "heeling", "healing"),
        ("decay_hp = 3", "decay_hp", "healing.decay_hp"),
        ("[armour]\nlight = { absorb = 2 }", "armour.light.absorb", "armour.light.absorbs"),
        ("ranged.bow.needs.strenght = 2", "ranged.bow.needs.strenght", "ranged.bow.needs.strength"),
    ],
)
def test_an_unknown_key_is_refused_with_its_path_and_the_nearest(text, path, nearest):
    assert f"no key {path}. Did you mean {nearest}?" in refusal(text)


@pytest.mark.parametrize(
    "line",
    [
        "checks.target = 1",
        "checks.target = 11",
        'checks.target = "5"',
        "checks.target = 5.0",
        'checks.botch = "sometimes"',
        "wounds.light.margin = 0",
        "wounds.light.damage = -1",
        "wounds.light.deadly = 1",
        'combat.gear_bonus = "both"',
        "combat.actions_per_round = 0",
        "combat.most_attackers = true",
        "willpower.last_target = 11",
        "melee.small.bonus = -1",
        "melee.small = 3",
        "ranged.bow.every = 0",
        "powder.misfires_up_to = 11",
        "healing.decay_every_days = 0",
        "healing.dying_days = 0",
        'healing.needs_rest = "yes"',
        "care.bandage = -1",
        "care.bandage = { hp = 1 }",
        "potions.magic.rounds = 0",
        "healing = [1]",
    ],
)
def test_a_value_out_of_range_is_refused_with_its_path(line):
    assert refusal(line).startswith(line.split()[0] + " must be")


def test_a_new_row_needs_its_numbers():
    assert "wounds.deep.damage is missing" in refusal("wounds.deep.margin = 15")


def test_two_wounds_cannot_share_a_margin():
    assert "wounds.light.margin and wounds.moderate.margin" in refusal("wounds.light.margin = 6")


@pytest.mark.parametrize("name", ["none", "None", "nincs", '""'])
def test_a_row_cannot_have_a_name_that_means_nothing(name):
    assert "name" in refusal(f"[care]\n{name} = 1")


def test_a_file_for_another_game_is_refused():
    assert "for the game jorune" in refusal('system = "jorune"')


def test_broken_toml_is_refused_with_its_line():
    assert "line 2" in refusal("[care]\nbandage 2")


def test_curled_quotes_are_read_as_straight():
    assert changes("[healing]\nzero_hp\xa0= „dead”") == {"healing.zero_hp": "dead"}


def test_the_rulebooks_words_name_the_rows_that_they_mean():
    text = 'care."kötözés" = 3\nwounds.sulyos.damage = 7\nranged.5.every = 2'
    assert changes(text) == {
        "care.bandage": 3,
        "wounds.severe.damage": 7,
        "ranged.firearm.every": 2,
    }


def test_a_key_with_accents_needs_no_quotes():
    text = "[care] # Győző's \"idea\nkötözés = 3\n'füves kötés' = 2\n[wounds.súlyos]\ndamage = 7"
    assert changes(text) == {"care.bandage": 3, "care.füves kötés": 2, "wounds.severe.damage": 7}


def test_the_rulebooks_words_name_what_gear_needs():
    text = '[melee]\ntwo-handed = { needs = { "Erő" = 5 } }'
    assert changes(text) == {"melee.two-handed.needs.strength": 5}


def test_two_spellings_of_one_row_both_count():
    text = "[wounds]\nsevere = { margin = 20 }\nsulyos = { damage = 7 }"
    assert changes(text) == {"wounds.severe.margin": 20, "wounds.severe.damage": 7}


def test_a_printed_ruleset_reads_back_the_same():
    rules = resolve('care."füves kötés" = 2')
    assert tomllib.loads(ruleset.to_toml(rules)) == rules


def test_init_with_a_bad_file_starts_nothing(newcomer):
    result = newcomer.run(["init", "Test", "--rules", newcomer.file("r.toml", "checks.targt = 6")])
    assert result.exit_code == 1
    assert "checks.target" in result.stderr
    assert not (newcomer.folder / "kronika.db").exists()
