"""These specs start real agent CLIs. Only run.sh, which installs them and cuts the network, collects them."""

import os

collect_ignore = [] if os.environ.get("WB_SPEC_AGENTS") else ["test_agents.py"]
