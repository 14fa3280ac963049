"""Lets `python -m meisho` stand for the command."""

import sys

from meisho.cli import main

sys.exit(main())
