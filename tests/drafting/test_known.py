"""Whole threads against their answers, which are model-labelled."""

from pathlib import Path

import pytest

from tests.benchmarks.threads import generate
from tests.drafting import known
from tests.gm import GM

OWN = known.threads_in(Path(__file__).parent / "threads")


def meets_the_targets(score):
    told = "\n".join([str(score), *score.misses])
    assert score.right_rolls >= 0.9 * score.rolls > 0, told
    assert score.sure >= 2 / 3 * score.lines, told
    assert score.right_sure >= 0.98 * score.sure, told
    assert (score.ruled_out, score.false_claims) == (0, 0), told


@pytest.mark.parametrize("thread", OWN, ids=lambda thread: thread.name)
def test_a_thread_is_drafted_to_the_targets(thread):
    meets_the_targets(known.score(thread))


def test_the_reference_threads_are_drafted_without_a_wrong_roll(reference):
    score = sum(map(known.score, known.threads_in(reference / "threads")), known.Score())
    meets_the_targets(score)
    assert (score.right_rolls, score.found_claims) == (score.rolls, score.claims), score.misses


def test_the_scorer_counts_each_kind_of_miss(tmp_path):
    (tmp_path / "truth.play").write_text(
        "attack Ann Bo --dice 1,2  # post 1\n"
        "attack Bo Ann --total 9  # post 2\n"
        "defend Bo --dice 4  # post 3\n"
        "round  # post 3\n"
    )
    keys = "action", "who", "target", "dice", "total", "post", "sure"
    lines = [
        ("attack", "Ann", "Bo", [2, 1], None, "1", True),
        ("attack", "Ann", "Bo", [2, 1], None, "4", True),
        ("attack", "Bo", "Cy", None, 9, "2", False),
        ("round", None, None, None, None, "4", True),
    ]
    claims = [{"post": post, "name": "Bo", "said": 3, "true": 4} for post in "123"]
    draft = {
        "lines": [dict(zip(keys, line, strict=True), text="") for line in lines],
        "claims": claims[:2],
    }
    about = {"not_rolls": [4], "wrong_claims": claims[1:]}
    score = known.scored(draft, list(known.truth_of(tmp_path)), about)
    assert str(score) == (
        "rolls right 1/3 (33%), lines sure 3/4 (75%), sure and right 2/3 (67%), "
        "ruled out 1, wrong HP found 1/2, false 1"
    )


def test_a_long_thread_is_read_rightly_from_one_fight_to_the_next(tmp_path):
    rolls = generate(tmp_path / "long.db", 110)
    draft = GM(tmp_path, tmp_path / "long.db")("draft")
    lines = [(int(e["post"]), e["action"], e["who"], e["dice"]) for e in draft["lines"]]
    assert ([each for each in lines if each[3]], draft["claims"]) == (rolls, [])
