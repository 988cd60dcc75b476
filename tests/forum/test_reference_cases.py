"""Small inputs in the tools' own formats, from `inputs/cases.toml` of the reference folder."""

import json
import re
import tomllib

from tests.gm import GM


class Trial:
    """One case, in a campaign of its own."""

    def __init__(self, case, inputs, folder):
        self.case, self.gm = case, GM(folder).init()
        if earlier := re.match(r"Import (\S+) first", case["expect"]):
            self.gm(["import", inputs / earlier[1]])
        if "file" in case:
            words = ["import", inputs / case["file"]]
        else:
            words = ["paste", "--post", "1", "--author", case["author"]]
        result = self.gm.run([*words, "--json"], case.get("paste"))
        self.answer = json.loads(result.stdout)
        self.told = " ".join(self.answer.get("notices", ())) or result.output
        self.posts = self.answer.get("posts", [])

    @property
    def codes(self):
        return [code for code, _ in self.gm.findings()]

    def has_its_rolls(self):
        read = [roll for post in self.posts for roll in post["rolls"]]
        wanted = self.case["rolls"]
        return (
            "error" not in self.answer
            and len(read) == len(wanted)
            and all(map(is_as_wanted, read, wanted))
            and self.codes == self.case.get("findings", [])
        )


def is_as_wanted(roll, wanted):
    given = [key for key in ("total", "roller") if key in wanted]
    return sorted(roll["faces"]) == sorted(wanted["faces"]) and all(
        roll[key] == wanted[key] for key in given
    )


def finds_the_shared_link(trial):
    address = re.search(r"https://\S+", trial.case["expect"])[0]
    return "7002" in trial.gm.run(["audit", "--post", address, "--json"]).stdout


def is_split_or_pointed_out(trial):
    return len(trial.posts) == 3 or trial.answer.get("error") or trial.answer["notices"]


# What the cases that list no rolls expect, in their prose.
CHECKS = {
    "phpBB soft-deleted post": lambda trial: trial.codes == ["roll-vanished"],
    "phpBB short year": lambda trial: any(
        (post["posted_at"] or "").startswith("2025-01-01T13:37") for post in trial.posts
    ),
    "RPoL altered line with no id": lambda trial: trial.codes == ["roll-changed"],
    "RPoL roll in both log and post": lambda trial: (
        [each["dice"] for each in trial.gm("luck")["rollers"]] == [3]
    ),
    "Discourse share link": finds_the_shared_link,
    "Discourse topic of over 1,000 posts": lambda trial: "&page=2" in trial.told,
    "Discourse rate limit": lambda trial: "try again later" in trial.told,
    "whole page pasted": is_split_or_pointed_out,
    "unknown forum with a login box": lambda trial: trial.posts or "--forum" in trial.told,
}


def test_every_case_gives_what_it_expects(reference, tmp_path):
    inputs = reference / "inputs"
    cases = tomllib.loads((inputs / "cases.toml").read_text(encoding="utf-8"))["case"]
    failed = []
    for number, case in enumerate(cases):
        (folder := tmp_path / str(number)).mkdir()
        check = Trial.has_its_rolls if "rolls" in case else CHECKS[case["name"]]
        if not check(Trial(case, inputs, folder)):
            failed.append(case["name"])
    assert not failed, ", ".join(failed)
