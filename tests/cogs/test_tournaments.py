import itertools
import re

import pytest

from bot.league.tournaments import entrants
from tests.club import Club


async def begin(club, names, name="Cup", **options):
    await club.mod("tournament create", name=name, **options)
    for player in names:
        assert "is in" in await club.mod("tournament enter", player=player, tournament=name)
    return await club.mod("tournament start", tournament=name)


def games_in(answer):
    return re.findall(r"(\w+) \*\*v\*\* (\w+)", answer.text)


async def points(club, **options):
    rows = (await club.member("tournament show", **options)).rows
    return {row.split()[1]: float(row.replace(" (left)", "").split()[2]) for row in rows}


async def test_members_enter_by_button_and_are_seeded_by_rating(sample):
    form = await sample.mod("tournament create", name="Cup")
    assert "`/join` first" in await sample.member.click(form, "Enter")
    await sample.member("join", rating=1600)
    assert "1 entrant:** Robin" in await sample.member.click(form, "Enter")
    assert "already" in await sample.member.click(form, "Enter")
    assert "Nobody has entered" in await sample.member.click(form, "Withdraw")
    assert "Only a moderator" in await sample.member("tournament enter", player="Ana")
    assert "at least two" in await sample.mod("tournament start")

    await sample.restart()
    await sample.member.click(form, "Enter")
    for name in "Gus", "Ana", "Ben", "Dev":
        await sample.mod("tournament enter", player=name)
    started = await sample.mod("tournament start")
    assert "**Round 1**\nAna has the bye\nRobin **v** Gus\nBen **v** Dev" in started
    assert "only a Swiss takes late entries" in await sample.mod("tournament enter", player="Eli")
    await sample.play("Ana Ben A")
    assert "cannot be merged" in await sample.mod("player merge", player="Ana", into="Ben")


async def test_a_result_finds_its_pairing_and_corrections_reopen_it(sample):
    await begin(sample, ["Ana", "Ben", "Gus"])
    await sample.restart()
    assert "Cup" not in await sample.mod.record("Ana", "Ben", "A", friendly=True)
    game = await sample.mod.record("Ben", "Ana", "B")
    assert "It counts in Cup, round 2." in game
    assert "Cup" not in await sample.mod.record("Ben", "Ana", "A")
    assert await points(sample) == {"Ana": 1, "Ben": 0, "Gus": 0}

    await sample.mod("game edit", game=2, player_a="Ana", player_b="Ben")
    assert (await points(sample))["Ben"] == 1
    for command, options in ("void", {}), ("restore", {}), ("edit", {"player_a": "Dev"}):
        await sample.mod.confirmed(f"game {command}", game=2, **options)
        waiting = ("Ana", "Ben") in games_in(await sample.member("tournament show"))
        assert waiting == (command != "restore")

    assert "It counts in Cup" in await sample.mod("game edit", game=2, player_a="Ana")
    assert "no longer counts in Cup" in await sample.mod("game void", game=2)
    again = await sample.mod.record("Ana", "Ben", "A")
    await sample.mod.click(again, "It was a friendly")
    assert (await points(sample))["Ana"] == 0
    await sample.play("Ana Ben draw", "Gus Ana B")
    assert "Ana wins Cup, on 1.5." in await sample.mod.record("Gus", "Ben", "draw")


async def test_two_events_that_could_be_meant(sample):
    await begin(sample, ["Ana", "Ben"])
    await begin(sample, ["Ana", "Ben"], "Shield", win=3, draw=1)
    assert "Say which" in await sample.member("tournament show")
    form = await sample.mod("game bulk")
    assert "two tournaments" in await sample.mod.submit(form, "Ana beat Ben")
    question = await sample.mod.record("Ana", "Ben", "A")
    assert (await sample.table())["Ana"] == (9, 1620)
    assert "Ana wins Shield, on 3." in await sample.mod.choose(question, "Which", "Shield, round 1")

    await sample.mod.confirmed("tournament cancel")
    assert "Cup" not in await sample.mod.record("Ana", "Ben", "A")
    assert await sample.member.suggestions("tournament show", "tournament", "") == ["Shield", "Cup"]


async def test_a_members_report_counts_in_the_event(sample):
    await sample.mod("league settings", member_reports=True)
    await sample.member("join")
    await begin(sample, ["Ana", "Robin"])
    report = await sample.member.record("Robin", "Ana", "A")
    assert "Robin wins Cup" in await sample.mod.click(report, "Confirm")


# Montreal 1979: each player's rating and final score.
MONTREAL = {
    "Karpov": (2705, 12),
    "Tal": (2615, 12),
    "Portisch": (2640, 10.5),
    "Ljubojevic": (2590, 9),
    "Spassky": (2640, 8.5),
    "Timman": (2625, 8.5),
    "Hort": (2600, 8),
    "Huebner": (2595, 8),
    "Kavalek": (2590, 8),
    "Larsen": (2620, 5.5),
}


def games_that_give(scores):
    """Made-up games: all drawn, then each player above par takes halves from one below."""
    results = dict.fromkeys(itertools.permutations(scores, 2), 0.5)
    surplus = {name: score - (len(scores) - 1) for name, score in scores.items()}
    while any(surplus.values()):
        drawn = [game for game, score in results.items() if score == 0.5]
        a, b = max(drawn, key=lambda game: abs(surplus[game[0]] - surplus[game[1]]))
        step = 0.5 if surplus[a] > surplus[b] else -0.5
        results[a, b] += step
        surplus[a] -= step
        surplus[b] += step
    return results


async def test_montreal_1979(club):
    for name, (rating, _) in MONTREAL.items():
        await club.add(name, rating=rating)
    await begin(club, MONTREAL, "Montreal", format="double round robin")
    scores = {name: score for name, (_, score) in MONTREAL.items()}
    for (a, b), score in games_that_give(scores).items():
        last = await club.mod.record(a, b, f"{score}-{1 - score}")
    assert "Montreal, on 12." in last
    assert await points(club) == scores

    elo = await club.table()
    for international, wanted in (
        (False, "2714 2646 2650 2620 2586"),
        (True, "2715 2650 2650 2620 2590"),
    ):
        report = await club.member("tournament ratings", international=international)
        new = dict(re.findall(r"([A-Z][a-z]{2})\S*\s+\S+ +\S+ +\S+ +(\d{4})\b", report.text))
        assert (
            " ".join(new[n[:3]] for n in ("Karpov", "Tal", "Portisch", "Timman", "Larsen"))
            == wanted
        )
        assert "average 2622." in report
    assert await club.table() == elo
    crosstable = await club.member.click(await club.member("tournament show"), "Crosstable")
    assert (await crosstable.download()).startswith(b"\x89PNG")


async def test_odds_say_certain_or_out_only_on_proof(club):
    await club.add("Ana", rating=3000)
    await club.add("Ben", "Cy", "Dev", rating=1000)
    await begin(club, ["Ana", "Ben", "Cy", "Dev"])
    first = await club.member("tournament odds")
    assert first.rows[:2] == ["Ana 0 >99%", "Ben 0 <1%"]
    await club.play("Ana Ben A", "Ana Cy A", "Dev Ben A")
    assert [row.split()[2] for row in (await club.member("tournament odds")).rows[:3]] == [
        ">99%",
        "<1%",
        "<1%",
    ]
    assert (await club.member("tournament odds")).rows[3] == "Ben 0 out"
    await club.play("Ana Dev A")
    assert (await club.member("tournament odds")).rows[0] == "Ana 3 certain"


async def test_odds_use_the_tiebreaks_and_are_the_same_each_time(club):
    # Only Cy v Ben is left. If Cy wins he is level with Ana, who beat him.
    await club.add("Ana", "Ben", "Cy")
    await begin(club, ["Ana", "Ben", "Cy"], tiebreaks="Head to head")
    await club.play("Ana Cy A", "Ana Ben draw")
    rows = (await club.member("tournament odds")).rows
    await club.restart()
    assert (await club.member("tournament odds")).rows == rows
    # Ben wins about four times in ten, and then shares first place with Ana.
    assert [row.split()[0] for row in rows] == ["Ana", "Ben", "Cy"]
    assert 15 < int(rows[1].split()[2].rstrip("%")) < 25


async def test_a_swiss_with_a_bye_a_late_entry_and_a_withdrawal(sample):
    first = await begin(sample, ["Ana", "Ben", "Chloe", "Dev", "Gus"], format="Swiss")
    assert "3 rounds" in first
    assert games_in(first) == [("Ana", "Ben"), ("Dev", "Chloe")]
    assert "Gus has the bye" in first
    assert "needs its results first" in await sample.mod("tournament next")
    await sample.play("Ana Ben A")
    complete = await sample.mod.record("Chloe", "Dev", "A", forfeit=True)
    assert (await sample.table())["Gus"] == (1, 1400)

    await sample.restart()
    assert "next round" in await sample.mod("tournament enter", player="Fay")
    second = await sample.mod.click(complete, "Pair round 2")
    assert "paired already" in await sample.mod.click(complete, "Pair round 2")
    assert len(games_in(second)) == 3

    await sample.mod("game edit", game=1, result="B")
    assert games_in(await sample.member("tournament show")) == games_in(second)
    (quitter, lucky), *rest = games_in(second)
    before = await points(sample)
    assert before["Ben"] == 1
    await sample.mod.confirmed("tournament withdraw", player=quitter)
    assert (await points(sample))[lucky] == before[lucky] + 1

    form = await sample.mod("game bulk")
    night = await sample.mod.submit(form, "\n".join(f"{a} beat {b}" for a, b in rest))
    assert "Cup, round 2" in night
    third = await sample.mod.click(await sample.mod.click(night, "Confirm"), "Pair round 3")
    assert quitter not in third
    await sample.restart()
    for a, b in games_in(third):
        last = await sample.mod.record(a, b, "A")
    assert "Cup, on" in last

    other = Club(sample.env, sample.data)
    await other.mod.imports(await (await sample.mod("export", what="league")).download())
    assert (await other.member("tournament show")).text == (
        await sample.member("tournament show")
    ).text


async def test_coming_back_to_a_swiss_keeps_a_forfeit_that_a_round_was_paired_on(sample):
    first = await begin(sample, ["Ana", "Ben", "Chloe", "Dev", "Eli", "Fay"], format="Swiss")
    *rest, (leaver, lucky) = games_in(first)
    await sample.play(*(f"{a} {b} A" for a, b in rest))
    for paired in False, True:
        await sample.mod.confirmed("player retire", player=leaver)
        if paired:
            await sample.mod("tournament next")
        await sample.mod.confirmed("player edit", player=leaver, retired=False)
        assert (await points(sample))[lucky] == paired
    assert "(left)" not in await sample.member("tournament show")


async def test_an_unpairable_round_offers_to_finish(sample):
    first = await begin(sample, ["Ana", "Ben", "Chloe", "Dev"], format="Swiss", rounds=3)
    assert "may run out" in first
    for a, b in games_in(first):
        await sample.mod.record(a, b, "A")
    for name in games_in(first)[1]:
        await sample.mod("tournament withdraw", player=name)
    offer = await sample.mod("tournament next")
    assert "no legal pairing" in offer
    assert "Cup, on 1." in await sample.mod.click(offer, "Confirm")
    assert "is over" in await sample.mod("tournament next")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"rounds": 3}, "Only a Swiss"),
        ({"tiebreaks": "wins, luck"}, "luck is not a tie-break"),
        ({"draw": 2}, "between them"),
    ],
)
async def test_a_tournament_that_makes_no_sense(club, options, words):
    assert words in await club.mod("tournament create", name="Cup", **options)


async def test_limits_and_suggestions(sample, monkeypatch):
    assert "rounds:2" in await begin(sample, ["Ana", "Ben", "Dev"], format="Swiss", rounds=4)
    monkeypatch.setattr(entrants, "MOST_IN_SWISS", 3)
    assert "at most 3" in await sample.mod("tournament enter", player="Gus")
    found = await sample.mod.suggestions("tournament create", "tiebreaks", "wins, b")
    assert found == ["wins, Buchholz"]
