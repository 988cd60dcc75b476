import pytest


@pytest.fixture
def disputed(table):
    table.paste("7", "Ada swings.\n3d10: 9, 9, 2\n[private]The password is swordfish.[/private]")
    table.play("""
        attack Ada Orc --dice 9,9,9 --post 7                              # 6
        defend Orc --dice 8,9                                             # 7: margin 10
        dispute open 6 --from bob --claim "the post shows a 2"            # 9
    """)
    return table


def test_the_case_holds_all_that_a_ruling_needs(disputed):
    text = disputed.text("dispute show 9")
    for part in (
        "the post shows a 2",
        "Dice due: 3d10 (melee 3)",
        "Dice thrown: 3d10, typed in",
        "this good or better: 2.0%",  # 20 throws in 1,000 make 27 or more
        "Told: Orc is wounded by #7 (moderate, 3 HP)",
        "3d10: 9, 9, 2",
        "post-mismatch",
        "The game's default rules",
    ):
        assert part in text


def test_the_case_says_what_each_ruling_would_do(disputed):
    remedies = disputed("dispute show 9 --dice 10,10,10")["remedies"]
    after = [(each["dice"], [c["after"]["hp"] for c in each["characters"]]) for each in remedies]
    assert after == [(None, [20]), ([9, 9, 2], [19]), ([10, 10, 10], [])]
    assert disputed.head == 9


@pytest.mark.parametrize(
    ("ruling", "hp"), [("upheld --dice 9,9,2", 19), ("upheld --void", 20), ("rejected", 17)]
)
def test_a_ruling_corrects_in_the_same_step_and_is_undone_with_it(disputed, ruling, hp):
    disputed(f"dispute resolve 9 {ruling} --reason evidence")
    assert disputed.hp("Orc") == hp
    assert [each["state"] for each in disputed("dispute list")["disputes"]] == [ruling.split()[0]]
    assert (
        "settled already" in disputed.refused("dispute resolve 9 rejected --reason again")["error"]
    )
    disputed("undo")
    assert (disputed.hp("Orc"), disputed("dispute show 9")["state"]) == (17, "open")


def test_the_ruling_is_ready_to_post(disputed):
    text = disputed.text(
        'dispute resolve 9 upheld --dice 9,9,2 --reason "so it does" --format bbcode'
    )
    assert "[b]Dispute #9, about #6: upheld[/b]" in text
    assert "[quote]so it does[/quote]" in text
    assert [leak for leak in ("swordfish", "/20", "defence 2", "kronika ") if leak in text] == []
    assert "swordfish" in disputed.text("dispute show 9 --format bbcode --all")


def test_a_dispute_that_is_not_there_is_refused(disputed):
    assert "no dispute #6" in disputed.refused("dispute show 6")["error"]
    assert "upheld, rejected" in disputed.refused("dispute resolve 9 maybe --reason x")["error"]
