"""Every default reply on a narrow phone, with many players and the longest names."""

import itertools

from playwright.async_api import async_playwright

from bot.client.publisher import Publisher
from tests import browser
from tests.browser import FITS, needs_browser

NAMES = [f"Wolfgang Maximilian Featherstonehaugh {n}" for n in range(10, 55)]
A, B, C = NAMES[:3]
SIDEWAYS = """message => [message, ...message.querySelectorAll("*")].some(
    part => part.getBoundingClientRect().right > innerWidth)"""
COMMANDS = [
    ("standings", {}),
    ("odds", {"player_a": A, "player_b": B}),
    ("record", {"player_a": A, "player_b": B, "result": "6-4 3-6 7-5"}),
    ("record", {"player_a": f"{A} + {B}", "player_b": C, "result": "10-7"}),
    ("odds", {"player_a": f"{A} + {B}", "player_b": C}),
    ("game places", {"order": ", ".join(NAMES)}),
    ("join", {"name": "W" * 40}),
    ("profile", {"player": A}),
    ("history", {}),
    ("game show", {"game": 1}),
    ("game void", {"game": 50}),
    ("season list", {}),
    ("standings", {"season": 1}),
    ("tournament show", {}),
    ("tournament odds", {}),
    ("tournament games", {"player": A}),
    ("tournament ratings", {}),
    ("calc game", {"rating_a": 2806, "rating_b": 2577}),
    ("league rules", {}),
    ("league settings", {}),
    ("help", {}),
]


async def fill(club):
    await club.mod("league settings", full_names=True)
    await club.add(*NAMES)
    for closing in True, False:
        for a, b in itertools.pairwise(NAMES):
            await club.mod.record(a, b, "10-7")
        if closing:
            await club.mod.confirmed("season close")
    await club.mod("tournament create", name="C" * 40)
    for name in NAMES[:6]:
        await club.mod("tournament enter", player=name)
    await club.mod.confirmed("tournament start")
    await club.mod.record(A, C, "A")


@needs_browser
async def test_no_default_reply_scrolls_sideways(club, monkeypatch):
    monkeypatch.setattr(Publisher, "gap", 0)
    await fill(club)
    channel = club.guild.create_text_channel("phone")
    for command, options in COMMANDS:
        await club.mod.within(channel)(command, **options)
    await club.mod("league board", channel=channel)

    preview = club.env.preview(channel, viewers=[club.mod.actor], layout="channel")
    async with preview as shown, async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=browser.CHROMIUM, args=browser.OFFLINE
        )
        page = await chromium.new_page(viewport={"width": 360, "height": 780})
        await page.goto(shown.url)
        await page.wait_for_function("() => window.simcordPreview?.ready")
        messages = await page.locator("#channel-message-list > *").all()
        assert len(messages) > len(COMMANDS)
        for message in messages:
            text = await message.inner_text()
            assert not await message.evaluate(SIDEWAYS), text
            for block in await message.locator("pre").all():
                assert await block.evaluate(FITS), text
