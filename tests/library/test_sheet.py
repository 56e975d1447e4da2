from dataclasses import replace

import pytest
from openpyxl import Workbook

from resourcekg.errors import ResourceKGError
from resourcekg.library import Element, Example, Keyword, load_library
from resourcekg.library.files import read_element
from resourcekg.library.sheet import read_list, write_list
from resourcekg.library.writing import element_yaml

AWKWARD = Element(
    "007", "no", keywords=(Keyword("=a: b", 1.5), Keyword("1")), examples=(Example("-x\n#y", source="[z]"),)
)
ELEMENTS = [*load_library().elements, AWKWARD]


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_an_exported_library_reads_back_the_same(tmp_path, name):
    write_list(tmp_path / name, ELEMENTS)
    assert read_list(tmp_path / name) == ELEMENTS


def test_written_yaml_reads_back_the_same(tmp_path):
    for element in (ELEMENTS[0], AWKWARD):
        (tmp_path / "e.yaml").write_text(element_yaml(element), "utf-8")
        read = read_element(tmp_path / "e.yaml")
        assert set(read.keywords) == set(element.keywords)
        assert replace(read, keywords=()) == replace(element, keywords=())


def test_merged_cells_and_several_words_in_a_cell(tmp_path):
    book = Workbook()
    rows = (
        ["维度", "思政元素", "关键词"],
        ["校本", "航海", "远洋、灯塔"],
        [None, None, "罗盘 海图"],
        [None, "医德", "仁心"],
    )
    for row in rows:
        book.active.append(row)
    book.active.merge_cells("A2:A4")
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "t.xlsx")
    assert [(e.name, e.group, [k.word for k in e.keywords]) for e in read_list(tmp_path / "t.xlsx")] == [
        ("航海", "校本", ["远洋", "灯塔", "罗盘", "海图"]),
        ("医德", "校本", ["仁心"]),
    ]


@pytest.mark.parametrize("weight", ["高", "0", "nan", "11"])
def test_a_bad_weight_names_its_line(table, weight):
    with pytest.raises(ResourceKGError, match=r"line 2: .* is not a weight"):
        read_list(table("元素,关键词,权重", f"诚信,守信,{weight}"))
