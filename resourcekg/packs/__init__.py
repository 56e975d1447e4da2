"""Course packs: the format, its limits, and files made fit to leave the teacher's machine."""
