"""Small files of each format, made in memory."""

import io
import zipfile

import docx
import openpyxl
import pptx

from resourcekg.documents import read_documents

CONTAINER = (
    '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
    '<rootfiles><rootfile full-path="OPS/book.opf"/></rootfiles></container>'
)


def text_of(name, data):
    data = data.encode() if isinstance(data, str) else data
    return "\n".join(passage.text for document in read_documents(name, data) for passage in document.passages)


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def zipped(parts):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return buffer.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def word(*blocks):
    """A block is a paragraph, or a table's rows."""
    document = docx.Document()
    for block in blocks:
        if isinstance(block, str):
            document.add_paragraph(block)
            continue
        table = document.add_table(0, len(block[0]))
        for row in block:
            for cell, text in zip(table.add_row().cells, row, strict=True):
                cell.text = str(text)
    return saved(document)


def deck(texts):
    presentation = pptx.Presentation()
    for text in texts:
        slide = presentation.slides.add_slide(presentation.slide_layouts[6])
        slide.shapes.add_textbox(0, 0, 100, 100).text_frame.text = text
    return saved(presentation)


def book(pages, title="", extra=None):
    """The pages are stored last to first, so that only the spine tells their order."""
    numbers = range(len(pages))
    items = "".join(f'<item id="p{n}" href="text/page%20{n}.xhtml"/>' for n in reversed(numbers))
    spine = "".join(f'<itemref idref="p{n}"/>' for n in numbers)
    package = f"""<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">
        <metadata><dc:title>{title}</dc:title></metadata>
        <manifest>{items}<item id="toc" href="toc.xhtml" properties="nav"/></manifest>
        <spine><itemref idref="toc"/>{spine}</spine></package>"""
    stored = {f"OPS/text/page {n}.xhtml": pages[n] for n in reversed(numbers) if pages[n] is not None}
    parts = {"META-INF/container.xml": CONTAINER, "OPS/book.opf": package, "OPS/toc.xhtml": "<p>目录</p>"}
    return zipped(parts | stored | (extra or {}))


def subtitles(cues):
    """One cue a second."""
    times = [f"00:{second // 60:02}:{second % 60:02},000" for second in range(len(cues) + 1)]
    return "".join(f"{n + 1}\n{times[n]} --> {times[n + 1]}\n{cue}\n\n" for n, cue in enumerate(cues))


def pdf(pages):
    """Pages of lines, in a Chinese font that readers supply themselves."""
    font = (
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>>>]>>"
    )
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>", font]
    for lines in pages:
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in lines)
        stream = f"BT /F 10 Tf 14 TL 20 800 Td {shown}ET"
        resources = "/MediaBox[0 0 600 840]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{resources}/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    body = "".join(f"{number} 0 obj\n{value}\nendobj\n" for number, value in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()
