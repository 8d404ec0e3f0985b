"""The way up from each released format. docs/architecture.md says how to add a step."""

from collections.abc import Callable

from bot.store.file import schema
from bot.store.file.database import Database


def upgrade(db: Database, version: int, guild: int) -> list[str]:
    """For the caller's transaction, with foreign keys off. Returns what it had to mend."""
    mended = [
        problem for old in range(version, schema.VERSION) for problem in MIGRATIONS[old](db, guild)
    ]
    db.execute(f"PRAGMA user_version = {schema.VERSION}")
    return mended


# Each table of version 1, with the value of each column that is not simply copied.
_FROM_VERSION_1: dict[str, dict[str, str]] = {
    "guild": {"lineage": ":guild", "scrub_due": "2"},
    "delivered": {},
    "league": {},
    "season": {},
    "player": {},
    "alias": {},
    "merged": {"league": "(SELECT league FROM old_player WHERE id = kept)"},
    "import": {},
    "entry": {"kind": "iif(b, 'game', 'adjustment')", "b": "nullif(b, 0)"},
    "change": {
        "player": "iif(number IS NULL, a, NULL)",
        # Undoing an import removed players whom the trail still named.
        "a": "(SELECT id FROM old_player WHERE id = a AND number NOT NULL)",
        "b": "(SELECT id FROM old_player WHERE id = b)",
        "detail": """iif(a AND number, json_set(detail, '$.kind', iif(b, 'game', 'adjustment')),
                         detail)""",
    },
    "report": {"tournament": "(SELECT id FROM old_tournament WHERE id = event)"},
    "standing": {"listed": "expected"},
    "tournament": {},
    "entrant": {"tournament": "event"},
    "pairing": {"tournament": "event", "b": "nullif(b, 0)"},
    "board": {},
    "reward": {},
    "holding": {},
    "notice": {},
}
# What else an undone import could leave dangling.
_MENDS_OF_VERSION_1 = {
    "a pairing points at no game": """
        UPDATE pairing SET game = NULL WHERE game NOT NULL AND NOT EXISTS (
            SELECT 1 FROM entry WHERE entry.league = pairing.league AND number = game)""",
    "a report names a player who does not exist": """
        DELETE FROM report
        WHERE a NOT IN (SELECT id FROM player) OR b NOT IN (SELECT id FROM player)""",
}
# Version 1 put the placeholder where it found the name, which shows what each erasure cleared.
_ERASURES_OF_VERSION_1 = """
    WITH gone AS (SELECT id AS person, league, name FROM player WHERE erased),
    text (league, subject, value) AS (
        SELECT league, printf('entry %d %d', league, number), note FROM entry WHERE note NOT NULL
        UNION SELECT league, printf('entry %d %d', league, number), json_extract(detail, '$.note')
              FROM change
        UNION SELECT league, 'change ' || id, reason FROM change
        UNION SELECT league, 'report ' || id, note FROM report)
    INSERT INTO erasure (person, action, subject, cut)
    SELECT person, 'erased', 'player ' || person, '[]' FROM gone
    UNION SELECT person, 'erased', 'player ' || gone, '[]' FROM gone JOIN merged ON kept = person
    UNION SELECT person, 'cleared', subject, '[]' FROM gone JOIN text USING (league)
          WHERE value || ' ' GLOB '*' || name || '[^0-9]*'
"""


def to_version_2(db: Database, guild: int) -> list[str]:
    """SQLite cannot add a foreign key to a table, so every table is made again."""
    for name, statement in schema.definitions_in(db).items():
        if statement.startswith("CREATE INDEX"):
            db.execute(f'DROP INDEX "{name}"')
    db.execute("ALTER TABLE event RENAME TO tournament")
    for table in _FROM_VERSION_1:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    tables = [s for s in schema.definitions().values() if s.startswith("CREATE TABLE")]
    for statement in tables:
        db.execute(statement)
    for table, changed in _FROM_VERSION_1.items():
        _refill(db, table, changed, guild)
    for table in _FROM_VERSION_1:
        db.execute(f"DROP TABLE old_{table}")
    for statement in list(schema.definitions().values())[len(tables) :]:
        db.execute(statement)  # an index is quicker to build over rows that are there
    db.execute(_ERASURES_OF_VERSION_1)
    return [fault for fault, mend in _MENDS_OF_VERSION_1.items() if db.execute(mend).rowcount]


def _refill(db: Database, table: str, changed: dict[str, str], guild: int) -> None:
    columns = [name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))]
    # The counter comes first, since the highest id that was used may have been deleted.
    db.execute("UPDATE sqlite_sequence SET name = ?1 WHERE name = 'old_' || ?1", (table,))
    values = ", ".join(changed.get(name, name) for name in columns)
    db.execute(f"INSERT INTO {table} SELECT {values} FROM old_{table}", {"guild": guild})


MIGRATIONS: dict[int, Callable[[Database, int], list[str]]] = {1: to_version_2}
