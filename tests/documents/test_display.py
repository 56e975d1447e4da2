"""The old binary formats, and files that cannot be shown as they are."""

import subprocess

import docx
import pptx
import pytest

from resourcekg.documents import Passage
from resourcekg.documents.display import MAX_HTML, render_file
from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.model import Gap


def rendered(name, data, passages=()):
    return render_file(name, data, passages, Canvas("zh"))


def word_file(path):
    document = docx.Document()
    paragraph = document.add_paragraph("容量是10")
    paragraph.add_run("3").font.superscript = True
    document.save(path)


def deck(path):
    slides = pptx.Presentation()
    paragraph = slides.slides.add_slide(slides.slide_layouts[1]).placeholders[1].text_frame.paragraphs[0]
    paragraph.add_run().text = "容量是10"
    raised = paragraph.add_run()
    raised.text = "3"
    raised.font._element.set("baseline", "30000")
    slides.save(path)


@pytest.mark.parametrize(("suffix", "write"), [("doc", word_file), ("ppt", deck)])
def test_old_office_file_keeps_its_superscripts(tmp_path, suffix, write):
    source = tmp_path / f"a.{suffix}x"
    write(source)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", suffix, "--outdir", tmp_path, source]
    subprocess.run(command, check=True)
    (section,) = rendered(f"a.{suffix}", (tmp_path / f"a.{suffix}").read_bytes()).sections
    assert "容量是10<sup>3</sup>" in section.html


def test_text_keeps_its_indentation_and_stays_text():
    (section,) = rendered("a.txt", "甲\r\n    <b>乙</b>".encode("utf-16")).sections
    assert "甲\n    &lt;b&gt;乙" in section.html


def test_broken_formula_is_shown_as_its_source():
    rendition = rendered("a.md", rb"$x^$")
    assert "<code>x^</code>" in rendition.sections[0].html
    assert rendition.gaps == (Gap.FORMULA,)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.pdf", b"%PDF-1.7 cut"),
        ("a.docx", b"PK\x03\x04cut"),
        ("a.html", b""),
        ("a.txt", b"a" * (MAX_HTML + 1)),
    ],
    ids=["pdf", "docx", "empty", "huge"],
)
def test_damaged_or_huge_file_has_no_rendition(name, data):
    assert rendered(name, data) is None


def test_rendition_that_loses_the_text_is_refused():
    passages = [Passage("正文由脚本显示", "line:1", "")]
    assert rendered("a.html", "<div>正文由脚本显示</div>".encode(), passages)
    assert rendered("a.html", "<div style='display:none'>正文由脚本显示</div>".encode(), passages) is None
