"""Replays games with OpenSpiel: openspiel.py ROWS COLUMNS N < MOVES

A line of input is a game, with a character per move and `1` for the leftmost column.
For each, a character is printed: the winner's number, `d` for a draw, or `u`.
"""

import sys

import pyspiel  # type: ignore[import-not-found]

FROM_ZERO = bytes((byte - ord("1")) % 256 for byte in range(256))
RESULTS = {1.0: "1", -1.0: "2", 0.0: "d"}


def main() -> None:
    rows, columns, n = map(int, sys.argv[1:])
    terms = {"rows": rows, "columns": columns, "x_in_row": n}
    game = pyspiel.load_game("connect_four", terms)
    results = []
    for line in sys.stdin.buffer:
        state = game.new_initial_state()
        for action in line[:-1].translate(FROM_ZERO):
            state.apply_action_with_legality_check(action)
        results.append(RESULTS[state.returns()[0]] if state.is_terminal() else "u")
    print("".join(results))


if __name__ == "__main__":
    main()
