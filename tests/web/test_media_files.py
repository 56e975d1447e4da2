import hashlib
import random
import struct

import pytest

from resourcekg.documents import find_files
from resourcekg.documents.panoramas import Panorama, picture_panorama, video_panorama
from resourcekg.workspace import media as scans
from tests.web import media

SIZE = 3 * 2**20 + 5
VIDEO = random.Random(0).randbytes(SIZE)
VTT = """WEBVTT 答案在最后

NOTE 期末要考

01:05.500 --> 01:07.000
<v 老师>a &lt;b&gt; 爱国
敬业
"""


@pytest.fixture
def get(workspace, course, visitor, links):
    (course / "讲.mp4").write_bytes(VIDEO)
    (course / "讲.vtt").write_text(VTT, "utf-8")
    workspace.score(course)
    workspace.access.share(["讲.mp4"])

    def answer(route="file", id="讲.mp4", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return visitor.get(f"{links['002']}/{route}", params={"id": id}, headers=headers)

    return answer


def test_ranges_give_exactly_their_bytes(get):
    for header, start, stop in [
        ("0-1", 0, 2),
        ("1048570-2097160", 1048570, 2097161),
        ("3145728-", 3145728, SIZE),
        ("-7", SIZE - 7, SIZE),
        ("5-99999999", 5, SIZE),
    ]:
        response = get(Range=f"bytes={header}")
        assert (response.status_code, response.headers["content-type"]) == (206, "video/mp4")
        assert response.headers["content-range"] == f"bytes {start}-{stop - 1}/{SIZE}"
        assert response.content == VIDEO[start:stop]
    for header in (f"{SIZE}-", "-0"):
        response = get(Range=f"bytes={header}")
        assert (response.status_code, response.headers["content-range"]) == (416, f"bytes */{SIZE}")
    for header in ("bytes=9-2", "bytes=-", "bytes=0-1,5-6", "lines=1-2", f"bytes={'9' * 5000}-"):
        assert get(Range=header).content == VIDEO
    assert get(Range="bytes=0-1", If_Range='"other"').status_code == 200
    assert get(Range="bytes=0-1", If_Range=get().headers["etag"]).status_code == 206
    assert get(id="第一章/示儿.md", Range="bytes=0-1").content == b"# "


def test_a_seek_hashes_only_its_own_chunk(get, monkeypatch):
    hashed = []
    sha256 = hashlib.sha256
    monkeypatch.setattr(hashlib, "sha256", lambda data=b"": hashed.append(len(data)) or sha256(data))
    assert get(Range="bytes=2097152-2097153").content == VIDEO[2097152:2097154]
    assert hashed.count(2**20) == 1
    scans._SCANS.clear()  # as after a restart
    assert get(Range="bytes=0-1").content == VIDEO[:2]


def test_a_changed_video_gives_no_range(workspace, course, get):
    begun = workspace.access.download("讲.mp4")
    (course / "讲.mp4").write_bytes(VIDEO[:-1] + b"!")
    assert list(begun.part(SIZE - 1, SIZE)) == []
    assert get(Range="bytes=0-1").status_code == 404


def test_subtitles_are_only_the_cues_that_were_read_and_shared(workspace, course, get):
    assert get("subtitles").text == "WEBVTT\n\n00:01:05.500 --> 00:01:07.000\na &lt;b&gt; 爱国\n敬业\n"
    assert workspace.access.playable("讲.mp4").starts == [65]
    assert workspace.access.playable("第一章/示儿.md") is None
    assert get("subtitles", id="第一章/示儿.md").status_code == 404
    (course / "讲.vtt").write_text(f"{VTT}未经检查", "utf-8")
    assert get("subtitles").status_code == 404
    (course / "讲.vtt").write_text(VTT, "utf-8")
    workspace.access.share(["讲.mp4"], shared=False)
    assert get("subtitles").status_code == 404
    assert workspace.access.playable("讲.mp4") is None


def test_only_panoramas_among_pictures_are_material(tmp_path):
    pictures = {
        "展厅.jpg": media.picture(xmp=media.GPANO),
        "会址全景.png": media.picture(file_format="PNG"),
        "知识全景图.jpg": media.picture((300, 200)),
        "横幅.jpg": media.picture(),
        "IMG_3601.jpg": media.picture(),
        "坏的全景.jpg": b"\xff\xd8\xff",
    }
    for name, data in pictures.items():
        (tmp_path / name).write_bytes(data)
    assert {file.path for file in find_files(tmp_path).files} == {"展厅.jpg", "会址全景.png"}


def test_a_phones_panorama_covers_a_band(tmp_path):
    sizes = {"FullPanoWidth": 800, "FullPanoHeight": 400, "CroppedAreaLeft": 200, "CroppedAreaTop": 100}
    sizes |= {"CroppedAreaImageWidth": 400, "CroppedAreaImageHeight": 200}
    tags = "".join(f"<GPano:{name}Pixels>{size}</GPano:{name}Pixels>" for name, size in sizes.items())
    (tmp_path / "a.jpg").write_bytes(media.picture(xmp=media.GPANO + tags.encode()))
    assert picture_panorama(tmp_path / "a.jpg") == Panorama(0.25, 0.25, 0.5, 0.5)


@pytest.mark.parametrize(
    ("name", "index", "expected"),
    [
        ("a.mp4", b"<GSpherical:ProjectionType>equirectangular<", Panorama()),
        ("a.mp4", b"\0\0\0\x18prhd" + bytes(16) + b"\0\0\0\x1cequi", Panorama()),
        ("展馆360.mp4", b"", Panorama(is_declared=False)),
        ("讲课_360p.mp4", b"", None),
    ],
)
def test_a_360_video_is_told_by_its_index_or_name(tmp_path, name, index, expected):
    boxes = [(b"ftyp", b"isom"), (b"mdat", bytes(10**5)), (b"moov", bytes(16) + index)]
    (tmp_path / name).write_bytes(
        b"".join(struct.pack(">I4s", 8 + len(body), kind) + body for kind, body in boxes)
    )
    assert video_panorama(tmp_path / name) == expected
