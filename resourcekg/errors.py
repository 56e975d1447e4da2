"""The one exception family. Each message is a single line: the file, the cause and the fix."""


class ResourceKGError(Exception):
    """Something that the user can put right."""
