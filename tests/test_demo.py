import os

import pytest
from playwright.sync_api import expect

from tests import browser
from tests.browser import demo_page, type_command

# In CI a missing browser is a failure, since .ci/run installs one.
pytestmark = pytest.mark.skipif(
    not (browser.CHROMIUM or os.environ.get("CI")), reason="there is no chromium on PATH"
)

# A block is taller than it would be unwrapped if any of its lines is too long.
FITS = """block => {
    const height = block.offsetHeight;
    for (const part of [block, ...block.children]) part.style.whiteSpace = "pre";
    return block.offsetHeight === height && block.scrollWidth <= block.clientWidth;
}"""


@pytest.mark.parametrize(
    ("viewport", "options"),
    [(browser.DESKTOP, {}), (browser.PHONE, {"ranking": "competition"})],
    ids=["desktop", "phone"],
)
def test_the_four_commands_in_a_browser(viewport, options, tmp_path):
    with demo_page(viewport) as page:
        odds = type_command(page, "odds", player_a="Ana", player_b="Gus")
        expect(odds).to_contain_text("Ana (1620) is expected to score 78.0% against Gus (1400).")
        game = type_command(page, "record", player_a="Dev", player_b="Ana", result="A")
        expect(game).to_contain_text("Dev +22 to 1512, Ana -22 to 1598.")

        page.locator("#viewer-picker").select_option(index=1)
        joined = type_command(page, "join", name="Hana")
        expect(joined).to_contain_text("Hana joins on 0 points, rated 1500.")
        expect(joined).to_contain_text("@Member plays as Hana")

        table = type_command(page, "standings", **options).locator("pre")
        expect(table).to_contain_text("Dev 10 1512")
        assert table.evaluate(FITS)
        page.screenshot(path=tmp_path / "demo.png")


def test_the_full_demo_shows_a_past_season_and_a_tournament():
    with demo_page(browser.DESKTOP, "--full") as page:
        for words in "Won by", "This updates itself", "Still to play", "Chances:", "Best win":
            expect(page.locator("#channel-message-list")).to_contain_text(words)
