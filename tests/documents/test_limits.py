import subprocess
import sys

from tests.documents.builders import book, deck, unzipped, word, workbook, zipped

CAPPED = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
from resourcekg.documents import UnreadableFile, find_files, read_documents
listing = find_files(Path(sys.argv[1]))
for _, problem in listing.problems:
    print(problem)
for file in listing.files:
    try:
        read_documents(file.path, file.read())
    except UnreadableFile as error:
        print(error)
"""


def with_part(data, name, change):
    parts = unzipped(data)
    return zipped(parts | {name: change(parts[name])})


def test_input_past_the_limits_is_refused_under_a_memory_cap(tmp_path):
    def padded(part):
        return part + b" " * 51 * 2**20

    def nested(part):
        return part.replace(b"<w:body>", b"<w:body>" + b"<w:sdt>" * 10**5 + b"</w:sdt>" * 10**5)

    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    laughs = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e10;</a>'
    cases = {
        "big.docx": (with_part(word("x"), "word/document.xml", padded), "larger than 50 MB"),
        "big.pptx": (with_part(deck("x"), "ppt/slides/slide1.xml", padded), "larger than 50 MB"),
        "big.xlsx": (with_part(workbook(a=[]), "xl/workbook.xml", padded), "larger than 50 MB"),
        "big.epub": (book([padded(b"x")]), "larger than 50 MB"),
        "big.html": (bytes(21 * 2**20), "larger than 20 MB"),
        "wide.xlsx": (workbook(a=[{"XFD": 1}] * 200), "2,000,000 cells"),
        "deep.docx": (with_part(word("x"), "word/document.xml", nested), "deeply nested"),
        "deep.md": (b">" * 10**5 + b"x", "nested"),
        "deep.jsonl": (b"[" * 10**6, "not valid JSON"),
        "open.html": (b"<a " * 10**5, "never closed"),
        "laughs.epub": (book(["x"], extra={"OPS/book.opf": laughs}), "damaged"),
        "inner.zip": (zipped({"a.txt": "x"}), "not opened"),
    }
    for name, (data, _) in cases.items():
        (tmp_path / name).write_bytes(data)
    tmp_path.joinpath(*"d" * 41).mkdir(parents=True)
    result = subprocess.run(
        [sys.executable, "-c", CAPPED, tmp_path], capture_output=True, text=True, check=True
    )
    causes = dict(line.split(": ", 1) for line in result.stdout.splitlines())
    assert "nested over 40 deep" in causes.pop("/".join("d" * 41))
    assert causes.keys() == cases.keys()
    for name, (_, cause) in cases.items():
        assert cause in causes[name]
