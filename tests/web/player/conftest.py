import pytest
from page_player import Player, chromium, page_with


@pytest.fixture(scope="module")
def phone():
    with chromium() as browser:
        context = browser.new_context(has_touch=True, viewport={"width": 390, "height": 720})
        context.set_default_timeout(60_000)
        yield context


@pytest.fixture
def play(phone, tmp_path):
    """Opens a page of some records, at the first. It may raise no error, and fetch nothing."""
    faults, tab = [], phone.new_page()
    tab.on("pageerror", lambda error: faults.append(error.stack))
    tab.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def opened(*records, screen=None, **options):
        if screen:
            tab.set_viewport_size({"width": screen[0], "height": screen[1]})
        tab.goto(page_with(records, tmp_path, **options))
        tab.evaluate("localStorage.clear()")
        return Player(tab).open(1)

    yield opened
    for each in phone.pages:
        each.close()
    assert not faults
