"""A path as a caller may give it."""

import os

AnyPath = str | os.PathLike[str]
