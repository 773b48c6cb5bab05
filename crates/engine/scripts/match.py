#!/usr/bin/env python3
"""Play an engine against Stockfish at a limited strength, with python-chess as referee.

Each opening is played twice, once with each colour. The exit status is 0 only if the engine
scores at least half and never plays an illegal move, crashes or loses on time. Stockfish
may overstep its clock, as it does on a busy machine, so that every point is won on the board.
"""

import argparse
import asyncio
import shutil
import sys
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import chess
import chess.engine
import chess.pgn

OPENINGS = Path(__file__).with_name("openings.txt").read_text().splitlines()


@dataclass(frozen=True)
class Player:
    command: str
    options: dict[str, int | bool]
    can_flag: bool


@dataclass(frozen=True)
class Ending:
    winner: chess.Color | None
    reason: str
    is_forfeit: bool


def referee(
    board: chess.Board,
    engines: dict[chess.Color, chess.engine.SimpleEngine],
    players: dict[chess.Color, Player],
    start: float,
    increment: float,
) -> Ending:
    """Play on from `board` until the game ends."""
    clocks = {chess.WHITE: start, chess.BLACK: start}
    while (outcome := board.outcome()) is None:
        if board.is_repetition() or board.is_fifty_moves():
            return Ending(None, "repetition or fifty moves", is_forfeit=False)
        mover = board.turn
        limit = chess.engine.Limit(
            white_clock=clocks[chess.WHITE],
            black_clock=clocks[chess.BLACK],
            white_inc=increment,
            black_inc=increment,
        )
        # python-chess would wait for ever on a search by the clock.
        protocol = engines[mover].protocol
        search = asyncio.wait_for(protocol.play(board, limit), clocks[mover] + 5)
        began = time.monotonic()
        try:
            move = asyncio.run_coroutine_threadsafe(search, protocol.loop).result().move
        except asyncio.TimeoutError:
            return Ending(not mover, "no answer", is_forfeit=True)
        except (chess.engine.EngineError, RuntimeError) as error:
            return Ending(not mover, f"crash or illegal move: {error}", is_forfeit=True)
        clocks[mover] -= time.monotonic() - began
        if clocks[mover] < 0 and players[mover].can_flag:
            return Ending(not mover, "loss on time", is_forfeit=True)
        if move is None or move not in board.legal_moves:
            return Ending(not mover, f"illegal move {move}", is_forfeit=True)
        clocks[mover] = max(clocks[mover], 0) + increment
        board.push(move)
    return Ending(outcome.winner, outcome.termination.name.lower(), is_forfeit=False)


def play(
    players: dict[chess.Color, Player], opening: str, start: float, increment: float
) -> tuple[Ending, chess.pgn.Game]:
    """Play one game between freshly started engines."""
    board = chess.Board()
    for san in opening.split():
        board.push_san(san)
    engines: dict[chess.Color, chess.engine.SimpleEngine] = {}
    try:
        for color, player in players.items():
            engines[color] = chess.engine.SimpleEngine.popen_uci(player.command)
            engines[color].configure(player.options)
            engines[color].ping()
        ending = referee(board, engines, players, start, increment)
        game = chess.pgn.Game.from_board(board)
        game.headers["White"] = engines[chess.WHITE].protocol.id["name"]
        game.headers["Black"] = engines[chess.BLACK].protocol.id["name"]
    finally:
        for engine in engines.values():
            engine.close()
    results = {chess.WHITE: "1-0", chess.BLACK: "0-1", None: "1/2-1/2"}
    game.headers["Result"] = results[ending.winner]
    game.headers["Termination"] = ending.reason
    return ending, game


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the program to test")
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    parser.add_argument("--elo", type=int, default=2000, help="Stockfish's UCI_Elo")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--time", type=float, default=2.0, help="seconds for each side")
    parser.add_argument("--increment", type=float, default=0.02, help="seconds for each move")
    parser.add_argument("--pgn", type=Path, help="append the games to this file")
    args = parser.parse_args()
    if args.games < 1:
        parser.error("--games must be at least 1")

    ours = Player(args.engine, {}, can_flag=True)
    strength = {"UCI_LimitStrength": True, "UCI_Elo": args.elo}
    theirs = Player(args.stockfish, strength, can_flag=False)
    results: Counter[str] = Counter()
    forfeits: Counter[str] = Counter()
    for index in range(args.games):
        color = chess.WHITE if index % 2 == 0 else chess.BLACK
        opening = OPENINGS[index // 2 % len(OPENINGS)]
        ending, game = play({color: ours, not color: theirs}, opening, args.time, args.increment)
        result = "draw" if ending.winner is None else "win" if ending.winner == color else "loss"
        results[result] += 1
        forfeits[result] += ending.is_forfeit
        side = chess.COLOR_NAMES[color]
        print(f"{index + 1:3} {side} {result:4} {ending.reason}", file=sys.stderr)
        if args.pgn:
            with args.pgn.open("a") as file:
                print(game, end="\n\n", file=file)

    score = (results["win"] + results["draw"] / 2) / args.games
    print(f"+{results['win']} ={results['draw']} -{results['loss']}: {score:.1%}")
    print(f"forfeits: {forfeits['loss']} by the engine, {forfeits['win']} by Stockfish")
    return 0 if score >= 0.5 and forfeits["loss"] == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
