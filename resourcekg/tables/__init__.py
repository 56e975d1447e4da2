"""Tables as spreadsheets save them and open them."""

from resourcekg.tables.reading import Column, Table, read_table
from resourcekg.tables.writing import spreadsheet_safe

__all__ = ["Column", "Table", "read_table", "spreadsheet_safe"]
