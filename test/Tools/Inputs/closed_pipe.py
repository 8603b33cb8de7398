"""Runs a command whose standard output is a pipe that nobody reads."""

import os
import subprocess
import sys

reader, writer = os.pipe()
os.close(reader)
print("exit code", subprocess.run(sys.argv[1:], stdout=writer).returncode)
