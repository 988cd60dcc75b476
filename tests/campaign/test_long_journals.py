"""Work that is done in pieces on a long journal gives what it would in one."""

import json
import random

import pytest

from journal import Campaign, progress
from journal.audit import parts
from journal.campaign.reading import logbook
from journal.campaign.writing import advancing
from journal.replay.public import posts
from journal.reports.edits import edits
from journal.web import site
from tests.audit.test_index import busy_forum
from tests.benchmarks import board


@pytest.fixture(scope="module")
def forum(tmp_path_factory):
    db = tmp_path_factory.mktemp("forum") / "forum.db"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(board, "POSTS_A_DISPUTE", 60)
        patch.setattr(board, "SCENES", 2)
        board.generate(db, 400)
    return Campaign.open(db)


def split_finely(monkeypatch):
    monkeypatch.setattr(parts, "PART", 1)


def test_an_audit_thread_by_thread_finds_the_same_in_the_same_order(gm, monkeypatch):
    busy_forum(gm, random.Random(3))
    gm.play("check anna-pc strength --dice 1,2 --post 300")
    gm.campaign.record("paste", post="300", author="anna", text="2d10: 3, 4")
    monkeypatch.setattr(parts, "PART", 10**6)
    whole = gm.campaign.audit(), gm("luck")
    assert "post-mismatch" in {each.code for each in whole[0].findings}
    split_finely(monkeypatch)
    assert (Campaign.open(gm.db).audit(), gm("luck")) == whole


@pytest.mark.parametrize("audience", ["gm", "players"])
def test_all_rulings_at_once_are_those_told_one_by_one(forum, audience, monkeypatch):
    view = forum.view(audience)
    singly = [view.ruling(each.entry.event.seq) for each in view.disputes().listed]
    assert len(singly) > 4
    assert any(each.deeds for each in singly)
    split_finely(monkeypatch)
    with forum.fresh_view(audience) as fresh:
        assert fresh.rulings() == singly


@pytest.mark.parametrize("choice", ["", "--limit 5", "--character Ann", "--kind void"])
def test_a_log_in_pages_is_the_same_log(gm, monkeypatch, choice):
    gm.play("character add Ann hp=9\ncharacter add Bob hp=9\nwound Ann 2\nadvance 4\nwound Ann 1")
    whole = gm.text(f"log --json {choice}")
    monkeypatch.setattr(logbook, "PAGE", 2)
    assert gm.text(f"log --json {choice}") == whole
    assert whole.strip() == json.dumps(json.loads(whole), ensure_ascii=False)


def test_a_long_advance_tells_the_same_from_sums(gm, monkeypatch):
    gm.play(
        "character add Ann hp=30\ncharacter add Bob hp=12\n"
        "wound Ann 9\nwound Ann 4\ntreat Ann bandage\nwound Bob 6"
    )
    told = gm.text("advance 20 --dry-run")
    monkeypatch.setattr(advancing, "MOST_CHANGES", 3)
    assert gm.text("advance 20 --dry-run") == told


def test_a_long_post_with_every_other_line_changed_shows_just_those():
    old = [f"line {n}" for n in range(20_000)]
    new = [line + "!" * (n % 2) for n, line in enumerate(old)]
    assert list(edits(old, new)) == [(range(n, n + 1),) * 2 for n in range(1, 20_000, 2)]


@pytest.mark.parametrize("size", [5, 60, 400])
def test_the_edits_turn_one_text_into_the_other(size):
    chance = random.Random(size)
    old, new = ([str(chance.randrange(size)) for _ in range(size)] for _ in range(2))
    text = list(old)
    for gone, come in reversed(list(edits(old, new))):
        text[gone.start : gone.stop] = new[come.start : come.stop]
    assert text == new


@pytest.mark.parametrize(
    "work",
    [Campaign.audit, lambda c: c.view("gm").luck(), lambda c: list(site.pages(c, "en", "players"))],
)
def test_progress_only_goes_forward(forum, work):
    shares, campaign = [], Campaign.open(forum.location)
    token = progress.watcher.set(lambda done, total: shares.append(done / total))
    try:
        work(campaign)
    finally:
        progress.watcher.reset(token)
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < 0.7 < shares[-1] <= 1


def test_the_posts_are_opened_for_the_players_only_once(gm, monkeypatch):
    gm("character add Ann hp=9 strength=2")
    for post in ("1", "2"):
        gm.paste(post, "4d10: 1, 2, 3, 4")
        gm(f"post split {post} 2,2")
        number = gm(f"check Ann strength --post {post}:2")["seq"]
        gm(f"dispute open {number} --from anna --claim why")
        gm(f"dispute resolve {gm.head} rejected --reason because")
    readings, opened = [], posts._opened
    monkeypatch.setattr(posts, "_opened", lambda *given: readings.append(1) or opened(*given))
    with gm.campaign.fresh_view("players") as view:
        assert len(view.rulings()) == 2
    assert len(readings) == 1
