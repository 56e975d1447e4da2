"""The allow-list that all displayed HTML passes last."""

import nh3

from resourcekg.text import web_address

_TEXT = """a abbr b blockquote br caption center cite code dd del div dl dt em figcaption figure h1 h2 h3 h4 h5 h6
hr i img ins kbd li ol p pre q rp rt ruby s samp small span strike strong sub sup table tbody td tfoot th thead tr
u ul var"""
_MATH = """math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow mspace msqrt
mstyle msub msubsup msup mtable mtd mtext mtr munder munderover none"""
_MATH_ATTRIBUTES = """accent accentunder columnalign display displaystyle fence form largeop linebreak linethickness
lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy width"""
_CLASSES = {"centre", "right", "indent", "inset", "gap", "formula", "marker", "labelled", "typed", "aside"}
# Their content goes with them.
UNSEEN = {"script", "style", "title", "template", "noscript", "iframe", "object", "svg", "select", "textarea"}
UNSEEN |= {"button", "nav", "xml", "annotation", "annotation-xml"}


def _attribute(tag: str, name: str, value: str) -> str | None:
    if name == "href":
        return web_address(value) or None
    if name == "class":
        return " ".join(each for each in value.split() if each in _CLASSES) or None
    return value


_CLEANER = nh3.Cleaner(
    tags={*_TEXT.split(), *_MATH.split()},
    clean_content_tags=UNSEEN,
    attributes={
        **{tag: set(_MATH_ATTRIBUTES.split()) for tag in _MATH.split()},
        "*": {"class"},
        "a": {"href"},
        "img": {"data-figure", "width", "height", "alt"},
        "li": {"value"},
        "ol": {"start", "type", "reversed"},
        "span": {"title"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
    },
    attribute_filter=_attribute,
    url_schemes={"http", "https"},
)


def sanitised(html: str) -> str:
    """Return HTML that runs nothing, loads nothing, and links only to the web."""
    return _CLEANER.clean(html)
