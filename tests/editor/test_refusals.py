"""Who may ask, and which files it touches. The server is one that the test starts."""

import json
import os
import signal
import socket
from io import BytesIO

import psutil
import pytest

import tactics
from tactics.editor.files import uploads
from tactics.editor.serving.calls import CALLS
from tactics.formats.parsing import limits

from ..formats import tiled_samples
from ..formats.samples import CELLAR, edited, write
from .harness import Editor, tower, until

SECRET = "hp = 77\nsecret-word = 1\n"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served")
    write(folder)
    editor = Editor(folder, "cellar.toml", "-n", "2", "-j", "1", "--json")
    editor.folder = folder
    yield editor
    assert editor.end() == (130, "")


def test_the_server(served):
    """In one test, so that it is started once."""
    for check in (loopback_only, the_token, host_and_origin, nothing_else_is_served, bad_requests):
        check(served)


def loopback_only(served):
    assert json.loads(served.first_line) == {"format": 1, "address": served.address}
    sockets = psutil.Process(served.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    status, _, headers = served.request("GET", "")
    assert status == 200 and "default-src 'none'" in headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]


def the_token(served):
    token = served.parts.path.strip("/")
    assert len(token) >= 32
    asked = [("GET", ""), ("GET", "main.js"), ("GET", "reports/x.html"), ("POST", "upload/")]
    for method, path in asked + [("POST", f"call/{name}") for name in CALLS]:
        for prefix in ("/", f"/{token[:-1]}/", f"/{token}x/", "/%C3%A9/"):
            status, body, _ = served.request(method, prefix + path, "{}")
            assert status == 403 and token.encode() not in body


def host_and_origin(served):
    own, port = f"http://{served.parts.netloc}", served.parts.port
    edit = json.dumps({"revision": 1, "edit": {"do": "remove", "piece": "unit/1"}})
    for header, values in {
        "Host": ["example.test", f"example.test:{port}", "127.0.0.1", f"127.0.0.1:{port}.test"],
        "Origin": ["http://example.test", "null", f"http://127.0.0.1:{port + 1}", f"{own}.test"],
    }.items():
        for value in values:
            assert served.request("POST", "call/edit", edit, **{header: value})[0] == 403
            assert served.request("GET", "", **{header: value})[0] == 403
    assert served.call("news")["draft"]["text"] == CELLAR
    assert served.request("POST", "call/news", "{}", Origin=own)[0] == 200
    assert served.request("GET", "", Host=f"localhost:{port}")[0] == 200


def nothing_else_is_served(served):
    write(served.folder, "<p>private", "notes.html")
    for path in ("cellar.toml", "reports/notes.html", "reports/..%2Fcellar.toml", "..%2Fdesk.py"):
        assert served.request("GET", path)[0] == 404
    assert served.request("GET", "call/save")[0] == 405


def bad_requests(served):
    for body in ("", "[", '{"revision": "x"}', b"\xff", '{"revision": 1, "text": "\\ud800"}'):
        assert served.request("POST", "call/retype", body)[0] == 400
    before = set(served.folder.iterdir())
    for path, most in {
        "upload/?name=a.dd2vtt&kind=map": limits.MAP_BYTES,
        "upload/?name=a.json&kind=creatures": limits.MONSTER_CHARACTERS,
        "call/retype": 6 * limits.FILE_CHARACTERS,
    }.items():
        status, body, _ = served.request("POST", path, "", **{"Content-Length": str(most + 1)})
        assert status == 400 and f"the limit of {most:,} bytes" in body.decode()
    for name in ("a.py", "..%2Fa.json", "a.html"):
        assert served.request("POST", f"upload/?name={name}&kind=companion", "{}")[0] == 400
    assert set(served.folder.iterdir()) == before


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlasts_it(folder, how):
    editor = Editor(folder, "manor", "-j", "2")
    try:
        editor.call("advise")
        until(lambda: editor.call("news")["errand"]["share"])
        family = psutil.Process(editor.process.pid).children(recursive=True)
        assert len(family) >= 5  # two for the odds, and the advice with its own two
        os.killpg(editor.process.pid, how) if how == signal.SIGINT else editor.process.kill()
        editor.process.wait(30)
    finally:
        ended = editor.end()
    assert ended == ({signal.SIGINT: 130, signal.SIGKILL: -9}[how], "")
    until(lambda: not any(p.is_running() and p.status() != "zombie" for p in family), 10)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("name = Cellar", {}, "cellar.toml: is not valid TOML"),
        ('extends = "5e-2014"', {}, "cellar.toml: unknown key"),
        (CELLAR.replace("format = 1", "format = 2"), {}, "Upgrade tactics"),
        (CELLAR, {"settings": {"unit.nobody.hp": 1}}, "--set unit.nobody.hp"),
        (CELLAR, {"port": 70_000}, "--port: must be"),
    ],
)
def test_what_cannot_be_edited_is_refused_before_it_listens(folder, text, options, words):
    write(folder, text)
    with pytest.raises(tactics.InputError, match=words):
        tactics.edit("cellar.toml", ready=pytest.fail, jobs=1, **options)


def test_a_port_that_is_taken_is_refused(folder):
    refused = pytest.raises(tactics.InputError, match=r"--port \d+: cannot be used")
    with socket.create_server(("127.0.0.1", 0)) as taken, refused:
        tactics.edit(port=taken.getsockname()[1], ready=pytest.fail)


@pytest.mark.parametrize("key", ["creature", "agent", "spells", "rules", "file"])
@pytest.mark.parametrize("way", ["up", "absolute", "link", "absent"])
def test_the_page_cannot_name_a_file_outside_the_folder(cellar, folder, key, way):
    outside = write(folder.parent, SECRET, "outside.toml")
    (folder / "link.toml").symlink_to(outside)
    name = {
        "up": "../outside.toml",
        "absolute": outside,
        "link": "link.toml",
        "absent": "../x.toml",
    }
    line = f'{key} = "{name[way]}"\n'
    if key in ("rules", "file"):
        text = edited(
            CELLAR,
            {"rules": ('rules = "5e-2014"\n', line), "file": ("ambient", line + "ambient")}[key],
        )
    else:
        text = CELLAR.replace(
            'creature = "guard"\n', "" if key == "creature" else 'creature = "guard"\n'
        )
        text = text.replace('agent = "patrol"\n', "") + line
    cellar.call("retype", text=text)
    cellar.call("save")
    cellar.call("open", name="manor")
    if key == "file":
        with pytest.raises(tactics.InputError, match="outside the scenario's folder"):
            cellar.call("open", name="cellar.toml")
        return
    cellar.call("open", name="cellar.toml")
    assert "outside the scenario's folder" in cellar.mistakes[0][0]
    assert "secret-word" not in json.dumps([cellar.news, cellar.form("unit/1")])


def test_unsaved_work_earns_no_trust_by_a_restart(cellar, start, folder):
    write(folder.parent, SECRET, "outside.toml")
    cellar.fill("unit/1", "creature", "../outside.toml")
    assert "outside the scenario's folder" in start().mistakes[0][0]


def test_a_file_outside_that_the_scenario_names_is_read(start, folder):
    write(folder.parent, "hp = 77\n", "outside.toml")
    tab = start(text=CELLAR.replace('creature = "guard"', 'creature = "../outside.toml"'))
    tab.edit("move", piece="unit/1", to=[8, 2])
    assert not tab.mistakes and tab.form("unit/1")["hp"]["usual"] == "77"


def test_the_page_cannot_run_code(cellar, folder):
    write(folder, "open('ran', 'w')\nclass Own: ...\n", "own.py")
    cellar.call("choose", choices={"rules": "own.py:Own"})
    assert "is Python" in cellar.mistakes[0][0]
    cellar.call("choose", choices={})
    for piece, key in (("unit/1", "agent"), ("scenario", "rules")):
        cellar.fill(piece, key, "own.py:Own")
    assert ["is Python" in words for words, *_ in cellar.mistakes] == [True, True]
    assert not (folder / "ran").exists()


@pytest.mark.parametrize(
    "name", ["../x.toml", "/x.toml", "a\\x.toml", ".x.toml", "nul.toml", "a\0.toml", "x" * 300]
)
def test_a_name_from_the_page_stays_in_the_folder(cellar, folder, name):
    for call in ("save", "open"):
        with pytest.raises(tactics.InputError, match="cannot be a file's name"):
            cellar.call(call, name=name)
    assert [path.name for path in folder.parent.rglob("*")] == ["home", "cellar.toml"]


def upload(tab, name, kind, text):
    with tab.desk.folder.in_use():
        return uploads.received(tab.desk.folder, name, kind, BytesIO(text.encode()))


def test_an_upload_replaces_nothing_and_a_bad_one_is_not_kept(cellar, folder):
    other = write(folder, "another", "tower.dd2vtt")
    assert [upload(cellar, other.name, "map", tower())["name"] for _ in "12"] == [
        "tower-2.dd2vtt"
    ] * 2
    for name, kind in (("bad.dd2vtt", "map"), ("bad.json", "creatures")):
        with pytest.raises(tactics.InputError, match=name):
            upload(cellar, name, kind, "{}")
    assert other.read_text() == "another" and len(list(folder.iterdir())) == 3


def test_an_upload_cannot_name_a_file_outside_the_folder(cellar, folder):
    write(folder.parent, "<tileset/>", "outside.tsx")
    layer = tiled_samples.layer(tiled_samples.data())
    text = tiled_samples.tmx(layer, '<tileset firstgid="1" source="../outside.tsx"/>')
    with pytest.raises(tactics.InputError, match="outside the scenario's folder"):
        upload(cellar, "room.tmx", "map", text)
    with pytest.raises(tactics.InputError, match="outside the scenario's folder"):
        upload(cellar, "mage.toml", "creatures", 'spells = ["../outside.toml"]')
