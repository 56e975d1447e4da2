"""Students' work and lists of students among a course's files. All the students are invented."""

import io
import zipfile

import pytest

from resourcekg import ResourceKGError
from resourcekg.documents import reader
from resourcekg.workspace import files
from tests.conftest import LESSONS
from tests.documents.builders import word, zipped

BODY = "我的家乡有一条青弋江，祖父在江边守了四十年渡口，从不多收一文钱，他说诚信比性命还重。"
ESSAY = f"# 老艄公\n\n姓名：张三 学号：20230155\n\n{BODY}"
ROSTER = [["学号", "姓名", "成绩"], ["20230155", "张三", 90], ["20230156", "李四", 80]]
SECRETS = ("张三", "20230155", "青弋江", "老艄公")
LESSON = LESSONS["第二章/立木.md"]


def traces(folder, words=SECRETS):
    """The words that are in any name or byte of the folder, also inside zips."""

    def unpacked(data):
        if not data.startswith(b"PK"):
            return data
        archive = zipfile.ZipFile(io.BytesIO(data))
        return b"".join(name.encode() + unpacked(archive.read(name)) for name in archive.namelist())

    paths = [path for path in folder.rglob("*") if not path.name.endswith("-shm")]
    whole = b"".join(
        str(path.relative_to(folder)).encode() + (unpacked(path.read_bytes()) if path.is_file() else b"")
        for path in paths
    )
    return [word for word in words if word.encode() in whole]


def states(workspace):
    return {file.path: file.state for file in workspace.files()}


@pytest.fixture
def upload(workspace, tmp_path):
    def upload(name, data, **options):
        (tmp_path / "sent").write_bytes(data.encode() if isinstance(data, str) else data)
        return workspace.uploads.add("课", name, tmp_path / "sent", **options)

    return upload


def score_uploads(workspace):
    return workspace.score(*workspace.uploads.paths("课"), course="课")


def test_signed_work_is_listed_under_masked_names(workspace, course):
    for name in ("20230155-张三-论文.md", "20230156-李四-论文.md", "张三.md", "20230155张三.jpg"):
        (course / name).write_text(ESSAY, "utf-8")
    listed = ["***-***-论文.md", "***-***-论文 (2).md", "***.md", "******.jpg"]
    for _ in range(2):
        assert sorted(workspace.score(course).passed_over) == sorted(listed)
    assert len(workspace.files()) == 8
    assert traces(workspace.folder) == []


def test_a_signed_file_scored_alone_leaves_no_name(workspace, course):
    (course / "张三.md").write_text(ESSAY, "utf-8")
    workspace.score(course / "张三.md")
    assert (states(workspace), traces(workspace.folder)) == ({"***.md": "passed over"}, [])


@pytest.mark.parametrize("name", ["论文.md", "20230155-张三.md"])
def test_what_an_earlier_reader_stored_is_erased(workspace, course, monkeypatch, name):
    (course / name).write_text(ESSAY, "utf-8")
    with monkeypatch.context() as earlier:
        earlier.setattr(files, "_READER", "3:1")
        earlier.setattr(reader, "check_unsigned", lambda *_: None)
        workspace.score(course)
    workspace.review.accept(name, "honesty")
    workspace.ask("青弋江")
    assert traces(workspace.folder) == list(SECRETS)
    workspace.score(course)
    assert traces(workspace.folder) == []


@pytest.mark.parametrize("language", ["zh", "en"])
def test_our_lists_of_students_are_passed_over_in_every_format(
    workspace, course, run, table, language, monkeypatch
):
    workspace.score(course)
    workspace.import_table("events", table("student,resource", "001,第二章/矩阵.md", "002,第一章/卖炭翁.md"))
    written = []
    about_one = ([name, "001"] for name in ("recommend", "path", "profile", "history"))
    workspace.language = language
    for name, names in (("进度.xlsx", None), ("进度2.xlsx", {"001": "张三"})):
        workspace.progress().write(course / name, names=names)
        written.append(name)
    for command in (["links"], ["progress"], *about_one):
        for ending in ("txt", "md", "json", "jsonl", "xlsx", "csv"):
            written.append(f"{command[0]}.{ending}")
            result = run("--lang", language, *command, "--output", str(course / written[-1]))
            assert result.exit_code == 0, result.output
    assert sorted(workspace.score(course).passed_over) == sorted(written)
    assert [workspace.uploads.add("课", name, course / name) for name in written] == [None] * len(written)


def test_an_admission_holds_through_edits_but_not_for_another_file(workspace, course, run):
    file = course / "范文.md"
    file.write_text(ESSAY, "utf-8")
    assert run("score", str(course), "--admit", str(file)).exit_code == 0
    assert states(workspace)["范文.md"] == "read"
    file.write_text(f"{ESSAY}请大家学习。", "utf-8")
    workspace.score()
    file = file.rename(course / "佳作.md")
    workspace.score()
    assert (states(workspace)["佳作.md"], workspace.course("文学").admitted()) == ("read", ["佳作.md"])
    file.write_text(ESSAY.replace("张三", "李四").replace("0155", "0156"), "utf-8")
    assert workspace.score().passed_over == ["佳作.md"]
    assert workspace.course("文学").admitted() == []


def test_an_admission_is_taken_back(workspace, course, run):
    (course / "20230155-张三.md").write_text(ESSAY, "utf-8")
    workspace.score(course)
    workspace.course("文学").admit("20230155-张三.md")
    assert workspace.score().passed_over == []
    assert run("score", "--withdraw", "20230155-张三.md").exit_code == 0
    assert traces(workspace.folder) == []
    with pytest.raises(ResourceKGError, match="not been admitted"):
        workspace.course("文学").withdraw("第一章/示儿.md")


def test_a_lesson_keeps_its_decisions_while_a_link_stands_in_it(workspace, course):
    workspace.score(course)
    workspace.review.accept("第二章/立木.md", "honesty")
    before = workspace.review.decisions()
    for text in (f"{LESSON}\nhttp://a.test/s/Ab3dEfGhIjKlMnOpQrSt-v_x", LESSON):
        (course / "第二章/立木.md").write_text(text, "utf-8")
        workspace.score(course)
    assert workspace.review.decisions() == before


UPLOADS = {
    "20230155-张三.md": ESSAY.encode(),
    "名单.docx": word(ROSTER),
    "教案.docx": word("商鞅立木为信，言出必行。", ROSTER),
    "板书.png": b"\x89PNG\0",
    "资料.zip": zipped(
        {
            "示儿.md": LESSONS["第一章/示儿.md"],
            "作业/张三.md": ESSAY,
            "内.zip": zipped({"a.md": ESSAY}),
            "__MACOSX/._张三.md": "x",
        }
    ),
}


@pytest.mark.parametrize("is_checked", [True, False])
def test_nothing_about_students_is_kept_of_uploads(workspace, upload, is_checked):
    for name, data in UPLOADS.items():
        if is_checked:
            upload(name, data)
            assert traces(workspace.folder) == []
        else:
            place = workspace.uploads.place("课", name)
            place.parent.mkdir(parents=True, exist_ok=True)
            place.write_bytes(data)
    score_uploads(workspace)
    assert traces(workspace.folder) == []
    assert workspace.score().problems == []
    kept = {path.name for path in workspace.folder.glob("uploads/*/*/*")}
    assert kept == {"教案.txt", "板书.png", "资料.zip"}
    assert states(workspace) == {
        **dict.fromkeys(["***-***.md", "名单.docx", "教案.docx", "板书.png"], "passed over"),
        **dict.fromkeys(["作业/***.md", "内.zip/a.md"], "passed over"),
        **dict.fromkeys(["教案.txt", "示儿.md"], "read"),
    }
    assert workspace.uploads.waiting() == []


def test_an_admitted_upload_is_kept_through_edits_until_it_is_withdrawn(workspace, upload):
    assert upload("范文.md", ESSAY) is None
    upload("范文.md", ESSAY, admit=True)
    score_uploads(workspace)
    place = upload("范文.md", f"{ESSAY}请大家学习。")
    score_uploads(workspace)
    assert (states(workspace), place.read_text("utf-8")[-6:]) == ({"范文.md": "read"}, "请大家学习。")
    workspace.course("课").withdraw("范文.md")
    assert traces(workspace.folder) == []


def plan(number):
    return f"# 第{number}章教案\n\n{LESSON[8:]}本课先讲授，再分组讨论，最后布置课后练习并答疑。"


@pytest.mark.parametrize("scores_between", [True, False])
@pytest.mark.parametrize(
    "names",
    [
        ("第1章.zip", "第2章.zip"),
        ("导数.zip", "积分.zip"),
        ("资料.zip", "资料.zip"),
        ("第1章/资料.zip", "第2章/资料.zip"),
        ("第1章.zip", "教案.md"),
        ("教案.md", "第2章.zip"),
        ("教案.md", "教案.md"),
    ],
)
def test_two_chapters_plans_on_one_template_are_both_kept(workspace, upload, names, scores_between):
    for number, name in enumerate(names, 1):
        upload(name, zipped({"教案.md": plan(number)}) if name.endswith(".zip") else plan(number))
        if scores_between:
            score_uploads(workspace)
    for rescore in (score_uploads, type(workspace).score, score_uploads):
        assert rescore(workspace).removed == 0
        names = [each.resource for each in workspace.access.resources()]
        workspace.access.share(names)
        texts = [workspace.access.material(name).passages[0].text for name in names]
        assert sorted(text[:3] for text in texts) == ["第1章", "第2章"]


@pytest.mark.parametrize("name", ["教案.md", "第1章.zip"])
def test_a_newer_version_replaces_its_upload(workspace, upload, name):
    for text in (plan(1), f"{plan(1)}请复习。"):
        upload(name, zipped({"教案.md": text}) if name.endswith(".zip") else text)
        assert score_uploads(workspace).files_read == 1
    assert states(workspace) == {"教案.md": "read"}
