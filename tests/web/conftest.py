import json
import os
import shutil

import pytest

PATIENCE = 30_000
"""In milliseconds, for a machine that is busy with other tests."""


@pytest.fixture(scope="module")
def browser():
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    path = os.environ.get("KRONIKA_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("no Chromium: put it on the PATH, set KRONIKA_CHROMIUM, or use .ci/run")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def address(newcomer):
    """Of `kronika serve`, started in an empty folder."""
    with newcomer.spawn("serve", "--port", 0, "--no-browser", "--json", stderr=None) as server:
        try:
            yield json.loads(server.stdout.readline())["url"]
        finally:
            server.terminate()


@pytest.fixture
def page(browser, address):
    """It fails the test on any script error, policy violation or request to another place."""
    context = browser.new_context(
        base_url=address, permissions=["clipboard-read", "clipboard-write"]
    )
    page, faults = context.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("pageerror", lambda error: faults.append(error))
    page.on(
        "console",
        lambda message: "Content Security" in message.text and faults.append(message.text),
    )
    page.on(
        "request", lambda request: request.url.startswith(address) or faults.append(request.url)
    )
    page.on("response", lambda response: response.status >= 500 and faults.append(response.url))
    yield page
    context.close()
    assert faults == []
