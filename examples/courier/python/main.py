"""A beam search for Courier. MAX_N is too small on purpose: the guide finds that fault."""

MAX_N = 50
WIDTH = 1  # @tune 1..100:log
BONUS = 1.0  # @tune 0..2

n = int(input())
x, y = [0] * MAX_N, [0] * MAX_N
for i in range(n):
    x[i], y[i] = map(int, input().split())
minutes = [[abs(x[a] - x[b]) + abs(y[a] - y[b]) for b in range(n)] for a in range(n)]
remoteness = [sorted(row)[1] for row in minutes]

# A state's value is the minutes waited so far, less a bonus for each remote house that is done.
beam = [(0.0, 1, (0,))]
for waiting in range(n - 1, 0, -1):
    moves = [
        (value + (minutes[route[-1]][to] - BONUS * remoteness[to]) * waiting, visited, route, to)
        for value, visited, route in beam
        for to in range(n)
        if not visited >> to & 1
    ]
    moves.sort(key=lambda move: move[0])
    distinct = {}
    for value, visited, route, to in moves:
        distinct.setdefault((visited, to), (value, visited | 1 << to, (*route, to)))
        if len(distinct) == WIDTH:
            break
    beam = list(distinct.values())

print(*beam[0][2][1:], sep="\n")
