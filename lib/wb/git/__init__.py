"""Git plumbing: running git, scanning a checkout, trees, snapshots and refs."""
