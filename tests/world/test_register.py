from random import Random

from librt.vecs import vec
from mypy_extensions import u8

from tactics.world.rack import Rack
from tactics.world.register import Register


def write(register, row):
    register.begin()
    for number in row:
        register.add(number)
    return register


def test_a_register_answers_as_a_dictionary_does():
    luck, register, plain = Random(1), Register(10**6), {}
    numbers = [0, 1, -1, 2**31, -(2**40), 2**61]
    rows = [tuple(luck.choices(numbers, k=luck.randrange(6))) for _ in range(3000)]
    for value, row in enumerate(rows[:1000]):
        plain[row] = write(register, row).keep(value)
    found = [write(register, row).find() for row in rows]
    assert found == [plain.get(row) for row in rows]


def test_a_row_is_not_taken_for_another_with_its_digest():
    register = Register(100)
    one, other = [4], [4 - 2**62]
    assert write(register, one).digest == write(register, other).digest
    write(register, one).keep("one")
    assert write(register, other).find() is None
    assert write(register, one).find() == "one"


def test_every_bit_of_a_long_row_counts():
    register = Register(10**6)

    def with_bit(place):
        register.begin()
        register.add_bits(vec[u8]([int(each == place) for each in range(200)]))
        return register

    with_bit(None).keep("none")
    assert [with_bit(place).find() for place in range(200)] == [None] * 200
    assert with_bit(None).find() == "none"


def test_a_full_register_forgets():
    register = Register(50)
    for number in range(100):
        write(register, [number]).keep(number)
    assert write(register, [0]).find() is None
    assert write(register, [99]).find() == 99


def test_a_rack_answers_as_a_dictionary_does():
    rack, plain = Rack(), {key: str(key) for key in range(0, 3000, 7)}
    for key, value in plain.items():
        rack.put(key, value)
    assert [rack.get(key) for key in range(3000)] == [plain.get(key) for key in range(3000)]
