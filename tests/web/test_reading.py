"""A resource's page: faithful, inert, opened at the passage, and without anything private."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import docx
import openpyxl
import pptx
import pytest
from docx.oxml import parse_xml
from lxml import html
from PIL import Image
from pptx.util import Inches
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from resourcekg.workspace import display

WECHAT = "Mozilla/5.0 (Linux; Android 10) AppleWebKit/537.36 Mobile Safari/537.36 MicroMessenger/8.0.49"
FRACTION = (
    '<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">'
    "<m:f><m:num><m:r><m:t>a</m:t></m:r></m:num><m:den><m:r><m:t>b</m:t></m:r></m:den></m:f></m:oMath>"
)
LESSON = """# 溶液

浓度是 10<sup>3</sup> 倍，~~不是一百倍~~，**“稀释”**要慢，$x^2$ 是面积，一瓶 $5，两瓶 $10。

3. 第三步
   - 先摇匀

| 甲 | 乙 | 丙 |
| - | - | - |
| 1 | | 3 |

```python
if a < b:
    mix()
```
"""


def saved(document):
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def png(colour="red"):
    file = BytesIO()
    Image.new("RGB", (40, 20), colour).save(file, "PNG")
    return file.getvalue()


def deck():
    """Thirty slides, of which the second and the blank third are hidden."""
    slides = pptx.Presentation()
    for number in range(1, 31):
        slide = slides.slides.add_slide(slides.slide_layouts[1])
        if number in (2, 3):
            slide.element.set("show", "0")
            slide.shapes.add_picture(BytesIO(png("blue")), 0, 0)
            slide.shapes.title.text = "期末答案" if number == 2 else ""
            continue
        slide.shapes.title.text = f"专题{number}"
        paragraph = slide.placeholders[1].text_frame.paragraphs[0]
        paragraph.add_run().text = f"进程调度的第{number}个要点，容量为10"
        raised = paragraph.add_run()
        raised.text = "3"
        raised.font._element.set("baseline", "30000")
        slide.notes_slide.notes_text_frame.text = "课上点名提问"
    slides.slides[0].shapes.add_picture(BytesIO(png()), 0, 0)
    slides.slides[3].shapes.add_connector(1, 0, 0, Inches(1), Inches(1))
    return saved(slides)


def pdf(pages):
    writer = PdfWriter()
    entries = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in entries.items()})
    for number in range(1, pages + 1):
        page = writer.add_blank_page(595, 842)
        fonts = DictionaryObject({NameObject("/F"): font})
        page[NameObject("/Resources")] = DictionaryObject({NameObject("/Font"): fonts})
        stream = DecodedStreamObject()
        word = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        text = f"The {word} theorem says that every bounded sequence has a limit point {word}."
        stream.set_data(f"BT /F 12 Tf 60 {600 - 9 * number} Td ({text}) Tj ET".encode())
        page.replace_contents(stream)
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


@pytest.fixture
def add(workspace, course):
    """Puts a file into the course, scores it and shares it."""

    def added(name, content):
        (course / name).write_bytes(content.encode() if isinstance(content, str) else content)
        workspace.score(course)
        workspace.access.share([name])
        return name

    return added


def shown(workspace, name, at=None):
    sections = workspace.displays.show(name, at=at).sections
    return html.fragment_fromstring("".join(each.page + each.html for each in sections), create_parent=True)


def texts(root, path):
    return [element.text_content() for element in root.xpath(f".//{path}")]


def passage_with(workspace, name, text):
    passages = workspace.access.material(name).passages
    return next(at for at, passage in enumerate(passages) if text in (passage.place, *passage.text.split()))


def test_markdown_keeps_its_meaning(workspace, add):
    root = shown(workspace, add("溶液.md", LESSON))
    assert texts(root, "sup") == ["3"]
    assert texts(root, "s") == ["不是一百倍"]
    assert texts(root, "strong") == ["“稀释”"]
    assert texts(root, "math") == texts(root, "msup") == ["x2"]
    assert texts(root, "ol[@start=3]/li/ul/li") == ["先摇匀"]
    assert texts(root, "td") == ["1", "", "3"]
    assert texts(root, "pre") == ["if a < b:\n    mix()\n"]


def test_word_file_keeps_scripts_figures_cells_and_equations(workspace, add):
    document = docx.Document()
    document.add_heading("溶液的浓度", 1)
    paragraph = document.add_paragraph("浓度是10")
    paragraph.paragraph_format.first_line_indent = Inches(0.3)
    paragraph.add_run("3").font.superscript = True
    paragraph.add_run("2").font.subscript = True
    paragraph.add_run("一百").font.strike = True
    paragraph.add_run("\uf061").font.name = "Symbol"
    paragraph.add_run("答案是乙").font.hidden = True
    document.add_comment(paragraph.runs[0], "这里要考")
    document.add_paragraph()._p.append(parse_xml(FRACTION))
    document.add_picture(BytesIO(png()))
    table = document.add_table(2, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "合并"
    table.cell(1, 2).text = "末尾"
    root = shown(workspace, add("浓度.docx", saved(document)))
    assert [texts(root, tag) for tag in ("sup", "sub", "s", "mfrac")] == [["3"], ["2"], ["一百"], ["ab"]]
    assert texts(root, "p[contains(@class, 'indent')]") == ["浓度是1032一百α"]
    assert texts(root, "tr[1]/*[@colspan=2]") == ["合并"]
    assert texts(root, "tr[2]/td") == ["", "", "末尾"]
    assert not re.search("答案|要考", root.text_content())
    assert Image.open(BytesIO(workspace.displays.figure("浓度.docx", 0).data)).size == (40, 20)


def test_workbook_keeps_empty_and_merged_cells_but_no_hidden_sheet(workspace, add):
    book = openpyxl.Workbook()
    for row in (["各朝代的文体"], ["唐", None, "诗"], ["宋", "豪放", "词"]):
        book.active.append(row)
    book.active.merge_cells("A1:C1")
    answers = book.create_sheet("答案")
    answers["A1"] = "全选丙"
    answers.sheet_state = "hidden"
    root = shown(workspace, add("文体.xlsx", saved(book)))
    assert texts(root, "tr/*[@colspan=3]") == ["各朝代的文体"]
    assert texts(root, "tr[2]/*") == ["唐", "", "诗"]
    assert "全选丙" not in root.text_content()


def test_slides_keep_their_numbers_and_lose_what_is_private(workspace, add):
    name = add("调度.pptx", deck())
    result = workspace.displays.show(name, at=passage_with(workspace, name, "slide:26"))
    assert [each.place for each in result.sections] == [f"slide:{n}" for n in (1, *range(4, 31))]
    (marked,) = (each for each in result.sections if each.is_marked)
    assert marked.place == "slide:26"
    assert "<mark>专题26</mark>" in marked.html
    assert "<sup><mark>3</mark></sup>" in marked.html
    assert [each.place for each in result.sections if "未能显示" in each.html] == ["slide:4"]
    assert not re.search("期末答案|点名", repr(result))
    assert Image.open(BytesIO(workspace.displays.figure(name, 0).data)).getpixel((0, 0)) == (255, 0, 0)
    assert workspace.displays.figure(name, 1) is None
    workspace.access.share([name], notes=True)
    assert re.search("点名.*期末答案", shown(workspace, name).text_content(), re.S)
    workspace.access.share([name], notes=False)
    assert "点名" not in shown(workspace, name).text_content()


def test_repeated_text_is_marked_where_the_passage_is(workspace, add):
    refrain = "本节习题请在课后独立完成，下周上课前交给课代表。" * 4
    name = add("习题.md", f"# 习题\n\n## 甲\n\n{refrain}\n\n## 乙\n\n{refrain}\n")
    last = len(workspace.access.material(name).passages) - 1
    before, _, after = (
        workspace.displays.show(name, at=last).sections[0].html.partition("<h2>")[2].partition("乙")
    )
    assert refrain in before
    assert f"<mark>{refrain}</mark>" in after
    assert f"<mark>{refrain}" not in before


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_markup_is_inert(workspace, add, suffix):
    source = """<p onclick="alert(1)" id="reading" class="card">正文讲的是诚信<script>alert(2)</script></p>
<a href="javascript:alert(3)">甲</a><a href="/sign-in">乙</a><a href="https://example.org/">丙</a>
<img src="https://example.org/a.png" onerror="alert(4)"><iframe src="/"></iframe><form><input></form>
<p hidden>私语</p><p style="display: none">私语</p><!-- 私语 --><style>.up { vertical-align: super }</style>
<p>10<span class="up">3</span></p>

$\\href{javascript:alert(5)}{x} \\text{<img src=x onerror=alert(6)>}$"""
    root = shown(workspace, add(f"标记.{suffix}", source))
    assert {name for each in root.iter() for name in each.attrib} <= {
        "href",
        "rel",
        "class",
        "title",
        "display",
    }
    assert set(root.xpath(".//@href")) == {"https://example.org/", "https://example.org/a.png"}
    assert not root.xpath(
        ".//script | .//iframe | .//form | .//input | .//img | .//style | .//*[@class='card']"
    )
    assert "私语" not in root.text_content()
    assert texts(root, "sup") == ["3"]


def test_only_pictures_inside_the_course_are_shown(workspace, course, add):
    (course / "图 1.png").write_bytes(png())
    (course / "名单.png").write_text("张三 20230101", "utf-8")
    (course / ".private").mkdir()
    (course / ".private" / "a.png").write_bytes(png("blue"))
    outside = course.parent / "outside.png"
    outside.write_bytes(png("green"))
    (course / "link.png").symlink_to(outside)
    addresses = [
        "../图%201.png",
        "../名单.png",
        "../.private/a.png",
        "../../outside.png",
        outside,
        "../link.png",
    ]
    name = add("第一章/插图.md", "课文的插图。\n\n" + "\n".join(f"![]({each})" for each in addresses))
    root = shown(workspace, name)
    assert root.xpath(".//@data-figure") == ["0"]
    assert len(texts(root, "span[@class='gap']")) == 5
    assert workspace.displays.figure(name, 1) is None


def test_changed_file_falls_back_to_the_checked_text_and_says_so(workspace, course, add):
    name = add("溶液.md", LESSON)
    assert workspace.displays.show(name).gaps == []
    (course / name).write_text(LESSON + "\n张三 95 分\n", "utf-8")
    result = workspace.displays.show(name)
    assert "先摇匀" in result.sections[0].html
    assert "张三" not in repr(result)
    assert not result.has_file
    assert "只有文件中的文字" in result.gaps[0]


def test_file_with_a_roster_is_shown_without_it(workspace, add):
    rows = "".join(
        f"| {name} | 2023010{at} | 9{at} |\n" for at, name in enumerate(["张三", "李四", "王五", "赵六"])
    )
    name = add("溶液.md", LESSON * 3 + "\n| 姓名 | 学号 | 成绩 |\n| - | - | - |\n" + rows)
    text = shown(workspace, name).text_content()
    assert "先摇匀" in text
    assert "张三" not in text


def test_unshared_file_is_shown_to_python_but_to_no_student(workspace, visitor, links, add):
    name = add("调度.pptx", deck())
    own = links["001"]
    addresses = [f"{own}/resource", f"{own}/figure", f"/api{own}/display"]

    def statuses():
        return {
            visitor.get(each, params={"id": name, "number": 0, "at": 0}).status_code for each in addresses
        }

    assert statuses() == {200}
    for at in ("-1", "x", "9" * 5000, "999"):
        assert (
            "<mark>" not in visitor.get(addresses[0], params={"id": name, "at": at}).raise_for_status().text
        )
    workspace.access.share([name], shared=False)
    assert statuses() == {404}
    assert "专题1" in shown(workspace, name).text_content()


def test_a_class_at_once_converts_a_file_once(visitor, links, add, monkeypatch):
    name = add("极限.pdf", pdf(4))
    calls = []
    render = display.render_file
    monkeypatch.setattr(display, "render_file", lambda *args, **kw: calls.append(1) or render(*args, **kw))

    def fetch(student):
        return visitor.get(f"{links['001']}/figure", params={"id": name, "number": student % 4})

    with ThreadPoolExecutor(16) as pool:
        pictures = {response.raise_for_status().content for response in pool.map(fetch, range(32))}
    assert len(pictures) == 4
    assert len(calls) == 1


def test_phone_opens_page_40_loads_little_and_survives_a_lost_connection(workspace, page, links, add):
    name = add("极限.pdf", pdf(45))
    page.set_viewport_size({"width": 390, "height": 800})
    page.add_init_script(f"Object.defineProperty(navigator, 'userAgent', {{value: '{WECHAT}'}})")
    fetched = []
    page.on("request", lambda request: fetched.extend(re.findall(r"number=(\d+)", request.url)))
    page.goto(f"{links['001']}/resource?id={name}&at={passage_with(workspace, name, 'page:40')}")
    page.wait_for_selector("#page-40 img:not(.waiting)")
    assert 0 < page.locator("#page-40 mark").first.bounding_box()["y"] < 800
    assert min(map(int, fetched)) > 35
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.click("#page-40 img")
    assert page.locator("#enlarged img").bounding_box()["width"] > 390
    page.click("#enlarged button")
    page.context.set_offline(True)
    page.select_option("#contents", label="第 10 页")
    page.wait_for_selector("#page-10 .retry")
    page.context.set_offline(False)
    page.click("#page-10 .retry")
    page.wait_for_selector("#page-10 img:not(.waiting)")
