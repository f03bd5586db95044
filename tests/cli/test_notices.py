import json

from ..formats.samples import CELLAR, edited, monster, write


def test_what_a_book_leaves_out_is_said_once_and_then_only_by_look(command, tmp_path):
    write(tmp_path, json.dumps([monster(), monster(name="Imp"), monster(name="Hag")]), "m.json")
    cast = [('creature = "rogue"', 'creature = "m.json#Imp"')]
    write(tmp_path, edited(CELLAR, *cast, ('creature = "guard"', 'creature = "m.json#Bog Warden"')))
    run = "run cellar.toml -n 1 -j 1"
    status, _, first = command(run)
    assert (status, first.count("warning:"), first.count("Reek")) == (0, 1, 2)
    assert command(run)[2] == ""
    assert command("look cellar.toml")[2].count("Reek") == 2
    other = command(f"{run} --set unit.guard.creature=m.json#Hag")[2]
    assert other.count("Reek") == 1 and "m.json#Hag" in other
