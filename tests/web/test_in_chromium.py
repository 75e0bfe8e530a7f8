import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from lxml import etree
from playwright.sync_api import expect, sync_playwright

from lexweave.api.review import Filter

PATIENCE = 120_000  # milliseconds; a first answer may have to compile
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser):
    """Open an address in a new tab. No tab may meet a script error, break the policy, or run the corpus's markup."""
    context, troubles = browser.new_context(reduced_motion="reduce"), []
    context.set_default_timeout(PATIENCE)
    context.on("weberror", lambda error: troubles.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and troubles.append(message.text))

    def visit(client, path):
        page = context.new_page()
        page.goto(str(client.base_url.join(path)))
        return page

    yield visit
    assert not any(page.evaluate("window.hacked") for page in context.pages)
    context.close()
    assert not troubles


def settle(page):
    expect(page.locator("body.busy, [data-working], .loading")).to_have_count(0)


def press(page, key, says):
    page.keyboard.press(key)
    expect(page.locator("#toast")).to_contain_text(says)
    settle(page)


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path().read_bytes()


def test_from_search_to_the_source_by_keyboard(visit, reader, markup):
    page = visit(reader, "/help")
    page.keyboard.press("/")
    page.keyboard.type("cra")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_contain_text("crane")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".sense")).to_have_count(2)
    page.wait_for_load_state()

    node = page.locator("a.node").first
    before = node.get_attribute("transform").replace(" ", ",")
    page.keyboard.press("t")
    expect(page.locator("g.node")).to_be_hidden()
    expect(node).not_to_have_attribute("transform", before)

    node.focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    dialog = page.get_by_role("dialog")
    expect(dialog.locator(".sentences li").first.locator("mark")).to_have_count(2)
    dialog.locator("a.cite").first.press("Enter")
    expect(dialog.locator("h1")).to_contain_text(markup)
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    assert downloaded(page, page.locator("#graph [data-png]")).startswith(b"\x89PNG")


def test_senses_are_edited_in_place_and_a_second_tab_gets_a_conflict(visit, editor, project, markup):
    other, page = visit(editor, "/word/crane"), visit(editor, "/word/crane")
    card = page.locator("#sense-1")

    def act(name, senses, tick=0):
        card.get_by_role("button", name="Edit").click()
        for box in card.get_by_role("checkbox").all()[:tick]:
            box.check()
        card.get_by_label("Label").fill(markup)
        card.get_by_role("button", name=name).click()
        expect(page.locator("#toast")).to_contain_text(f": {name.lower()} ")
        expect(page.locator(".sense")).to_have_count(senses)
        settle(page)

    act("Rename", 2)
    expect(card.locator("h3")).to_contain_text(markup)
    members = project.word("crane").sense(1).members
    act("Prune", 2, tick=1)
    act("Split", 3, tick=2)
    assert [sense.members for sense in project.word("crane").senses()][::2] == [members[3:], members[1:3]]
    act("Merge", 2)
    page.locator("#toast").get_by_role("button", name="Undo").click()
    expect(page.locator(".sense")).to_have_count(3)

    other.get_by_role("button", name="Edit sense 2").click()
    other.locator("#sense-2").get_by_role("button", name="Drop").click()
    expect(other.locator("#toast.failed")).to_contain_text("Nothing was saved")
    other.get_by_role("button", name="Read it again").click()
    expect(other.locator(".sense")).to_have_count(3)


def test_review_undo_and_export(visit, editor, project, markup):
    first, second, third, fourth, *_ = project.queue(Filter(kind="new word")).rows.to_dicts()
    page = visit(editor, "/review?kind=new+word")
    word = page.locator("h1")
    expect(word).to_have_text(first["word"])
    press(page, "r", f"rejected {first['word']}")
    expect(word).to_have_text(second["word"])
    press(page, "u", "undid")
    expect(word).to_have_text(first["word"])

    page.keyboard.press("e")
    page.keyboard.insert_text(markup)
    page.locator("#evidence input").first.check()
    page.keyboard.press("s")
    page.keyboard.insert_text("entity")
    expect(page.locator("#synset-results a")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#place-own")).to_be_focused()
    expect(page.locator(".hyponyms li")).to_have_count(5)
    press(page, "a", f"accepted {first['word']}")
    saved = project.proposal(first["key"])
    assert (saved.chosen[0].synset.id, saved.definition.text, len(saved.examples)) == ("toy-entity", markup, 1)

    place = project.proposal(second["key"]).places[1]
    page.keyboard.press("2")
    expect(page.locator(".target")).to_contain_text(place.synset.id)
    settle(page)
    press(page, "a", f"accepted {second['word']}")
    assert project.proposal(second["key"]).chosen[0].rank == 2

    page.get_by_role("link", name="Table").click()
    page.wait_for_url("**/review/table*")
    page.get_by_label(f"Choose {third['word']}").click()
    page.get_by_label(f"Choose {fourth['word']}").click(modifiers=["Shift"])
    press(page, "d", "deferred 2")

    page.get_by_role("link", name="Export").click()
    page.wait_for_url("**/review/export")
    exported = etree.fromstring(downloaded(page, page.get_by_role("button", name="Download WN-LMF")))
    assert {first["word"], second["word"]} <= set(exported.xpath("//Lemma/@writtenForm"))
    assert markup in exported.xpath("//Definition/text()")


def test_growing_a_category_and_tagging_a_text(visit, reader, markup):
    page = visit(reader, "/grow?seeds=heron")
    best, following = page.locator(".candidates li > :first-child").all_inner_texts()[:2]
    page.get_by_role("link", name=f"Accept {following}").click()
    expect(page.locator("#seeds")).to_contain_text(following)
    page.get_by_role("link", name=f"Reject {best}").click()
    expect(page.locator("#exclude")).to_contain_text(best)
    page.go_back()
    expect(page.locator("#exclude .chips")).to_have_count(0)

    page.goto(str(reader.base_url.join("/tag")))
    page.locator("textarea").fill(f"Anna watched the grey crane in the marsh. {markup} I rented the hydraulic crane.")
    page.get_by_role("button", name="Tag").click()
    expect(page.locator(".tagged")).to_contain_text(markup)
    assert len(set(page.locator(".told", has_text="crane").all_inner_texts())) == 2


LOOKS = {"light": 1280, "dark": 400}
CHECKED = {
    "light": ["/", "/word/crane", "/concordance?q=heron&size=5", "/review", "/review/export", "/classes", "/help"],
    "dark": ["/word/crane", "/compare?word=heron&other=swan&size=3", "/grow?seeds=heron&size=3", "/idioms?size=3"],
}
CHECKED["light"] += ["/order?words=safe,sound", "/tag?text=Anna+watched+the+grey+crane", "/word/herron"]
CHECKED["dark"] += ["/review", "/review/table?size=3", "/terms?size=3"]


@pytest.mark.parametrize("colours", LOOKS)
def test_pages_fit_and_axe_finds_nothing_serious(visit, reader, colours):
    page, axe, found = visit(reader, "/help"), Axe(), []
    page.set_viewport_size({"width": LOOKS[colours], "height": 800})
    page.emulate_media(color_scheme=colours)
    for path in CHECKED[colours]:
        page.goto(str(reader.base_url.join(path)))
        settle(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= LOOKS[colours], path
        violations = axe.run(page, options={"resultTypes": ["violations"], "preload": 0}).response["violations"]
        found += [(path, v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]
    assert not found
