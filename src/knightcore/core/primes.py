"""Which labels are prime: a sieve for arrays of small ones, and an exact Miller–Rabin test otherwise."""

from functools import lru_cache
from math import gcd, isqrt, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knightcore.errors import InputError

_MAX_SIEVE_BYTES = 1 << 25

_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
_WITNESS_PRODUCT = prod(_WITNESSES)

MAX_PRIME_LABEL = 3_317_044_064_679_887_385_961_981

# The least composite that passes the Miller–Rabin test for the first n primes (OEIS A014233).
_LEAST_PSEUDOPRIMES = {3: 25_326_001, 5: 2_152_302_898_747, 9: 3_825_123_056_546_413_051, 13: MAX_PRIME_LABEL}


def is_prime(label: Any) -> Any:
    """Whether a label is prime, exactly. An array of labels gives an array."""
    if isinstance(label, np.ndarray):
        size = 1 << int(label.max()).bit_length()
        return _sieve(size)[label] if size <= _MAX_SIEVE_BYTES else np.vectorize(is_prime)(label)
    label = int(label)
    if label >= MAX_PRIME_LABEL:
        raise InputError(f"primes are known exactly only below {MAX_PRIME_LABEL:.1e}; start on a lower label")
    if label < 2 or gcd(label, _WITNESS_PRODUCT) > 1:
        return label in _WITNESSES
    needed = next(count for count, least in _LEAST_PSEUDOPRIMES.items() if label < least)
    return all(_passes_miller_rabin(label, witness) for witness in _WITNESSES[:needed])


def _passes_miller_rabin(number: int, witness: int) -> bool:
    halvings = ((number - 1) & (1 - number)).bit_length() - 1
    power = pow(witness, number >> halvings, number)
    if power == 1:
        return True
    for _ in range(halvings):
        if power == number - 1:
            return True
        power = power * power % number
    return False


@lru_cache(maxsize=1)
def _sieve(size: int) -> NDArray[np.bool_]:
    prime = np.ones(size, dtype=np.bool_)
    prime[:2] = False
    for factor in range(2, isqrt(size) + 1):
        if prime[factor]:
            prime[factor * factor :: factor] = False
    return prime
