-- One guild's file. Points and scores are whole halves, days are date ordinals as they were in
-- the league's time zone, and moments are Unix seconds.

CREATE TABLE guild (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    moderator_role INTEGER
) STRICT;

-- Interactions that have written, so that one delivered twice counts once.
CREATE TABLE delivered (id INTEGER PRIMARY KEY) STRICT;

CREATE TABLE league (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    channel INTEGER UNIQUE,                  -- NULL for the main league
    season INTEGER NOT NULL DEFAULT 1,       -- the open one
    revision INTEGER NOT NULL DEFAULT 0,
    last_game INTEGER NOT NULL DEFAULT 0,
    last_adjustment INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE season (
    league INTEGER NOT NULL,
    number INTEGER NOT NULL,
    rules TEXT NOT NULL,                     -- JSON
    PRIMARY KEY (league, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE player (
    id INTEGER PRIMARY KEY AUTOINCREMENT,    -- also the joining order
    league INTEGER NOT NULL,
    name TEXT NOT NULL,
    key TEXT NOT NULL,                       -- the name as compared
    account INTEGER,                         -- NULL for a guest
    start_rating INTEGER NOT NULL,
    UNIQUE (league, key),
    UNIQUE (league, account)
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
    PRIMARY KEY (league, season, player)
) STRICT, WITHOUT ROWID;

CREATE INDEX standing_by_points ON standing (league, season, points DESC, player);
CREATE INDEX standing_by_rating ON standing (league, season, rating DESC, player);

INSERT INTO guild (id) VALUES (1);
INSERT INTO league (id) VALUES (1);
INSERT INTO season (league, number, rules) VALUES (1, 1, '{}');
