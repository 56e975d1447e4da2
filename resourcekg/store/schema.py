"""The tables of the store, in its present format."""

FORMAT = 2

_COURSE = "REFERENCES courses ON DELETE CASCADE"
_RESOURCE = "REFERENCES resources ON DELETE CASCADE"
_STUDENT = "REFERENCES students ON DELETE CASCADE"
_NEW_STAMP = "BEGIN UPDATE resources_stamp SET stamp = randomblob(16); END"

# With AUTOINCREMENT an id is never given out twice, so nothing can inherit another's records.
# A unique index takes two NULLs for different values, hence ifnull(course, 0).
# A `source` is the import that told of a row, or a constant of store.overlap. Students, events and marks are
# settled from their `told_` tables, so that any import can be taken back.
STATEMENTS = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    """CREATE TABLE courses (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL UNIQUE,
        discipline TEXT NOT NULL DEFAULT '', -- where the teacher has set it
        proposal TEXT                        -- JSON: the last proposed outline, once the teacher has her own
    )""",
    f"""CREATE TABLE roots (                 -- the folders, zips and single files that were scored
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        course INTEGER NOT NULL {_COURSE},
        location TEXT NOT NULL,              -- absolute; for an upload, inside the workspace
        prefix TEXT NOT NULL DEFAULT '',     -- of its files' paths in the course
        unfinished INTEGER NOT NULL DEFAULT 0
    )""",
    f"""CREATE TABLE files (
        course INTEGER NOT NULL {_COURSE},
        path TEXT NOT NULL,
        root INTEGER NOT NULL REFERENCES roots ON DELETE CASCADE,
        reading TEXT NOT NULL,               -- a store.courses.Reading
        digest TEXT NOT NULL,                -- of the bytes that were read
        reader TEXT NOT NULL,                -- the version that read them
        problem TEXT,                        -- JSON
        PRIMARY KEY (course, path)
    ) WITHOUT ROWID""",
    """CREATE TABLE deleted (                -- files that a root still holds, but the course is to do without
        root INTEGER NOT NULL REFERENCES roots ON DELETE CASCADE,
        path TEXT NOT NULL,
        time REAL NOT NULL,
        PRIMARY KEY (root, path)
    ) WITHOUT ROWID""",
    f"""CREATE TABLE former_outlines (       -- all JSON: what deleting some files did to the outline
        id INTEGER PRIMARY KEY,
        course INTEGER NOT NULL {_COURSE},
        paths TEXT NOT NULL,
        old TEXT NOT NULL,
        new TEXT NOT NULL,
        entries TEXT NOT NULL                -- the chapter that each had
    )""",
    f"""CREATE TABLE admitted (              -- files that the teacher says are material, whatever they look like
        course INTEGER NOT NULL {_COURSE},
        path TEXT NOT NULL,
        digest TEXT NOT NULL,                -- of the bytes that she vouched for, or that were read last
        PRIMARY KEY (course, path)
    ) WITHOUT ROWID""",
    f"""CREATE TABLE discarded (             -- files about students that are listed, though no root has them
        course INTEGER NOT NULL {_COURSE},
        path TEXT NOT NULL,                  -- without names and numbers
        problem TEXT NOT NULL,               -- JSON
        PRIMARY KEY (course, path)
    ) WITHOUT ROWID""",
    f"""CREATE TABLE resources (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        course INTEGER {_COURSE},
        path TEXT NOT NULL,
        file TEXT NOT NULL DEFAULT '',
        title TEXT NOT NULL,                 -- as shown
        own_title TEXT NOT NULL DEFAULT '',  -- as its file has it
        type TEXT NOT NULL DEFAULT '',
        url TEXT NOT NULL DEFAULT '',
        digest TEXT NOT NULL DEFAULT '',     -- of its passages
        file_digest TEXT NOT NULL DEFAULT '',
        sketch BLOB NOT NULL DEFAULT x'',    -- see text.likeness
        catalogued INTEGER NOT NULL DEFAULT 0,
        numbered INTEGER NOT NULL DEFAULT 0,
        material INTEGER NOT NULL DEFAULT 1,
        shared INTEGER NOT NULL DEFAULT 0,
        shared_notes INTEGER NOT NULL DEFAULT 0,  -- with its speaker notes, hidden slides and comments
        removed INTEGER NOT NULL DEFAULT 0   -- the row stays, so that its history can come back
    )""",
    "CREATE UNIQUE INDEX present_resources ON resources (path, ifnull(course, 0)) WHERE NOT removed",
    "CREATE INDEX removed_resources ON resources (course) WHERE removed",
    "CREATE INDEX resources_by_file ON resources (course, file)",
    "CREATE INDEX shared_resources ON resources (id) WHERE shared",
    f"""CREATE TABLE former_paths (
        resource INTEGER NOT NULL {_RESOURCE},
        path TEXT NOT NULL,
        UNIQUE (resource, path)
    )""",
    "CREATE TABLE resources_stamp AS SELECT randomblob(16) AS stamp",
    f"CREATE TRIGGER resource_added AFTER INSERT ON resources {_NEW_STAMP}",
    f"CREATE TRIGGER resource_changed AFTER UPDATE ON resources {_NEW_STAMP}",
    f"CREATE TRIGGER resource_deleted AFTER DELETE ON resources {_NEW_STAMP}",
    f"CREATE TRIGGER course_renamed AFTER UPDATE OF name ON courses {_NEW_STAMP}",
    f"""CREATE TABLE contents (              -- all JSON
        resource INTEGER PRIMARY KEY {_RESOURCE},
        passages TEXT NOT NULL,
        headings TEXT NOT NULL,
        facts TEXT NOT NULL,
        declarations TEXT NOT NULL
    )""",
    "CREATE TABLE scorers (key TEXT PRIMARY KEY, elements TEXT NOT NULL) WITHOUT ROWID",
    f"""CREATE TABLE scores (
        resource INTEGER PRIMARY KEY {_RESOURCE},
        scorer TEXT NOT NULL REFERENCES scorers,
        classical REAL NOT NULL,             -- the share of the text in classical Chinese
        partial INTEGER NOT NULL,            -- it lacks candidates that its chapters need
        rows BLOB NOT NULL,                  -- a scoring.formula.ROW for each element of the scorer
        candidates BLOB NOT NULL             -- one for each passage and element that can be suggested
    )""",
    f"""CREATE TABLE chapters (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        course INTEGER NOT NULL {_COURSE},
        position INTEGER NOT NULL,
        title TEXT NOT NULL,
        sections TEXT NOT NULL,              -- JSON
        points TEXT NOT NULL                 -- JSON
    )""",
    "CREATE INDEX chapters_by_course ON chapters (course, position)",
    f"""CREATE TABLE verdicts (              -- a matrix.entry.Verdict
        entry TEXT NOT NULL UNIQUE,
        status TEXT NOT NULL,
        origin TEXT NOT NULL,
        element TEXT NOT NULL,
        resource INTEGER {_RESOURCE},
        position INTEGER NOT NULL,
        passage TEXT NOT NULL,
        quotation TEXT NOT NULL,
        wording TEXT NOT NULL,               -- JSON
        course INTEGER {_COURSE},
        chapter INTEGER REFERENCES chapters ON DELETE SET NULL
    )""",
    "CREATE INDEX verdicts_by_resource ON verdicts (resource)",
    "CREATE INDEX verdicts_by_chapter ON verdicts (chapter) WHERE chapter IS NOT NULL",
    """CREATE TABLE printed (                -- the lines of the tables that the product has written
        digest TEXT PRIMARY KEY
    ) WITHOUT ROWID""",
    """CREATE TABLE outputs (                -- the files that the product has written
        place TEXT NOT NULL,                 -- a keyed hash of the path, which may hold a student's name
        digest TEXT NOT NULL,                -- of the bytes
        PRIMARY KEY (place, digest)
    ) WITHOUT ROWID""",
    """CREATE TABLE imports (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        kind TEXT NOT NULL,
        file TEXT NOT NULL,
        size INTEGER NOT NULL,               -- in records
        time REAL NOT NULL,
        course INTEGER REFERENCES courses ON DELETE SET NULL,
        digest TEXT NOT NULL,                -- of the file
        options TEXT NOT NULL                -- a digest of the dates and columns that it was read with
    )""",
    f"""CREATE TABLE mentions (              -- what a source called a resource, and which that is now
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        source INTEGER NOT NULL,
        course INTEGER REFERENCES courses ON DELETE SET NULL,  -- as given with the import
        name TEXT NOT NULL,
        resource INTEGER {_RESOURCE},
        form INTEGER NOT NULL                -- a store.overlap.Form
    )""",
    "CREATE INDEX mentions_by_resource ON mentions (resource, source)",
    "CREATE INDEX mentions_by_name ON mentions (name)",
    f"""CREATE TABLE catalogue_rows (
        id INTEGER PRIMARY KEY,
        source INTEGER NOT NULL,
        resource INTEGER NOT NULL {_RESOURCE},
        cells TEXT NOT NULL,                 -- JSON
        overwritten TEXT NOT NULL            -- JSON
    )""",
    "CREATE INDEX catalogue_rows_by_resource ON catalogue_rows (resource)",
    f"""CREATE TABLE unrecorded_texts (      -- of catalogued resources, before any recorded import
        resource INTEGER PRIMARY KEY {_RESOURCE},
        digest TEXT NOT NULL,
        sketch BLOB NOT NULL,
        passages TEXT NOT NULL,
        headings TEXT NOT NULL,
        facts TEXT NOT NULL,
        declarations TEXT NOT NULL
    )""",
    """CREATE TABLE students (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        code TEXT NOT NULL UNIQUE,           -- the school's id for the student
        major TEXT NOT NULL DEFAULT '',
        year TEXT NOT NULL DEFAULT '',
        interests TEXT NOT NULL DEFAULT ''
    )""",
    f"""CREATE TABLE told_students (
        student INTEGER NOT NULL {_STUDENT},
        source INTEGER NOT NULL,
        code TEXT NOT NULL,                  -- as the source spelt it
        major TEXT NOT NULL DEFAULT '',
        year TEXT NOT NULL DEFAULT '',
        interests TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (student, source)
    ) WITHOUT ROWID""",
    "CREATE INDEX told_students_by_code ON told_students (code)",
    f"""CREATE TABLE enrolments (            -- by an import; activity in a course enrols without a row here
        student INTEGER NOT NULL {_STUDENT},
        course INTEGER NOT NULL {_COURSE},
        source INTEGER NOT NULL,
        PRIMARY KEY (student, course, source)
    ) WITHOUT ROWID""",
    f"""CREATE TABLE links (
        student INTEGER PRIMARY KEY {_STUDENT},
        token TEXT UNIQUE                    -- NULL once revoked
    )""",
    f"""CREATE TABLE second_links (          -- of a student who was stored twice before the upgrade
        token TEXT PRIMARY KEY,
        student INTEGER NOT NULL {_STUDENT}
    ) WITHOUT ROWID""",
    f"""CREATE TABLE friends (
        student INTEGER NOT NULL {_STUDENT},
        friend INTEGER NOT NULL {_STUDENT},
        source INTEGER NOT NULL,
        PRIMARY KEY (student, friend, source)
    ) WITHOUT ROWID""",
    "CREATE INDEX friends_by_friend ON friends (friend)",
    f"""CREATE TABLE events (
        student INTEGER NOT NULL {_STUDENT},
        resource INTEGER NOT NULL,           -- no foreign key, which would need a second index as large as the table
        action INTEGER NOT NULL,             -- position in activity.events.ACTIONS
        time REAL NOT NULL,                  -- Unix seconds, or -infinity if undated
        rating REAL,
        count REAL NOT NULL,
        PRIMARY KEY (student, resource, action, time)
    ) WITHOUT ROWID""",
    f"""CREATE TABLE told_events (
        student INTEGER NOT NULL {_STUDENT},
        mention INTEGER NOT NULL,            -- no foreign key, as in events
        action INTEGER NOT NULL,
        time REAL NOT NULL,
        rating REAL,
        count REAL NOT NULL,
        PRIMARY KEY (student, mention, action, time)
    ) WITHOUT ROWID""",
    """CREATE TRIGGER course_removed BEFORE DELETE ON courses BEGIN
        DELETE FROM told_events WHERE mention IN (
            SELECT mentions.id FROM mentions JOIN resources ON resources.id = resource WHERE resources.course = old.id);
    END""",
    f"""CREATE TABLE told_marks (
        student INTEGER NOT NULL {_STUDENT},
        course INTEGER {_COURSE},
        subject TEXT NOT NULL,
        resource INTEGER {_RESOURCE},
        time REAL NOT NULL,
        share REAL NOT NULL,
        source INTEGER NOT NULL,
        form INTEGER NOT NULL,               -- a store.overlap.Form
        needs_resource INTEGER NOT NULL,     -- its subject cannot be a knowledge point
        statement TEXT
    )""",
    "CREATE INDEX told_marks_by_student ON told_marks (student, source)",
    "CREATE INDEX told_marks_by_resource ON told_marks (resource, subject)",
    f"""CREATE TABLE marks (                 -- quiz scores
        student INTEGER NOT NULL {_STUDENT},
        course INTEGER {_COURSE},
        subject TEXT NOT NULL,               -- a resource or a knowledge point, as the table named it
        resource INTEGER {_RESOURCE},
        time REAL NOT NULL,                  -- Unix seconds, or -infinity if undated
        share REAL NOT NULL                  -- of full marks
    )""",
    "CREATE INDEX marks_by_student ON marks (student)",
    "CREATE INDEX marks_by_resource ON marks (resource) WHERE resource IS NOT NULL",
    f"""CREATE TABLE titles (                -- what exports have called resources, other than by id
        title TEXT NOT NULL,
        course INTEGER {_COURSE},            -- as given with the import
        resource INTEGER {_RESOURCE}         -- a stand-in or NULL until a file matches
    )""",
    "CREATE UNIQUE INDEX titles_in_course ON titles (title, ifnull(course, 0))",
    "CREATE INDEX titles_by_resource ON titles (resource) WHERE resource IS NOT NULL",
    f"""CREATE TABLE statements (            -- the event behind each xAPI statement, in case it is voided
        id TEXT NOT NULL,
        source INTEGER NOT NULL,
        student INTEGER NOT NULL {_STUDENT},
        resource INTEGER NOT NULL,
        action INTEGER NOT NULL,
        time REAL NOT NULL,
        mention INTEGER NOT NULL,
        PRIMARY KEY (id, source)
    ) WITHOUT ROWID""",
    "CREATE INDEX statements_by_student ON statements (student)",
    "CREATE TABLE voided (id TEXT NOT NULL, source INTEGER NOT NULL, PRIMARY KEY (id, source)) WITHOUT ROWID",
    f"""CREATE TABLE knowledge_points (
        course INTEGER {_COURSE},
        trail TEXT NOT NULL,                 -- JSON: its ancestors' names, then its own
        details TEXT NOT NULL,               -- JSON: the workbook's other cells
        source INTEGER NOT NULL
    )""",
    "CREATE UNIQUE INDEX points_in_course ON knowledge_points (trail, ifnull(course, 0), source)",
    f"""CREATE TABLE concept_edits (
        id INTEGER PRIMARY KEY,
        course INTEGER NOT NULL {_COURSE},
        action TEXT NOT NULL,                -- a graph.concepts.edits.Action
        name TEXT NOT NULL,
        other TEXT NOT NULL,
        source INTEGER NOT NULL
    )""",
    """CREATE TABLE cases (                  -- the teacher's own; of one id, the last holds
        id TEXT NOT NULL,
        fields TEXT NOT NULL,                -- JSON: a cases.model.Case
        source INTEGER NOT NULL
    )""",
    f"""CREATE TABLE chat_answers (          -- of one subject, the last holds
        course INTEGER NOT NULL {_COURSE},
        request TEXT NOT NULL,               -- a digest of the address, the model and what was sent
        subject TEXT NOT NULL,               -- a digest of the entry or the chapter
        resource INTEGER {_RESOURCE},        -- the one that was quoted
        answer TEXT NOT NULL,                -- JSON: a chat.advice.Opinion or a cases.model.Case
        UNIQUE (course, request, subject)
    )""",
    f"""CREATE TABLE pack_parts (            -- a store.packs.StoredPart
        course INTEGER {_COURSE},
        part TEXT NOT NULL,
        key TEXT NOT NULL,
        name TEXT NOT NULL,
        resource INTEGER REFERENCES resources ON DELETE SET NULL,
        chapter INTEGER REFERENCES chapters ON DELETE SET NULL,
        pack TEXT NOT NULL,
        credit TEXT NOT NULL,
        terms TEXT NOT NULL,
        file TEXT NOT NULL,
        time REAL NOT NULL
    )""",
    f"""CREATE TABLE relations (
        course INTEGER {_COURSE},
        head TEXT NOT NULL,
        relation TEXT NOT NULL,
        tail TEXT NOT NULL,
        head_resource INTEGER {_RESOURCE},
        tail_resource INTEGER {_RESOURCE},
        source INTEGER NOT NULL
    )""",
    "CREATE UNIQUE INDEX relations_in_course ON relations (head, relation, tail, ifnull(course, 0), source)",
    "CREATE INDEX relations_by_head ON relations (head_resource) WHERE head_resource IS NOT NULL",
    "CREATE INDEX relations_by_tail ON relations (tail_resource) WHERE tail_resource IS NOT NULL",
)
