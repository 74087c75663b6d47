CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE campaigns (
    id         INTEGER PRIMARY KEY,
    guild      INTEGER NOT NULL,
    ready      INTEGER NOT NULL,  -- 0 while an import is still writing it
    deleted_at INTEGER,
    body       TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- A being that has left the game stays with live = 0, so that history can still name it.
CREATE TABLE records (
    campaign INTEGER NOT NULL,
    key      TEXT NOT NULL,
    live     INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, key)
);

CREATE TABLE journal (
    seq           INTEGER PRIMARY KEY,
    id            INTEGER NOT NULL UNIQUE,
    campaign      INTEGER NOT NULL,
    author        INTEGER NOT NULL,
    audience      INTEGER NOT NULL,
    investigation INTEGER NOT NULL,
    clock         INTEGER NOT NULL,
    stands        INTEGER,  -- the seq at which it last took effect; NULL once it is taken back
    undoable      INTEGER NOT NULL,
    reason        TEXT NOT NULL,
    events        TEXT NOT NULL,
    links         TEXT NOT NULL,
    changes       TEXT NOT NULL
);
CREATE INDEX journal_by_campaign ON journal (campaign);
CREATE INDEX journal_to_undo ON journal (campaign, stands) WHERE undoable AND stands IS NOT NULL;

-- Which beings each entry names, and the part that they played in it.
CREATE TABLE appearances (
    campaign INTEGER NOT NULL,
    being    INTEGER NOT NULL,
    seq      INTEGER NOT NULL,
    part     INTEGER NOT NULL,
    PRIMARY KEY (campaign, being, seq)
) WITHOUT ROWID;

-- Running sums of each player's public dice.
CREATE TABLE tallies (
    campaign INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    sides    INTEGER NOT NULL,
    rolls    INTEGER NOT NULL,
    total    INTEGER NOT NULL,
    PRIMARY KEY (campaign, player, sides)
) WITHOUT ROWID;

-- Messages that keep themselves current: the board, and calls.
CREATE TABLE posts (
    campaign INTEGER NOT NULL,
    key      TEXT NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    PRIMARY KEY (campaign, key)
) WITHOUT ROWID;

-- What a user has entered so far, waiting behind a button.
CREATE TABLE drafts (
    id       INTEGER PRIMARY KEY,
    guild    INTEGER NOT NULL,
    author   INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    body     TEXT NOT NULL
);

CREATE TABLE notes (
    seq           INTEGER PRIMARY KEY,
    campaign      INTEGER NOT NULL,
    deleted       INTEGER NOT NULL,
    audience      INTEGER NOT NULL,
    size          INTEGER NOT NULL,
    id            INTEGER NOT NULL UNIQUE,
    author        INTEGER NOT NULL,
    author_name   TEXT NOT NULL,
    kind          TEXT NOT NULL,
    visibility    TEXT NOT NULL,
    investigation INTEGER NOT NULL,
    clock         INTEGER NOT NULL,
    written_at    INTEGER NOT NULL,
    text          TEXT NOT NULL
);
CREATE INDEX notes_by_campaign ON notes (campaign, deleted);

-- A beginning with no prefix index of its length is looked up in every server's notes, and short ones are in most.
CREATE VIRTUAL TABLE note_search USING fts5 (
    campaign, text, content = 'notes', content_rowid = 'seq', prefix = '1 2 3 4 5',
    tokenize = 'porter unicode61 remove_diacritics 2'
);
CREATE TRIGGER note_added AFTER INSERT ON notes BEGIN
    INSERT INTO note_search (rowid, campaign, text) VALUES (new.seq, new.campaign, new.text);
END;
CREATE TRIGGER note_erased AFTER DELETE ON notes BEGIN
    INSERT INTO note_search (note_search, rowid, campaign, text) VALUES ('delete', old.seq, old.campaign, old.text);
END;
CREATE TRIGGER note_edited AFTER UPDATE OF text ON notes WHEN old.text != new.text BEGIN
    INSERT INTO note_search (note_search, rowid, campaign, text) VALUES ('delete', old.seq, old.campaign, old.text);
    INSERT INTO note_search (rowid, campaign, text) VALUES (new.seq, new.campaign, new.text);
END;
