"""anydoc's blocks as HTML."""

from collections.abc import Iterable, Mapping
from html import escape

import anydoc

from resourcekg.documents.display import marks
from resourcekg.documents.display.canvas import Canvas
from resourcekg.documents.display.model import Gap

_LIST_TYPES = {"decimal": "1", "lower_alpha": "a", "upper_alpha": "A", "lower_roman": "i", "upper_roman": "I"}
_STYLE_TAGS = {"bold": "b", "italic": "i", "strike": "s", "code": "code"}
_BITMAPS = ("png", "jpeg", "jpg", "gif", "bmp", "tiff", "webp")


class Writer:
    def __init__(
        self, canvas: Canvas, document: anydoc.Document | None = None, lines: Mapping[str, str] | None = None
    ) -> None:
        """`lines` holds the marked text to show in place of a paragraph, under its text without spaces."""
        self._canvas = canvas
        self._assets = document.assets if document else []
        self._notes = document.notes if document else []
        self._note_numbers = {note.id: number for number, note in enumerate(self._notes, 1)}
        self._lines = lines or {}

    def blocks(self, blocks: Iterable[anydoc.Block]) -> str:
        return "".join(map(self._block, blocks))

    def notes(self) -> str:
        """Return the footnotes and endnotes as a numbered list."""
        items = "".join(f"<li>{self.blocks(note.blocks)}</li>" for note in self._notes)
        return items and f'<hr><ol class="aside">{items}</ol>'

    def _block(self, block: anydoc.Block) -> str:
        if block.table:
            return self._table(block.table)
        if block.list:
            return self._list(block.list)
        match block.kind:
            case "block_quote":
                return f"<blockquote>{self.blocks(block.blocks or [])}</blockquote>"
            case "code_block":
                return f"<pre>{self._text(block.text or '')}</pre>"
            case "math":
                return self._canvas.formula(block.text or "", is_block=True)
            case "rule":
                return "<hr>"
        return self._paragraph(block)

    def _paragraph(self, block: anydoc.Block) -> str:
        inlines = block.content or []
        text = "".join(inline.text or "" for inline in inlines)
        marked = self._lines.get("".join(text.split()))
        html = self._text(marked).replace("\v", "<br>") if marked else self._inlines(inlines)
        if not html.strip():
            return ""
        tag = f"h{min(block.level or 1, 6)}" if block.kind == "heading" else "p"
        return f'<{tag} class="typed {marks.layout_classes(text)}">{html}</{tag}>'

    def _list(self, listed: anydoc.List) -> str:
        items = []
        for item in listed.items:
            if item.marker_label:
                label = f'<span class="marker">{escape(item.marker_label)}</span>'
                items.append(f'<li class="labelled">{label}<div>{self.blocks(item.blocks)}</div></li>')
            elif (html := self.blocks(item.blocks)) or listed.marker != "bullet":
                items.append(f"<li>{html}</li>")
        if listed.marker == "bullet":
            return f"<ul>{''.join(items)}</ul>"
        return f'<ol type="{_LIST_TYPES[listed.marker]}" start="{listed.start}">{"".join(items)}</ol>'

    def _table(self, table: anydoc.Table) -> str:
        rows = []
        for number, slots in enumerate(table.grid):
            tag = "th" if number < table.header_rows else "td"
            cells = (
                f'<{tag} colspan="{cell.col_span}" rowspan="{cell.row_span}">{self.blocks(cell.blocks)}</{tag}>'
                for cell in (slot.cell for slot in slots)
                if cell
            )
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return f"<table>{''.join(rows)}</table>"

    def _inlines(self, inlines: Iterable[anydoc.Inline]) -> str:
        return "".join(map(self._inline, inlines))

    def _inline(self, inline: anydoc.Inline) -> str:
        match inline.kind:
            case "text":
                html = self._text(inline.text or "")
                for name, tag in _STYLE_TAGS.items():
                    if getattr(inline.style, name, False):
                        html = f"<{tag}>{html}</{tag}>"
                return html
            case "link":
                address = inline.target.value if inline.target else ""
                return f'<a href="{escape(address)}">{self._inlines(inline.content or [])}</a>'
            case "image":
                return self._image(inline.source)
            case "math":
                return self._canvas.formula(inline.text or "")
            case "note_ref":
                return f"<sup>[{self._note_numbers.get(inline.note_id or '', '?')}]</sup>"
            case "line_break":
                return "<br>"
            case "checkbox":
                return "☑" if inline.checked else "☐"
        return ""

    def _text(self, text: str) -> str:
        html = marks.as_tags(escape(marks.unshifted(text)))
        if marks.DRAWING in html:
            return html.replace(marks.DRAWING, self._canvas.missing(Gap.DRAWING))
        return html

    def _image(self, source: anydoc.ImageSource | None) -> str:
        if source and source.kind == "external":
            return self._canvas.missing(Gap.REMOTE)
        if not source or source.asset_id is None:
            return self._canvas.missing(Gap.PICTURE)
        asset = self._assets[source.asset_id]
        if not asset.media_type.endswith(_BITMAPS):
            return self._canvas.missing(Gap.DRAWING)
        # Its description is left out: Office fills it with the picture's path on the author's computer.
        return self._canvas.picture(asset.data)
