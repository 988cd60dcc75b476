"""A short campaign, played and explained."""

import tempfile
import tomllib
from pathlib import Path
from typing import Any

from attrs import frozen

from journal.campaign import Campaign
from journal.commands.app import App, command, option
from journal.commands.recording import play
from journal.reports import audits, explanation, overview, receipts, rule_changes
from journal.reports.formats.document import Document, Heading, Hint, Line, Verbatim
from journal.reports.json import data
from journal.reports.wording.voice import Voice
from journal.reports.wording.words import _
from rules import ruleset, system
from rules.typed import choose


@frozen
class Script:
    """A game's demo, from the `demo.toml` in its folder."""

    name: str
    hero: str
    opening: str
    """Recorded without being shown."""
    fight: str
    days: str
    slip: str
    """A bad roll, which the rules catch once the correction in it has been made."""
    thread: str
    posts: list[list[str]]
    """A forum thread that is not in the journal yet: each post's author and text. The file has
    it in each language."""
    rules: dict[str, Any]
    """The house rules that it starts with."""
    change: dict[str, Any]


def script_of(game: str, language: str) -> Script:
    written = tomllib.loads((system.load(game).folder / "demo.toml").read_text(encoding="utf-8"))
    return Script(**written | {"posts": written["posts"].get(language, written["posts"]["en"])})


def _begun(db: Path, game: str, script: Script) -> Campaign:
    campaign = Campaign.create(db, script.name, rules={"system": game, **script.rules})
    play(campaign, script.opening)
    return campaign


def _paste(campaign: Campaign, script: Script) -> None:
    for number, (author, text) in enumerate(script.posts, 101):
        campaign.record("paste", post=str(number), author=author, text=text, thread=script.thread)


def play_demo(db: Path, game: str, language: str) -> Campaign:
    """The whole story, for the desk to open."""
    script = script_of(game, language)
    campaign = _begun(db, game, script)
    for part in (script.fight, script.days, script.slip):
        play(campaign, part)
    _paste(campaign, script)
    return campaign


def _played(campaign: Campaign, text: str) -> Document:
    done = play(campaign, text)
    return receipts.story(Voice(done.names), done)


def _commands(text: str) -> Document:
    lines = (line.partition(" # ")[0].strip() for line in text.strip().splitlines())
    return [Verbatim("\n".join(f"> kronika {line}" for line in lines))]


def _days(campaign: Campaign, script: Script) -> Document:
    document: Document = [Heading(_("1. Days pass")), *_commands(script.days)]
    document += _played(campaign, script.days)
    state, why = campaign.status(), campaign.explain(script.hero)
    voice = Voice(state.names)
    document += [*_commands("status"), *overview.status(voice, state)[1:]]
    return [*document, *_commands(f"explain {script.hero}"), *explanation.explanation(voice, why)]


def _bad_roll(campaign: Campaign, script: Script) -> Document:
    document: Document = [Heading(_("2. A bad roll is caught"))]
    document.append(
        Line(_("A player points out that a sheet was copied wrongly. The GM corrects it:"))
    )
    play(campaign, script.slip)
    seq = next(each.seq for each in campaign.audit().findings if each.seq)
    case = campaign.view("gm").inquire(seq)
    document += [
        *_commands(script.slip),
        Line(_("The audit now finds a roll that had the wrong dice:")),
    ]
    return [*document, *_commands(f"audit {seq}"), *audits.inquiry(Voice(case.names), case)]


def _thread(campaign: Campaign, script: Script) -> Document:
    from journal.reports import drafts  # slow to import

    _paste(campaign, script)
    found = campaign.draft()
    voice = Voice(found.names)
    return [
        Heading(_("4. A forum thread is read, and checked")),
        Verbatim("\n".join(f"{author}: {text}" for author, text in script.posts)),
        *_commands("draft"),
        Verbatim(drafts.play_file(voice, found).strip()),
    ]


def _rule_change(campaign: Campaign, script: Script) -> Document:
    tried = campaign.try_rules(script.change, retroactive=True)
    return [
        Heading(_("3. A rule change is compared")),
        Line(_("The GM writes the change into harsher.toml:")),
        Verbatim(ruleset.to_toml(script.change).strip()),
        *_commands("rules try harsher.toml --retroactive"),
        *rule_changes.trial(Voice(tried.names), tried, supposed=True),
    ]


@command(
    "demo",
    "demo",
    params=[option("--rules", "|".join(system.names()), "The game to play.", default="d10")],
)
def demo(app: App, rules: str) -> None:
    """Play a sample campaign, and explain it. It touches none of yours."""
    script = script_of(game := choose(rules, system.names(), {}), app.language)
    with tempfile.TemporaryDirectory() as folder:
        campaign = _begun(Path(folder, "demo.db"), game, script)
        document: Document = [
            Heading(_("{name}: a sample campaign opens with a fight", name=script.name))
        ]
        document += _played(campaign, script.fight)
        for job in (_days, _bad_roll, _rule_change, _thread):
            document += job(campaign, script)
        state = campaign.status()
    document.append(Heading(_("Your turn")))
    own = 'kronika init "My campaign"' + (f" --rules {game}" if game != "d10" else "")
    document.append(Hint(_("This demo left nothing behind. To start your own campaign:"), own))
    app.show(lambda: document, lambda: data.status(Voice(state.names), state))
