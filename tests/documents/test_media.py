import plistlib

import pytest

from resourcekg.documents import UnreadableFile, describe_place, find_files, read_documents
from tests.documents.builders import subtitles, text_of, zipped

VTT = """WEBVTT - 导读

STYLE
::cue { color: red }

opening
01:05.000 --> 01:07.000 align:start
<v 老师>要<00:01:06.000><c>爱</c>
国 &amp; 敬业

NOTE 校对过
两遍

closing
01:08.000 --> 01:09.000
1949
"""


def test_cues_join_into_a_passage_located_by_time():
    (passage,) = read_documents("a.vtt", VTT.encode())[0].passages
    assert passage.text == "要爱国 & 敬业\n1949"
    assert describe_place(passage.place, passage.heading, "zh") == "0:01:05"


@pytest.mark.parametrize(
    "cues",
    [
        ["国破", "国破\n山河在", "山河在", "山河在\n城春"],
        ["国", "国破", "国破\n山", "国破\n山河在", "城春"],
        ["国破", "国破", "{\\an8}山河在", "城春"],
    ],
)
def test_rolling_and_repeated_captions_are_read_once(cues):
    assert text_of("a.srt", subtitles(cues)) == "国破\n山河在\n城春"


def test_words_said_again_after_a_pause_stay():
    assert text_of("a.srt", subtitles(["过河", "", "过河"])) == "过河\n过河"


@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n\n", " \n"])
def test_line_ends_and_gbk_do_not_matter(line_end):
    source = subtitles(["国破山河在，", "757", "城春草木深。"]).replace("\n", line_end)
    assert text_of("a.srt", source.encode("gbk")) == "国破山河在，\n757\n城春草木深。"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("红色_展馆.url", b"[InternetShortcut]\r\nURL=https://example.org/a?b=1\r\nIconIndex=0\r\n"),
        ("红色_展馆.webloc", plistlib.dumps({"URL": "https://example.org/a?b=1"})),
        ("红色_展馆.webloc", plistlib.dumps({"URL": "https://example.org/a?b=1"}, fmt=plistlib.FMT_BINARY)),
    ],
    ids=["url", "xml", "binary"],
)
def test_a_shortcut_gives_title_and_address(name, data):
    (link,) = read_documents(name, data)
    assert (link.type, link.url, link.passages[0].text) == ("link", "https://example.org/a?b=1", "红色展馆")


@pytest.mark.parametrize("url", ["javascript:alert(1)", "file:///C:/a.exe"])
def test_only_web_addresses_are_kept(url):
    with pytest.raises(UnreadableFile, match="no http or https address"):
        read_documents("a.url", f"[InternetShortcut]\nURL={url}".encode())
    assert read_documents("a.jsonl", f'{{"title": "甲", "url": "{url}"}}'.encode())[0].url == ""


def test_sidecars_go_with_their_medium(tmp_path):
    names = [
        "1.2.MP4",
        "1.2.en.srt",
        "1.2.zh-CN.srt",
        "1.2.md",
        "1.srt",
        "b.mp3",
        "b.mp3.vtt",
        "b.docx",
        "c.glb",
    ]
    for name in names:
        (tmp_path / name).write_text("x")
    listing = find_files(tmp_path)
    assert {file.path: [sidecar.path for sidecar in file.sidecars] for file in listing.files} == {
        "1.2.MP4": ["1.2.md", "1.2.zh-CN.srt"],
        "1.srt": [],
        "b.docx": [],
        "b.mp3": ["b.mp3.vtt"],
        "c.glb": [],
    }
    assert [path for path, _ in listing.passed_over] == ["1.2.en.srt"]
    for name in ("1.2.MP4", "1.2.md"):
        assert find_files(tmp_path / name).files == [file for file in listing.files if file.path == "1.2.MP4"]


def test_a_huge_video_is_not_read(tmp_path):
    with (tmp_path / "a.mp4").open("wb") as file:
        file.truncate(5 * 2**30)
    (tmp_path / "b.zip").write_bytes(zipped({"b.mp4": bytes(2**20)}))
    for path in tmp_path.iterdir():
        assert 0 < len(find_files(path).files[0].read()) < 2**17
