"""Tables as spreadsheets save them and open them."""

from resourcekg.tables.reading import Column, Table, read_table
from resourcekg.tables.writing import as_typed, spreadsheet_safe, write_table

__all__ = ["Column", "Table", "as_typed", "read_table", "spreadsheet_safe", "write_table"]
