"""Text classes and course outcomes, each by a neural model and a simple one."""
