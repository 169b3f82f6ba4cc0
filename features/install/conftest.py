"""These specs need the kit that run.sh builds."""

import os

collect_ignore = [] if os.environ.get("WB_SPEC_KIT") else ["test_install.py"]
