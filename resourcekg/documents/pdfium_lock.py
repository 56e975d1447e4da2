"""pdfium cannot serve two threads at once, even on different files. Hold this from opening one to closing it."""

from threading import RLock

PDFIUM = RLock()
