"""Random sequences of commands always leave the table that the naive model gives."""

import itertools
import random
import re
from datetime import timedelta

import pytest

from bot.league.checking import check_file
from tests.club import Club, letters
from tests.model import Entry, Model, Player, Season

RESULTS = {"A": 1, "B": 0, "draw": 0.5, "3-1": 1, "0-2": 0, "½-½": 0.5}
STEPS = 200


class Run:
    """Each step does the same thing to the bot and to the model."""

    def __init__(self, club, seed):
        self.club, self.model, self.chance = club, Model(), random.Random(seed)
        self.names = map(letters, itertools.count())

    async def do(self, command, /, **options):
        answer = await self.club.mod.confirmed(command, **options)
        assert not answer.private or "Erased." in answer, answer
        return answer

    def playing(self):
        return [player for player in self.model.players if not player.retired]

    def anyone(self, count=1):
        return self.chance.sample([p for p in self.model.players if not p.erased], count)

    def day(self):
        return self.club.env.now().date() - timedelta(self.chance.choice([0, 0, 0, 1, 2, 30]))

    def log(self, entry):
        entry.season = self.model.season_of(entry.day)
        self.model.entries.append(entry)

    def new_game(self, day):
        a, b = self.chance.sample(self.playing(), 2)
        result = self.chance.choice(list(RESULTS))
        self.log(game := Entry(day, a, b, RESULTS[result]))
        return game, result

    def old_game(self):
        """Half the time a recent one, which is replayed from the other end."""
        games = list(enumerate(self.model.games, 1))
        return self.chance.choice(games[-3:] if self.chance.random() < 0.5 else games)

    async def join(self):
        if len(self.playing()) < 12:
            player = Player(next(self.names), self.chance.randint(1000, 2000))
            if self.chance.random() < 0.5:
                player.person = self.club.person(player.name)
                await player.person("join", rating=player.rating)
            else:
                await self.do("join", name=player.name, rating=player.rating, points=2.5)
                self.log(Entry(self.club.env.now().date(), player, points=2.5))
            player.joined = len(self.model.seasons) - 1
            self.model.players.append(player)

    async def record(self):
        game, result = self.new_game(self.day())
        game.forfeit = self.chance.random() < 0.15
        sides = {"player_a": game.a.name, "player_b": game.b.name}
        await self.do("record", **sides, result=result, date=str(game.day), forfeit=game.forfeit)

    async def report(self):
        game, result = self.new_game(self.club.env.now().date())
        answer = await (game.a.person or self.club.mod).record(game.a.name, game.b.name, result)
        if game.a.person:
            await (game.b.person or self.club.mod).click(answer, "Confirm")

    async def bulk(self):
        day, mod = self.day(), self.club.mod
        games = [self.new_game(day) for _ in range(3)]
        text = "\n".join(f"{game.a.name} {game.b.name} {result}" for game, result in games)
        await mod.click(await mod.submit(await mod("game bulk"), text, str(day)), "Confirm")

    async def edit(self):
        number, game = self.old_game()
        game.a, game.b = self.anyone(2)
        result, game.forfeit = self.chance.choice(list(RESULTS)), not game.forfeit
        game.score, day = RESULTS[result], self.chance.choice([game.day, self.day()])
        if day != game.day:
            game.day, game.season = day, self.model.season_of(day)
        options = {"player_a": game.a.name, "player_b": game.b.name, "date": str(game.day)}
        await self.do("game edit", game=number, result=result, forfeit=game.forfeit, **options)

    async def void(self):
        number, game = self.old_game()
        if game.a is not game.b:
            await self.do("game restore" if game.void else "game void", game=number)
            game.void = not game.void

    async def adjust(self):
        entry = Entry(self.club.env.now().date(), *self.anyone())
        entry.points, entry.rating = self.chance.choice([-2, 0.5]), self.chance.randint(-50, 50)
        amounts = {"points": entry.points, "rating": entry.rating}
        entry.message = await self.do("player adjust", player=entry.a.name, reason="x", **amounts)
        self.log(entry)

    async def undo_adjustment(self):
        if entries := [entry for entry in self.model.entries if entry.message]:
            entry = self.chance.choice(entries)
            answer = await self.club.mod.click(entry.message, "Restore" if entry.void else "Undo")
            if "Confirm" in answer.buttons:
                await self.club.mod.click(answer, "Confirm")
                entry.message = None
            entry.void = not entry.void

    async def edit_player(self):
        [player] = self.anyone()
        old, player.name, player.rating = (
            player.name,
            next(self.names),
            self.chance.randint(900, 999),
        )
        await self.do("player edit", player=old, name=player.name, rating=player.rating)

    async def retire_or_return(self):
        [player] = self.anyone()
        if player.person:
            await player.person("join" if player.retired else "leave")
        else:
            await self.do("player edit", player=player.name, retired=not player.retired)
        player.retired = not player.retired

    async def merge(self):
        gone, kept = self.anyone(2)
        if gone.person and kept.person:
            return
        await self.do("player merge", player=gone.name, into=kept.name)
        players = self.model.players
        for number, season in enumerate(self.model.seasons):
            present = {gone, kept} & self.model.play(number)[1].keys()
            off = present and present <= season.retired
            season.retired = season.retired - {kept} | ({kept} if off else set())
        kept.joined = min(kept.joined, gone.joined)
        place = min(players.index(gone), players.index(kept))
        players[:] = [p for p in players if p not in (gone, kept)]
        players.insert(place, kept)
        kept.person, kept.retired = kept.person or gone.person, kept.retired and gone.retired
        for entry in self.model.entries:
            entry.a, entry.b = (kept if side is gone else side for side in (entry.a, entry.b))
            entry.void |= entry.a is entry.b

    async def erase(self):
        [player] = self.anyone()
        answer = await self.do("player erase", player=player.name)
        player.name = re.search(r"Erased \d+", answer.text)[0]
        player.retired = player.erased = True

    async def change_rules(self):
        pick = self.chance.choice
        changes = {"k": self.chance.randint(1, 100), "divisor": self.chance.randint(100, 1000)}
        changes |= {"win": pick([1, 2]), "draw": pick([0.5, 1]), "min_games": pick([0, 0, 2])}
        changes |= {"newcomer_k": pick([50, 99]), "newcomer_games": pick([0, 3])}
        await self.do("league rules", **changes)
        self.model.seasons[-1].rules |= changes

    async def change_tiebreaks(self):
        order = self.chance.sample(
            ["head-to-head", "wins", "Buchholz", "Sonneborn-Berger", "rating"], 2
        )
        await self.club.use_tiebreaks(*order)
        self.model.seasons[-1].rules["tiebreaks"] = order

    async def close_or_reopen(self):
        model, number = self.model, len(self.model.seasons) - 1
        if any(entry.b for entry in model.counting(number)):
            carry, season = self.chance.choice(["keep", "halfway", "reset"]), model.seasons[-1]
            await self.do("season close", ratings=carry)
            season.retired = {player for player in model.players if player.retired}
            model.seasons.append(Season(self.club.env.now().date(), carry, dict(season.rules)))
            if self.chance.random() < 0.3:
                await self.retire_or_return()
                await self.close_or_reopen()
        elif number and not model.counting(number):
            await self.do("season close", undo=True)
            model.seasons.pop()
            for player in model.players:
                player.joined = min(player.joined, number - 1)
            for entry in model.entries:
                entry.season = min(entry.season, number - 1)

    async def wait(self):
        await self.club.days_pass(1)

    async def step(self):
        while len(self.playing()) < 4:
            await self.join()
        common = [self.record, self.edit, self.void, self.wait]
        rare = [self.join, self.report, self.bulk, self.adjust, self.undo_adjustment]
        rare += [self.edit_player, self.retire_or_return, self.merge, self.erase]
        rare += [self.change_rules, self.change_tiebreaks, self.close_or_reopen]
        step = self.chance.choice(common * 3 + rare) if self.model.games else self.record
        await step()
        return step.__name__


async def every_table(club, seasons):
    return [(await club.member("standings", season=n + 1)).text for n in range(seasons)]


@pytest.mark.parametrize("seed", range(4))
async def test_the_bot_always_matches_the_model(club, seed):
    run, done = Run(club, seed), []
    await club.mod("league settings", member_reports=True)
    for _ in range(STEPS):
        done.append(await run.step())
        for season in {len(run.model.seasons) - 1, run.chance.randrange(len(run.model.seasons))}:
            shown = await club.member("standings", season=season + 1)
            assert (shown.rows if "```" in shown else []) == run.model.table(season), done
        assert check_file(club.file) == [], done

    # Whatever the league has become, its export gives the same league on another server.
    other, seasons = Club(club.env, club.data), len(run.model.seasons)
    await other.mod.imports(await (await club.mod("export", what="league")).download())
    assert await every_table(other, seasons) == await every_table(club, seasons)
    assert (await other.member("history")).text == (await club.member("history")).text
    assert check_file(other.file) == []
