"""A student's pages and API. The link's token alone says who is asking."""

from resourcekg.web.student import lists, marks, playing, questions, reading, study

ROUTERS = [
    router
    for module in (lists, study, marks, questions, reading, playing)
    for router in (module.api, module.pages)
]
