import pytest

from journal.forum.addresses import locate


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://www.Gue.example/t12p25-le-gue#345", ("gue.example", "345")),
        ("gue.example/t12-le-gue#p345", ("gue.example", "345")),
        ("http://rev.example/viewtopic.php?f=2&amp;p=6&sid=ab", ("rev.example", "6")),
        ("https://xen.example/threads/ford.8/page-2#post-91", ("xen.example", "91")),
        ("https://xen.example/index.php?threads/ford.8/post-91", ("xen.example", "91")),
        ("https://xen.example/posts/91/", ("xen.example", "91")),
        ("https://smf.example/index.php?topic=4.msg77", ("smf.example", "77")),
        ("<https://ptb.discord.com/channels/10/20/30>", ("discord.com/10", "30")),
        ("https://r.rpol.net/display.cgi?gi=500&ti=13#msg2", ("rpol.net/500", "13.2")),
        ("https://gue.example/t12p25-le-gue", None),
        ("https://xen.example/threads/post-1945.8/", None),
        ("https://rev.example/viewtopic.php?t=7#top", None),
        ("https://discord.com/channels/10/20", None),
        ("https://talk.example/t/ford/57/3", None),
        ("https://[broken/#1", None),
        ("345", None),
    ],
)
def test_a_permalink_names_its_forum_and_post(address, expected):
    assert locate(address) == expected
