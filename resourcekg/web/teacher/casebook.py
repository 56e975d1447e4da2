"""The casebook."""

from resourcekg.web.teacher.desk import routers

api, pages = routers()
