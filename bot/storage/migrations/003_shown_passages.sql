-- Format 3.


-- A card's fields are now a JSON list.
DROP TRIGGER post_added;
DROP TRIGGER post_erased;
DROP INDEX live_posts;
ALTER TABLE posts RENAME TO old_posts;
CREATE TABLE posts (
    campaign INTEGER NOT NULL,
    subject  INTEGER NOT NULL,
    message  INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    card     TEXT NOT NULL,
    fields   TEXT NOT NULL,
    live     INTEGER NOT NULL,
    drawn    INTEGER NOT NULL,
    PRIMARY KEY (campaign, subject, message)
) WITHOUT ROWID;
INSERT INTO posts
SELECT campaign, subject, message, channel,
       iif(card = 'prompt' AND subject IN (SELECT id FROM journal), 'used-prompt', card),
       iif(card IN ('result', 'turn', 'opening'), json_array(shows, subject), json_array(shows)), live, drawn
FROM old_posts;
DROP TABLE old_posts;
CREATE INDEX live_posts ON posts (campaign) WHERE live > 0;
CREATE TRIGGER post_added AFTER INSERT ON posts BEGIN
    UPDATE usage SET bytes = bytes + 60 WHERE campaign = new.campaign;
END;
CREATE TRIGGER post_erased AFTER DELETE ON posts BEGIN
    UPDATE usage SET bytes = bytes - 60 WHERE campaign = old.campaign;
END;


-- The key that makes a tap, or a draft, lead to one action. Before, such an action took its draft's id.
ALTER TABLE journal ADD COLUMN once INTEGER;
UPDATE journal SET once = id WHERE id IN (SELECT id FROM drafts);
CREATE UNIQUE INDEX journal_once ON journal (campaign, once) WHERE once IS NOT NULL AND stands IS NOT NULL;

-- A reroll of a whole roll has a row too, with no being, so that the first roll can read "(rerolled)".
INSERT INTO rerolls (campaign, entry, seq, being)
SELECT campaign, json_extract(links, '$.undone[0]'), seq, 0 FROM journal
WHERE kind = 2 AND json_valid(links) AND json_extract(links, '$.undone[0]');

-- Each user's display name, as it was last seen, or '' if it has not been.
ALTER TABLE participants ADD COLUMN name TEXT NOT NULL DEFAULT '';
-- The ids of the last two visits in which they opened their casebook.
ALTER TABLE participants ADD COLUMN looked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE participants ADD COLUMN looked_before INTEGER NOT NULL DEFAULT 0;
DROP TRIGGER author_noted;
DROP TRIGGER trace_noted;
CREATE TRIGGER author_noted AFTER INSERT ON journal BEGIN
    INSERT OR IGNORE INTO participants (campaign, user) VALUES (new.campaign, new.author);
END;
CREATE TRIGGER trace_noted AFTER INSERT ON traces BEGIN
    INSERT OR IGNORE INTO participants (campaign, user) VALUES (new.campaign, new.user);
END;

-- Most changes move a number and leave the size as it was.
DROP TRIGGER record_changed;
CREATE TRIGGER record_changed AFTER UPDATE OF body ON records
WHEN length(CAST(new.body AS BLOB)) != length(CAST(old.body AS BLOB)) BEGIN
    UPDATE usage SET bytes = bytes + length(CAST(new.body AS BLOB)) - length(CAST(old.body AS BLOB))
    WHERE campaign = new.campaign;
END;
