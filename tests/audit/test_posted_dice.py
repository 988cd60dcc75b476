"""What a post says of its dice: how many, of what kind, and which roll is meant."""

import pytest

from tests.gm import GM

FORCE = "--force --reason played"


@pytest.mark.parametrize("typed", ["", "--total 21"])
def test_a_bare_total_keeps_the_count_that_its_post_states(table, typed):
    table.paste("1", "dobása 5d10-zel 21")
    (finding,) = table.refused(f"attack Ada Orc --post 1 {typed}")["findings"]
    assert finding["message"] == "Ada threw 5 dice where 3d10 were due."
    seq = table(f"attack Ada Orc --post 1 {typed} {FORCE}")["seq"]
    table(f"amend {seq} --part arm --reason forgot")
    assert [(f["code"], f["accepted"]) for f in table("audit")["findings"]] == [
        ("wrong-pool", True)
    ]
    assert table("defend Orc --dice 5,5")["outcome"]["margin"] == 11


def test_a_typed_total_counts_the_faces_of_its_post(table):
    table.paste("1", "4d10: 5, 5, 5, 6")
    assert table.objection("attack Ada Orc --post 1 --total 21") == ["wrong-pool"]


@pytest.mark.parametrize("typed", ["--dice 4,5,6", "--total 15"])
def test_typed_dice_keep_the_sides_of_their_post(table, typed):
    table.paste("1", "3d6: 4, 5, 6")
    (finding,) = table.refused(f"attack Ada Orc --post 1 {typed}")["findings"]
    assert finding["message"] == "Ada threw d6s where 3d10 were due."


def test_a_post_that_is_saved_later_is_judged_too(table):
    seq = table("attack Ada Orc --post 1 --total 21")["seq"]
    table.paste("1", "dobása 5d10-zel 21")
    assert table.findings() == [("wrong-pool", seq)]
    table(f"accept {seq} --reason played")
    assert table.findings() == []


def test_a_program_can_state_the_count(table):
    attack = {"who": "Ada", "target": "Orc", "force": True, "reason": "played", "dry_run": True}
    done = [table.campaign.record("attack", total=21, count=n, **attack) for n in (3, 5)]
    assert [[f.code for f in each.findings] for each in done] == [[], ["wrong-pool"]]


def test_jorune_judges_count_and_sides(tmp_path):
    gm = GM(tmp_path).init(game="jorune")
    gm.play("character add Anne hp=20 wound_limit=1 unarmed=2\ncharacter add Bo hp=9 wound_limit=1")
    gm("fight start f Anne Bo")
    gm.paste("1", "dobása 2d6-tal 5")
    gm.paste("2", "2d8: 4, 5")
    assert gm.objection("initiative Anne --post 1 --total 5") == ["wrong-pool"]
    assert gm.objection("attack Anne Bo --post 2 --dice 4,5") == ["wrong-pool"]


def test_it_says_which_of_several_fitting_rolls_it_took(table):
    table.paste("1", "Climb 3d10: 1, 2, 3\nLook 2d10: 4, 4\nAttack 3d10: 9, 9, 8")
    text = table.text("attack Ada Orc --post 1 --dry-run")
    assert "took the roll 1:1. These fit too: 1:3." in text
    assert "Attack 3d10: 9, 9, 8" in text
    assert table("attack Ada Orc --post 1:1 --dry-run")["remarks"] == []
    done = table("attack Ada Orc --post 1")
    assert done["faces"] == [1, 2, 3]
    assert done["remarks"][0]["others"] == [{"ref": "1:3", "line": "Attack 3d10: 9, 9, 8"}]
    assert table("check Ada strength --post 1")["remarks"] == []


def test_a_rejected_dispute_changes_nothing_and_an_upheld_one_says_so(table):
    seq = table("attack Ada Orc --dice 1,2,3")["seq"]
    ruling = f"dispute resolve {table(f'dispute open {seq} --from bob --claim no')['id']}"
    for remedy in ("--void", "--dice 9,9,9"):
        table.refused(f"{ruling} rejected {remedy} --reason no")
        assert table(f"{ruling} upheld {remedy} --reason yes --dry-run")["remarks"] == []
    assert "stands as recorded" in table.text(f"{ruling} upheld --reason yes")
