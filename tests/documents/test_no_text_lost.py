"""Whatever the format, each character comes out once and in order."""

import json
import random
import re

import pytest

from tests.documents.builders import book, deck, pdf, subtitles, text_of, word, workbook

TAGS = ["<p>{}", "<div><b>{}</b></div>", "<li>{}</li>", "<h2>{}</h2>", "<table><tr><td>{}</table>", "{}<br>"]
MARKS = ["{}", "## {}", "- {}", "> {}", "*{}*", "|{}|", "```\n{}\n```", "[{}](a.md)"]


def dressed(rng, forms, texts):
    return [rng.choice(forms).format(text) for text in texts]


def rolling(texts):
    cues = ["\n".join(texts[max(n - 1, 0) : n + 1]) for n in range(len(texts))]
    return "WEBVTT\n\n" + subtitles(cues).replace(",000", ".000")


WRITERS = {
    "txt": lambda rng, texts: "".join(dressed(rng, ["{}\n", "{}\r\n\r\n", "\u3000{}\n"], texts)),
    "md": lambda rng, texts: "\n\n".join(dressed(rng, MARKS, texts)),
    "html": lambda rng, texts: "<nav>导航</nav>\n".join(dressed(rng, TAGS, texts)),
    "epub": lambda rng, texts: book(dressed(rng, TAGS, texts)),
    "srt": lambda rng, texts: subtitles(dressed(rng, ["{}", "<i>{}</i>"], texts)),
    "vtt": lambda rng, texts: rolling(texts),
    "jsonl": lambda rng, texts: "\n".join(json.dumps({"id": n, "text": t}) for n, t in enumerate(texts)),
    "xlsx": lambda rng, texts: workbook(a=[[None, text] for text in texts[:3]], b=[[], texts[3:]]),
    "docx": lambda rng, texts: word(*(rng.choice([text, [[text[:1], text[1:]]]]) for text in texts)),
    "pptx": lambda rng, texts: deck(texts),
    "pdf": lambda rng, texts: pdf([re.findall(".{1,30}", text) for text in texts]),
}
# Level 1 of GB 2312, which every Chinese font has.
CHARACTERS = [bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF)]


@pytest.mark.parametrize("ending", WRITERS)
def test_no_text_is_lost_or_doubled(ending):
    for seed in range(8):
        rng = random.Random(seed)
        texts = [
            "".join(rng.choice(CHARACTERS) + rng.choice(["", "", "", "", "，", "。"]) for _ in range(length))
            for length in rng.choices([2, 9, 40, 300], k=rng.randint(1, 12))
        ]
        read = text_of(f"a.{ending}", WRITERS[ending](rng, texts))
        assert re.sub(r"[\s|]", "", read) == "".join(texts), seed
