"""The words in a piece of HTML."""

import re
from html.parser import HTMLParser

_HIDDEN = {"script", "style"}
CELLS = {"td", "th"}
BLOCKS = {
    *("address", "article", "aside", "blockquote", "body", "br", "caption", "center", "dd", "details", "div"),
    *("dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li"),
    *("main", "nav", "ol", "p", "pre", "section", "summary", "table", "title", "tr", "ul"),
}
_INLINE = {
    *(
        "a",
        "abbr",
        "audio",
        "b",
        "big",
        "cite",
        "code",
        "col",
        "colgroup",
        "del",
        "em",
        "embed",
        "font",
        "head",
    ),
    *("html", "i", "iframe", "img", "input", "ins", "kbd", "label", "link", "mark", "meta", "o:p", "picture"),
    *("q", "ruby", "s", "small", "source", "span", "strike", "strong", "sub", "sup", "tbody", "tfoot"),
    *("thead", "tt", "u", "video", "wbr"),
}
# Pinyin above a character would split the word that it belongs to.
RUBY_TEXT = re.compile(r"<r[tp]>[^<]*(?:</r[tp]>)?")


def visible_text(html: str) -> str:
    """Newlines of the source stay as they are; a break that a tag makes is a vertical tab."""
    parser = _TextParser()
    parser.feed(RUBY_TEXT.sub("", html))
    parser.close()
    return "".join(parser.pieces)


class LenientParser(HTMLParser):
    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """As in a browser, `<![…>` is a comment. The standard parser raises an error on most."""
        return self.parse_bogus_comment(i)


class _TextParser(LenientParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HIDDEN:
            self._hidden = True
        elif tag in BLOCKS:
            self.pieces.append("\v")
        elif tag in CELLS:
            self.pieces.append("|")
        elif tag not in _INLINE:
            # Not HTML after all, but something like List<String>.
            self.pieces.append(self.get_starttag_text() or "")

    def handle_endtag(self, tag: str) -> None:
        if tag in _HIDDEN:
            self._hidden = False
        elif tag in BLOCKS:
            self.pieces.append("\v")

    def handle_data(self, data: str) -> None:
        self.pieces.append("\n" * data.count("\n") if self._hidden else data)

    def handle_comment(self, data: str) -> None:
        self.pieces.append("\n" * data.count("\n"))
