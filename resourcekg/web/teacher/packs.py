"""Course packs and reading lists."""

from resourcekg.web.teacher.desk import routers

api, pages = routers()
