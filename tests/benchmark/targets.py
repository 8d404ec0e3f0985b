"""Each command's row, with the most that it may take against the floor and against a club."""

from tests.benchmark import commands as c
from tests.benchmark.commands import Site, asking, in_event, in_swiss
from tests.benchmark.report import OutOfReach

READ, WRITE, SIDES, MEMBER = 1.6, 2.25, 3, 25  # times the floor
FOUR, OTHER, WHOLE_LOG = 2, 5, None  # large against club
MODERATOR = None
TRANSLATED = 1.1  # times English
# docs/performance.md says why these two cannot be met.
TIE_BREAKS, IMPORT = OutOfReach(FOUR, held_to=OTHER), OutOfReach(6, held_to=14)

# /join is last because it makes the leagues grow.
EVERYDAY = {
    "`/odds`": (c.odds, READ, FOUR),
    "`/standings`": (c.standings, READ, FOUR),
    "`/history`": (c.history, READ, OTHER),
    "autocomplete": (c.autocomplete, READ, OTHER),
    "`/record`": (c.record, WRITE, FOUR),
    "`/standings` with three tie-breaks": (c.standings, READ, TIE_BREAKS),
    "`/join`": (c.join, WRITE, FOUR),
}
WITH_SIDES = {
    "`/record`, doubles": (c.record_doubles, SIDES),
    "`/game places`, eight players": (c.record_race, MEMBER),
    "`/odds`, doubles": (lambda site: site.ask("odds", "expected score", **c.teams(site)), MEMBER),
    "`/history` of a side": (
        asking("history", "", player=lambda s: c.teams(s)["player_a"]),
        MEMBER,
    ),
}
# The league's language, and Discord's name for it.
LANGUAGES = {"en": "en-GB", "de": "de", "es": "es-ES", "pt_BR": "pt-BR"}

OF_MEMBERS = {
    "`/standings`, last page": c.last_page,
    "`/standings`, ranking menu": c.ranking_menu,
    "`/history`, last page": c.history_page,
    "`/standings`, picture": c.picture,
    "`/profile`": asking("profile", "peak", player=Site.name),
    "`/calc game`": c.calc_game,
    "`/calc tournament`": c.calc_tournament,
    "`/help`": asking("help", "/join"),
    "`/record`, dated yesterday": asking(
        "record",
        "Played on",
        player_a=lambda s: s.names[0],
        player_b=lambda s: s.names[1],
        result="A",
        date="yesterday",
    ),
    "Confirm a report": c.report,
    "`/game show`": asking("game show", "recorded it", game=c.any_game),
    "`/game show`, autocomplete": asking("game show", "", focus="game", game=""),
    "`/game pending`": asking("game pending", "No reports"),
    "`/leave`": c.leave,
    "`/league rules`, to read": asking("league rules", "A win gives"),
    "`/season list`": asking("season list", "Season 1"),
    "`/tournament enter` and `withdraw`": c.enter_and_withdraw,
    "`/tournament show`": in_event("show", "Still to play"),
    "`/tournament ratings`": in_event("ratings", "Diff"),
    "`/tournament odds`": in_event("odds", "First"),
}
OF_MODERATORS = {
    "Undo": c.undo,
    "`/game bulk`, 20 games": c.bulk,
    "`/player edit`, a name": c.rename,
    "`/player adjust`": asking("player adjust", "+1", player=Site.name, points=1, reason="x"),
    "`/player retire`": c.retire,
    "`/player merge`, of a newcomer": c.merge,
    "`/league moderators`": asking("league moderators", "A moderator", clear=True),
    "`/league settings`": asking("league settings", "eports", member_reports=False),
    "`/league settings`, autocomplete": asking(
        "league settings", "", focus="time_zone", time_zone="par"
    ),
    "`/tournament create`": in_event(None, "", started=False),
    "`/tournament start`, 10 players": in_event("start", "Round 1", started=False),
    "`/tournament edit`": in_swiss("edit", "", days=3),
    "`/tournament pair`": in_swiss("pair", "Round 1", player_a="a", player_b="b"),
    "`/tournament bye`": in_swiss("bye", "misses", player="a", round=2),
    "`/tournament redo`": in_swiss("redo", "pairings"),
    "`/tournament finish`, the question": in_swiss("finish", "unplayed"),
    "`/tournament cancel`": in_event("", ""),
    "`/import file` and `undo`, one game": c.import_and_undo,
    "`/league log`": asking("league log", "<t:"),
    "`/league roles`, to read": asking("league roles", "no roles"),
    "`/league board`": asking("league board", "live board"),
    "`/record`, with a board": c.record,
}
# These read or copy the whole log, or every player.
OF_THE_WHOLE = {
    "`/game edit`, an early game": asking(
        "game edit", "Now:", game=c.any_game, result="B", note=lambda s: str(s.chance.random())
    ),
    "`/game void` or `restore`, an early game": c.void_and_restore,
    "`/player erase`": c.erase,
    "`/league rules`, to change": c.new_rules,
    "`/league setup`, the preview": asking("league setup", "", kind="Chess club"),
    "`/league create` and `delete`, which takes a backup": c.create_and_delete,
    "`/season close`": c.close_and_undo,
    "`/export` standings": asking("export", "Here it is"),
    "`/export` games": asking("export", "", what="games"),
    "`/export` league": asking("export", "", what="league"),
}
OTHERS = [
    (OF_MEMBERS, MEMBER, OTHER),
    (OF_THE_WHOLE, MODERATOR, WHOLE_LOG),
    (OF_MODERATORS, MODERATOR, OTHER),
]
