"""The summands of a score. Each learns from a `Training` and explains its own rows."""
