"""Two heaps by memoised recursion, as pupils write it. Prints the wins and the sum of the distances."""
import sys
from functools import lru_cache

GOAL = int(sys.argv[1])


@lru_cache(maxsize=None)
def plies(a, b):
    if a + b >= GOAL:
        return 0
    reached = [plies(a + 1, b), plies(a, b + 1), plies(2 * a, b), plies(a, 2 * b)]
    lost = [p for p in reached if p % 2 == 0]
    return 1 + (min(lost) if lost else max(reached))


# From the largest heaps down, which keeps the recursion shallow.
table = [plies(a, b) for a in range(GOAL - 1, 0, -1) for b in range(GOAL - a - 1, 0, -1)]
print(sum(p % 2 for p in table), sum(table))
