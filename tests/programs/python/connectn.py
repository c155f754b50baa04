"""Connect-N for two players at the console: connectn.py ROWS COLUMNS N."""

from __future__ import annotations

import itertools
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass

BLANK = "*"
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@dataclass
class Player:
    name: str
    piece: str


class Board:
    def __init__(self, rows: int, columns: int) -> None:
        self.rows = rows
        self.columns = columns
        self.heights = [0] * columns
        self.pieces: dict[tuple[int, int], str] = {}

    def __str__(self) -> str:
        width = len(str(max(self.rows, self.columns)))
        columns = range(self.columns)
        table = [["", *map(str, columns)]]
        for row in reversed(range(self.rows)):
            cells = (self.pieces.get((row, column), BLANK) for column in columns)
            table.append([str(row), *cells])
        return "\n".join("".join(f"{x:>{width}} " for x in line) for line in table)

    def accepts(self, answer: str) -> bool:
        if not re.fullmatch(r"[+-]?[0-9]{1,9}", answer):
            return False
        column = int(answer)
        return 0 <= column < self.columns and self.heights[column] < self.rows

    def drop(self, column: int, piece: str) -> None:
        self.pieces[self.heights[column], column] = piece
        self.heights[column] += 1

    def has_line(self, piece: str, n: int) -> bool:
        return any(
            all(
                self.pieces.get((row + i * up, column + i * right)) == piece
                for i in range(n)
            )
            for row, column in self.pieces
            for up, right in DIRECTIONS
        )

    def is_full(self) -> bool:
        return len(self.pieces) == self.rows * self.columns


def ask(prompt: str, is_valid: Callable[[str], bool]) -> str:
    while True:
        answer = input(prompt).strip()
        if is_valid(answer):
            return answer


def ask_player(number: int, rival: Player) -> Player:
    name = ask(
        f"Player {number}, please enter your name: ",
        lambda text: len(text.split()) == 1 and text != rival.name,
    )
    piece = ask(
        f"{name}, please enter the character you want to use for your piece: ",
        lambda text: (
            len(text) == 1 and text.lower() not in (BLANK, rival.piece.lower())
        ),
    )
    return Player(name, piece)


def play(rows: int, columns: int, n: int) -> None:
    first = ask_player(1, Player("", ""))
    second = ask_player(2, first)
    board = Board(rows, columns)
    print(board)
    for player in itertools.cycle((first, second)):
        answer = ask(
            f"{player.name}, please enter a column to play in: ", board.accepts
        )
        board.drop(int(answer), player.piece)
        print(board)
        if board.has_line(player.piece, n):
            print(f"{player.name} won the game!")
            return
        if board.is_full():
            print("Tie game.")
            return


if __name__ == "__main__":
    try:
        play(*map(int, sys.argv[1:]))
    except EOFError:
        sys.exit("The input ended before the game did.")
