"""Jobs: from a task to a verdict."""
