"""Dates as people and platforms spell them, to seconds since 1970."""

import math
import re
import unicodedata
from collections.abc import Iterable
from datetime import datetime, timedelta, timezone
from functools import cache
from itertools import chain
from typing import Literal

from dateutil import parser

from resourcekg.activity.cells import BLANKS
from resourcekg.errors import ResourceKGError
from resourcekg.language import Phrase
from resourcekg.tables.sheets import Sheet

DateOrder = Literal["day-first", "month-first"]

# A time without a zone means the same on every computer that imports it.
BEIJING = timezone(timedelta(hours=8))
# Day N of a term is stored as this Monday plus N days.
_UNIX_EPOCH = datetime(1970, 1, 1, 8, tzinfo=BEIJING)
DAY_ZERO = datetime(2001, 1, 1, tzinfo=BEIJING)
_DAY_OF_TERM = re.compile(r"-?\d{1,3}(\.0)?")
_TIME_OF_DAY = re.compile(r"(上午|下午)?\s*\d{1,2}[:：][\d:：.]+\s*([ap]m)?", re.IGNORECASE)
_WEEKDAY = re.compile(r"\(?(星期|周)[一二三四五六日天]\)?")
_YEAR_LAST = re.compile(r"(?<![\d/.\-:])(\d{1,2})[/.\-](\d{1,2})[/.\-](\d{4}|\d{2})(?!\d)")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_CHINESE_DATE = str.maketrans(
    {"年": "-", "月": "-", "日": " ", "号": " ", "点": ":", "时": ":", "分": ":", "：": ":", "秒": ""}
)
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=BEIJING)


class AmbiguousDates(ResourceKGError):
    """No date in the sheet shows whether the day or the month comes first."""


class Clock:
    """Reads the times in some columns of a sheet."""

    def __init__(self, sheet: Sheet, columns: Iterable[int | None], order: DateOrder | None) -> None:
        self._sheet = sheet
        self._order = order
        self._columns = [at for at in columns if at is not None]
        self._known: dict[str, float] = {}

    def seconds(self, line: int, text: str, day: str = "") -> float:
        """Return seconds since 1970, or NaN. Beside `day`, a date or a day of term, `text` may be 21:40."""
        if day and (not text or _TIME_OF_DAY.fullmatch(text)):
            if _DAY_OF_TERM.fullmatch(day):
                day = _day_of_term(day)
            text = f"{day} {text}" if text else day
        if text not in self._known:
            if len(self._known) > 100_000:
                self._known.clear()
            self._known[text] = self._parse(line, text)
        return self._known[text]

    def _parse(self, line: int, written: str) -> float:
        text = " ".join(unicodedata.normalize("NFKC", written).split())
        if text.lower() in BLANKS:
            return math.nan
        text = _WEEKDAY.sub("", text).strip()
        if (match := _YEAR_LAST.match(text)) and int(match[1]) != int(match[2]):
            self._order = self._order or self._settle_order(line, text)
        try:
            return _moment(text, self._order != "month-first").timestamp()
        except (ValueError, OverflowError, OSError) as error:
            raise self._not_a_date(line, written, text) from error

    def _not_a_date(self, line: int, written: str, text: str) -> ResourceKGError:
        cause = Phrase(f"“{written[:60]}”不是日期。", f"“{written[:60]}” is not a date.")
        if not _DAY_OF_TERM.fullmatch(text):
            remedy = Phrase("请写成 2025-09-07 21:40 的形式。", "Write it as 2025-09-07 21:40.")
            return self._sheet.bad_row(line, cause, remedy)
        return self._sheet.bad_row(
            line,
            cause,
            Phrase(
                "请写成 2025-09-07 21:40 的形式；如果填的是开学后第几天，请加上 --column day=表头。",
                "Write it as 2025-09-07 21:40, or pass --column day=HEADING for days of term.",
            ),
            on_page=Phrase(
                "请写成 2025-09-07 21:40 的形式；如果填的是开学后第几天，请把表头改为“日期”。",
                "Write it as 2025-09-07 21:40, or head the column “day” for days of term.",
            ),
        )

    def _settle_order(self, line: int, text: str) -> DateOrder:
        """Return the order for the whole sheet, which one date such as 25/09/2025 settles."""
        cells = (row[at] for _, row in self._sheet.rows() for at in self._columns if at < len(row))
        for cell in chain([text], cells):
            if (match := _YEAR_LAST.search(cell)) and max(int(match[1]), int(match[2])) > 12:
                return "day-first" if int(match[1]) > 12 else "month-first"
        error = self._sheet.bad_row(
            line,
            Phrase(f"无法判断“{text}”是日在前还是月在前。", f"“{text}” could be day-first or month-first."),
            Phrase(
                "请加上 --dates day-first（日在前）或 --dates month-first（月在前）。",
                "Add --dates day-first or --dates month-first.",
            ),
            on_page=Phrase("请选择日期顺序。", "Choose the order of dates."),
        )
        raise AmbiguousDates.of(error.problem)


def moment_at(seconds: float) -> datetime:
    """Return the time in Beijing. On Windows `fromtimestamp` fails before 1970, where exports put "never"."""
    return _UNIX_EPOCH + timedelta(seconds=seconds)


@cache
def _day_of_term(number: str) -> str:
    return (DAY_ZERO + timedelta(days=float(number))).date().isoformat()


def _moment(text: str, day_first: bool) -> datetime:
    if _NUMBER.fullmatch(text) and len(text) not in (8, 12, 14):
        return _counted_moment(float(text))
    if match := _YEAR_LAST.match(text):
        day, month = (match[1], match[2]) if day_first else (match[2], match[1])
        year = match[3] if len(match[3]) == 4 else f"20{match[3]}"
        time_of_day = text[match.end() :].lstrip(", ")
        text = f"{year}-{month:0>2}-{day:0>2} {time_of_day}".strip()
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
    """Return the moment for spreadsheet days, Unix seconds or milliseconds, whose ranges lie far apart."""
    if 20_000 < number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if number < 1e8:
        raise ValueError("too small for a date")
    return moment_at(number / 1000 if number > 1e11 else number)
