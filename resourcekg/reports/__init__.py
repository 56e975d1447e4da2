"""What teachers hand in: the civic matrix, their own form filled, and the report."""
