"""Students' activity: events, and interest over time."""
