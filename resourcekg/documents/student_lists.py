"""The lists of students that we write ourselves, and their secret links, when they lie among a course's files."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from resourcekg.documents.archives import unpack
from resourcekg.documents.formats import FORMATS, suffix_of
from resourcekg.documents.limits import MAX_TEXT_BYTES
from resourcekg.documents.model import UnreadableFile
from resourcekg.documents.paragraphs import Content
from resourcekg.documents.rosters import StudentData, admissible
from resourcekg.errors import Problem
from resourcekg.language import Phrase

_LIST = admissible(
    Phrase(
        "这是关于学生的清单，不属于教学材料，其内容一概没有保存。",
        "a listing about students is not teaching material, so none of it is stored.",
    ),
    Phrase("请把它存放在课程材料之外。", "Keep it apart from the course's files."),
)
_LINKS = admissible(
    Phrase(
        "文件含有学生的专属链接，其内容一概没有保存。",
        "it holds a student's secret link, so it is not teaching material and none of it is stored.",
    ),
    Phrase(
        "请删去链接，或把它存放在课程材料之外。", "Remove the link, or keep it apart from the course's files."
    ),
)
_LINKS_LEFT_OUT = Problem(
    "",
    Phrase("已略去学生的专属链接。", "students' secret links were left out."),
    Phrase("从文件中删去链接后，本提示即会消失。", "Remove them to clear this note."),
)

# A token has 24 characters of both cases. WeChat's and Baidu's /s/ links are shorter.
_LINK = re.compile(
    r"/s/(?<!weixin\.qq\.com/s/)(?<!baidu\.com/s/)(?=[\w-]{0,23}[A-Z])[\w-]{24}(?![\w-])", re.ASCII
)
# Without what stands between the columns, which differs by format.
_HEADING = re.compile(
    "(?:姓名|name)?(?:学号链接|学号序号标题资源得分推荐理由|序号(?:章节)?标题资源理由|章节标题标记最近一次|学号风险依据建议补学"
    "|学号(?:姓名)?已打开已学完最近学习|student(?:name)?openedfinishedlast"
    "|student(?:link|coursenumberchapter[a-z]+|rank(?:title|resource)[a-z]+|sectionnamevalue[a-z]+|risk(?:warning|activity)[a-z]+)"
    "|step(?:chapter)?titleresourcereason|chaptertitlemarkslast)(?:studentname)?"
)
_PROFILE_HEADING = re.compile("(?:姓名|name)?(?:项目名称情况|sectionnamevalue)")
_STUDENT_KEY = re.compile(r'"(?:student|student_id|student_name|学号|actor)" ?: ?["\d{]')
_TEXT_KEY = re.compile(r'"text"\s*:')
_STUDENT_COLUMN = re.compile(r'(?:^|[,\t;])"?(?:student(?:[ _]?id)?|学号)"?(?:$|[,\t;])', re.IGNORECASE)
_OPENING_BYTES = 16_384
_OPENING_LINES = 6


def check_bytes(name: str, data: bytes) -> None:
    """Raise StudentData for what shows before a file is parsed, or only then, such as the target of a link."""
    if _LINK.search(data.decode("latin-1")) or _LINK.search(_link_targets(data)):
        raise StudentData.of(_LINKS)
    suffix = suffix_of(name)
    if suffix in FORMATS and FORMATS[suffix].type != "text":
        return
    opening = data[:_OPENING_BYTES].decode("utf-8-sig", "ignore").strip()
    lines = opening.splitlines()
    is_json = (
        opening.startswith(("[", "{")) and not _TEXT_KEY.search(opening) and _STUDENT_KEY.search(opening)
    )
    is_export = suffix in (".csv", ".tsv") and len(lines) > 1 and _STUDENT_COLUMN.search(lines[0])
    if is_json or is_export or _opens_a_list(lines):
        raise StudentData.of(_LIST)


def check_text(content: Content) -> None:
    """Raise StudentData if the content is one of our lists, or holds a secret link."""
    texts = [paragraph.text for paragraph in content.paragraphs]
    if any(map(_LINK.search, (*texts, content.url))):
        raise StudentData.of(_LINKS)
    if _opens_a_list("\n".join(texts[:_OPENING_LINES]).split("\n")):
        raise StudentData.of(_LIST)


def without_links(content: Content) -> Content:
    """Return the content without secret links: even a file that the teacher vouches for must not pass them on."""
    paragraphs = [each._replace(text=_LINK.sub("/s/…", each.text)) for each in content.paragraphs]
    if paragraphs == content.paragraphs and not _LINK.search(content.url):
        return content
    url = "" if _LINK.search(content.url) else content.url
    title = _LINK.sub("/s/…", content.title)
    return replace(content, paragraphs=paragraphs, title=title, url=url, warning=_LINKS_LEFT_OUT)


def _opens_a_list(lines: Sequence[str]) -> bool:
    for line, following in pairwise(lines[:_OPENING_LINES]):
        heading = re.sub(r"[\W_]", "", line).lower()
        if _HEADING.fullmatch(heading) or (_PROFILE_HEADING.fullmatch(heading) and "───" in following):
            return True
    return False


def _link_targets(data: bytes) -> str:
    """Return the parts of an Office file that say where its hyperlinks lead."""
    if data.startswith(b"PK"):
        with suppress(UnreadableFile):
            return b"\n".join(unpack(data, (".rels",), MAX_TEXT_BYTES).values()).decode("latin-1")
    return ""
