"""Scans, read by the real engine."""

import subprocess
import sys

import pytest
from PIL import Image, ImageDraw, ImageFont
from pptx import Presentation

from resourcekg.documents import describe_place, ocr, ocr_engine, read_documents
from resourcekg.documents.model import is_private, recognised
from resourcekg.documents.paragraphs import Content, Picture, Reason
from resourcekg.progress import no_progress
from resourcekg.workspace import files

LESSON = ["陆游临终仍然牵挂着国家的统一，他的爱", "国之情至死不渝，值得我们学习。"]
ROSTER = ["学号 姓名 成绩", "2023010101 张伟 85", "2023010102 李娜 92", "2023010103 王芳 78"]


def page(lines):
    path = subprocess.check_output(["fc-match", "-f", "%{file}", "Noto Sans CJK SC"], text=True)
    image = Image.new("RGB", (900, 300), "white")
    font = ImageFont.truetype(path, 36)
    ImageDraw.Draw(image).multiline_text((40, 30), "\n".join(lines), "black", font, spacing=16)
    return image


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "扫描").mkdir()
    (tmp_path / "扫描" / "导言.txt").write_text("本课程讲授宋代的诗词。", "utf-8")
    return tmp_path / "扫描"


@pytest.fixture
def pages_read(monkeypatch):
    images = []
    recognise = ocr_engine.recognise
    monkeypatch.setattr(ocr_engine, "recognise", lambda image: images.append(image) or recognise(image))
    return images


def cached(workspace):
    return "".join(path.read_text("utf-8") for path in workspace.folder.glob("ocr/**/*") if path.is_file())


def test_scan_is_read_once_ocr_is_installed_and_only_once(workspace, folder, pages_read, monkeypatch):
    page(LESSON).save(folder / "示儿.pdf")
    with monkeypatch.context() as patch:
        patch.setattr(ocr, "is_installed", lambda: False)
        assert '"rapidocr==' in workspace.score(folder).problems[0]
    steps = []
    run = workspace.score(folder, progress=lambda *step: steps.append(step))
    assert (run.files_read, run.files_unchanged, run.problems) == (1, 1, [])
    assert ("ocr", 1, 1) in steps
    assert any(
        "第 1 页（文字识别，请核对）" in each.where for each in workspace.findings(run, all_elements=True)
    )
    (folder / "示儿.pdf").rename(folder / "陆游.pdf")
    monkeypatch.setattr(files, "_READER", "newer")
    assert workspace.score(folder).files_read == 2
    assert len(pages_read) == 1
    assert "onnxruntime" not in sys.modules
    (folder / "陆游.pdf").unlink()
    workspace.score(folder)
    assert "陆游" not in cached(workspace)


def test_scanned_roster_is_passed_over_and_not_cached(workspace, folder, pages_read):
    page(ROSTER).save(folder / "附件.pdf")
    assert workspace.score(folder).passed_over == ["附件.pdf"]
    assert workspace.score(folder).passed_over == ["附件.pdf"]
    assert len(pages_read) == 1
    assert "张伟" not in cached(workspace)


def test_uploaded_scan_of_a_roster_is_discarded_once_it_is_read(workspace, tmp_path):
    page(ROSTER).save(tmp_path / "附件.pdf")
    page(LESSON).save(tmp_path / "示儿.pdf")
    roster = workspace.uploads.add("宋诗", "附件.pdf", tmp_path / "附件.pdf")
    lesson = workspace.uploads.add("宋诗", "示儿.pdf", tmp_path / "示儿.pdf")
    workspace.score(*workspace.uploads.paths("宋诗"), course="宋诗")
    assert lesson.exists()
    assert not roster.exists()
    assert "陆游" in cached(workspace)
    workspace.course("宋诗").remove()
    assert "陆游" not in cached(workspace)


def real_ocr(pictures):
    return ocr.read_pictures(pictures, ocr_engine.recognise, no_progress)


def test_lines_of_a_page_on_its_side_are_rejoined(tmp_path):
    page(LESSON).rotate(90, expand=True).save(tmp_path / "a.pdf")
    [document] = read_documents("a.pdf", (tmp_path / "a.pdf").read_bytes(), ocr=real_ocr)
    assert "他的爱国之情至死不渝" in document.passages[0].text


def with_images(*images):
    pictures = [
        Picture(f"slide:{number}", Reason.ONLY_PICTURE, lambda image=image: image)
        for number, image in enumerate(images, 1)
    ]
    return ocr.with_pictures(Content([], pictures=tuple(pictures)), real_ocr)


def test_picture_without_text_gives_no_text_and_no_warning():
    content = with_images(Image.effect_mandelbrot((600, 200), (-2, -1, 1, 1), 50))
    assert (content.paragraphs, content.warning) == ([], None)


def test_limits_refuse_before_any_page_is_read(pages_read):
    assert "more than 500 pages" in str(with_images(*[page(LESSON)] * 501).warning)
    assert "50 megapixels" in str(with_images(Image.new("1", (8000, 7000))).warning)
    assert not pages_read


def test_hidden_slide_stays_private():
    place = recognised("slide:5:hidden")
    assert is_private(place)
    assert describe_place(place, "", "zh") == "第 5 张幻灯片（已隐藏）（文字识别，请核对）"


def test_slide_that_is_only_a_picture_is_read(tmp_path):
    page(LESSON).save(tmp_path / "slide.png")
    deck = Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[6])
    slide.shapes.add_picture(str(tmp_path / "slide.png"), 0, 0, deck.slide_width, deck.slide_height)
    deck.save(tmp_path / "a.pptx")
    [document] = read_documents("a.pptx", (tmp_path / "a.pptx").read_bytes(), ocr=real_ocr)
    assert [passage.place for passage in document.passages] == ["slide:1:ocr"]
    assert "爱国之情" in document.passages[0].text


def test_lone_picture_among_slides_of_text_is_read_and_never_warned_of(tmp_path):
    page(LESSON).save(tmp_path / "slide.png")
    deck = Presentation()
    for title in ["宋诗概说", "陆游的生平", "示儿"]:
        deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = title
    deck.slides.add_slide(deck.slide_layouts[6]).shapes.add_picture(str(tmp_path / "slide.png"), 0, 0)
    deck.save(tmp_path / "a.pptx")
    data = (tmp_path / "a.pptx").read_bytes()
    assert read_documents("a.pptx", data)[0].warning is None
    assert "爱国之情" in read_documents("a.pptx", data, ocr=real_ocr)[0].passages[-1].text


def test_matrix_that_quotes_a_scan_is_known_as_our_own(workspace, folder):
    page(LESSON).save(folder / "示儿.pdf")
    workspace.score(folder)
    assert "文字识别，请核对" in str(workspace.hand_in.matrix())
    workspace.hand_in.write_matrix(folder / "表.docx")
    assert workspace.score(folder).passed_over == ["表.docx"]
