"""Editing a course's chapters."""

from resourcekg.web.teacher.desk import routers

api, pages = routers()
