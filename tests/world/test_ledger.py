from random import Random

from tactics.world.ledger import Ledger
from tactics.world.memo import UNKNOWN


def test_a_ledger_answers_as_a_dictionary_does_while_it_grows():
    luck, ledger, plain = Random(1), Ledger(2), {}
    keys = [luck.getrandbits(luck.choice([3, 20, 62])) for _ in range(2000)]
    for key in luck.choices(keys, k=3000):
        plain[key] = luck.getrandbits(40)
        ledger.put(key, plain[key])
    assert ledger.count == len(plain)
    assert [ledger.get(key) for key in keys] == [plain.get(key, UNKNOWN) for key in keys]
