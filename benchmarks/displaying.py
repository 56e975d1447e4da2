"""How many of a workspace's resources are shown from their files, and how many passages can be highlighted."""

import statistics
import time
from pathlib import Path

import click

from resourcekg import Workspace
from resourcekg.documents.display.model import Gap
from resourcekg.workspace.display import _converted


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    """FOLDER is a workspace whose courses have been scored."""
    seconds = []
    renditions = []
    with Workspace(folder) as workspace:
        for listed in workspace.access.resources():
            start = time.process_time()
            renditions.append(_converted(workspace.displays._source(listed.resource, None)).rendition)
            seconds.append(time.process_time() - start)
    spans = [span for rendition in renditions for span in rendition.spans]
    print(f"{len(renditions)} files, {sum(Gap.TEXT_ONLY in each.gaps for each in renditions)} as text alone")
    print(f"{len(spans)} passages, {sum(bool(span and span.end) for span in spans)} highlighted")
    print(f"{spans.count(None)} placed on no slide or page")
    print(f"first opening: median {statistics.median(seconds):.2f} s, at most {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
