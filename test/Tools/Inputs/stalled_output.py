"""Runs a command twice, with a pipe and with a terminal as its standard error, and shows what each receives.

The output is held back until the terminal has shown progress, so that no speed can spoil the test.
"""

import os
import pty
import subprocess
import sys
from contextlib import suppress

piped = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
piped.stdout.read(1)
screen, terminal = pty.openpty()
watched = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE, stderr=terminal)
os.close(terminal)

shown = b""
# Reading fails once the command has ended.
with suppress(OSError):
    watched.stdout.read(17 << 20)
    while b"written" not in shown:
        shown += os.read(screen, 1024)
    watched.communicate()
    while rest := os.read(screen, 1024):
        shown += rest

print("terminal:", watched.wait(), shown)
messages = piped.communicate()[1]
print("pipe:", piped.returncode, messages)
