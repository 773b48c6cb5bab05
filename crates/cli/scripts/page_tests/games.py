"""The games that the tests open."""

import random

import chess

MARKUP = "</script><img src=x onerror=alert(1)><!-- &amp; /*SCRIPT*/ <!--GAMES-->"
LONG_WORD = "W" * 200


def pgn(movetext: str, **tags: str) -> str:
    if "FEN" in tags:
        tags["SetUp"] = "1"
    return "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{movetext}\n\n"


def scored(moves: str) -> str:
    """Movetext with a level score after each move."""
    return " ".join(f"{san} {{ [%eval 0.1] }}" for san in moves.split()) + " *"


# The marks fall on plies 3 (?!), 4 (?), 5 (??) and 6 (??).
MARKED = pgn(
    "1. e4 { [%eval 0.15] } e5 { [%eval 0.15] } 2. Qh5 { [%eval -0.6] } Nc6 { [%eval 0.7] } "
    "3. Bc4 { [%eval -3.0] } Nf6 { [%eval #1] } 4. Qxf7# 1-0",
    White="Ada",
    Black="Bo",
    Result="1-0",
)
SPECIAL = [
    pgn(scored("e4 d5 Nf3 Be6 Be2 Nc6 O-O Qd7 d4 O-O-O")),
    pgn(scored("e4 a6 e5 d5 exd6 a5 dxc7 a4 b4 axb3 cxb8=N bxa2 h3 axb1=Q")),
    pgn(scored("e4 -- d4 e5 -- exd4")),
    pgn(scored("O-O O-O-O"), Variant="Chess960", FEN="rk5r/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w GBha - 0 1"),
    pgn(scored("O-O-O O-O"), Variant="Chess960", FEN="1r4kr/pppppppp/8/8/8/8/PPPPPPPP/2RK2R1 w GChb - 0 1"),
    pgn("1. d4 d5 { [%eval 0.3] } 2. c4 *"),
    pgn(scored("dxe3 O-O Kd7"), FEN="4k3/8/8/8/3pP3/8/8/4K2R b K e3 0 41"),
]
HOSTILE = pgn(
    f"{{ {MARKUP} }} 1. e4 {{ [%eval 0.2] }} {{ {LONG_WORD} }} e5 {{ [%eval 0.2] }} *",
    White=MARKUP,
    Black=LONG_WORD,
    Event=MARKUP,
    WhiteElo=MARKUP,
)
# Anderssen against Kieseritzky, London 1851.
IMMORTAL = pgn(
    "e4 e5 f4 exf4 Bc4 Qh4+ Kf1 b5 Bxb5 Nf6 Nf3 Qh6 d3 Nh5 Nh4 Qg5 Nf5 c6 g4 Nf6 Rg1 cxb5 h4 Qg6 h5 Qg5 "
    "Qf3 Ng8 Bxf4 Qf6 Nc3 Bc5 Nd5 Qxb2 Bd6 Bxg1 e5 Qxa1+ Ke2 Na6 Nxg7+ Kd8 Qf6+ Nxf6 Be7# 1-0",
    Event="London",
    Date="1851.06.21",
    White="Adolf Anderssen",
    Black="Lionel Kieseritzky",
    Result="1-0",
)
# White misses Nxd5, and moves that knight elsewhere.
HANGING = pgn("1. Nb1 Qd4 2. h3 *", White="Ada", Black="Bo", FEN="4k3/8/8/3q4/8/2N5/7P/4K3 w - - 0 1")
# Black walks into the fork Nd6+, and White misses it.
FORK = pgn("1... Qb7 2. h3 *", White="Ada", Black="Bo", FEN="4k3/5ppp/1q6/8/2N5/8/5PPP/4K3 b - - 0 1")
# Either rook could take the queen.
TWO_WAYS = pgn("1. h3 *", White="Ada", Black="Bo", FEN="6k1/5ppp/8/R2q3R/8/8/5PPP/6K1 w - - 0 1")
# Morphy against the Duke of Brunswick and Count Isouard, Paris 1858.
OPERA = pgn(
    "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 "
    "Rxd7 Rxd7 Rd1 Qe6 Bxd7+ Nxd7 Qb8+ Nxb8 Rd8# 1-0"
)
ANNOTATED = pgn(
    "1. e4!! { [%eval 0.2] My favourite } ({ Or } 1. d4 $14 { Solid } d5 (1... Nf6 2. c4) 2. c4) e5 { [%eval 0.2] } *"
)
BY_LICHESS = pgn(
    "1. e4?? { (0.15 → -3.00) Blunder. a3 was best. } { [%eval -3.0] } { I like it } (1. a3 e5) *",
)
TIMED = pgn(
    "1. e4 { [%eval 0.2] [%clk 0:03:00] } f6 { [%eval 0.9] [%clk 0:03:00] } "
    "2. Qh5+ { [%eval 0.2] [%clk 0:02:50] } g6 { [%eval 2.4] [%clk 0:03:01] } *",
    TimeControl="180+2",
)


def missed(fen: str, first: str, played: str, best: str, **tags: str) -> str:
    """After Black's first move, White blunders. The verdict is in Lichess's form, and so needs no engine."""
    verdict = f"{{ (0.1 → -5.0) Blunder. {best} was best. }} {{ [%eval -5.0] }} (2. {best})"
    return pgn(f"1... {first} {{ [%eval 0.1] }} 2. {played}?? {verdict} *", FEN=fen, White="Ada", **tags)


def exercises(count: int) -> str:
    """Games with one exercise each. All differ, and Ke2 solves each."""
    pawns = [f"{file}{rank}" for rank in "3456" for file in "abcdefgh"]
    games = []
    for name in pawns[:count]:
        board = chess.Board("7k/8/8/8/8/8/8/4K3 b - - 0 1")
        board.set_piece_at(chess.parse_square(name), chess.Piece.from_symbol("P"))
        games.append(missed(board.fen(), "Kg8", "Kd1", "Ke2"))
    return "".join(games)


def season() -> str:
    """Three games of Ada's. Her worst is the second, and the most blunders in all are in the third."""
    scores = [(0.1, 0.1, 0.1, 0.1), (-3, -3, -3.5, -3.5), (0.1, 4, 3, 9)]
    replies = ["e5", "c5", "e6"]
    return "".join(
        pgn(
            f"1. e4 {{ [%eval {a}] }} {reply} {{ [%eval {b}] }} 2. a3 {{ [%eval {c}] }} a6 {{ [%eval {d}] }} {result}",
            White="Ada",
            Black=f"Zoë{day}",
            Date=f"2024.12.0{day}",
            Result=result,
        )
        for (a, b, c, d), reply, day, result in zip(scores, replies, [6, 7, 8], ["1/2-1/2", "0-1", "1-0"], strict=True)
    )


def random_games(count: int) -> list[str]:
    rng, lines = random.Random(9), []
    for _ in range(20):
        board, words = chess.Board(), []
        while board.ply() < 80 and (moves := list(board.legal_moves)):
            words.append(f"{board.san_and_push(rng.choice(moves))} {{ [%eval {rng.uniform(-1, 1):.2f}] }}")
        lines.append(" ".join(words) + " *")
    return [pgn(lines[n % 20], White=f"Player{n}x") for n in range(count)]
