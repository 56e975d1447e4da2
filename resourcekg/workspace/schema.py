"""The layout of the store. Step n of `MIGRATIONS` takes a store from format n to n + 1."""

MIGRATIONS = (
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE files (
        course TEXT NOT NULL,
        path TEXT NOT NULL,
        root TEXT NOT NULL,                  -- the folder, zip or single file that was scored
        digest TEXT NOT NULL DEFAULT '',     -- of the bytes last read with success
        problem TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (course, path)
    ) WITHOUT ROWID;

    CREATE TABLE resources (
        id INTEGER PRIMARY KEY,
        course TEXT NOT NULL DEFAULT '',     -- empty unless it comes from a scored file
        path TEXT NOT NULL,
        file TEXT NOT NULL DEFAULT '',
        title TEXT NOT NULL,
        type TEXT NOT NULL DEFAULT '',
        url TEXT NOT NULL DEFAULT '',
        digest TEXT NOT NULL DEFAULT '',     -- of its passages
        imported INTEGER NOT NULL DEFAULT 0,
        shared INTEGER NOT NULL DEFAULT 0,   -- with students, on the web pages
        removed INTEGER NOT NULL DEFAULT 0,  -- the row stays, so that its history can come back
        UNIQUE (path, course)
    );
    CREATE INDEX resources_by_file ON resources (course, file);
    CREATE INDEX resources_by_digest ON resources (digest);

    CREATE INDEX shared_resources ON resources (id) WHERE shared;
    CREATE TABLE resources_stamp AS SELECT randomblob(16) AS stamp;
    CREATE TRIGGER resource_added AFTER INSERT ON resources
        BEGIN UPDATE resources_stamp SET stamp = randomblob(16); END;
    CREATE TRIGGER resource_changed AFTER UPDATE ON resources
        BEGIN UPDATE resources_stamp SET stamp = randomblob(16); END;
    CREATE TRIGGER resource_deleted AFTER DELETE ON resources
        BEGIN UPDATE resources_stamp SET stamp = randomblob(16); END;
    CREATE TABLE contents (
        resource INTEGER PRIMARY KEY REFERENCES resources,
        passages TEXT NOT NULL,              -- JSON: [text, place, heading]
        facts TEXT NOT NULL                  -- JSON: what the graph's extractor found
    );

    CREATE TABLE scorers (key TEXT PRIMARY KEY, elements TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE scores (
        resource INTEGER PRIMARY KEY REFERENCES resources,
        scorer TEXT NOT NULL REFERENCES scorers,
        rows BLOB NOT NULL,                  -- one scoring.formula.ROW per element of the scorer
        classical REAL NOT NULL              -- the share of the text in classical Chinese
    );

    CREATE TABLE decisions (
        resource INTEGER NOT NULL REFERENCES resources,
        element TEXT NOT NULL,
        status TEXT NOT NULL,                -- confirmed or rejected
        passage TEXT NOT NULL,
        PRIMARY KEY (resource, element)
    );

    CREATE TABLE students (
        id INTEGER PRIMARY KEY,
        code TEXT NOT NULL UNIQUE,           -- the school's id for the student
        major TEXT NOT NULL DEFAULT '',
        year TEXT NOT NULL DEFAULT '',
        interests TEXT NOT NULL DEFAULT ''
    );

    CREATE TABLE events (
        student INTEGER NOT NULL,
        resource INTEGER NOT NULL,
        action INTEGER NOT NULL,             -- position in activity.events.ACTIONS
        time REAL NOT NULL,                  -- Unix seconds, or -infinity if undated
        rating REAL,
        count REAL NOT NULL,
        PRIMARY KEY (student, resource, action, time)
    ) WITHOUT ROWID;

    CREATE TABLE quiz_scores (
        student INTEGER NOT NULL REFERENCES students,
        subject TEXT NOT NULL,               -- a resource or a knowledge point, as the table named it
        resource INTEGER REFERENCES resources,
        time REAL NOT NULL,                  -- Unix seconds, or -infinity if undated
        share REAL NOT NULL,                 -- of full marks
        PRIMARY KEY (student, subject, time)
    ) WITHOUT ROWID;

    CREATE TABLE titles (                    -- what exports have called resources, other than by id
        title TEXT NOT NULL,
        course TEXT NOT NULL,                -- as given with the import, or empty
        resource INTEGER REFERENCES resources,  -- a stand-in or NULL until a file matches
        PRIMARY KEY (title, course)
    ) WITHOUT ROWID;

    CREATE TABLE statements (                -- the event behind each xAPI statement, in case it is voided
        id TEXT PRIMARY KEY,
        student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
        resource INTEGER NOT NULL,
        action INTEGER NOT NULL,
        time REAL NOT NULL,
        subject TEXT                         -- of its quiz score, if it has one
    ) WITHOUT ROWID;
    CREATE TABLE voided (id TEXT PRIMARY KEY) WITHOUT ROWID;

    CREATE TABLE knowledge_points (
        course TEXT NOT NULL,
        trail TEXT NOT NULL,                 -- JSON: its ancestors' names, then its own
        details TEXT NOT NULL,               -- JSON: the workbook's other cells
        UNIQUE (course, trail)
    );

    CREATE TABLE links (
        student INTEGER PRIMARY KEY REFERENCES students,
        token TEXT UNIQUE                    -- NULL once revoked
    );
    CREATE TABLE friends (
        student INTEGER NOT NULL REFERENCES students,
        friend INTEGER NOT NULL REFERENCES students,
        PRIMARY KEY (student, friend)
    ) WITHOUT ROWID;

    CREATE TABLE relations (
        head TEXT NOT NULL,
        relation TEXT NOT NULL,
        tail TEXT NOT NULL,
        head_resource INTEGER REFERENCES resources,
        tail_resource INTEGER REFERENCES resources,
        PRIMARY KEY (head, relation, tail)
    ) WITHOUT ROWID;
    """,
)

FORMAT = len(MIGRATIONS)
