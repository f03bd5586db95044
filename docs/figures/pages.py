"""A block lies between the lines `<!-- measured: PART -->` and `<!-- end measured -->`.

`docs.generate` has other marks, because the tests remake its blocks and these take too long.
"""

import re
from pathlib import Path

PAGES = [Path(__file__).parents[1] / name for name in ("benchmarks.md", "study.md")]
BLOCK = re.compile(r"^(<!-- measured: (\S+) -->\n).*?^(<!-- end measured -->)", re.M | re.S)


def write(part: str, text: str) -> None:
    def fill(block: re.Match[str]) -> str:
        return block[1] + text + block[3] if block[2] == part else block[0]

    for page in PAGES:
        old = page.read_text(encoding="utf-8")
        if (new := BLOCK.sub(fill, old)) != old:
            page.write_text(new, encoding="utf-8", newline="\n")
