"""kill_while_writing.py SIGNAL FOLDER COMMAND...: signals a command once it has written to a new file in a folder.

The command must have much more to write.
"""

import os
import signal
import subprocess
import sys
import time

name, folder, *command = sys.argv[1:]
before = os.listdir(folder)
process = subprocess.Popen(command)
while process.poll() is None and not any(e.stat().st_size for e in os.scandir(folder) if e.name not in before):
    time.sleep(0.001)
process.send_signal(signal.Signals[name])
assert process.wait() == -signal.Signals[name]
