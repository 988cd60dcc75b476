import pytest


@pytest.fixture
def table(gm):
    gm.play("""
        character add Ada hp=15 melee=3 ranged=1 strength=3 --player anna --by Gergő     # 2
        character add Orc hp=20 defence=2 --npc                                          # 3
        fight start inn Ada Orc                                                          # 4
    """)
    return gm
