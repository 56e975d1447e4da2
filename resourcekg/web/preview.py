"""The teacher's look at the students' pages. Its address stands where a link's token would, and is no key."""

import re
from dataclasses import dataclass
from typing import Self

# A student's own token never holds a dot.
_TOKEN = re.compile(r"preview\.([0-9]{1,15})\.((?:[0-9a-f]{2})*)")


@dataclass(frozen=True)
class Preview:
    course: int
    student: str = ""
    """Empty for one who has only just joined the course."""

    @classmethod
    def of(cls, token: str) -> Self | None:
        found = _TOKEN.fullmatch(token)
        return cls(int(found[1]), bytes.fromhex(found[2]).decode(errors="replace")) if found else None

    @property
    def page(self) -> str:
        return f"/s/preview.{self.course}.{self.student.encode().hex()}"

    @property
    def way_back(self) -> str:
        return f"/courses/{self.course}/class/{'links' if self.student else 'sharing'}"
