"""`python -m tests` installs what the tests need, and runs them. Arguments go to pytest."""

import sys

from journal import bootstrap

arguments = sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=8", "--quiet"]
bootstrap.hand_over(bootstrap.prepared_python("test"), "-m", "pytest", *arguments)
