"""SubRip and WebVTT subtitles, located by time."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from resourcekg.documents.model import UnreadableFile
from resourcekg.documents.paragraphs import Content, Paragraph
from resourcekg.language import Phrase
from resourcekg.text import CHINESE, clean, decode, split_lines

_TIME = r"(?:(\d{1,3})[:：])?(\d{1,2})[:：](\d{1,2})(?:[,.，:](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME} ?[-–—]{{1,3}} ?> ?{_TIME}")
_REMARK = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?: |$)")
_MARKUP = re.compile(
    r"<rt>[^<]*|</?(?:[ibucv]|font|lang|ruby|rt|span)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\}", re.I
)
_BREAK = re.compile(r"<br ?/?>|\\N")
_WRAP_IN_CHINESE = re.compile(f"(?<=[{CHINESE}])\n(?=[{CHINESE}])")
_PAUSE = 0.5  # seconds; words that come back after a longer one were said again
_ROLLING_LINES = 4


class _Cue(NamedTuple):
    start: float
    end: float
    lines: list[str]


def read(data: bytes) -> list[Content]:
    cues = _cues_in(data)
    if not cues:
        raise UnreadableFile(
            "",
            Phrase(
                "在形如 00:00:01,000 --> 00:00:04,000 的时间行下面没有找到文字。",
                "no line such as 00:00:01,000 --> 00:00:04,000 has words under it.",
            ),
            Phrase(
                "请重新导出字幕，或把扩展名改为 .txt。", "Export the subtitles again, or rename it to .txt."
            ),
        )
    spoken: list[_Cue] = []
    shown: list[str] = []
    shown_until = 0.0
    for cue in cues:
        if cue.start > shown_until + _PAUSE:
            shown = []
        repeated, grows = _overlap(shown, cue.lines)
        if grows:
            spoken[-1].lines[-1] = cue.lines[repeated - 1]
        if fresh := cue.lines[repeated:]:
            spoken.append(cue._replace(lines=fresh))
        shown = cue.lines
        shown_until = cue.end
    return [Content([Paragraph(_unwrapped(cue.lines), _place(cue.start), joint="line") for cue in spoken])]


def as_webvtt(data: bytes) -> str:
    """Return the cues' times and words for a player, without comments, styles or markup."""
    blocks = ["WEBVTT"]
    for cue in _cues_in(data):
        words = html.escape("\n".join(cue.lines), quote=False)
        blocks.append(f"{_timestamp(cue.start)} --> {_timestamp(cue.end)}\n{words}")
    return "\n\n".join(blocks) + "\n"


def seconds_at(place: str) -> int | None:
    """Return the second that a place such as "time:0:01:30" names; None for any other kind of place."""
    unit, *parts = place.split(":")
    if unit != "time":
        return None
    hours, minutes, seconds = map(int, parts)
    return hours * 3600 + minutes * 60 + seconds


def _cues_in(data: bytes) -> list[_Cue]:
    return sorted(_cues([clean(line) for line in split_lines(decode(data))]), key=lambda cue: cue.start)


def _cues(lines: list[str]) -> Iterator[_Cue]:
    timings = [(index, timing) for index, line in enumerate(lines) if (timing := _TIMING.match(line))]
    is_vtt = next(filter(None, lines), "").startswith("WEBVTT")
    ends = [index for index, _ in timings[1:]] + [len(lines)]
    for (index, timing), end in zip(timings, ends, strict=False):
        body = lines[index + 1 : end]
        if end < len(lines):
            body = _without_next_label(body, is_vtt)
        words = []
        in_remark = False
        for before, line in zip([timing[0], *body], body, strict=False):
            if not before:
                in_remark = is_vtt and bool(_REMARK.match(line))
            if not in_remark:
                words += clean(html.unescape(_BREAK.sub("\n", _MARKUP.sub("", line)))).split("\n")
        if any(words):
            yield _Cue(_seconds(*timing.groups()[:4]), _seconds(*timing.groups()[4:]), [*filter(None, words)])


def _without_next_label(body: list[str], is_vtt: bool) -> list[str]:
    """A cue's number or name stands above its timing, and so ends the cue before."""
    filled = [index for index, line in enumerate(body) if line]
    if not filled:
        return body
    last = filled[-1]
    touches_timing = last == len(body) - 1
    stands_apart = last > 0 and not body[last - 1]
    if body[last].isdecimal():
        is_label = stands_apart or (touches_timing and len(filled) > 1)
    else:
        is_label = is_vtt and stands_apart and touches_timing
    return body[:last] if is_label else body


def _overlap(shown: list[str], lines: list[str]) -> tuple[int, bool]:
    """Return how many lines a rolling caption repeats, and whether the last of them has grown."""
    if shown == lines:
        return len(lines), False
    for count in range(min(len(shown), len(lines), _ROLLING_LINES), 0, -1):
        if shown[-count:-1] == lines[: count - 1] and lines[count - 1].startswith(shown[-1]):
            return count, lines[count - 1] != shown[-1]
    return 0, False


def _unwrapped(lines: list[str]) -> str:
    return _WRAP_IN_CHINESE.sub("", "\n".join(lines)).replace("\n", " ")


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return int(hours or 0) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction or 0}")


def _timestamp(time: float) -> str:
    minutes, milliseconds = divmod(round(time * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"


def _place(start: float) -> str:
    minutes, seconds = divmod(int(start), 60)
    return f"time:{minutes // 60}:{minutes % 60:02}:{seconds:02}"
