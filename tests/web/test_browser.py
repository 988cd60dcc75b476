"""The GM's week in Chromium. The command line only checks the outcome."""

import pytest
from playwright.sync_api import expect

from tests import threads

ROSTER = "Név;Játékos;EP;TÉK;VÉK;NJK\nGyőző;gyozo;15;3;2;\nRéka;reka;12;2;2;\nTroll;;20;3;2;igen\n"


def loaded(where):
    """Until then the page's script may not have run, and Chromium has no history to give."""
    getattr(where, "page", where).wait_for_load_state()


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()
    loaded(where)


def follow(where, name):
    where.get_by_role("link", name=name, exact=True).first.click()
    loaded(where)


def form(page, name, **typed):
    found = page.get_by_role("form", name=name, exact=True).first
    for label, value in typed.items():
        field = found.get_by_label(label.replace("_", " "), exact=True)
        is_list = field.evaluate("field => field.tagName") == "SELECT"
        field.select_option(label=value) if is_list else field.fill(value)
    return found


def unfold(page, name):
    page.locator("summary").get_by_text(name, exact=True).first.click()


def sees(page, text):
    expect(page.locator("main")).to_contain_text(text)
    loaded(page)


def upload(name, text, encoding="utf-8"):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode(encoding)}


@pytest.fixture
def table(page):
    """From an empty folder to a campaign with a roster."""
    page.goto("/")
    page.get_by_label("The campaign's name").fill("The Salt Road")
    page.get_by_label("Your name on the forum").fill("Anna")
    page.get_by_label("Game", exact=True).select_option("d10")
    press(page, "Start, and import a roster")
    page.get_by_label("Spreadsheet").set_input_files(upload("roster.csv", ROSTER, "cp1250"))
    press(page, "Import a roster…")
    sees(page, "nothing is recorded yet")
    press(page, "Yes, record it")
    sees(page, "Recorded")
    return page


def wound(page, name, size):
    page.goto("/")
    follow(page, name)
    unfold(page, "Declare a wound")
    press(form(page, "Declare a wound", Severity_or_HP=size), "Declare a wound")
    follow(page, "Today")


def start_fight(page, *names):
    follow(page, "Start a fight")
    starting = form(page, "Start a fight", Name="bridge")
    for name in names:
        starting.get_by_label(name).check()
    press(starting, "Start a fight")


def test_advancing_days(table, newcomer):
    wound(table, "Győző", "severe")
    wound(table, "Réka", "mortal")
    sees(table, "Réka dies at the dawn of day 2 unless treated")
    press(form(table, "Advance", Days="3"), "Advance…")
    sees(table, "Réka would die on day 2")
    follow(table, "Cancel")
    press(table, "surgeon: Réka")
    press(form(table, "Advance", Days="3"), "Advance…")
    assert newcomer("status")["day"] == 1
    press(table, "Yes, record it")
    sees(table, "3 days pass: it is day 4")
    assert (newcomer.hp("Győző"), newcomer.hp("Réka")) == (8, 6)
    assert newcomer("log")["events"][-1]["by"] == "Anna"

    unfold(table, "BBCode")
    sees(table, "Copied.")
    copied = table.evaluate("navigator.clipboard.readText()")
    assert "[b]News from day 2 to day 4[/b]" in copied
    assert "20/20" not in copied


def test_auditing_a_disputed_roll(table, newcomer):
    def save(faces):
        follow(table, "Inbox")
        page = threads.page([threads.dice_post(7, "gyozo", faces)])
        importing = form(table, "Import saved pages")
        importing.get_by_label("Saved pages").set_input_files(upload("t.html", page))
        importing.get_by_label("dice account").fill(threads.DICE_ACCOUNT)
        press(importing, "Import saved pages")

    start_fight(table, "Győző", "Troll")
    save([4, 5, 6])
    follow(table, "Attack…: 7")
    attack = form(table, "Attack", Target="Troll")
    expect(attack).to_contain_text("Dice due: 3d10 (melee 3)")
    press(attack, "Record")
    press(
        form(table, "Paste a post", Post="8", Author="Anna", Text="Troll dobott: 9, 4"),
        "Paste a post",
    )
    follow(table, "Today")
    follow(table, "bridge")
    press(form(table, "Defend", Or_a_roll_from_the_inbox="Anna · 9, 4 · 8"), "Record")
    assert newcomer.hp("Troll") == 19
    save([9, 5, 6])

    follow(table, "Audit")
    sees(table, "saved as 4, 5, 6, and later")
    table.locator(".finding a").first.click()
    expect(table.locator("ins")).to_contain_text("9, 5, 6")
    unfold(table, "Open a dispute")
    press(form(table, "Open a dispute", From="gyozo", Claim="It was a 9."), "Open a dispute")
    sees(table, "If it is voided")
    press(
        form(
            table,
            "Give the ruling",
            The_claim_is="upheld",
            Correct_the_dice_to="9,5,6",
            Reason="A slip.",
        ),
        "Give the ruling…",
    )
    press(table, "Yes, record it")
    assert newcomer.hp("Troll") == 17
    unfold(table, "Markdown")
    assert "upheld" in table.get_by_label("Markdown").input_value()


def test_changing_a_rule(table, newcomer):
    wound(table, "Győző", "moderate")
    follow(table, "Rules")
    table.get_by_label("moderate: damage").fill("5")
    press(table, "Compare")
    expect(
        table.get_by_role("img", name="Győző: 12 HP as played, 10 HP under the new rules")
    ).to_be_visible()
    press(table, "Back to the numbers")
    expect(table.get_by_label("moderate: damage")).to_have_value("5")
    press(table, "Compare")
    assert newcomer.hp("Győző") == 12
    press(form(table, "Adopt these rules", Reason="voted"), "Adopt these rules")
    sees(table, "wounds – moderate: damage: 3 → 5")
    assert newcomer.hp("Győző") == 10


def test_a_refused_form_keeps_what_was_typed_and_can_be_forced(table, newcomer):
    start_fight(table, "Győző", "Troll")
    press(form(table, "Attack", Dice="dobott: 9, 9", Body_part="nose"), "Record")
    sees(table, "Győző threw 2 dice where 3d10 were due")
    expect(table.get_by_label("Body part")).to_have_value("nose")
    table.get_by_label("Record it although the rules object").check()
    press(form(table, "Attack", Why_it_stands="agreed"), "Record")
    press(form(table, "Defend", Dice="1 1"), "Record")
    assert newcomer.character("Troll")["wounds"][0]["part"] == "nose"


def test_a_double_click_or_a_reload_records_nothing_twice(table, newcomer):
    head = newcomer.head
    table.get_by_role("button", name="travel: Réka").dblclick()
    sees(table, "Travelling: Réka")
    table.reload()
    assert newcomer.head == head + 1


def test_a_page_that_back_brings_up_says_at_once_that_it_is_old(table):
    press(table, "travel: Réka")
    sees(table, "Travelling: Réka")
    table.go_back()
    expect(table.locator("#stale")).to_be_visible(timeout=12_000)


def test_a_page_made_stale_by_another_gm_says_so(table, newcomer):
    newcomer("wound Réka 2 --by Bence")
    table.evaluate("dispatchEvent(new Event('focus'))")
    expect(table.locator("#stale")).to_be_visible()
    press(table, "travel: Réka")
    sees(table, "The journal has moved on")
    sees(table, "Réka is wounded (2 HP)")
    press(table, "Travel")
    assert not newcomer.character("Réka")["resting"]


def test_a_thread_records_on_its_own_day_and_mistakes_are_mended(table, newcomer):
    wound(table, "Győző", "severe")
    unfold(table, "Add a thread")
    press(form(table, "Set a thread", Name="harbour"), "Set a thread")
    press(form(table, "Advance", Days="4"), "Advance…")
    press(table, "Yes, record it")
    follow(table, "harbour")
    press(table, "bandage: Győző")
    assert newcomer.hp("Győző") == 13

    follow(table, "Journal")
    follow(table, "#5")
    press(form(table, "Amend", Severity_or_HP="9", Reason="worse"), "Amend")
    assert newcomer.hp("Győző") == 10
    unfold(table, "Void")
    press(form(table, "Void", Reason="a dream"), "Void…")
    press(table, "Yes, record it")
    assert newcomer.hp("Győző") == 15
    follow(table, "Journal")
    press(table, "Undo the last command…")
    press(table, "Yes, record it")
    assert newcomer.hp("Győző") == 10


def test_a_jorune_fight(page, newcomer):
    newcomer.init(game="jorune").play(
        "character add Anne hp=9 wound_limit=1\ncharacter add Ogre hp=9 wound_limit=1"
    )
    page.goto("/")
    follow(page, "Anne")
    press(form(page, "Change gear", Weapon="sword", Dots="2", Damage="1"), "Change gear")
    press(form(page, "Change the sheet", agility_bonus="1"), "Change the sheet")
    follow(page, "Today")
    start_fight(page, "Anne", "Ogre")
    press(form(page, "Initiative"), "Let Krónika roll")
    attack = form(page, "Attack", Who="Anne", Target="Ogre", Level="10", Dice="11, 12")
    expect(attack).to_contain_text("2d20 (dots 2) at difficulty 11 (level 10, agility bonus +1)")
    press(attack, "Record")
    press(form(page, "Defend", Defence="none"), "Record")
    press(form(page, "Damage", Dice="8, 3"), "Record")
    press(form(page, "Critical", HP="1"), "Critical")
    press(page, "End the round")
    sees(page, "round 2")
    assert newcomer.hp("Ogre") == 6


@pytest.mark.parametrize("game", ["d10", "jorune"])
def test_every_page_fits_a_phone_and_labels_its_fields(page, newcomer, game):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto("/")
    press(page, f"Open the {game} demo")
    unlabelled = """[...document.querySelectorAll('input:not([type=hidden]), select, textarea')]
        .filter(f => !f.labels.length && !f.ariaLabel).length"""
    for address in (
        "",
        "characters/2",
        "inbox",
        "journal",
        "events/14",
        "audit",
        "luck",
        "rules",
        "campaign",
        "start",
        "record/attack",
    ):
        assert page.goto(f"/{address}").ok
        page.evaluate("document.querySelectorAll('.fold, .more').forEach(fold => fold.open = true)")
        assert (
            address,
            page.evaluate("document.documentElement.scrollWidth"),
            page.evaluate(unlabelled),
        ) == (address, 360, 0)
    assert list(newcomer.folder.iterdir()) == []


@pytest.mark.parametrize("when", ["thread=harbour", "day=2"])
def test_what_begins_on_an_earlier_day_stays_there(table, newcomer, when):
    newcomer.play("advance 5\nthread set harbour --day 2")
    newcomer.paste("7", "3d10: 4, 5, 6", author="gyozo")
    newcomer.paste("8", "2d10: 1, 2", author="Anna")
    table.goto(f"/?{when}")
    follow(table, "Réka")
    unfold(table, "Declare a wound")
    press(form(table, "Declare a wound", Severity_or_HP="1"), "Declare a wound")
    table.goto(f"/?{when}")
    start_fight(table, "Győző", "Troll")
    follow(table, "Inbox")
    follow(table, "Attack…: 7")
    press(form(table, "Attack", Target="Troll"), "Record")
    follow(table, "Defend…: 8")
    press(form(table, "Defend", Who="Troll"), "Record")
    follow(table, "Today")
    follow(table, "bridge")
    press(table, "End the round")
    sees(table, "round 2")
    assert [event["day"] for event in newcomer("log --limit 6")["events"]] == [2] * 6


def test_a_row_is_added_to_the_rules_in_the_form(table, newcomer):
    follow(table, "Rules")
    wounds = table.locator("details", has=table.get_by_label("mortal: damage"))
    wounds.get_by_label("New row: least margin").fill("15")
    wounds.get_by_label("New row: damage").fill("4")
    press(table, "Compare")
    sees(table, "A new row needs a name")
    wounds.get_by_label("New row", exact=True).fill("nasty")
    press(table, "Compare")
    press(form(table, "Adopt these rules", Reason="voted"), "Adopt these rules")
    assert newcomer("rules show")["rules"]["wounds"]["nasty"] == {"margin": 15, "damage": 4}


def test_a_roster_that_the_rules_object_to_says_why_and_can_be_forced(table, newcomer):
    follow(table, "Import a roster")
    table.get_by_label("Spreadsheet").set_input_files(
        upload("r.csv", "Név;EP;Fegyver\nIda;9;kétkezes")
    )
    press(table, "Import a roster…")
    sees(table, "needs: strength 4")
    table.get_by_label("Record it although the rules object").check()
    press(form(table, "Import a roster", Why_it_stands="a giant"), "Import a roster…")
    press(table, "Yes, record it")
    assert newcomer.character("Ida")["gear"] == {"melee": "two-handed"}


def test_jorune_gear_can_be_cleared(page, newcomer):
    newcomer.init(game="jorune").play(
        "character add Anne hp=9 wound_limit=1\nequip Anne weapon=bow dots=2 range=50"
    )
    page.goto("/characters/2")
    press(form(page, "Change gear"), "Change gear")
    sees(page, "Nothing was changed")
    press(form(page, "Change gear", Range_in_metres=""), "Change gear")
    assert newcomer.character("Anne")["gear"] == {"weapon": "bow", "dots": "2"}
    press(form(page, "Change gear", Weapon=""), "Change gear")
    assert newcomer.character("Anne")["gear"] == {}


def test_the_published_site_opens_from_disk(browser, gm):
    gm.play("character add Ada hp=15\nwound Ada severe\ntreat Ada bandage\nadvance 2")
    gm("publish site")
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((gm.folder / "site" / "index.html").as_uri())
        follow(page, "Ada")
        expect(page.get_by_role("img", name="The HP of Ada by game day")).to_be_visible()
        follow(page, "#3")
        expect(page.locator("tr:target")).to_contain_text("Ada is wounded")
        assert page.evaluate("getComputedStyle(document.body).margin") == "0px"


def test_typing_a_day_chooses_that_start_for_the_rules(table):
    follow(table, "Rules")
    table.get_by_label("That day").fill("1")
    expect(table.get_by_label("from the dawn of a day")).to_be_checked()
    table.get_by_label("from now on").check()
    expect(table.get_by_label("That day")).to_have_value("")


def test_back_does_not_bring_up_an_erased_text(table, newcomer):
    newcomer.paste("1", "My address")
    table.goto("/post?ref=1")
    sees(table, "My address")
    table.goto("/record/redact?post=1")
    press(form(table, "Erase the text", Reason="asked"), "Erase the text…")
    press(table, "Yes, record it")
    sees(table, "Text is erased")
    table.evaluate("setTimeout(() => history.go(-3))")
    table.wait_for_url("**/post?ref=1")
    expect(table.locator("main")).not_to_contain_text("My address")
