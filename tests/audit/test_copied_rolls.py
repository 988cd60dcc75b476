"""Lines that a player copies from RPoL's log, with no id."""

import pytest

LOG = """\
09:41, Tue 05 Mar: Ada rolled 20 using 3d10 with rolls of 9,6,5. Swim. – [roll=1709631690.3.7]
09:41, Tue 05 Mar: Ada rolled 8 using 3d10 with rolls of 1,5,2. Jump. – [roll=1709631660.2.7]
"""


def line(faces, when="09:41, Tue 05 Mar", reason="Jump."):
    shown = ",".join(map(str, faces))
    return f"{when}: Ada rolled {sum(faces)} using 3d10 with rolls of {shown}. {reason}"


@pytest.fixture
def logged(table):
    table(["import", table.file("log.txt", LOG)])
    return table


def codes(gm):
    return [code for code, _ in gm.findings()]


@pytest.mark.parametrize("when", ["09:41, Tue 05 Mar", "9:41, Today"])
def test_a_true_copy_is_the_logs_roll(logged, when):
    logged.paste("7", line([1, 5, 2], when, "Jump. Oh dear!"), author="Ada")
    assert codes(logged) == []
    assert [(each["name"], each["dice"]) for each in logged("luck")["rollers"]] == [("Ada", 6)]


@pytest.mark.parametrize("faces", [[8, 5, 2], [9, 6, 5]])
def test_other_faces_are_a_change_even_if_another_roll_had_them(logged, faces):
    logged.paste("7", line(faces))
    assert "the roller's own log has as 1, 5, 2" in logged.text("audit", code=1)


@pytest.mark.parametrize(
    "other",
    [{"when": "09:42, Tue 05 Mar"}, {"when": "09:41, Wed 06 Mar"}, {"reason": "Hide."}],
)
def test_a_roll_that_the_log_lacks_is_no_change(logged, other):
    logged.paste("7", line([8, 5, 2], **other))
    assert codes(logged) == []


def test_using_both_the_copy_and_the_logs_roll_is_using_it_twice(logged):
    logged.paste("7", line([1, 5, 2]))
    logged("check Ada strength --post 7")
    logged("check Ada strength --post 1709631660.2.7")
    assert codes(logged) == ["roll-reused"]
