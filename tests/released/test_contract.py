"""What programs were promised. A later release may add to each of these, and take nothing away."""

from pathlib import Path

import pytest

import journal
from tests.docs import reference

RECORDING = "seq day outcome findings today dry_run characters fates due warnings"
CHARACTER = """id name player npc activity hp max_hp condition dying halved marks disabled wounds
    resting fight owed_dawns sheet gear"""
EVENT = """seq day kind recorded_at post voided by secret thread after target note reason voided_by
    amended_by content message"""
SHAPES = {
    "advance": {"": RECORDING},
    "init Other": {"": RECORDING},
    "check Ada strength --dice 4": {"outcome": "successes botch", "": "faces total source"},
    "defend Orc --dice 1": {"outcome": "won margin wound", "outcome.wound": "severity damage"},
    "status": {
        "": "day seq characters fights threads",
        "characters": CHARACTER,
        "characters.wounds": "id severity open care part",
        "fights": "name round fighters",
        "threads": "name day url closed",
    },
    "explain Ada": {"": "name max_hp hp changes notes", "changes": "seq day name hp rule message"},
    "due": {"": "due attacks", "due": "name action against fight dice sides bonus target message"},
    "forecast": {"characters": "name hp worsens_on dies_on whole_on limbs"},
    "log": {"events": EVENT},
    "audit": {"findings": "code seq post message accepted"},
    "audit 7": {
        "": "seq findings events notes steps posts",
        "steps": "seq content due outcome changes at_least rules",
    },
    "rules try new.toml --retroactive": {
        "": "characters findings keys fates partings odds",
        "characters": "name before after",
        "keys": "key before after from_day named",
    },
    "odds check 2": {"": "pools outcomes notes", "outcomes": "name count hp chance fraction"},
    "paste --post 2 --author anna": {
        "": f"new_posts new_versions notices posts {RECORDING}",
        "posts": "id ref author posted_at date inferred edited url platform rolls unread",
        "posts.rolls": "roller faces total trust sides modifier dropped private",
    },
    "inbox": {"rolls": "ref post characters used_by roller faces total trust"},
    "luck": {"rollers": "name role sides dice tests chance flagged message"},
    "dispute show 10": {"": "id about from claim state reason remedies"},
    "seal": {"": "seal"},
    "verify": {"": "ok events first_bad fault"},
}


@pytest.mark.parametrize("line", SHAPES)
def test_the_json_keeps_its_keys(gm, line):
    gm.play("""
        character add Ada hp=15
        character add Orc hp=9 --npc
        thread set inn
        wound Ada moderate
        fight start brawl Ada Orc
        attack Ada Orc --dice 9,9 --force --reason twice      # 7
    """)
    gm.paste("1", "1d10: 4")
    gm("dispute open 7 --from bob --claim twice")
    gm.file("new.toml", "[wounds]\nmoderate = { damage = 4 }")
    answer = gm(line, stdin="1d10: 5")
    for path, keys in SHAPES[line].items():
        part = answer
        for step in filter(None, path.split(".")):
            part = part[step][0] if isinstance(part[step], list) else part[step]
        assert set(keys.split()) - part.keys() == set(), path


def test_the_commands_keep_their_options():
    kept = (Path(__file__).parent / "commands.txt").read_text(encoding="utf-8").splitlines()
    leaves = {" ".join(path): command for path, command in reference.leaves()}
    for name, _, options in (line.partition(":") for line in kept):
        offered = {
            each for param in leaves[name].params for each in (*param.opts, *param.secondary_opts)
        }
        assert set(options.split()) - offered == set(), name


def test_the_public_names_stay():
    assert {"Campaign", "NeedsConsent", "Objection", "Refusal"} <= set(journal.__all__)
    assert all(isinstance(getattr(journal, name), type) for name in journal.__all__)


@pytest.mark.parametrize(
    "call",
    [
        lambda campaign: campaign.log(limit=-1),
        lambda campaign: campaign.record("day"),
        lambda campaign: campaign.record("heal", who="Nobody", hp=1, colour="red"),
        lambda campaign: campaign.try_rules({}, retroactive=None),
    ],
)
def test_a_call_that_makes_no_sense_is_a_refusal(gm, call):
    with pytest.raises(journal.Refusal):
        call(journal.Campaign.open(gm.db))
