"""Run wb from a checkout, with nothing installed."""

import os
import sys

if __name__ == "__main__":
    sys.path.insert(0, os.path.dirname(os.path.realpath(__file__)))
    from wb.cli.main import wb

    wb()
