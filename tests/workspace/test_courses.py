"""A course and its files stay themselves, whatever happens to their names and places."""

import json
import random
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from resourcekg import ResourceKGError, Settings, Workspace
from tests.conftest import LESSONS

POEM = "第一章/示儿.md"
TREE = "第二章/立木.md"


class Cut(BaseException):
    """Stands for Ctrl-C."""


def cut_at(stage, step):
    def progress(name, done, total):
        if name == stage and done >= step:
            raise Cut

    return progress


def prose(seed):
    chance = random.Random(seed)
    return "".join(chr(chance.randrange(0x4E00, 0x9000)) for _ in range(80)) + "。"


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def edit(*files):
    for file in files:
        file.write_text(file.read_text("utf-8") + "请课后复习。", "utf-8")


def zipped(folder, name):
    return shutil.make_archive(folder.parent / name, "zip", folder.parent, folder.name)


def jsonl(path, records):
    path.write_text("\n".join(json.dumps(record) for record in records), "utf-8")
    return path


def resources(workspace, course=None):
    return {each.resource for each in workspace.access.resources(course=course)}


def history(workspace):
    """Which resources have the decision, the event and the share."""
    with closing(sqlite3.connect(workspace.folder / "store.sqlite")) as store:
        query = "SELECT path FROM events JOIN resources ON id = resource WHERE NOT removed"
        viewed = [path for (path,) in store.execute(query)]
    confirmed = [each.resource for each in workspace.review.decisions() if each.status == "confirmed"]
    return confirmed, viewed, list(workspace.access.shared_names())


def at(path):
    return [path], [path], [path]


@pytest.fixture
def use(workspace, table):
    """Gives a resource a decision, an event and a share, and returns the log."""

    def use(resource, element="patriotism"):
        workspace.review.accept(resource, element)
        workspace.access.share([resource])
        log = table("student,resource,time", f"01,{resource},2025-09-08 21:00", name="log.csv")
        workspace.import_table("events", log)
        return log

    return use


@pytest.fixture
def log(workspace, course, use):
    workspace.score(course)
    return use(POEM)


@pytest.fixture
def upload(workspace):
    def upload(course, name, text):
        place = workspace.uploads.place(course, name)
        write(place.parent, {place.name: text})
        return workspace.score(*workspace.uploads.paths(course), course=course)

    return upload


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_renamed_folder_is_the_same_course(workspace, course, log, is_edited):
    folder = course.rename(course.with_name("古代文学"))
    if is_edited:
        edit(*folder.rglob("*.md"))
    assert workspace.score(folder).moved == ("文学",)
    assert [(each.course, each.folder) for each in workspace.course_summaries()] == [("文学", str(folder))]
    assert history(workspace) == at(POEM)


def test_a_course_of_one_file_is_recognised_after_a_rename_and_an_edit(workspace, tmp_path, use):
    folder = write(tmp_path / "课", {"讲义.md": LESSONS[POEM]})
    workspace.score(folder / "讲义.md")
    use("讲义.md")
    file = (folder / "讲义.md").rename(tmp_path / "讲义2026.md")
    edit(file)
    workspace.score(file)
    assert (workspace.courses(), history(workspace)) == (["课"], at("讲义2026.md"))


@pytest.mark.parametrize("part", ["第一章", POEM])
@pytest.mark.parametrize("was", ["there", "renamed", "a zip"])
def test_a_part_of_a_course_is_scored_within_it(workspace, course, log, part, was):
    if was == "renamed":
        course = course.rename(course.with_name("古代文学"))
    elif was == "a zip":
        workspace.score(zipped(course, "文学"))
    edit(course / POEM)
    workspace.score(course / part)
    assert workspace.access.material(POEM).passages[-1].text.endswith("请课后复习。")
    assert workspace.course_summaries()[0].folder == str(course)
    assert (workspace.courses(), resources(workspace)) == (["文学"], set(LESSONS))
    assert history(workspace) == at(POEM)


def test_a_course_first_met_through_a_chapter_takes_the_whole_folders_name(workspace, course, use):
    workspace.score(course / "第一章")
    use("示儿.md")
    workspace.score(course)
    assert (workspace.courses(), history(workspace)) == (["文学"], at(POEM))


def test_a_zip_its_second_download_and_its_folder_are_one_course(workspace, course, log):
    for path, wrapper in (
        (zipped(course, "文学"), "文学/"),
        (zipped(course, "文学 (1)"), "文学/"),
        (course, ""),
    ):
        assert workspace.score(path).removed == 0
        assert (workspace.courses(), len(resources(workspace))) == (["文学"], 4)
        assert workspace.import_table("events", log).changed == 0
        assert history(workspace) == at(wrapper + POEM)


def test_a_moved_chapter_folder_keeps_its_history(workspace, course, log):
    (course / "上编").mkdir()
    (course / "第一章").rename(course / "上编/第1讲")
    workspace.score(course)
    assert history(workspace) == at("上编/第1讲/示儿.md")


@pytest.mark.parametrize("part", ["第二章", "第二章/陆游.md"])
def test_a_file_is_followed_when_only_its_new_place_is_scored(workspace, course, log, part):
    (course / POEM).rename(course / "第二章/陆游.md")
    workspace.score(course / part)
    workspace.score(course)
    assert history(workspace) == at("第二章/陆游.md")


def test_a_chapter_moved_out_of_the_folder_is_followed_within_its_course(workspace, course, log, tmp_path):
    workspace.score((course / "第一章").rename(tmp_path / "补充"), course="文学")
    assert (len(resources(workspace)), history(workspace)) == (4, at("示儿.md"))


@pytest.mark.parametrize("part", ["", "第一章"])
def test_a_stranger_does_not_take_over_a_course_that_is_unplugged(workspace, course, log, tmp_path, part):
    shutil.rmtree(course)
    stranger = write(tmp_path / "other" / "文学", {name: prose(name) for name in LESSONS})
    if part:
        workspace.score(stranger / part)
    else:
        with pytest.raises(ResourceKGError) as refusal:
            workspace.score(stranger)
        assert str(course) in str(refusal.value) and str(stranger) in str(refusal.value)
    assert (resources(workspace, "文学"), history(workspace)) == (set(LESSONS), at(POEM))


def test_a_stranger_in_the_same_place_is_refused_though_it_has_the_same_notice(workspace, course):
    workspace.score(write(course, {"通知.md": prose("通知")}))
    write(course, {name: prose(name) for name in LESSONS})
    with pytest.raises(ResourceKGError, match="nothing was changed"):
        workspace.score(course)
    assert workspace.score(course, course="文学").files_read == 4


def test_a_renamed_and_edited_file_keeps_its_history_and_its_old_path(workspace, course, log):
    edit((course / POEM).rename(course / "陆游.md"))
    workspace.score(course)
    again = workspace.import_table("events", log)
    assert (again.changed, again.new_resources, history(workspace)) == (0, 0, at("陆游.md"))
    assert workspace.access.material(POEM).title == "示儿"


def test_files_that_trade_names_keep_their_own_history(workspace, course, log):
    write(course, {POEM: LESSONS[TREE], TREE: LESSONS[POEM]})
    workspace.score(course)
    assert workspace.import_table("events", log).changed == 0
    assert history(workspace) == at(TREE)


def test_a_line_of_a_jsonl_without_ids_is_known_by_its_text(workspace, tmp_path, use):
    poem = {"text": LESSONS[POEM]}
    path = jsonl(tmp_path / "诗.jsonl", [poem, {"text": prose(1)}])
    workspace.score(path)
    use("1")
    workspace.score(jsonl(path, [{"text": prose(2)}, poem, {"text": prose(1)}]))
    assert history(workspace) == at("2")
    workspace.score(jsonl(path, [{"text": prose(2)}, {"text": prose(3)}, {"text": prose(1)}]))
    assert history(workspace) == ([], [], [])


@pytest.mark.parametrize("is_imported_first", [False, True])
def test_a_lines_number_is_not_an_imported_resources_id(workspace, tmp_path, table, is_imported_first):
    steps = [
        lambda: workspace.import_table("resources", table("resource,title", "1,校史")),
        lambda: workspace.score(jsonl(tmp_path / "诗.jsonl", [{"title": "示儿", "text": LESSONS[POEM]}])),
    ]
    for step in steps if is_imported_first else reversed(steps):
        step()
    assert {each.resource: each.title for each in workspace.access.resources()} == {
        "1": "校史",
        "诗/1": "示儿",
    }


def test_a_record_may_move_to_another_jsonl_but_not_stand_in_two(workspace, course, use):
    poem, one, two = ({"id": id, "text": text} for id, text in zip("pqr", LESSONS.values(), strict=False))
    jsonl(course / "a.jsonl", [one])
    jsonl(course / "b.jsonl", [poem, two])
    workspace.score(course)
    use("p")
    jsonl(course / "a.jsonl", [one, poem])
    jsonl(course / "b.jsonl", [two])
    assert (workspace.score(course).problems, history(workspace)) == ([], at("p"))
    jsonl(course / "b.jsonl", [two, poem])
    assert [problem[:7] for problem in workspace.score(course).problems] == ["b.jsonl"]
    assert resources(workspace) == {*LESSONS, "p", "q", "r"}


def test_courses_are_listed_renamed_and_moved_on_the_command_line(
    workspace, course, log, run, rows, tmp_path
):
    folder = shutil.copytree(course, tmp_path / "新位置")
    assert run("courses", "rename", "文学", "古文").exit_code == 0
    assert run("courses", "move", "古文", folder).exit_code == 0
    (row,) = rows("courses", "list")
    assert (row["course"], row["folder"], row["resources"], row["students"]) == ("古文", str(folder), 4, 1)
    assert history(workspace) == at(POEM)


def test_a_log_that_names_the_course_still_resolves_after_its_renaming(workspace, course, use):
    workspace.score(course)
    log = use(f"文学/{POEM}")
    workspace.course("文学").rename("古文")
    workspace.score(course)
    again = workspace.import_table("events", log)
    assert (again.changed, again.new_resources, workspace.courses()) == (0, 0, ["古文"])


@pytest.mark.parametrize("command", ["rename", "copy"])
@pytest.mark.parametrize("name", ["文学", " ", "/"])
def test_a_taken_or_unusable_name_is_refused(workspace, log, run, command, name):
    assert run("courses", command, "文学", name).exit_code == 1
    assert workspace.courses() == ["文学"]


@pytest.mark.parametrize("texts", [{}, {name: prose(name) for name in LESSONS}])
def test_a_move_to_an_empty_or_a_strange_folder_changes_nothing(workspace, course, log, tmp_path, texts):
    (tmp_path / "other").mkdir()
    with pytest.raises(ResourceKGError, match="nothing was changed"):
        workspace.course("文学").move(write(tmp_path / "other", texts))
    assert workspace.course_summaries()[0].folder == str(course)


def test_a_copy_has_the_decisions_but_no_students_and_no_shares(workspace, log, run):
    assert run("courses", "copy", "文学", "文学2026").exit_code == 0
    assert [(each.resources, each.students) for each in workspace.course_summaries()] == [(4, 1), (4, 0)]
    assert workspace.access.shared_names() == {f"文学/{POEM}"}
    (copied,) = workspace.review.decisions(course="文学2026")
    workspace.review.reject(entry=copied.entry)
    assert [each.status for each in workspace.review.decisions()] == ["confirmed", "rejected"]


def test_a_copy_follows_the_same_folder_until_it_is_moved(workspace, course, log, tmp_path):
    workspace.course("文学").copy("下学期")
    course = write(course.rename(tmp_path / "古文"), {"新.md": prose(1)})
    workspace.score(course)
    own = write(shutil.copytree(course, tmp_path / "2026"), {"更新.md": prose(2)})
    workspace.course("下学期").move(own)
    workspace.score()
    assert {each.course: each.resources for each in workspace.course_summaries()} == {"文学": 5, "下学期": 6}


def test_removing_needs_consent_and_spares_the_folder_and_the_copy(workspace, course, log, run):
    workspace.course("文学").copy("下学期")
    assert run("courses", "remove", "文学").exit_code == 1
    assert run("courses", "remove", "文学", "--yes").exit_code == 0
    assert workspace.score(course).files_unchanged == 4
    assert (workspace.courses(), history(workspace)) == (["下学期"], ([POEM], [], []))


def test_uploads_stay_with_their_course_through_rename_copy_and_remove(workspace, upload):
    upload("甲", "1.md", prose(1))
    workspace.course("甲").rename("乙: 秋")
    upload("乙: 秋", "2.md", prose(2))
    upload("甲", "3.md", prose(3))
    workspace.course("乙: 秋").copy("丙")
    upload("丙", "4.md", prose(4))
    workspace.course("乙: 秋").remove()
    assert workspace.score().problems == []
    assert (resources(workspace, "甲"), resources(workspace, "丙")) == ({"3.md"}, {"1.md", "2.md", "4.md"})
    assert len(list(workspace.folder.glob("uploads/**/*.md"))) == 4
    assert workspace.uploads.waiting() == []


def test_an_upload_waits_under_the_name_that_a_renamed_course_has_left(workspace, upload):
    upload("甲", "1.md", prose(1))
    workspace.course("甲").rename("乙")
    write(workspace.uploads.place("甲", "2.md").parent, {"2.md": prose(2)})
    assert workspace.uploads.waiting() == ["甲"]


def test_an_uploaded_course_has_no_folder_to_move(workspace, course, upload):
    upload("甲", POEM, LESSONS[POEM])
    with pytest.raises(ResourceKGError, match="no folder to move"):
        workspace.course("甲").move(course)


def test_uploads_are_found_in_a_backup_restored_elsewhere(workspace, upload, tmp_path):
    upload("甲", POEM, LESSONS[POEM])
    workspace.access.share([POEM])
    workspace.backup(tmp_path / "backup", "a long passphrase")
    shutil.rmtree(workspace.folder / "uploads")
    with Workspace.restore(tmp_path / "backup", "a long passphrase", tmp_path / "elsewhere") as restored:
        run = restored.score()
        assert (run.files_unchanged, run.problems) == (1, [])
        assert b"".join(restored.access.download(POEM).chunks).decode() == LESSONS[POEM]


@pytest.mark.parametrize("step", [0, 1, 4])
def test_a_first_reading_that_was_cut_off_is_finished_before_handing_in(workspace, course, step):
    with pytest.raises(Cut):
        workspace.score(course, progress=cut_at("reading", step))
    assert workspace.unfinished_courses() == ["文学"]
    assert POEM in {entry.resource for entry in workspace.hand_in.entries()}
    assert (workspace.unfinished_courses(), resources(workspace)) == ([], set(LESSONS))


def test_a_later_reading_that_was_cut_off_is_finished_too(workspace, course, log):
    write(course, {"第一章/新.md": prose(1)})
    with pytest.raises(Cut):
        workspace.score(course, progress=cut_at("reading", 5))
    workspace.hand_in.matrix()
    assert resources(workspace) == {*LESSONS, "第一章/新.md"}


def test_a_half_read_folder_is_recognised_under_a_new_name(workspace, course):
    write(course, {f"第三章/{number}.md": prose(number) for number in range(8)})
    with pytest.raises(Cut):
        workspace.score(course, progress=cut_at("reading", 1))
    workspace.score(course.rename(course.with_name("古文")))
    assert [(each.course, each.resources) for each in workspace.course_summaries()] == [("文学", 12)]


def test_two_runs_that_meet_a_rename_at_once_agree(workspace, course, log):
    edit((course / POEM).rename(course / "陆游.md"))
    folder = course.rename(course.with_name("古文"))
    both_have_read = Barrier(2, timeout=60)

    def progress(stage, done, total):
        if (stage, done) == ("reading", total):
            both_have_read.wait()

    def score(_):
        with Workspace(workspace.folder) as own:
            return own.score(folder, progress=progress).problems

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(score, range(2))) == [[], []]
    assert (len(resources(workspace)), history(workspace)) == (4, at("陆游.md"))
    assert workspace.unfinished_courses() == []


@pytest.mark.parametrize("kept", [0, 4096])
def test_a_damaged_vector_cache_does_not_stop_scoring(workspace, course, kept):
    workspace.score(course)
    cache = workspace.folder / "vectors.sqlite"
    cache.write_bytes(cache.read_bytes()[:kept].ljust(cache.stat().st_size, b"x"))
    edit(course / POEM)
    assert workspace.score(course).scored == 1


def test_a_stored_setting_that_no_longer_exists_is_passed_over(workspace):
    with closing(sqlite3.connect(workspace.folder / "store.sqlite")) as store, store:
        store.execute("UPDATE meta SET value = ? WHERE key = 'settings'", ['{"gone": 1, "layers": 3}'])
    assert workspace.settings == Settings(layers=3)


def test_the_same_catalogue_again_changes_nothing(workspace, course, table):
    workspace.score(course)
    rows = ("resource,title,text", "v1,校史,建校百年", "v2,校训,", f"{POEM},陆游绝笔,")
    changed = [workspace.import_table("resources", table(*rows)).changed for _ in range(2)]
    assert changed == [3, 0]


def test_the_graph_is_exported_to_a_path_given_as_text(workspace, log, tmp_path):
    workspace.graph.export(str(tmp_path / "g.graphml"))
    assert "示儿" in (tmp_path / "g.graphml").read_text("utf-8")
