"""What a campaign remembers between readings, and stores for the players, changes no answer."""

import contextlib
import os
import random
import shutil

import pytest

from journal import Campaign, Refusal
from journal.audit import parts
from journal.campaign.posts.drafts import shared_draft
from journal.campaign.reading import explanation
from journal.campaign.reading.trials import as_adopted
from journal.replay import checkpoints, marks
from tests import stories

ROUNDS = int(os.environ.get("KRONIKA_EXAMPLES", 2))
HARSHER = {"wounds": {"moderate": {"damage": 4}}}
PLAYERS = ["anna", "bors", "cili"]


def answer(read, view):
    try:
        return read(view)
    except Refusal as refusal:
        return str(refusal)


def check(campaign, db, readings):
    """A campaign that has seen it all happen, and one just opened, against one fold."""
    for audience in ("gm", "players"):
        with pytest.MonkeyPatch.context() as patch, campaign.fresh_view(audience) as view:
            patch.setattr(marks, "after", lambda *_: (None, None))
            patch.setattr(explanation, "_recent_since", lambda _: 2**31)
            patch.setattr(parts, "PART", 10**6)
            due = [answer(read, view) for read in readings]
        for other in (campaign, Campaign.open(db)):
            assert [answer(read, other.view(audience)) for read in readings] == due


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_in_a_story(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(checkpoints, "EVERY", 2)
    monkeypatch.setattr(explanation, "RECENT_DAYS", 4)
    db, chance, game = tmp_path / "story.db", random.Random(seed), stories.variant("d10", seed)
    campaign = Campaign.create(db, "Story", rules=game.rules)
    stories.add_cast(campaign, game, chance)
    campaign.record("wound", who="Ada", size=2, secret=True)
    stories.open_threads(campaign)
    for _ in range(25):
        action, arguments = chance.choice(
            [
                *[(stories.in_a_thread if seed % 2 else stories.any_action)(chance, game)] * 12,
                *[("void", {"seq": chance.randint(6, campaign.head)})] * 2,
                ("amend", {"seq": chance.randint(6, campaign.head), "dice": [9, 9]}),
                ("character-set", {"who": "Cora", "npc": chance.random() < 0.5}),
                ("rules-adopt", {"rules": game.change(chance), "from_day": chance.randint(2, 7)}),
            ]
        )
        more = [{}, {}, {"secret": True}, {"dry_run": True}, {"day": chance.randint(1, 7)}]
        stories.attempt(campaign, action, arguments | chance.choice(more))
        then = chance.randint(6, campaign.head)
        readings = [
            lambda view: view.status(),
            lambda view, then=then: view.status(known_at=then),
            lambda view: view.explain("Ada", recent=True),
            lambda view: view.audit(),
            lambda view: view.try_rules(HARSHER, retroactive=True).comparison,
            lambda view: view.read(lambda journal, _: as_adopted(journal)).comparison,
        ]
        if chance.random() < 0.5:
            check(campaign, db, readings)
    assert campaign.verify().fault is None


def on_the_forum(chance, head):
    post, player = str(chance.randint(1, 9)), chance.choice(PLAYERS)
    lines = [
        f"2d10: {chance.randint(1, 10)}, 4",
        *chance.choice([[], [], ["[hide]", "2d10: 1, 1"]]),
    ]
    text = "\n".join(chance.sample([*lines, "2d10: 1, 1"], len(lines) + 1))
    paste = {"post": post, "author": player, "text": text, "thread": stories.THREADS[int(post) % 2]}
    roll = {"who": f"{player}-pc", "attribute": "strength", "post": post}
    return chance.choice(
        [
            *[("paste", paste)] * 5,
            *[("check", roll)] * 4,
            ("check", roll | {"dice": [3, 4]}),
            ("check", roll | {"roll": True, "post": None}),
            *[("void", {"seq": chance.randint(6, head)})] * 2,
            ("amend", {"seq": chance.randint(6, head), "post": post}),
            ("post-dismiss", {"posts": [post]}),
            ("post-nickname", {"nickname": player, "account": chance.choice(PLAYERS)}),
            ("post-author", {"ref": post, "author": player}),
            ("character-set", {"who": f"{player}-pc", "player": chance.choice(PLAYERS)}),
            ("character-set", {"who": f"{player}-pc", "sheet": {"strength": 3}, "day": 2}),
            ("redact", {"post": post}),
            ("accept", {"post": post}),
        ]
    )


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_on_a_forum(gm, monkeypatch, seed):
    monkeypatch.setattr(checkpoints, "EVERY", 2)
    monkeypatch.setattr(parts, "PART", 1)
    gm.play("\n".join(f"character add {p}-pc hp=9 strength=2 --player {p}" for p in PLAYERS))
    campaign, chance = Campaign.open(gm.db), random.Random(seed)
    stories.open_threads(campaign)
    readings = [
        lambda view: view.audit(),
        lambda view: view.luck(),
        lambda view: view.inbox(slice(None)).rolls,
        lambda view: view.log(),
    ]
    for _ in range(30):
        action, arguments = on_the_forum(chance, campaign.head)
        forced = stories.FORCED if action == "check" else {}
        more = chance.choice([*[{}] * 6, {"secret": True}, {"dry_run": True}, {"by": "bors"}])
        with contextlib.suppress(Refusal):
            campaign.record(action, **arguments, **forced, **more)
        if chance.random() < 0.5:
            check(campaign, gm.db, readings)
    assert campaign.log(kind="post").entries
    assert campaign.verify().fault is None


def test_an_older_copy_that_went_another_way_is_not_taken_for_it(gm, tmp_path):
    gm.play("character add Ann hp=20")
    shutil.copy(gm.db, tmp_path / "older.db")
    campaign = Campaign.open(gm.db)
    campaign.record("wound", who="Ann", size=3)
    assert campaign.explain("Ann", recent=True).character.hp == 17
    shutil.copy(tmp_path / "older.db", gm.db)
    gm("wound Ann 5")
    assert campaign.explain("Ann", recent=True).character.hp == 15
    assert campaign.status("Ann").characters[0].hp == 15


def test_the_odds_of_bare_pools_leave_no_one_behind(newcomer):
    campaign = Campaign.open(newcomer.init("", "jorune").db)
    campaign.odds("attack", who="1", target="1")
    assert campaign.status().characters == ()


def test_a_passed_over_roll_is_weighed_again_under_new_results(newcomer):
    rules = '[rolls.spot]\ndice = "1d100"\nresults = [{ name = "seen", when = "total <= 40" }]'
    newcomer.init(rules, "custom").play("character add Ann hp=9")
    newcomer.paste("1", "1d100: 70")
    newcomer.paste("2", "1d100: 30")
    newcomer("roll Ann spot --post 2")
    campaign = Campaign.open(newcomer.db)
    assert [each.code for each in campaign.audit().findings] == ["extra-roll"]
    high = {"rolls": {"spot": {"results": [{"name": "seen", "when": "total > 60"}]}}}
    campaign.record("rules-adopt", rules=high, retroactive=True, reason="test", yes=True)
    assert "extra-roll" not in [each.code for each in campaign.audit().findings]


def test_the_first_secret_post_gives_the_secrets_of_a_whole_search(gm, monkeypatch):
    monkeypatch.setattr(checkpoints, "EVERY", 2)
    gm.play("character add Ann hp=20\nthread set cave")
    gm("void 3 --reason test")
    gm.play("wound Ann 1 --secret\nadvance 3")
    gm.paste("1", "2d10: 3, 4", "--secret")
    with gm.campaign.fresh_view("players") as view:
        due = [entry.event.seq for entry in view.log().entries]
    assert [e.event.seq for e in Campaign.open(gm.db).view("players").log().entries] == due
    gm("advance 3")
    assert gm("verify")["ok"]


def test_a_trial_that_is_asked_for_again_knows_which_keys_its_file_names(gm):
    gm.play("advance")
    campaign = Campaign.open(gm.db)
    campaign.record("rules-adopt", rules=HARSHER, from_now=True, reason="test")
    trials = [campaign.try_rules(rules, retroactive=True) for rules in ({}, HARSHER)]
    assert [[key.named for key in each.keys] for each in trials] == [[False], [True]]


def test_a_draft_that_was_shown_whole_is_recorded_only_as_far_as_asked(gm):
    gm.play("character add Ann hp=9 strength=2 --player anna\nthread set cave")
    for post in "123":
        gm.paste(post, f"Strength 2d10: {post}, 7", "--thread", "cave", author="anna")
    campaign = Campaign.open(gm.db)
    for last, due in (("2", [(1, 7), (2, 7)]), ("3", [(1, 7), (2, 7), (3, 7)])):
        campaign.view("gm").read(lambda journal, _: shared_draft(journal, "cave", None, None, ()))
        campaign.draft(thread="cave").lines[0].arguments.clear()
        campaign.record("draft", thread="cave", last=last)
        assert [each.content.faces for each in campaign.log(kind="check").entries] == due


@pytest.mark.parametrize("start", ["--from-now", "--from-day 3"])
def test_a_secret_before_a_trial_makes_no_difference_of_its_own(gm, tmp_path, start):
    gm.play("""
        character add Ann hp=20
        wound Ann severe
        treat Ann bandage --secret
        advance 3
    """)
    (file := tmp_path / "new.toml").write_text("wounds.light.margin = 2")
    told = gm.text(f"rules adopt {file.as_posix()} {start} --reason voted --format plain")
    assert "No player character's HP change." in told
