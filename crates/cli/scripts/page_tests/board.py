"""One game: its board, its lines and what is said of its moves."""

import chess
from playwright.sync_api import Page, expect

from .games import (
    ANNOTATED,
    BY_LICHESS,
    FORK,
    HANGING,
    HOSTILE,
    IMMORTAL,
    LONG_WORD,
    MARKED,
    MARKUP,
    OPERA,
    SPECIAL,
    TIMED,
    TWO_WAYS,
    pgn,
    scored,
)
from .site import Site, after, assert_fits, boards, box, click_squares, press, shown, square_at, type_move

BETTER_MOVES = "#verdict .line.better [data-step]"


def boards_follow_every_kind_of_move(site: Site) -> None:
    page = site.open("".join(SPECIAL))
    for index, text in enumerate(SPECIAL):
        page.locator("#games button").nth(index).click()
        for ply, board in enumerate(boards(text)):
            assert shown(page) == board.board_fen(), f"ply {ply} of {text}"
            press(page, "ArrowRight")
    press(page, "Home", "ArrowRight")
    expect(page.locator("#verdict h2")).to_contain_text("41… dxe3")
    expect(page.locator("#moves .number")).to_have_text(["41", "42"])


def keys_buttons_and_graph_move_through_a_game(site: Site) -> None:
    page = site.open(MARKED)
    expect(page.locator("#moves .move > span:first-child")).to_have_text(
        ["e4", "e5", "Qh5?!", "Nc6?", "Bc4??", "Nf6??", "Qxf7#"]
    )
    assert [press(page, key) for key in ["ArrowLeft", "End", "ArrowRight", "ArrowLeft", "Home"]] == [0, 7, 7, 6, 0]
    assert [press(page, key) for key in "nnnnnpp"] == [3, 4, 5, 6, 3, 6, 5]
    expect(page.locator("#verdict h2")).to_have_text("3. Bc4??Blunder−3.00")
    for button, ply in [
        ("first", 0),
        ("forward", 1),
        ("mistake", 3),
        ("last", 7),
        ("previous-mistake", 6),
        ("back", 5),
    ]:
        page.click(f"#{button}")
        assert press(page) == ply, button
    page.locator("#moves").get_by_role("button", name="Qh5").click()
    assert press(page, "f") == 3
    assert shown(page, chess.BLACK) == boards(MARKED)[3].board_fen()
    expect(page.locator("#bottom")).to_have_text("Bo")

    graph = box(page, "#graph")
    page.mouse.click(graph["x"] + graph["width"] * 5 / 7, graph["y"] + 20)
    assert press(page) == 5
    # At -3.00 White's chances are 24.9%, and the graph measures from the top.
    height = page.locator("#dots .blunder").first.evaluate("(dot) => dot.getBBox().y")
    assert abs(height - 75.11) < 0.01, height
    page.wait_for_url("**/page.html#1/5/flip")
    page.reload()
    assert press(page) == 5
    assert shown(page, chess.BLACK) == boards(MARKED)[5].board_fen()


def _arrows(page: Page, bottom: chess.Color = chess.WHITE) -> list[str]:
    """The arrows as they are painted, in UCI."""
    ends: list[list[tuple[float, float]]] = page.locator("#board .arrow").evaluate_all(
        """(arrows) => arrows.map((arrow) => [0, arrow.getBBox().x + arrow.getBBox().width].map((x) => {
            const point = new DOMPoint(x, 0).matrixTransform(arrow.transform.baseVal.consolidate().matrix);
            return [point.x / 800, point.y / 800];
        }))"""
    )
    return ["".join(chess.square_name(square_at(x, y, bottom)) for x, y in arrow) for arrow in ends]


def arrows_start_on_a_piece(site: Site) -> None:
    page = site.analyse(HANGING)
    assert _arrows(page) == ["c3b1", "c3d5"]
    press(page, "f")
    assert _arrows(page, chess.BLACK) == ["c3b1", "c3d5"]
    press(page, "f", "n")
    expect(page.locator("#verdict")).to_contain_text("Nxd5 was best")
    assert "c3d5" not in _arrows(page) and page.locator("#board .ring:not(.refutation)").count() == 1

    page, count = site.analyse(IMMORTAL), 0
    for board in boards(IMMORTAL):
        for arrow in _arrows(page):
            assert board.piece_at(chess.parse_square(arrow[:2])), (board.fen(), arrow)
            count += 1
        press(page, "ArrowRight")
    assert count > 10


def the_better_line_is_played_and_left(site: Site) -> None:
    page = site.analyse(IMMORTAL)
    positions = boards(IMMORTAL)
    for _ in range(3):
        ply = press(page, "n")
        board = positions[ply - 1].copy()
        line = [text.split()[-1] for text in page.locator(BETTER_MOVES).all_inner_texts()]
        assert line
        press(page, "b")
        for san in line:
            board.push_san(san)
            assert shown(page) == board.board_fen()
            press(page, "ArrowRight")
        press(page, "Escape")
        assert shown(page) == positions[ply].board_fen()

    page.locator(BETTER_MOVES).last.click()
    assert shown(page) == board.board_fen()
    step = page.locator(BETTER_MOVES).last.get_attribute("data-step")
    page.wait_for_url(f"**/v{step}")
    page.reload()
    assert shown(page) == board.board_fen()
    page.get_by_role("button", name="Back to the game").click()
    assert shown(page) == positions[ply].board_fen()


def the_games_own_notes_are_shown_and_played(site: Site) -> None:
    page = site.open(ANNOTATED)
    expect(page.locator("#moves .move").first).to_contain_text("e4!!")
    expect(page.locator("#moves .line")).to_have_text(["Or 1. d4 ⩲ Solid d5 2. c4", "1… Nf6 2. c4"])
    press(page, "ArrowRight")
    expect(page.locator("#verdict .comment")).to_have_text(["My favourite"])
    press(page, "v")
    expect(page.locator("#verdict .comment")).to_have_text(["Or", "Solid"])
    press(page, "ArrowRight", "v", "ArrowRight")
    assert shown(page) == after("d4 Nf6 c4")
    page.locator("#moves").get_by_role("button", name="d5").click()
    assert shown(page) == after("d4 d5")
    press(page, "Escape")
    assert shown(page) == after("e4")


def an_earlier_engines_verdict_is_set_apart(site: Site) -> None:
    page = site.analyse(BY_LICHESS)
    press(page, "ArrowRight")
    expect(page.locator("#moves .move span").first).to_have_text("e4")
    expect(page.locator("#verdict .comment")).to_have_text(["I like it"])
    expect(page.locator(".older-verdict")).to_have_text("Earlier engine: (0.15 → -3.00) Blunder. a3 was best.")
    expect(page.locator("#moves .line")).to_have_text(["Earlier engine: 1. a3 e5"])


def forced_and_best_moves_are_named(site: Site) -> None:
    page = site.open(TIMED)
    press(page, "End")
    expect(page.locator("#verdict .label")).to_have_text("Forced")
    page = site.analyse(IMMORTAL)
    press(page, "End")
    expect(page.locator("#verdict .label")).to_have_text("Best")
    expect(page.locator("#verdict")).to_contain_text("Checkmate.")


def the_card_speaks_from_the_players_side(site: Site) -> None:
    page = site.open(MARKED, "--player", "Bo")
    card = page.locator("#verdict")
    assert press(page, "n", "n") == 6
    expect(card).to_contain_text("Your winning chances fell from 75% to 2%. You are now facing mate in 1.")
    expect(card.locator("h2 .score")).to_have_text("White mates in 1")
    expect(card.locator(".tour")).to_contain_text("Your mistake 2 of 2.")
    assert "Accuracy" not in card.inner_text() and "#1" not in page.locator("#review").inner_text()
    assert press(page, "n") == 4
    expect(card.locator(".tour")).to_contain_text("No more: back at the first.")
    page.get_by_role("button", name="Include the opponent's 2").click()
    assert press(page, "n") == 5
    expect(card).to_contain_text("Your winning chances rose from 44% to 75%. You are now winning.")


def the_refutation_is_said_drawn_and_played(site: Site) -> None:
    page = site.analyse(FORK)
    press(page, "n")
    expect(page.locator("#verdict .why")).to_contain_text("fork Nd6+")
    expect(page.locator("#verdict .line.better .score")).not_to_be_empty()
    assert "c4d6" in _arrows(page)
    expect(page.locator("#board .ring.refutation")).to_have_count(3)
    board = boards(FORK)[1]
    line = [text.split()[-1] for text in page.locator("#verdict .line.refutation [data-step]").all_inner_texts()]
    assert (line[0], line[-1].rstrip("+")) == ("Nd6+", "Nxb7"), line
    press(page, "w")
    for san in line:
        board.push_san(san)
        assert shown(page) == board.board_fen()
        press(page, "ArrowRight")
    assert press(page, "Escape") == 1 and shown(page) == boards(FORK)[1].board_fen()


def a_mate_comes_nearer_along_its_line(site: Site) -> None:
    page = site.analyse(pgn("1... Ne4 *", FEN="2r3k1/5ppp/8/6n1/8/8/3R1PPP/3R2K1 b - - 0 1"))
    press(page, "End")
    for key, score in [("f", "White mates in 2"), ("w", "White mates in 1"), ("End", "checkmate")]:
        press(page, key)
        expect(page.locator("#verdict h2 .score")).to_have_text(score)


def praise_is_on_the_board_in_the_list_and_on_the_graph(site: Site) -> None:
    page = site.analyse(OPERA)
    move = page.locator("#moves .move.brilliant").first
    expect(move).to_contain_text("!!")
    move.click()
    expect(page.locator("#verdict .label")).to_have_text("Brilliant")
    expect(page.locator("#board .badge")).to_have_text("!!")
    assert page.locator("#dots .brilliant").count() == page.locator("#moves .brilliant").count()


def a_move_of_ones_own_is_judged(site: Site) -> None:
    page = site.analyse(TWO_WAYS)
    verdict, start = page.locator("#trial-verdict"), boards(TWO_WAYS)[0]
    click_squares(page, "g2", "g4")
    expect(verdict).to_contain_text("g4 is not among the engine's best moves")
    assert shown(page) == "6k1/5ppp/8/R2q3R/6P1/8/5P1P/6K1" and _arrows(page) == []
    type_move(page, "h3")
    expect(verdict).to_contain_text("h3 is the move of the game.")
    said = []
    for square in ["a5", "h5"]:
        click_squares(page, square, "d5")
        said.append(verdict.inner_text().split(" (")[0][6:])
    assert sorted(said) == ["is as good as the best", "is the best move"], said
    page.wait_for_url("**/try")
    page.reload()
    assert shown(page) == start.board_fen() and _arrows(page) == []
    assert press(page, "Escape") == 1


def a_variants_moves_need_no_rules(site: Site) -> None:
    games = [
        pgn(scored("Nf3 d5 Ne5 d4 Nxf7"), Variant="Atomic"),
        pgn(scored("e4 d5 exd5 Qxd5 P@e4"), Variant="Crazyhouse"),
    ]
    page = site.open("".join(games))
    for text in games:
        press(page, "End")
        assert shown(page) == boards(text)[-1].board_fen(), text
        press(page, "j")


def the_graph_has_phases_and_time(site: Site) -> None:
    page = site.open(TIMED)
    expect(page.locator("#bars rect")).to_have_count(2)
    expect(page.locator("#longest")).to_contain_text("12 s")
    press(page, "End", "ArrowLeft")
    expect(page.locator("#verdict .facts")).to_have_text("Opening · 12 s spent · 2:50 left")
    page = site.analyse(IMMORTAL)
    expect(page.locator("#phases > div > :first-child")).to_have_text(["Opening", "Middlegame"])
    expect(page.locator("#times")).to_be_hidden()


def text_stays_text(site: Site) -> None:
    page = site.open(HOSTILE + MARKED)
    expect(page.locator("#title .name")).to_have_text([MARKUP, LONG_WORD])
    expect(page.locator("#moves .comment")).to_have_text([MARKUP, LONG_WORD])
    expect(page.locator("#games button").first).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert_fits(page)
    page.goto(site.write(HOSTILE + MARKED.replace("Bo", LONG_WORD), "--player", LONG_WORD, command="report"))
    expect(page.locator("#report .games")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)
    assert_fits(page)
