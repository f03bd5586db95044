"""Runs a command, and prints its time, its peak memory and its output as JSON.

It is a small process apart because Linux counts a parent's peak memory toward its child's.
"""

import json
import resource
import subprocess
import sys
import time

_MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10  # in the units of ru_maxrss

if __name__ == "__main__":
    began = time.perf_counter()
    output = subprocess.check_output(sys.argv[1:], text=True)
    clock = time.perf_counter() - began
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = usage.ru_utime + usage.ru_stime
    print(json.dumps([clock, cpu, usage.ru_maxrss / _MEGABYTE, output]))
