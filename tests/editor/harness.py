"""A tab that calls a desk in this process, and an editor that is started as a user would."""

import difflib
import json
import signal
import subprocess
import sys
import time
from base64 import b64encode
from concurrent.futures import Future
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit

import msgspec
from PIL import Image

from tactics.editor.desk import Desk
from tactics.editor.files.folder import Folder
from tactics.editor.files.openings import source_of
from tactics.editor.playing.manner import Manner
from tactics.editor.playing.odds import Odds
from tactics.editor.playing.table import Table
from tactics.editor.serving.calls import CALLS


def tower():
    """Universal VTT: a yard and a room, a door at [6, 3] between them, a lamp and a picture."""
    picture = BytesIO()
    Image.new("RGB", (120, 70), "tan").save(picture, "PNG")

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    return json.dumps(
        {
            "resolution": {"map_size": {"x": 12, "y": 7}},
            "line_of_sight": [line((6, 0), (6, 3)), line((6, 4), (6, 7))],
            "portals": [{"bounds": line((6, 3), (6, 4)), "closed": True}],
            "lights": [{"position": {"x": 9.5, "y": 1.5}, "range": 2}],
            "environment": {"ambient_light": "ff808080"},
            "image": b64encode(picture.getvalue()).decode(),
        }
    )


def difference(before, after):
    """The lines that went, then those that came, each with its sign."""
    lines = difflib.ndiff(before.splitlines(), after.splitlines())
    return [line for line in lines if line[0] in "+-" and line[1:].strip()]


def until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def open_desk(source, workers=0, battles=40, **options):
    """In the working directory. With no workers, no battle is played."""
    table = Table(Odds(workers, 1, battles))
    desk = Desk(Folder(Path()), Manner(**options), table)
    try:
        with desk.held():
            desk.open(source_of(source))
    except BaseException:
        table.close()
        raise
    return desk


class Tab:
    """It knows only the draft that it last heard of."""

    def __init__(self, desk):
        self.desk, self.draft, self.notices = desk, {"view": 0, "revision": 0}, []
        self.call("news")

    def call(self, _name, **fields):
        asked = msgspec.convert({"revision": self.draft["revision"], **fields}, CALLS[_name])
        with self.desk.held():
            try:
                answer = asked.answer(self.desk)
            finally:
                self.news = msgspec.json.decode(msgspec.json.encode(self.desk.news(0)))
                self.draft = self.news["draft"]
                self.notices += self.news["notices"]
        return answer.result() if isinstance(answer, Future) else answer

    def edit(self, do, **fields):
        """Gives the lines that it changed."""
        before = self.text
        self.picked = self.call("edit", edit={"do": do, **fields})
        return difference(before, self.text)

    def fill(self, piece, field, value):
        return self.edit(
            "fill",
            piece=piece,
            field=field.split() if isinstance(field, str) else field,
            value=value,
        )

    def form(self, piece):
        return {field["key"]: field for field in self.call("form", piece=piece)["fields"]}

    def pieces(self, kind):
        return [piece for piece in self.draft["drawing"]["pieces"] if piece["kind"] == kind]

    def settled(self):
        until(lambda: self.call("news") or self.news["odds"]["done"])
        return self.news["odds"]

    def errand(self):
        until(lambda: self.call("news") or not self.news["errand"]["running"])
        return self.news["errand"]

    @property
    def text(self):
        return self.draft["text"]

    @property
    def mistakes(self):
        return [(each["words"], each["at"], each["grave"]) for each in self.draft["mistakes"]]


class Editor:
    def __init__(self, folder, *words):
        # `python -m pytest` tests the source, which another folder would not find.
        home = Path(sys.modules["tactics"].__file__).parents[1]
        start = f"import sys; sys.path.insert(0, {str(home)!r})\n"
        start += "from tactics.cli.app import main; main()"
        self.process = subprocess.Popen(
            [sys.executable, "-c", start, "edit", *words, "--no-browser"],
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        self.first_line = self.process.stdout.readline()
        assert self.first_line, self.process.stderr.read()
        self.address = "http" + self.first_line.split("http")[1].strip('"}\n')
        self.parts = urlsplit(self.address)

    def request(self, method, path, body=None, **headers):
        """A `path` with no leading slash follows the token."""
        line = HTTPConnection(self.parts.netloc, timeout=60)
        try:
            line.request(
                method, path if path.startswith("/") else self.parts.path + path, body, headers
            )
            response = line.getresponse()
            return response.status, response.read(), response.headers
        finally:
            line.close()

    def call(self, _name, **fields):
        return json.loads(self.request("POST", f"call/{_name}", json.dumps(fields))[1])

    def end(self, how=signal.SIGINT):
        """Gives its status, and what it wrote to standard error."""
        if self.process.poll() is None:
            self.process.send_signal(how)
        if not self.process.stderr.closed:
            self.errors = self.process.communicate(timeout=30)[1]
        return self.process.returncode, self.errors
