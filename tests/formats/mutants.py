"""Seeded damage to a file: to one value if it is JSON, to a number, or to its bytes."""

import json
import re

NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 5e-324, 2**31, 2**63, -(10**30), 10**400, 1e308, -1e308]
VALUES = [*NUMBERS, float("nan"), None, True, "", "x", "7", "\0", "\ud800", [], {}, [[]], [0], [{}]]


def change_a_value(text, luck):
    document = json.loads(text)
    slots, nodes = [], [document]
    for node in nodes:
        keys = list(node) if isinstance(node, dict) else range(min(len(node), 16))
        slots += [(node, key) for key in keys]
        nodes += [node[key] for key in keys if isinstance(node[key], (dict, list))]
    node, key = luck.choice(slots)
    if luck.random() < 0.2:
        del node[key]
    else:
        node[key] = luck.choice(VALUES)
    return json.dumps(document)


def mutant(text, luck):
    way = luck.random()
    if way < 0.6 and text.startswith("{"):
        return change_a_value(text, luck).encode()
    if way < 0.7:
        found = luck.choice(list(re.finditer(r'-?\d+(\.\d+)?|(?<==")[^"]*', text)))
        new = luck.choice([*NUMBERS, "nan", "inf", "", "x"])
        return f"{text[: found.start()]}{new}{text[found.end() :]}".encode()
    data = text.encode()
    if way < 0.85:
        at = luck.randrange(len(data))
        return data[:at] + bytes([luck.choice(data)]) + data[at + 1 :]
    at, span = luck.randrange(len(data)), luck.choice([1, 1, 5, 40, len(data)])
    filler = luck.choice([b"", luck.randbytes(1), b"A", data[at : at + span] * 2])
    return data[:at] + filler + data[at + span :]
