"""Start wb believing that it is on macOS, so that it takes the paths that need nothing of Linux."""

import shutil  # noqa: F401 - this and the next two choose their own code by the platform, on import
import subprocess  # noqa: F401
import sys

import psutil  # noqa: F401

if __name__ == "__main__":
    from wb.cli.main import wb

    sys.platform = "darwin"
    wb()
