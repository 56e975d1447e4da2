"""Plain text, Markdown and HTML."""

import re
from base64 import b64decode
from collections.abc import Sequence
from html import escape
from typing import Any
from urllib.parse import unquote

from charset_normalizer.utils import any_specified_encoding
from lxml import html as tree
from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin

from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.model import Gap, Section
from resourcekg.documents.handouts.package import Element
from resourcekg.text import decode, split_lines

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[A-Za-z_-]+:).*?\n---[ \t]*$", re.S | re.M)
_CONTENTS = re.compile(r"^\[toc\]$", re.I | re.M)
# CommonMark leaves the stars of **“bold”** in place when Chinese follows them. The others are Typora's.
_EXTRAS = (
    (re.compile(r"\*\*(?=[^*]*[^\x00-\x7f])([^*]+)\*\*"), r"<strong>\1</strong>"),
    (re.compile(r"==(?=[^=]*[^\x00-\x7f])([^=\s][^=]*)=="), r"<strong>\1</strong>"),
    (re.compile(r"\^([+-]?[0-9A-Za-z]{1,8}[+-]?)\^"), r"<sup>\1</sup>"),
    (re.compile(r"(?<=[A-Za-z])~([0-9]{1,3})~"), r"<sub>\1</sub>"),
)
_HIDING = re.compile(r"display:\s*none|visibility:\s*hidden", re.I)
_STYLED = {
    "sup": re.compile(r"vertical-align:\s*super", re.I),
    "sub": re.compile(r"vertical-align:\s*sub", re.I),
    "s": re.compile(r"line-through", re.I),
    "u": re.compile(r"text-decoration[\w-]*:\s*underline", re.I),
    "b": re.compile(r"(?<![\w-])font-weight:\s*(?:bold|[6-9]00)", re.I),
}
_CLASSED = {
    "centre": re.compile(r"align:\s*center", re.I),
    "right": re.compile(r"align:\s*right", re.I),
    "indent": re.compile(r"text-indent:\s*[1-9]", re.I),
}
_RULE = re.compile(r"([^{}]{1,200})\{([^{}]*)\}")
_CLASS_SELECTOR = re.compile(r"\s*\w*\.([\w-]+)\s*")
_NOT_DRAWN = ("svg", "canvas", "iframe", "object", "embed", "video", "audio")
_REMOTE = re.compile(r"(?:https?:)?//", re.I)


def plain(data: bytes, canvas: Canvas) -> list[Section]:
    text = "\n".join(split_lines(decode(data)))
    return [Section("", f'<div class="typed">{escape(text)}</div>')]


def markdown(data: bytes, canvas: Canvas) -> list[Section]:
    source = _CONTENTS.sub("", _FRONT_MATTER.sub("", "\n".join(split_lines(decode(data)))))
    parser = _parser()
    environment = {"canvas": canvas}
    tokens = parser.parse(source, environment)
    lines = source.split("\n")
    for token in tokens:
        if token.type == "paragraph_open" and token.map and lines[token.map[0]].startswith("\u3000"):
            token.attrSet("style", "text-indent: 2em")
    return _page(parser.renderer.render(tokens, parser.options, environment), canvas)


def webpage(data: bytes, canvas: Canvas) -> list[Section]:
    return _page(decode(data, any_specified_encoding(data)), canvas)


def _parser() -> MarkdownIt:
    # Verse is typed a line at a time, so line breaks are kept.
    parser = MarkdownIt("js-default", {"html": True, "breaks": True})
    parser.use(footnote_plugin, inline=False)
    parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    parser.add_render_rule("text", _text)
    for kind in ("math_inline", "math_inline_double", "math_block", "math_block_label"):
        parser.add_render_rule(kind, _formula)
    parser.add_render_rule("footnote_anchor", lambda *_: "")
    return parser


def _text(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    text = escape(tokens[index].content)
    for pattern, replacement in _EXTRAS:
        text = pattern.sub(replacement, text)
    return text


def _formula(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: Any) -> str:
    token = tokens[index]
    formula: str = environment["canvas"].formula(token.content, is_block=token.type != "math_inline")
    if token.type == "math_block_label":
        return f'{formula}<p class="right">({escape(token.info)})</p>'
    return formula


def _page(source: str, canvas: Canvas) -> list[Section]:
    """Return the page with its pictures taken in, and the styles that carry meaning turned into tags."""
    parser = tree.HTMLParser(encoding="utf-8", remove_comments=True, huge_tree=True)
    root = tree.document_fromstring(source.encode(errors="replace"), parser)
    styles = _class_styles(root)
    for element in list(root.body.iterdescendants("*")):
        by_class = (styles.get(name, "") for name in element.get("class", "").split())
        style = ";".join([*by_class, element.get("style", ""), f"align:{element.get('align')}"])
        is_hidden = "hidden" in element.attrib or element.get("role") == "navigation"
        if is_hidden or _HIDING.search(style):
            element.drop_tree()
        else:
            _restyle(element, style)
    for element in list(root.body.iter("img", *_NOT_DRAWN)):
        shown = _picture(element, canvas) if element.tag == "img" else canvas.missing(Gap.DRAWING)
        element.addprevious(tree.fragment_fromstring(shown))
        # The parser does not know that <embed> is empty, and puts what follows inside it.
        if element.tag == "embed":
            element.drop_tag()
        else:
            element.drop_tree()
    return [Section("", tree.tostring(root.body, encoding="unicode"))]


def _class_styles(root: Element) -> dict[str, str]:
    """Return what the page's own style sheets declare for single classes, as word processors write them."""
    styles: dict[str, str] = {}
    for sheet in root.iter("style"):
        for selectors, declarations in _RULE.findall((sheet.text or "").partition("@media")[0]):
            for found in filter(None, map(_CLASS_SELECTOR.fullmatch, selectors.split(","))):
                styles[found[1]] = f"{styles.get(found[1], '')};{declarations}"
    return styles


def _restyle(element: Element, style: str) -> None:
    if element.tag == "mark":  # That is how the passage sought is shown.
        element.tag = "strong"
    for name, pattern in _CLASSED.items():
        if pattern.search(style):
            element.classes.add(name)
    for tag, pattern in _STYLED.items():
        if element.tag in ("span", "font", "p", "li", "td") and pattern.search(style):
            inner = tree.Element(tag)
            inner.text = element.text
            inner.extend(list(element))
            element.text = None
            element.append(inner)


def _picture(element: Element, canvas: Canvas) -> str:
    address = element.get("src", "").strip()
    if _REMOTE.match(address):
        return f'<a href="{escape(address)}">{canvas.missing(Gap.REMOTE)}</a>'
    try:
        if address.startswith("data:"):
            data = b64decode(address.partition(",")[2])
        else:
            data = canvas.beside(unquote(address).replace("\\", "/"))
    except ValueError:
        data = b""
    return canvas.picture(data, element.get("alt", ""))
