from datetime import datetime

import pytest

from resourcekg import ResourceKGError
from resourcekg.activity.event_table import read_events
from resourcekg.activity.exports import Source
from resourcekg.activity.platforms import read_export

MOMENT = datetime.fromisoformat("2025-09-25T21:40:00+08:00").timestamp()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_saved_variant_reads_as_the_clean_table(table, separator, encoding):
    lines = ["古代文学学习记录", "", " 学号 ,Resource", "007,第一章", ",", "008,第二章"]
    read = read_events(table(*(line.replace(",", separator) for line in lines), encoding=encoding))
    assert (read.students, read.resources) == (["007", "008"], ["第一章", "第二章"])


@pytest.mark.parametrize(
    "spelling",
    ["2025-09-25 21:40", "2025/9/25 21:40:00", "2025年09月25日 21:40", "25/09/25, 21:40", "9/25/2025 9:40 PM",
     "2025-09-25T13:40:00Z", "1758807600", "1758807600000", "2025/9/25 下午9:40", "45925.902777778"],
)  # fmt: skip
def test_usual_date_spellings_give_one_moment(table, spelling):
    assert read_events(table("student,resource,time", f'1,a,"{spelling}"')).events.time.tolist() == [MOMENT]


def test_a_date_that_could_be_either_way_round_is_not_guessed(table):
    path = table("student,resource,time", "1,a,7/09/2025")
    with pytest.raises(ResourceKGError, match=r"line 2: .*--dates"):
        read_events(path)
    days = [read_events(path, order).events.time[0] / 86_400 for order in ("day-first", "month-first")]
    assert days[0] - days[1] == 60


@pytest.mark.parametrize(
    ("kind", "lines", "advice"),
    [
        ("events", ["学号,资源,时间", "1,a,7/09/2025"], "请选择日期顺序"),
        ("events", ["学号,资源,时间", "1,a,12"], "请把表头改为“日期”"),
        ("events", ["学籍号,看了什么", "1,a"], "请选出对应的列"),
        ("events", ["学号,测验一", "1,90"], "请作为成绩导入"),
        ("scores", ["学号,测验一", "1,90", "1,80"], "改为“测验名称”"),
    ],
)
def test_a_page_is_advised_without_flags(table, kind, lines, advice):
    with pytest.raises(ResourceKGError) as caught:
        list(read_export(kind, Source(table(*lines), None, {})).records)
    assert "--" in caught.value.say("zh")
    assert advice in caught.value.say("zh", on_page=True)
    assert "--" not in caught.value.say("en", on_page=True)


@pytest.mark.parametrize(
    ("kind", "lines", "said"),
    [
        ("events", ["学号,资源,行为", "1,a,飞"], "第 2 行：无法识别行为“飞”"),
        ("events", ["学号,资源,次数", "1,a,-1"], "“次数”一栏的“-1”"),
        ("events", ["User ID,Title,Views,Last Access", "1,a,x,"], "浏览次数“x”"),
        ("events", ["学号,示儿", "1,已完成", "2,大概"], "“示儿”下的“大概”不是完成状态"),
        ("events", ['[{"actor": {}}]'], "第 1 条：缺少“verb”"),
        ("events", ['{"actor": }'], "第 1 行：JSON 格式有误"),
        ("scores", ["学号,资源,成绩", "1,a,120"], "或增加“满分”一列"),
        ("scores", ["学号,测验一", "1,17", "2,9"], "第 2 行：成绩都不超过 20 分"),
    ],
)
def test_a_bad_cell_is_explained_in_chinese(table, kind, lines, said):
    with pytest.raises(ResourceKGError) as caught:
        list(read_export(kind, Source(table(*lines), None, {})).records)
    assert said in caught.value.say("zh")
