"""Parts whose dependencies are installed on request."""

from importlib.util import find_spec

from resourcekg.errors import ResourceKGError


def require(package: str, extra: str, purpose: str) -> None:
    if find_spec(package) is None:
        raise ResourceKGError(
            f'{purpose} needs {package}. Install it with: pip install "resourcekg[{extra}]"'
        )
