"""The teacher's pages, each with its part of the JSON API."""

from resourcekg.web.teacher import (
    backups,
    casebook,
    decisions,
    files,
    graph,
    hand_in,
    home,
    imports,
    library,
    links,
    model,
    outline,
    packs,
    progress,
    sharing,
    table,
)

_MODULES = (
    home,
    table,
    decisions,
    outline,
    files,
    hand_in,
    packs,
    graph,
    library,
    casebook,
    progress,
    imports,
    sharing,
    links,
    backups,
    model,
)
ROUTERS = [router for module in _MODULES for router in (module.api, module.pages)]
