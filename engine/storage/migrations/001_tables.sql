CREATE TABLE meta (key TEXT PRIMARY KEY, value) WITHOUT ROWID;

-- Forgetting someone clears user and name, and changes nobody else's history.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    user INTEGER,
    name TEXT,
    UNIQUE (guild, user)
);
CREATE INDEX players_by_user ON players (user);

CREATE TABLE preferences (user INTEGER PRIMARY KEY, dms INTEGER NOT NULL, pings INTEGER NOT NULL);

CREATE TABLE last_options (
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    guild INTEGER NOT NULL,
    options TEXT NOT NULL,
    PRIMARY KEY (channel, game)
) WITHOUT ROWID;

CREATE TABLE editions (hash TEXT PRIMARY KEY, body TEXT NOT NULL);

-- The JSON in `document` is the truth. The columns before it repeat what queries need.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    game TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 0,
    wake_at REAL,
    ended_at REAL,
    ending TEXT,
    edition TEXT REFERENCES editions,
    rules_version INTEGER,
    state_version INTEGER,
    document TEXT NOT NULL DEFAULT '',
    hidden TEXT,
    state TEXT
);
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel) WHERE ending IS NULL;
CREATE INDEX tables_by_wake ON tables (wake_at, id) WHERE wake_at IS NOT NULL;
CREATE INDEX tables_by_guild ON tables (guild, ended_at);

-- `player` held the seat until `resigned_at`; each move's `maker` says when the AI stood in.
CREATE TABLE seats (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player INTEGER REFERENCES players,
    ai TEXT,
    level TEXT,
    resigned_at INTEGER,
    place INTEGER,
    score INTEGER,
    forfeit TEXT,
    won INTEGER,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_player ON seats (player) WHERE player IS NOT NULL;

CREATE TABLE moves (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat INTEGER,
    maker TEXT,
    move TEXT NOT NULL,
    events TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE messages (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    slot TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    serial INTEGER NOT NULL,
    PRIMARY KEY (table_id, slot)
) WITHOUT ROWID;

CREATE TABLE unpublished (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
