-- One guild's file. Points and scores are whole halves, days are date ordinals as they were in
-- the league's time zone, and moments are Unix seconds.

CREATE TABLE guild (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    moderator_role INTEGER,
    scrub_due INTEGER NOT NULL DEFAULT 0     -- something erased may still be in unused space
) STRICT;

-- Interactions that have written, so that one delivered twice counts once.
CREATE TABLE delivered (id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE league (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER UNIQUE,                  -- NULL for the main league
    season INTEGER NOT NULL DEFAULT 1,       -- the open one
    revision INTEGER NOT NULL DEFAULT 0,
    settings TEXT NOT NULL DEFAULT '{}',     -- JSON
    entries INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,        -- these two are sums over all its standings
    evenness INTEGER NOT NULL DEFAULT 0,
    last_game INTEGER NOT NULL DEFAULT 0,
    last_adjustment INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE season (
    league INTEGER NOT NULL,
    number INTEGER NOT NULL,
    rules TEXT NOT NULL DEFAULT '{}',        -- JSON
    first_day INTEGER NOT NULL DEFAULT 0,
    carry TEXT NOT NULL DEFAULT 'keep',      -- how ratings come in from the season before,
    toward INTEGER NOT NULL DEFAULT 1500,    -- and the default rating that this was chosen with
    PRIMARY KEY (league, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,    -- also the joining order
    league INTEGER NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,                       -- the name as compared
    account INTEGER,                         -- NULL for a guest
    start_rating INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,
    erased INTEGER NOT NULL DEFAULT 0,
    joined INTEGER NOT NULL,                 -- a season
    UNIQUE (league, key),
    UNIQUE (league, account)
) STRICT;

CREATE INDEX player_names ON player (league, key, retired);

-- Names that a player once had, or has in an imported file.
CREATE TABLE alias (
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    in_a_file INTEGER NOT NULL,
    PRIMARY KEY (player, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE merged (gone INTEGER PRIMARY KEY, kept INTEGER NOT NULL) STRICT;

-- What an import brought. The other columns are JSON, as `imports.Import` describes.
CREATE TABLE import (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL,
    whole_league INTEGER NOT NULL,
    games TEXT NOT NULL,
    adjustments TEXT NOT NULL,
    players TEXT NOT NULL,
    keys TEXT NOT NULL                       -- each game as the file had it, whatever happens to it
) STRICT;

-- The log, stored in playing order. It is the truth; the rest is derived from it.
CREATE TABLE entry (
    league INTEGER NOT NULL,
    season INTEGER NOT NULL,
    day INTEGER NOT NULL,
    sequence INTEGER NOT NULL,               -- the order of entry
    number INTEGER NOT NULL,                 -- games count up from 1, adjustments down from -1
    a INTEGER NOT NULL,
    b INTEGER NOT NULL,                      -- 0 in an adjustment
    outcome INTEGER NOT NULL,                -- A's: 2 won, 1 drew, 0 lost
    score_a INTEGER,
    score_b INTEGER,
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
    UNIQUE (league, number)
) STRICT, WITHOUT ROWID;

CREATE INDEX entry_by_a ON entry (a, season, day, sequence, b, outcome, void);
CREATE INDEX entry_by_b ON entry (b, season, day, sequence, a, outcome, void);

-- The audit trail. It holds players by id, so that a rename or an erasure reaches it.
CREATE TABLE change (
    id INTEGER PRIMARY KEY,
    league INTEGER NOT NULL,
    at INTEGER NOT NULL,
    by INTEGER,
    action TEXT NOT NULL,
    number INTEGER,                          -- the entry, if it is about one
    a INTEGER,                               -- the players, as they stood before
    b INTEGER,
    reason TEXT,
    detail TEXT NOT NULL                     -- JSON: an entry as it stood, or [before, after] values
) STRICT;

CREATE INDEX change_by_entry ON change (league, number);

-- A member's own result, until it is confirmed, withdrawn or too old.
CREATE TABLE report (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL,
    day INTEGER NOT NULL,
    a INTEGER NOT NULL,
    b INTEGER NOT NULL,
    outcome INTEGER NOT NULL,
    score_a INTEGER,
    score_b INTEGER,
    forfeit INTEGER NOT NULL,
    note TEXT,
    entered_by INTEGER NOT NULL,
    entered_at INTEGER NOT NULL,
    opponent INTEGER NOT NULL,               -- whichever of a and b did not report it
    event INTEGER,                           -- 0 for a friendly
    disputed INTEGER NOT NULL
) STRICT;

-- Each player's derived totals in a season.
CREATE TABLE standing (
    league INTEGER NOT NULL,
    season INTEGER NOT NULL,
    player INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    points INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    evenness INTEGER NOT NULL,
    expected INTEGER NOT NULL,
    retired INTEGER NOT NULL DEFAULT 0,      -- not derived: the player's, while the season is open
    PRIMARY KEY (league, season, player)
) STRICT, WITHOUT ROWID;

-- These hold all that decides who is listed, so that ranking never reads the rows.
CREATE INDEX standing_by_points
    ON standing (league, season, points DESC, player, retired, expected, wins, draws, losses);
CREATE INDEX standing_by_rating
    ON standing (league, season, rating DESC, player, retired, expected, wins, draws, losses, points);

CREATE TABLE event (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    league INTEGER NOT NULL,
    name TEXT NOT NULL,
    format TEXT NOT NULL,
    rules TEXT NOT NULL,                     -- JSON, of which the points and tie-breaks are used
    rounds INTEGER NOT NULL,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE entrant (
    league INTEGER NOT NULL,
    event INTEGER NOT NULL,
    player INTEGER NOT NULL,
    rating INTEGER NOT NULL,                 -- frozen at the start, or on a late entry
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (event, player)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairing (
    id INTEGER PRIMARY KEY,
    league INTEGER NOT NULL,
    event INTEGER NOT NULL,
    round INTEGER NOT NULL,
    a INTEGER NOT NULL,
    b INTEGER NOT NULL,                      -- 0 for a bye
    a_out INTEGER NOT NULL,                  -- withdrew before playing it
    b_out INTEGER NOT NULL,
    game INTEGER                             -- an entry's number
) STRICT;

CREATE INDEX pairing_by_event ON pairing (event);
CREATE INDEX pairing_by_players ON pairing (a, b);

CREATE TABLE board (
    league INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    digest TEXT NOT NULL,
    ranks TEXT NOT NULL,                     -- JSON
    told INTEGER NOT NULL
) STRICT;

-- A role that the league gives: to a band of ratings or, with no bounds, to the champion.
CREATE TABLE reward (
    role INTEGER PRIMARY KEY,
    league INTEGER NOT NULL,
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
CREATE TABLE notice (text TEXT PRIMARY KEY) STRICT;

INSERT INTO guild (id) VALUES (1);
INSERT INTO league (id) VALUES (1);
INSERT INTO season (league, number) VALUES (1, 1);
