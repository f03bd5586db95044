"""Prints the CPU seconds that one function of `tactics` takes on a scenario that is new to it.

It is a script, so that it can run under the Python of another release. Its arguments are the
function, the scenario and the keywords as JSON.
"""

import json
import sys
import time
import warnings
from pathlib import Path

import tactics

if __name__ == "__main__":
    function, scenario, keywords = getattr(tactics, sys.argv[1]), sys.argv[2], sys.argv[3]
    keywords = json.loads(keywords)
    warnings.simplefilter("ignore", tactics.InputWarning)  # a timed battle need not be winnable
    # Many imports wait for their first use, so one battle on another map pays for them.
    once = {key: 1 if key == "battles" else value for key, value in keywords.items()}
    function(Path(__file__).with_name("fight-12x12.toml"), **once)
    began = time.process_time()
    function(scenario, **keywords)
    print(time.process_time() - began)
