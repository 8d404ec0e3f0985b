-- One guild's file, in today's format. Points and scores are whole halves, days are date ordinals
-- as they were in the league's time zone, and moments are Unix seconds.
--
-- The foreign keys are what merging and deleting go by. A key to a player that cascades is on a
-- row that belongs to them; one that does nothing is on a row that keeps them in the league.

CREATE TABLE guild (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    lineage INTEGER NOT NULL,                -- shared with its backups, in which ids mean the same
    moderator_role INTEGER,
    scrub_due INTEGER NOT NULL DEFAULT 0     -- as `scrubbing.Due` describes
) STRICT;

-- Interactions that have written, so that one delivered twice counts once.
CREATE TABLE delivered (id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE league (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER UNIQUE,                  -- NULL for the main league
    season INTEGER NOT NULL DEFAULT 1,       -- the open one
    revision INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(settings)),
    entries INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,        -- these two are sums over all its standings
    evenness INTEGER NOT NULL DEFAULT 0,
    last_game INTEGER NOT NULL DEFAULT 0,    -- these two never go down
    last_adjustment INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE season (
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    number INTEGER NOT NULL,
    rules TEXT NOT NULL DEFAULT '{}' CHECK (json_valid(rules)),
    first_day INTEGER NOT NULL DEFAULT 0,
    carry TEXT NOT NULL DEFAULT 'keep',      -- how ratings come in from the season before,
    toward INTEGER NOT NULL DEFAULT 1500,    -- and the default rating that this was chosen with
    ordered_by TEXT,                         -- once closed; with NULL then, it is won on points
    honours TEXT,                            -- derived once closed; NULL until it is worked out
    PRIMARY KEY (league, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,    -- also the joining order
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    name TEXT NOT NULL,                      -- once erased, the number of the placeholder
    key TEXT NOT NULL,                       -- the name as compared
    account INTEGER,                         -- NULL for a guest
    start_rating INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,      -- as `players.Retired` describes
    erased INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL,                 -- a season
    since INTEGER NOT NULL,                  -- the day that they joined or came back
    UNIQUE (league, key),
    UNIQUE (league, account),
    FOREIGN KEY (league, joined) REFERENCES season
) STRICT;

CREATE INDEX player_names ON player (league, key, retired);

-- Names that a player once had, or has in an imported file.
CREATE TABLE alias (
    player INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    name TEXT NOT NULL,
    in_a_file INTEGER NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

-- A season in which a player came back, and so is on its table like a newcomer.
CREATE TABLE comeback (
    player INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    season INTEGER NOT NULL,
    PRIMARY KEY (player, season)
) STRICT, WITHOUT ROWID;

CREATE TABLE merged (
    gone INTEGER PRIMARY KEY,
    kept INTEGER NOT NULL REFERENCES player ON DELETE CASCADE
) STRICT;

-- What an import brought, as `imports.Import` describes.
CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    whole_league INTEGER NOT NULL,
    games TEXT NOT NULL CHECK (json_valid(games)),
    adjustments TEXT NOT NULL CHECK (json_valid(adjustments)),
    players TEXT NOT NULL CHECK (json_valid(players)),
    lessons TEXT NOT NULL CHECK (json_valid(lessons))  -- how to read the next file like it
) STRICT;

-- What an import changed of what was here already, as `revisions.Kind` describes.
CREATE TABLE revision (
    import INTEGER NOT NULL REFERENCES import ON DELETE CASCADE,
    kind TEXT NOT NULL,
    subject INTEGER NOT NULL,
    was TEXT NOT NULL CHECK (json_valid(was)),
    PRIMARY KEY (import, kind, subject)
) STRICT, WITHOUT ROWID;

-- The log, stored in playing order. It is the truth; the rest is derived from it.
CREATE TABLE entry (
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    season INTEGER NOT NULL,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,               -- the order of entry
    number INTEGER NOT NULL,                 -- games count up from 1, adjustments down from -1
    kind TEXT NOT NULL,
    a INTEGER REFERENCES player,             -- neither, in a game that has seats
    b INTEGER REFERENCES player,
    outcome INTEGER NOT NULL CHECK (outcome BETWEEN 0 AND 3),  -- as `results.Result` describes
    score_a INTEGER,
    score_b INTEGER,
    detail TEXT,
    forfeit INTEGER NOT NULL,
    points INTEGER NOT NULL,                 -- what an adjustment gives
    void INTEGER NOT NULL,
    note TEXT,
    entered_by INTEGER,
    entered_at INTEGER NOT NULL,
    -- Derived, except that an adjustment's change_a is given.
    before_a INTEGER NOT NULL,
    before_b INTEGER NOT NULL,
    change_a INTEGER NOT NULL,
    change_b INTEGER NOT NULL,
    PRIMARY KEY (league, season, day, sequence),
    UNIQUE (league, number),
    FOREIGN KEY (league, season) REFERENCES season,
    CHECK (kind = 'game' AND (a IS NULL) = (b IS NULL)
           OR kind IN ('adjustment', 'carried') AND a NOT NULL AND b IS NULL)
) STRICT, WITHOUT ROWID;

CREATE INDEX entry_by_a ON entry (a, season, day, sequence, b, outcome, void) WHERE a NOT NULL;
CREATE INDEX entry_by_b ON entry (b, season, day, sequence, a, outcome, void) WHERE b NOT NULL;

-- The players of a game that is not one against one, as `sides.Seat` describes.
CREATE TABLE seat (
    league INTEGER NOT NULL,
    season INTEGER NOT NULL,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    seat INTEGER NOT NULL,                   -- from 0, side by side
    player INTEGER NOT NULL REFERENCES player,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL,
    -- Derived.
    before INTEGER NOT NULL,
    change INTEGER NOT NULL,
    result INTEGER NOT NULL,                 -- a loss, a draw or a win for this player
    PRIMARY KEY (league, season, day, sequence, seat),
    FOREIGN KEY (league, season, day, sequence) REFERENCES entry ON UPDATE CASCADE ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX seat_by_player ON seat (player, season, day, sequence, side);

-- A game as the club's sheet last had it, to compare the next version of the sheet with.
CREATE TABLE sheet_row (
    league INTEGER NOT NULL,
    number INTEGER NOT NULL,
    sheet INTEGER NOT NULL,                  -- the same for every version of one sheet
    line REAL NOT NULL,                      -- only for the order, so that a row can go between two
    note INTEGER,                            -- a checksum; NULL if it is not known
    day INTEGER NOT NULL,                    -- with no date in the sheet, the day that it first got
    a INTEGER NOT NULL,                      -- the players may have been merged or removed since
    b INTEGER,
    outcome INTEGER NOT NULL,
    score_a INTEGER,
    score_b INTEGER,
    detail TEXT,
    forfeit INTEGER NOT NULL,
    seats TEXT CHECK (seats IS NULL OR json_valid(seats)),
    PRIMARY KEY (league, number),
    FOREIGN KEY (league, number) REFERENCES entry (league, number) ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- The audit trail. It holds players by id, so that a rename or an erasure reaches it.
CREATE TABLE change (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    at INTEGER NOT NULL,
    by INTEGER,
    action TEXT NOT NULL,
    player INTEGER REFERENCES player ON DELETE CASCADE,  -- if it is about one
    number INTEGER,                                      -- the entry, if it is about one,
    a INTEGER REFERENCES player ON DELETE SET NULL,      -- and its players as they stood before
    b INTEGER REFERENCES player ON DELETE SET NULL,
    reason TEXT,
    detail TEXT NOT NULL CHECK (json_valid(detail)),  -- an entry as it stood, or [before, after]s
    FOREIGN KEY (league, number) REFERENCES entry (league, number) ON DELETE CASCADE
) STRICT;

CREATE INDEX change_by_entry ON change (league, number);
CREATE INDEX change_by_player ON change (player) WHERE player NOT NULL;
CREATE INDEX change_by_a ON change (a) WHERE a NOT NULL;
CREATE INDEX change_by_b ON change (b) WHERE b NOT NULL;

-- A member's own result. It stays until it has been settled and is a fortnight old.
CREATE TABLE report (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    day INTEGER NOT NULL,
    a INTEGER NOT NULL REFERENCES player,
    b INTEGER NOT NULL REFERENCES player,
    outcome INTEGER NOT NULL,
    score_a INTEGER,
    score_b INTEGER,
    detail TEXT,
    forfeit INTEGER NOT NULL,
    note TEXT,
    entered_by INTEGER NOT NULL,
    entered_at INTEGER NOT NULL,
    opponent INTEGER NOT NULL REFERENCES player,  -- whichever of a and b did not report it
    tournament INTEGER REFERENCES tournament,               -- NULL for a friendly
    twins INTEGER NOT NULL,                       -- how many it had when it was made
    state TEXT NOT NULL,
    game INTEGER,                                 -- once it has counted
    channel INTEGER,                              -- where it was made
    pinged INTEGER NOT NULL,                      -- the opponent has been told
    disputer INTEGER REFERENCES player ON DELETE SET NULL,  -- with sides, if an opponent did
    FOREIGN KEY (league, game) REFERENCES entry (league, number)
) STRICT;

CREATE INDEX report_by_game ON report (league, game);
CREATE INDEX report_by_a ON report (a);
CREATE INDEX report_by_b ON report (b);

-- With these, the report's a is whoever made it, and b is one of their opponents.
CREATE TABLE report_seat (
    report INTEGER NOT NULL REFERENCES report ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES player,
    side INTEGER NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (report, seat)
) STRICT, WITHOUT ROWID;

CREATE INDEX report_seat_by_player ON report_seat (player);

-- A message that the bot keeps true to its report, or to a tournament's entries.
CREATE TABLE post (
    message INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    report INTEGER REFERENCES report ON DELETE SET NULL,
    shown TEXT NOT NULL,                     -- the state that it shows
    entries_of INTEGER REFERENCES tournament ON DELETE CASCADE
) STRICT;

CREATE INDEX post_by_report ON post (report);

CREATE TABLE due (
    id INTEGER PRIMARY KEY,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    at INTEGER NOT NULL,
    task TEXT NOT NULL,
    report INTEGER REFERENCES report ON DELETE CASCADE,
    tournament INTEGER REFERENCES tournament ON DELETE CASCADE
) STRICT;

CREATE INDEX due_by_time ON due (at);
CREATE INDEX due_by_report ON due (report);

-- Each player's derived totals in a season.
CREATE TABLE standing (
    league INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    rating INTEGER NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    evenness INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    spare_draws INTEGER NOT NULL,
    spare_games INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,      -- not derived: the player's, while the season is open
    active INTEGER NOT NULL DEFAULT 0,       -- their latest day, kept only with `inactive_days`
    PRIMARY KEY (player, season),
    FOREIGN KEY (league, season) REFERENCES season ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

-- These hold all that decides who is listed, so that ranking never reads the rows.
CREATE INDEX standing_by_points ON standing (
    league, season, points DESC, player, retired, active, listed, wins, draws, losses);
CREATE INDEX standing_by_rating ON standing (
    league, season, rating DESC, player, retired, active, listed, wins, draws, losses, points);

CREATE TABLE tournament (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    rules TEXT NOT NULL CHECK (json_valid(rules)),  -- of which the points and tie-breaks are used
    rounds INTEGER NOT NULL,                 -- in a bracket, those of the winners' side
    state TEXT NOT NULL,
    third_place INTEGER NOT NULL,
    days INTEGER NOT NULL,                   -- for each round; 0 for no deadline
    channel INTEGER                          -- where its players are told of their games
) STRICT;

CREATE TABLE entrant (
    tournament INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES player,
    rating INTEGER NOT NULL,                 -- frozen at the start, or on a late entry
    withdrawn INTEGER NOT NULL,              -- as `table.Withdrawal` describes
    seed INTEGER NOT NULL,
    PRIMARY KEY (tournament, player)
) STRICT, WITHOUT ROWID;

-- A round of a Swiss that a player misses for half a point.
CREATE TABLE rest (
    player INTEGER NOT NULL REFERENCES player ON DELETE CASCADE,
    tournament INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    round INTEGER NOT NULL,
    PRIMARY KEY (player, tournament, round)
) STRICT, WITHOUT ROWID;

CREATE INDEX rest_by_tournament ON rest (tournament);

CREATE INDEX entrant_by_player ON entrant (player);

CREATE TABLE pairing (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL,
    tournament INTEGER NOT NULL REFERENCES tournament ON DELETE CASCADE,
    round INTEGER NOT NULL,
    a INTEGER NOT NULL REFERENCES player,
    b INTEGER REFERENCES player,             -- NULL for a bye
    published INTEGER,                       -- a day; with NULL, a game of any day fills it
    a_out INTEGER NOT NULL,                  -- withdrew before playing it
    b_out INTEGER NOT NULL,
    game INTEGER,
    slot INTEGER,                            -- in a bracket, where a and b are derived
    opened INTEGER,                          -- the day that its time runs from, if later than `published`
    through INTEGER,                         -- as `table.Pairing` describes
    told INTEGER NOT NULL DEFAULT 0,         -- as `deadlines.Told` describes
    former TEXT NOT NULL DEFAULT '[]' CHECK (json_valid(former)),  -- void games that it had before
    FOREIGN KEY (league, game) REFERENCES entry (league, number)
) STRICT;

CREATE INDEX pairing_by_tournament ON pairing (tournament);
CREATE INDEX pairing_by_players ON pairing (a, b);
CREATE INDEX pairing_by_b ON pairing (b);
CREATE INDEX pairing_by_game ON pairing (league, game);

CREATE TABLE board (
    league INTEGER UNIQUE REFERENCES league ON DELETE SET NULL,  -- NULL until it is taken down
    channel INTEGER NOT NULL,
    message INTEGER PRIMARY KEY,
    digest TEXT NOT NULL,
    ranks TEXT NOT NULL CHECK (json_valid(ranks)),
    season INTEGER NOT NULL,                 -- that the ranks are from
    told INTEGER NOT NULL
) STRICT;

-- A role that the league gives: to a band of ratings or, with no bounds, to the champion.
CREATE TABLE reward (
    role INTEGER PRIMARY KEY,
    league INTEGER NOT NULL REFERENCES league ON DELETE CASCADE,
    lowest INTEGER,
    highest INTEGER,
    told INTEGER NOT NULL
) STRICT;

-- Who has such a role. A row outlasts its reward until the role has been taken back.
CREATE TABLE holding (
    role INTEGER NOT NULL,
    account INTEGER NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (role, account)
) STRICT, WITHOUT ROWID;

-- For the next moderator who changes something.
CREATE TABLE notice (
    trouble TEXT NOT NULL,
    subject INTEGER NOT NULL,
    UNIQUE (trouble, subject)
) STRICT;

-- What each erasure did, by id alone, as `erasures.Step` describes. It outlasts the league.
CREATE TABLE erasure (
    id INTEGER PRIMARY KEY,
    person INTEGER NOT NULL,
    action TEXT NOT NULL,
    subject TEXT NOT NULL,
    cut TEXT NOT NULL CHECK (json_valid(cut)),
    UNIQUE (person, action, subject, cut)
) STRICT;

-- Words in other people's texts that may name someone erased, until a moderator has looked.
CREATE TABLE leftover (
    person INTEGER PRIMARY KEY,
    words TEXT NOT NULL CHECK (json_valid(words))
) STRICT;
