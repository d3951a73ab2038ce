-- What a server has chosen in /hobbit setup. `document` is a `ServerSettings`, as JSON.
CREATE TABLE server_settings (
    guild INTEGER PRIMARY KEY,
    document TEXT NOT NULL,
    role_pinged_at REAL -- in wall time
) WITHOUT ROWID;
