from journal.replay.fold import Replay
from rules.copying import copied


def test_a_copied_world_is_equal_and_shares_nothing_that_a_step_changes(gm):
    gm.play("""
        character add Ada hp=15
        character add Orc hp=9
        wound Ada severe
        fight start Ada Orc
    """)
    world = gm.campaign.view("gm").read(lambda journal, _: Replay(journal).run())
    twin = copied(world)
    assert twin == world
    twin.characters[2].wounds[0].open = 1
    twin.characters[2].sheet["hp"] = 1
    twin.fights[5].fighters[3].ambushes.append(2)
    twin.wounded.clear()
    assert (world.characters[2].wounds[0].open, world.characters[2].sheet["hp"]) == (6, 15)
    assert (world.fights[5].fighters[3].ambushes, world.wounded) == ([], {2})
