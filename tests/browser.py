"""The demo, in Chromium."""

import contextlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
SCRIPT = Path(sys.executable).with_name("leaderboard")
OFFLINE = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 390, "height": 844}
# In CI a missing browser is a failure, since .ci/run installs one.
needs_browser = pytest.mark.skipif(
    not (CHROMIUM or os.environ.get("CI")), reason="there is no chromium on PATH"
)

# A block is taller than it would be unwrapped if any of its lines is too long.
FITS = """block => {
    const height = block.offsetHeight;
    for (const part of [block, ...block.children]) part.style.whiteSpace = "pre";
    return block.offsetHeight === height && block.scrollWidth <= block.clientWidth;
}"""


@contextlib.contextmanager
def demo_page(viewport, *arguments):
    command = [SCRIPT, "demo", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            address = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport=viewport)
                page.goto(address)
                yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0


def settled(page):
    page.wait_for_function("() => window.simcordPreview?.ready")


def last_message(page):
    return page.locator("#channel-message-list > *").last


def type_command(page, command, **options):
    """Type a slash command and its options, send it, and return the reply."""
    settled(page)
    before = page.locator("#channel-message-list > *").count()
    page.locator("#channel-composer-input").press_sequentially(f"/{command}")
    page.locator(".command-entry").filter(has=page.get_by_text(f"/{command}", exact=True)).click()
    for name, value in options.items():
        field = page.locator(f'.command-option-input[data-option="{name}"]')
        if not field.count():
            if not page.get_by_role("option").filter(has_text=name).count():
                page.locator(".command-ghost").click()
            page.get_by_role("option").filter(has=page.get_by_text(name, exact=True)).click()
        field.fill(value)
    page.wait_for_timeout(400)  # the page asks for suggestions after a pause in typing
    settled(page)
    page.locator("#send-message").click()
    expect(page.locator("#channel-message-list > *")).not_to_have_count(before, timeout=30_000)
    settled(page)
    return last_message(page)
