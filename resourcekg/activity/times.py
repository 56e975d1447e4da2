"""Dates as people and platforms spell them, to seconds since 1970."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from typing import Literal

from dateutil import parser

DateOrder = Literal["day-first", "month-first"]

# A time without a zone means the same on every computer that imports it.
BEIJING = timezone(timedelta(hours=8))
_YEAR_LAST = re.compile(r"(\d{1,2})[/.\-](\d{1,2})[/.\-](\d{4}|\d{2})(?!\d)")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_CHINESE_DATE = str.maketrans({"年": "-", "月": "-", "日": " ", "时": ":", "分": ":", "：": ":", "秒": ""})
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=BEIJING)


class BadTime(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def parse_times(first_lines: Mapping[str, int], order: DateOrder | None = None) -> list[float]:
    """The seconds for each spelling in one column (NaN if empty), given the line where each first stands."""
    day_first = (order or _date_order(first_lines)) == "day-first"
    seconds = []
    for text, line in first_lines.items():
        try:
            seconds.append(_moment(text, day_first).timestamp() if text else float("nan"))
        except (ValueError, OverflowError, OSError) as error:
            raise BadTime(line, f"“{text}” is not a date. Write it as 2025-09-07 21:40.") from error
    return seconds


def _date_order(first_lines: Mapping[str, int]) -> DateOrder:
    """One date such as 25/09/2025 settles the order for the whole column."""
    open_question = None
    for text, line in first_lines.items():
        if match := _YEAR_LAST.match(text):
            first, second = int(match[1]), int(match[2])
            if max(first, second) > 12:
                return "day-first" if first > 12 else "month-first"
            if first != second:
                open_question = open_question or (line, text)
    if open_question:
        line, text = open_question
        raise BadTime(
            line, f"“{text}” could be day-first or month-first. Add --dates day-first or --dates month-first."
        )
    return "day-first"


def _moment(text: str, day_first: bool) -> datetime:
    if _NUMBER.fullmatch(text) and len(text) not in (8, 12, 14):
        return _counted_moment(float(text))
    if match := _YEAR_LAST.match(text):
        day, month = (match[1], match[2]) if day_first else (match[2], match[1])
        text = f"{match[3]:0>2}-{month:0>2}-{day:0>2} {text[match.end() :].lstrip(', ')}".strip()
        text = text if len(match[3]) == 4 else f"20{text}"
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        text = re.sub(r"(上午|下午)\s*([\d:]+)", _twelve_hour, text.translate(_CHINESE_DATE)).rstrip(": ")
        moment = parser.parse(text, default=datetime.min)
        if moment.year == datetime.min.year:
            raise ValueError("no year") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=BEIJING)


def _twelve_hour(match: re.Match[str]) -> str:
    return f" {match[2].rstrip(':')} {'AM' if match[1] == '上午' else 'PM'}"


def _counted_moment(number: float) -> datetime:
    """Spreadsheet days, Unix seconds and Unix milliseconds lie in ranges far apart."""
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 1e8:
        raise ValueError("too small for a date")
    return datetime.fromtimestamp(number / 1000 if number > 1e11 else number, BEIJING)
