"""The life of a worktree. It knows nothing of jobs but the note that a job leaves on its record."""
