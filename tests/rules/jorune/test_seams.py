import pytest


@pytest.fixture
def duel(newcomer):
    gm = newcomer.init(game="jorune")
    gm.play("""
        character add Anne hp=12 wound_limit=2 unarmed=2 movement=2 size=3
        character add Ogre hp=12 wound_limit=2 movement=1 protection=5 --npc
        fight start pit Anne Ogre
        attack Anne Ogre --dice 1,1     # 5
        defend Ogre --dice 20           # 6
    """)
    return gm


def test_a_defence_amended_to_none_keeps_no_dice(duel):
    answer = duel("amend 6 --with none --reason asleep")
    assert (answer["faces"], answer["findings"], answer["outcome"]["margin"]) == ([], [], 2)


def test_players_are_not_told_an_npcs_protection(duel):
    assert "protection 5" in duel.text("due")
    assert "protection" not in duel.text("due --format plain")
    duel("damage Anne --dice 6,2")
    assert "protection" not in duel.text("audit 7 --format plain")


def test_a_bonus_below_zero_is_subtracted(duel):
    assert "4 - 1 = 3" in duel.text("initiative Anne --dice 4")


@pytest.mark.parametrize("line", ["equip Anne melee=small", "character set Anne mentality=2"])
def test_a_key_of_the_other_game_says_so(duel, line):
    assert "belongs to the game d10" in duel.refused(line)["error"]


def test_the_first_hint_is_a_command_that_works(newcomer):
    hint = newcomer.text("init Test --rules jorune").splitlines()[2]
    assert newcomer(hint.strip().removeprefix("kronika "))["seq"] == 2
