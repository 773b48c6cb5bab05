"""The rival of tournament.rs: `tournament.py ENGINE OPENING...` plays a game from each opening.

It prints each game's moves, and then the seconds from the end of the first to the end of the last.
"""

import sys
import time

import chess
import chess.engine


def is_over(board: chess.Board) -> bool:
    """As in Tabiya, a draw counts as claimed once it is on the board."""
    return board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)


def main(program: str, openings: list[str]) -> None:
    start = chess.engine.SimpleEngine.popen_uci
    ends: list[float] = []
    with start(program) as white, start(program) as black:
        for number, opening in enumerate(openings):
            board = chess.Board()
            for text in opening.split():
                board.push_uci(text)
            while not is_over(board):
                engine = white if board.turn == chess.WHITE else black
                move = engine.play(board, chess.engine.Limit(nodes=1), game=number).move
                assert move is not None
                board.push(move)
            print(*board.move_stack)
            ends.append(time.perf_counter())
    print(ends[-1] - ends[0])


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
