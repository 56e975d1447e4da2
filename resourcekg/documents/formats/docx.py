"""A .docx rewritten in the plain markup that anydoc reads, so that none of its text is left out."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from resourcekg.documents.formats.fields import overlaid_text
from resourcekg.documents.handouts.package import Element, Package, attribute, link_ids, local_name
from resourcekg.documents.paragraphs import Paragraph

_TEXTS = re.compile(r"word/(?:document\d*|footnotes|endnotes)\.xml")
_UNREAD = re.compile(
    rb"<\w+:(?:ruby|sdt|smartTag|customXml|altChunk|textpath|sym|dir|bdo)\b|[>\"]\s*(?:EQ|eq)\b"
)
_WRAPPERS = ("{*}sdt", "{*}sdtContent", "{*}smartTag", "{*}customXml", "{*}dir", "{*}bdo")
_WRAPPER_SETTINGS = ("{*}sdtPr", "{*}sdtEndPr", "{*}smartTagPr", "{*}customXmlPr")
_SYMBOLS = {
    "Symbol": {
        **dict(enumerate("ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ", 0x41)),
        **dict(enumerate("αβχδεφγηιϕκλμνοπθρστυϖωξψζ", 0x61)),
        **dict(enumerate("′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…", 0xA2)),
        **dict(enumerate("⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓", 0xC4)),
        **{0x22: "∀", 0x24: "∃", 0x2D: "−", 0x5C: "∴", 0x5E: "⊥", 0xE5: "∑", 0xF2: "∫"},
    },
    "Wingdings": {
        **dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x81)),
        **dict(enumerate("←→↑↓", 0xDF)),
        **dict(enumerate("✗✓☒☑", 0xFB)),
        **{0x6F: "□", 0xA8: "□", 0xE8: "→"},
    },
    "Wingdings 2": {**dict(enumerate("①②③④⑤⑥⑦⑧⑨⑩", 0x6A)), 0x50: "✓", 0x52: "☑", 0xA3: "□"},
}


class Chunk(NamedTuple):
    """A whole file that Word shows as part of the document."""

    id: str
    part: str


def chunks(parts: dict[str, bytes]) -> list[Chunk]:
    package = Package(parts)
    sources = [name for name in parts if _TEXTS.fullmatch(name) and b"altChunk" in parts[name]]
    links = (link for source in sources for link in package.links_of(source))
    return [Chunk(link.id, link.target) for link in links if link.kind.lower() == "afchunk"]


def plain_parts(parts: dict[str, bytes], inserted: Mapping[str, list[Paragraph]]) -> dict[str, bytes]:
    """Return the parts rewritten. `inserted` holds the paragraphs of each chunk, by its id."""
    package = Package(parts)
    for name, part in parts.items():
        if _TEXTS.fullmatch(name) and _UNREAD.search(part):
            with package.editing(name) as root:
                _rewrite(root, dict(inserted))
    return package.parts


def _rewrite(root: Element, inserted: dict[str, list[Paragraph]]) -> None:
    word = root.tag.removesuffix(local_name(root))
    etree.strip_elements(root, *_WRAPPER_SETTINGS, "{*}rubyPr", "{*}rt", with_tail=False)
    etree.strip_tags(root, *_WRAPPERS)
    for ruby in list(root.iter("{*}ruby")):
        _become_text(ruby, word, "".join(text.text or "" for text in ruby.iter("{*}t")))
    for symbol in list(root.iter("{*}sym")):
        _become_text(symbol, word, symbol_text(attribute(symbol, "font"), attribute(symbol, "char")))
    for art in list(root.iter("{*}textpath")):
        # A fallback repeats the drawing beside it.
        paragraph = next(art.iterancestors("{*}p", "{*}Fallback"), None)
        if art.get("string") and paragraph is not None and local_name(paragraph) == "p":
            paragraph.addnext(_paragraph(word, art.get("string")))
    for chunk in list(root.iter("{*}altChunk")):
        for id in link_ids(chunk):
            for each in inserted.pop(id, []):
                chunk.addprevious(_paragraph(word, each.text))
    _rewrite_equations(root, word)


def _rewrite_equations(root: Element, word: str) -> None:
    """Puts the characters of an EQ field after the field, unless it shows a result of its own."""
    codes: list[str] = []  # of the open fields
    for element in list(root.iter("{*}fldChar", "{*}instrText", "{*}fldSimple")):
        step = attribute(element, "fldCharType") or local_name(element)
        if step == "fldSimple" and not "".join(element.itertext()).strip():
            element.addnext(_run(word, _equation_text(attribute(element, "instr"))))
        elif step == "begin":
            codes.append("")
        elif step == "instrText" and codes:
            codes[-1] += element.text or ""
        elif step == "end" and codes and (text := _equation_text(codes.pop())):
            run = element.getparent()
            before = run.getprevious()
            if before is None or before.find("{*}t") is None:
                run.addnext(_run(word, text))


def _equation_text(code: str) -> str:
    if not code.strip().upper().startswith("EQ"):
        return ""
    return "".join(code[position] for position in sorted(overlaid_text(code)))


def symbol_text(font: str, number: str) -> str:
    """Return the character that a font draws for a hexadecimal code; "" if it is not known."""
    if not re.fullmatch("[0-9A-Fa-f]{2,4}", number):
        return ""
    code = int(number, 16)
    if font in _SYMBOLS:
        return _SYMBOLS[font].get(code & 0xFF, "")
    return chr(code) if chr(code).isprintable() else ""


def _become_text(element: Element, word: str, text: str) -> None:
    element.clear()
    element.tag = f"{word}t"
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    element.text = text


def _run(word: str, text: str) -> Element:
    run = etree.Element(f"{word}r")
    for number, line in enumerate(text.split("\n")):
        if number:
            etree.SubElement(run, f"{word}br")
        etree.SubElement(run, f"{word}t").text = line
    return run


def _paragraph(word: str, text: str) -> Element:
    paragraph = etree.Element(f"{word}p")
    paragraph.append(_run(word, text))
    return paragraph
