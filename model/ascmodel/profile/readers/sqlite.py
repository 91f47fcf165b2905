"""A profiler's SQLite file, opened so that nothing is written to it or beside it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ascmodel.errors import InputError
from ascmodel.i18n import tr


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.query = connection.execute
        # Views and virtual tables could compute for ever, so only stored tables count.
        stored = self.query("SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0")
        self.tables = {name for (name,) in stored}

    def columns(self, table: str) -> set[str]:
        found = self.query("SELECT name FROM pragma_table_info(?)", [table]) if table in self.tables else ()
        return {name for (name,) in found}


@contextmanager
def opened_database(path: Path) -> Iterator[Database]:
    journal = path.with_name(path.name + "-wal")
    # Reading with locks makes files beside the database, and is needed only if a journal holds part of it.
    options = "mode=ro" if journal.is_file() and journal.stat().st_size else "mode=ro&immutable=1"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True)) as connection:
            connection.text_factory = lambda data: data.decode(errors="replace")
            yield Database(connection)
    except sqlite3.Error as error:
        raise InputError(tr("The database cannot be read: {cause}.", cause=error), path) from error
