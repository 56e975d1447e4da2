import gzip
import hashlib
import json
import shutil
import stat
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import docx
import pytest

from resourcekg import ResourceKGError, Workspace
from resourcekg.cases.model import Case, Maker
from resourcekg.packs.cleaning import without_local_paths
from resourcekg.workspace.entries import Entries
from resourcekg.workspace.keywords import Keywords
from tests.conftest import invoke
from tests.documents import builders, private

CASE = Case("ledger", "一本账簿", "掌柜连夜送还三文钱。", ("记账",), ("honesty",), maker=Maker.TEACHER)
FIELDS = (
    "number",
    "chapter",
    "element",
    "status",
    "origin",
    "resource",
    "passage",
    "where",
    "goal",
    "method",
)
ROSTER = "学号,姓名,成绩\n" + "".join(
    f"202301{n:02},{name},9{n}\n" for n, name in enumerate(["张伟", "王芳", "李娜", "刘洋", "陈静"])
)
SAMPLES = Path(__file__).parents[1] / "documents" / "samples"


@pytest.fixture
def other(workspace, tmp_path):
    """A colleague's empty workspace."""
    shutil.copytree(workspace.folder / "keywords", tmp_path / "other" / "keywords")
    with Workspace(tmp_path / "other") as opened:
        opened.settings = workspace.settings
        yield opened


@pytest.fixture
def pack(workspace, other, course, tmp_path):
    """The pack of a course with a decision of every kind."""
    (course / "第二章" / "教案.md").write_text(
        "# 教案\n\n课程思政：借商鞅立木，培养诚信守约的品格。", "utf-8"
    )
    workspace.score(course)
    workspace.outline.export(tmp_path / "outline.csv")
    edited = (tmp_path / "outline.csv").read_text("utf-8").replace(",第一章,", ",家国,")
    (tmp_path / "outline.csv").write_text(edited, "utf-8")
    workspace.outline.import_table(tmp_path / "outline.csv")
    workspace.keywords.add("工程伦理", ["责任"], group="职业")
    workspace._store.cases.save([CASE])
    review = workspace.review
    review.edit(review.add("第一章/示儿.md", "patriotism", "王师北定").entry, goal="立报国之志")
    review.reject(entry=review.add("第一章/卖炭翁.md", "livelihood", "心忧炭贱").entry)
    review.write(2, "工程伦理", "=从矩阵谈责任")
    review.add_case(2, "ledger")
    workspace.concepts.add("报国", chapter=1, definition="为国效力")
    workspace.course("文学").set_discipline("数学")
    workspace.packs.export(tmp_path / "文学.kgpack", credit="王老师", terms="校内使用")
    return tmp_path / "文学.kgpack"


def decided(workspace, name="文学"):
    entries = Entries(workspace._context).of_course(workspace._store.courses.get(name))
    kept = (entry for entry in entries if entry.status != "suggested")
    return sorted(tuple(str(getattr(entry, field)) for field in FIELDS) for entry in kept)


def everything_in(data):
    """Return all the bytes of a file, with every zip in it unpacked."""
    if not zipfile.is_zipfile(BytesIO(data)):
        return data
    return b"".join(name.encode() + everything_in(part) for name, part in builders.unzipped(data).items())


def rewritten(pack, change):
    parts = builders.unzipped(pack.read_bytes())
    manifest = json.loads(parts["pack.json"])
    change(manifest, parts)
    parts["pack.json"] = json.dumps(manifest).encode()
    with zipfile.ZipFile(pack, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return pack


def with_file(path, data=b"# lesson"):
    def change(manifest, parts):
        parts[f"files/{path}"] = data
        manifest["files"].append(
            {"path": path, "size": len(data), "sha256": hashlib.sha256(data).hexdigest()}
        )
        manifest["resources"].append({**manifest["resources"][0], "path": path, "files": [path]})

    return change


def uploads_of(workspace):
    return [path for path in (workspace.folder / "uploads").rglob("*") if path.is_file()]


def test_a_whole_course_arrives_with_its_outline_and_entries(workspace, other, pack):
    result = invoke(other.folder, "pack", "import", pack)
    assert result.exit_code == 0, result.output
    assert "王老师" in result.output
    assert other.outline.show() == workspace.outline.show()
    assert other.outline.show()[0].chapter == "家国"
    assert decided(other) == decided(workspace)
    assert {row[3] for row in decided(other)} == {"confirmed", "declared", "rejected"}
    assert other.concepts.changes() == workspace.concepts.changes()
    assert other.course_summaries()[0].discipline == "mathematics"
    assert other.cases.get("ledger") == CASE
    assert other.unfinished_courses() == []
    assert other._store.resources.shared() == set()
    other.score()
    assert (other.outline.show(), decided(other)) == (workspace.outline.show(), decided(workspace))


def test_importing_twice_adds_nothing_and_revives_nothing(other, pack):
    other.packs.import_pack(pack, score=False)
    other.review.undo(
        entry=next(each.entry for each in other.review.decisions() if each.element == "工程伦理")
    )
    before = (decided(other), other.outline.show(), other.packs.sources(), uploads_of(other))
    assert not any(other.packs.import_pack(pack, score=False).added.values())
    assert (decided(other), other.outline.show(), other.packs.sources(), uploads_of(other)) == before


def test_a_preview_stores_nothing(other, pack):
    contents = other.packs.preview(pack)
    assert (contents.credit, contents.confirmed, contents.rejected) == ("王老师", 3, 1)
    assert [chapter.title for chapter in contents.chapters] == ["家国", "第二章"]
    assert invoke(other.folder, "pack", "show", pack).exit_code == 0
    assert other.courses() == []


def test_her_own_decisions_elements_and_files_stay(other, pack, course, tmp_path):
    mine = shutil.copytree(course, tmp_path / "mine" / "语文")
    (mine / "第二章" / "矩阵.md").write_text("# 矩阵\n\n这是我自己写的讲义，讲行列式。", "utf-8")
    other.score(mine)
    other.keywords.add("工程伦理", ["安全"], group="我的")
    other.review.reject(entry=other.review.add("第一章/示儿.md", "patriotism", "王师北定").entry)
    imported = other.packs.import_pack(pack, course="语文", score=False)
    assert imported.added["material"] == 1
    assert [row.resource for row in other.outline.show() if "矩阵" in row.resource] == [
        "第二章/矩阵.md",
        "文学/第二章/矩阵.md",
    ]
    assert [each.status for each in other.review.decisions() if each.element == "patriotism"] == ["rejected"]
    assert [each.word for each in other.library.element("工程伦理").keywords] == ["安全"]
    assert len(imported.left_out) == 2
    assert other.packs.import_pack(pack, score=False).course == "文学"


def test_chosen_chapters_and_parts_come_alone_and_keep_their_source(other, pack):
    other.packs.import_pack(pack, chapters=[1], parts=["material", "outline"], score=False)
    assert {row.chapter for row in other.outline.show()} == {"家国"}
    assert other.review.decisions() == []
    other.packs.import_pack(pack, score=False)
    other.course("文学").copy("下学期")
    other.course("文学").remove()
    sources = other.packs.sources(course="下学期")
    assert {each.part for each in sources} >= {"material", "outline", "entries", "cases", "elements"}
    assert {(each.credit, each.terms, each.file) for each in sources} == {("王老师", "校内使用", pack.name)}
    assert len(uploads_of(other)) == 5
    again = other.packs.export(pack.with_name("again.kgpack"))
    assert (again.contents.earlier_credits, again.left_out) == (("文学 · 王老师 · 校内使用",), ())


def test_an_export_of_one_chapter_has_nothing_of_the_other(workspace, pack):
    workspace.packs.export(pack, chapters=[1])
    held = everything_in(pack.read_bytes()).decode()
    assert "立报国之志" in held
    assert not any(word in held for word in ("商鞅", "账簿", "矩阵"))


def test_nothing_private_leaves_unless_she_chooses(workspace, other, course, tmp_path):
    (course / "第二章" / "课件.pptx").write_bytes(private.deck())
    (course / "第二章" / "旧课件.ppt").write_bytes(gzip.decompress((SAMPLES / "private.ppt.gz").read_bytes()))
    (course / "第二章" / "图.md").write_text(
        "# 图\n\n看图说话。<!-- 机密 -->\n\n![](img/a.png) ![](C:\\机密\\b.png)", "utf-8"
    )
    (course / "第二章" / "img").mkdir()
    (course / "第二章" / "img" / "a.png").write_bytes(b"shown")
    (course / "第二章" / "img" / "c.png").write_bytes("机密".encode())
    (course / "第二章" / "课.mp4").write_bytes(b"video")
    (course / "第二章" / "课.vtt").write_text(
        "WEBVTT\n\nNOTE 机密\n\n00:01.000 --> 00:02.000\n大家好，今天讲诚信。\n", "utf-8"
    )
    (course / "记录.jsonl").write_text('{"id": "r1", "text": "人无信不立。", "by": "机密"}', "utf-8")
    (course / "名单.csv").write_text(ROSTER, "utf-8")
    workspace.score(shutil.make_archive(str(tmp_path / "文学"), "zip", course))
    workspace.review.add("第二章/课件.pptx", "patriotism", "期末要考")
    workspace.review.add("第二章/课件.pptx", "honesty", "一诺千金")
    exported = workspace.packs.export(tmp_path / "p.zip")
    held = everything_in((tmp_path / "p.zip").read_bytes())
    assert [word for word in ("机密", "岳阳楼", "张伟", str(tmp_path)) if word.encode() in held] == []
    assert {each.name for each in exported.left_out} >= {"第二章/课件.pptx", "第二章/旧课件.ppt", "名单.csv"}
    other.packs.import_pack(tmp_path / "p.zip", score=False)
    assert other.outline.show() == workspace.outline.show()
    assert {"a.png", "课.mp4", "课.vtt"} <= {path.name for path in uploads_of(other)}
    [entry] = decided(other)
    assert "第 1 张幻灯片" in entry[FIELDS.index("where")]
    assert other._store.resources.index().find("r1")

    workspace.packs.export(tmp_path / "p.zip", notes=True)
    other.packs.import_pack(tmp_path / "p.zip", course="全", score=False)
    assert decided(other, "全") == decided(workspace)


def test_an_office_file_loses_the_folders_of_her_machine():
    parts = {
        "word/_rels/settings.xml.rels": '<R Target="file:///C:\\Users\\王 (1)\\模板.dotx"/><t>C:\\Go\\bin</t>'
    }
    [cleaned] = builders.unzipped(without_local_paths("a.docx", builders.zipped(parts))).values()
    assert cleaned.decode() == '<R Target="模板.dotx"/><t>C:\\Go\\bin</t>'


BAD_PATHS = ["../a.md", "/a.md", "C:/a.md", "a\\b.md", "NUL.md", "a/com1 .md", "a./b.md", "a.exe", "a.docm"]
FAULTS = {
    **{
        path: with_file(path)
        for path in [*BAD_PATHS, "第一章/示儿.MD", "第一章/示儿.md/a.md", "a/" * 12 + "a.md"]
    },
    "ratio": with_file("a.txt", b"a" * 3_000_000),
    "long": lambda manifest, _: manifest.update(credit="长" * 1001),
    "type": lambda manifest, _: manifest.update(chapters=3),
    "chapter": lambda manifest, _: manifest["entries"][0].update(chapter=9),
    "resource": lambda manifest, _: manifest["resources"].pop(),
    "element": lambda manifest, _: manifest["elements"][-1].update(keywords=[], examples=[]),
    "missing": lambda _, parts: parts.pop("files/第一章/示儿.md"),
    "changed": lambda manifest, _: manifest["files"][-1].update(sha256="0" * 64),
}


def test_a_faulty_pack_is_refused_and_leaves_nothing(other, pack):
    sound = pack.read_bytes()
    for name, change in FAULTS.items():
        pack.write_bytes(sound)
        result = invoke(other.folder, "pack", "import", rewritten(pack, change))
        assert result.exit_code == 1, name
        assert (other.courses(), uploads_of(other), other.packs.sources()) == ([], [], []), name


def test_a_newer_a_cut_and_a_linked_pack_each_get_their_line(other, pack):
    sound = pack.read_bytes()
    with pytest.raises(ResourceKGError, match="newer version"):
        other.packs.preview(rewritten(pack, lambda manifest, _: manifest.update(version=2, more=1)))
    pack.write_bytes(sound[:-40])
    with pytest.raises(ResourceKGError, match="damaged"):
        other.packs.preview(pack)
    with zipfile.ZipFile(pack, "w") as archive:
        for name, part in builders.unzipped(sound).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = stat.S_IFLNK << 16 if name.endswith(".md") else 0
            archive.writestr(member, part)
    with pytest.raises(ResourceKGError, match="damaged"):
        other.packs.preview(pack)


def test_a_strangers_roster_is_not_kept_and_his_text_stays_text(other, pack, tmp_path):
    rewritten(pack, with_file("名单.csv", ROSTER.encode()))
    rewritten(pack, lambda manifest, _: manifest.update(credit="=1+1\x1b[2J\n"))
    assert [each.name for each in other.packs.import_pack(pack, score=False).left_out] == ["名单.csv"]
    assert "名单.csv" not in [path.name for path in uploads_of(other)]
    invoke(other.folder, "pack", "sources", "--output", tmp_path / "s.csv")
    assert ",'=1+1[2J ," in (tmp_path / "s.csv").read_text("utf-8")


def test_a_failure_at_the_last_step_leaves_nothing(other, pack, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Keywords, "put", fail)
    with pytest.raises(ResourceKGError, match="space"):
        other.packs.import_pack(pack)
    assert (other.courses(), uploads_of(other), other._store.cases.all()) == ([], [], ())


def test_a_killed_import_leaves_no_course_and_the_next_is_whole(workspace, other, pack):
    script = (
        "import os, sys; from resourcekg import Workspace; from resourcekg.workspace.keywords import Keywords;"
        "Keywords.put = lambda *_: os._exit(9); Workspace(sys.argv[1]).packs.import_pack(sys.argv[2])"
    )
    assert subprocess.run([sys.executable, "-c", script, other.folder, pack], check=False).returncode == 9
    assert (other.courses(), other.uploads.waiting()) == ([], [])
    other.packs.import_pack(pack, score=False)
    assert decided(other) == decided(workspace)
    assert len(uploads_of(other)) == 5


def test_the_reading_list_says_what_where_and_why_beside_cleaned_files(workspace, course, run, tmp_path):
    (course / "第二章" / "课件.pptx").write_bytes(private.deck())
    workspace.score(course)
    workspace._store.cases.save([CASE])
    workspace.review.add_case(2, "ledger")
    workspace.review.add("第二章/课件.pptx", "patriotism", "期末要考")
    workspace.review.add("第二章/课件.pptx", "honesty", "一诺千金")
    index = workspace._store.resources.index()
    workspace._store.resources.share(
        [index.get(f"第二章/{n}").id for n in ("课件.pptx", "立木.md")], shared=True
    )
    result = run("pack", "reading-list", "--chapter", 2, "--output", tmp_path / "out")
    assert "第二章/矩阵.md" in result.stderr
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["00 阅读清单.docx", "01 立木.md", "02 课件.pptx"]
    text = "\n".join(each.text for each in docx.Document(tmp_path / "out" / names[0]).paragraphs)
    assert "一诺千金。”（第 1 张幻灯片）" in text
    assert CASE.facts in text
    assert run("pack", "reading-list", "--chapter", 2, "--output", tmp_path / "out").exit_code == 1
    assert sorted(workspace.packs.reading_list(tmp_path / "out.zip", 2).files) == names
    assert private.SECRET.encode() not in everything_in((tmp_path / "out.zip").read_bytes())


def test_a_scan_that_cannot_be_read_here_arrives_as_the_senders_text(other, pack):
    def scanned(manifest, parts):
        with_file("扫描.pdf", builders.pdf([[]]))(manifest, parts)
        passages = [[private.LESSON, "page:1:ocr", ""]]
        manifest["resources"][-1]["text"] = {"passages": passages, "headings": [], "declarations": []}

    other.packs.import_pack(rewritten(pack, scanned))
    assert other.review.add("扫描.pdf", "honesty", "一诺千金").status == "confirmed"
