"""Every relative link in the Markdown files leads to a file, and to a heading of it if it names one."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
MARKDOWN = MarkdownIt().enable("table")


def addresses(page):
    for block in MARKDOWN.parse(page.read_text("utf-8")):
        for token in block.children or ():
            if address := token.attrGet("href") or token.attrGet("src"):
                yield address


def anchors(page):
    """Return the names that GitHub gives the page's headings."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    names = Counter()
    for at, token in enumerate(tokens):
        if token.type == "heading_open":
            text = "".join(child.content for child in tokens[at + 1].children)
            names[re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")] += 1
    return {f"{name}-{n}" if n else name for name, count in names.items() for n in range(count)}


def broken_links(page):
    broken = []
    for address in addresses(page):
        link = urlsplit(address)
        if link.scheme or link.netloc:
            continue
        target = page.parent / unquote(link.path) if link.path else page
        anchor = unquote(link.fragment)
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(unquote(address))
    return broken


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_picture_or_heading_is_found(tmp_path):
    page = tmp_path / "指南.md"
    page.write_text(
        "# 上交 `matrix`, again\n\n## Twice\n\n## Twice\n\n```sh\n# comment\n```\n\n"
        "[a](#上交-matrix-again) [b](指南.md#twice-1) [c](https://example.org/x) `[d](code.md)`\n\n"
        "| [e](gone.md) | ![f](gone.png) |\n| --- | --- |\n| [g](#comment) | [h](#twice-2) |\n",
        "utf-8",
    )
    assert broken_links(page) == ["gone.md", "gone.png", "#comment", "#twice-2"]
