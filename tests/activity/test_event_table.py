from datetime import datetime

import pytest

from resourcekg import ResourceKGError
from resourcekg.activity.event_table import read_events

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
