import ast
import re
import string

import pytest

from journal.campaign.names import Names
from journal.replay.journal import RECORD_KINDS
from journal.reports.wording import languages, voice
from rules import shapes, system, typed
from tests.reports import catalogues
from tests.web.tabs import open_desk, visit

WANTED = {(each.context, each.id) for each in catalogues.wanted() if each.id}


def forms(message):
    return (
        zip(message.id, message.string, strict=True)
        if message.pluralizable
        else [(message.id, message.string)]
    )


def placeholders(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.fixture(params=catalogues.TRANSLATED)
def messages(request):
    return [each for each in catalogues.read(request.param) if each.id]


def test_no_translation_is_missing(messages):
    done = {
        (m.context, m.id) for m in messages if not m.fuzzy and all(text for _, text in forms(m))
    }
    assert done == WANTED, "run: python -m tests.reports.catalogues, and fill in what is empty"


def test_a_translation_has_the_placeholders_and_the_options_of_its_original(messages):
    for message in messages:
        every = set().union(*(placeholders(english) for english, _ in forms(message)))
        for english, text in forms(message):
            assert placeholders(english) <= placeholders(text) <= every, text
            assert set(re.findall(r"--[a-z-]+|kronika \w+", english)) == set(
                re.findall(r"--[a-z-]+|kronika \w+", text)
            ), text


def test_no_hungarian_sentence_puts_an_ending_on_a_name():
    named = re.compile(
        r"\{(name|names|who|other|target|members|fight|roller|player|claimant|author|campaign)\}-?[^\W\d_]"
    )
    assert [
        text for m in catalogues.read("hu") if m.id for _, text in forms(m) if named.search(text)
    ] == []


@pytest.mark.parametrize("game", system.names())
def test_each_word_of_a_game_has_a_label(game):
    played = system.load(game)
    rules = played.build(played.default())
    words = {("kind", kind) for kind in (*played.verbs, *RECORD_KINDS)}
    words |= {("finding", code) for code in voice.Voice(Names(game, {})).findings}
    words |= {("sheet", key) for key in (*played.keys("sheet", rules), *played.keys("gear", rules))}
    for each in shapes.settings(rules.plain(), played.rules):
        table, *rest = each.path
        if rest and rest[:2][-1] and table != "care":
            words |= {("table", table), ("key", rest[:2][-1])}
            words |= {("choice", str(choice).lower()) for choice in each.choices}
    assert words - WANTED == set()


def test_a_severity_can_be_typed_as_it_is_shown(messages):
    known, aliases = system.load("d10").default()["wounds"], system.load("d10").words["wounds"]
    for message in (each for each in messages if each.context == "wounds"):
        assert typed.match(message.string, known, aliases) == message.id


def test_every_refusal_is_a_plain_template():
    """An f-string would be missed by the catalogues."""
    for path in catalogues.sources(".py"):
        for line, (template, *_) in catalogues.marked(path):
            parts = [template.body, template.orelse] if isinstance(template, ast.IfExp) else []
            assert not isinstance(template, ast.JoinedStr | ast.BinOp), f"{path}:{line}"
            assert not any(isinstance(part, ast.Constant) for part in parts), f"{path}:{line}"


def test_the_language_is_the_options_then_the_campaigns_then_the_systems(gm, monkeypatch):
    def severity(options=""):
        return gm.text(f"{options} status Ada").split("#3 ")[1].split()[0]

    gm.play("character add Ada hp=15\nwound Ada severe")
    monkeypatch.setenv("LANGUAGE", "de:fr_FR")
    assert severity() == "grave"
    gm("language hu")
    assert (severity(), severity("--lang en")) == ("súlyos", "severe")
    gm("language system")
    assert severity() == "grave"


def test_the_language_of_init_stays_and_json_keys_and_codes_stay_english(newcomer):
    newcomer("--lang hu init Próba")
    newcomer.play("character add Ada hp=15 strength=2\nwound Ada súlyos")
    assert "EP" in newcomer.text("status")
    assert newcomer.character("Ada")["wounds"][0]["severity"] == "severe"
    (finding,) = newcomer.refused("check Ada erő --dice 1")["findings"]
    assert (finding["code"], "threw" in finding["message"]) == ("wrong-pool", False)


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
@pytest.mark.parametrize("line", ["demo", "demo --rules jorune", "--help", "attack --help"])
def test_no_english_is_left_in_the_demos_or_the_help(newcomer, language, line):
    text = newcomer.text(f"--lang {language} {line}")
    said = (each for each in text.splitlines() if "kronika" not in each and "--help" not in each)
    assert [each for each in said if re.search(r"(?<!-)\b(of|and|with|by|from)\b", each)] == []


def test_an_unknown_system_language_gives_english(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de_DE.UTF-8")
    assert languages.of_the_system() == "en"


def test_a_change_of_language_is_answered_in_the_new_one(gm):
    assert "A kampány nyelve" in gm.text("language hu")
    assert "Langue de la campagne" in gm.text("language fr")
    assert "A kampány nyelve" in gm.text("undo")
    assert "The campaign's language" in gm.text("--lang en language fr")
    assert "The campaign's language" in gm.text("language system")
    page = visit(open_desk(gm), "/record/language").press("Change the language", language="hu")
    assert "A kampány nyelve: Magyar" in page.text


@pytest.mark.parametrize(
    ("language", "words"), [("hu", "rossz kockaszám"), ("fr", "mauvais nombre de dés")]
)
def test_a_finding_is_told_in_words_and_its_code_stands_only_in_the_command(gm, language, words):
    gm.play("character add Ada hp=15 strength=2\ncheck Ada strength --dice 1,2")
    gm("amend 2 strength=3 --reason typo")
    gm(["language", language])
    text = gm.text("audit", code=1)
    (command,) = (line for line in text.splitlines() if "wrong-pool" in line)
    assert f"#3 – {words}" in text and gm.findings() == [("wrong-pool", 3)]
    gm(command.strip().removeprefix("kronika "))
    for text in gm.text("audit"), gm.text("log"):
        assert words in text and "wrong-pool" not in text
