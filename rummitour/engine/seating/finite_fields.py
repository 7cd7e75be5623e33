"""Builds the addition and multiplication tables of finite fields, which designs need."""

from functools import cache
from itertools import product

Table = list[list[int]]


def prime_powers(number: int) -> list[tuple[int, int]]:
    """Return the prime factors of `number` as (prime, exponent)."""
    factors = []
    for prime in range(2, number + 1):
        exponent = 0
        while number % prime == 0:
            number //= prime
            exponent += 1
        if exponent:
            factors.append((prime, exponent))
    return factors


@cache
def finite_field(prime: int, exponent: int) -> tuple[Table, Table]:
    """Return the field's sums and products. An element's digits are a polynomial's coefficients."""
    order = prime**exponent
    places = [prime**place for place in range(exponent)]
    sums = [
        [sum((a // place + b // place) % prime * place for place in places) for b in range(order)]
        for a in range(order)
    ]
    powers = next(
        powers
        for remainder in range(1, order)
        if len(set(powers := _powers_of_x(sums, prime, remainder)) - {0}) == order - 1
    )
    products = [[0] * order for _ in range(order)]
    for (i, a), (j, b) in product(enumerate(powers), repeat=2):
        products[a][b] = powers[(i + j) % (order - 1)]
    return sums, products


def _powers_of_x(sums: Table, prime: int, remainder: int) -> list[int]:
    """List x⁰, x¹, … modulo the polynomial that `remainder` defines, or [] if they don't cycle."""
    order, element, powers = len(sums), 1, []
    for _ in range(order - 1):
        overflow, element = divmod(element * prime, order)
        for _ in range(overflow):
            element = sums[element][remainder]
        powers.append(element)
    return powers[-1:] + powers[:-1] if powers[-1] == 1 else []
