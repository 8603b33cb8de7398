"""kill_while_open.py FOLDER COMMAND...: terminates a command once it has made a file in a folder.

The command must write to its standard error after that. That is a full pipe, so it cannot finish first.
"""

import contextlib
import os
import signal
import subprocess
import sys
import time

folder, *command = sys.argv[1:]
reader, writer = os.pipe()
os.set_blocking(writer, False)
with contextlib.suppress(BlockingIOError):
    while True:
        os.write(writer, b" ")
os.set_blocking(writer, True)

before = os.listdir(folder)
process = subprocess.Popen(command, stderr=writer)
while os.listdir(folder) == before and process.poll() is None:
    time.sleep(0.01)
process.terminate()
assert process.wait() == -signal.SIGTERM
