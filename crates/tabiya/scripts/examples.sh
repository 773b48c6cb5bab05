#!/usr/bin/env bash
# Builds the examples, runs them on small inputs with the built-in engine, and checks what they
# print. Needs the zstd program.
set -euo pipefail
cd "$(dirname "$0")/../../.."
tmp=$(mktemp -d)
trap 'rm -rf "$tmp"' EXIT

# With the features of the tests, which have built them already.
cargo build --locked --workspace --examples

fail() {
    echo "examples.sh: $1" >&2
    tail -n 40 "$tmp/out" "$tmp/err" >&2
    exit 1
}

try() {
    "target/debug/examples/$1" "${@:2}" >"$tmp/out" 2>"$tmp/err"
}

run() {
    try "$@" || fail "$1 failed"
}

# expect COUNT PATTERN [FILE]: so many lines of the last output, or of FILE, match.
expect() {
    local found
    found=$(grep -cE -- "$2" "$tmp/${3:-out}") || true
    [[ $found == "$1" ]] || fail "expected $1 lines of ${3:-out} like /$2/, found $found"
}

cat >"$tmp/dump.pgn" <<'PGN'
[Opening "Sicilian Defense: Open"]

1. e4 c5 2. Nf3 d6 3. d4 1-0

[Opening "Sicilian Defense"]

1. e4 c5 2. Ke3 1-0

[Opening "French Defense"]

1. e4 e6 0-1

[Opening "Sicilian Defense"]

1. e4 c5 1/2-1/2
PGN
zstd -q "$tmp/dump.pgn"
run openings "$tmp/dump.pgn.zst"
expect 1 '^ +2 +50\.0% +50\.0% +0\.0% +3\.5  Sicilian Defense$'
expect 1 '^ +1 +0\.0% +0\.0% +100\.0% +2\.0  French Defense$'
expect 1 'game 2: illegal move' err
head -c 60 "$tmp/dump.pgn.zst" >"$tmp/cut.pgn.zst"
if try openings "$tmp/cut.pgn.zst"; then fail "openings took a cut-off archive"; fi
expect 1 'cut off' err

echo '1. f3 e5 2. g4 Qh4# 0-1' >"$tmp/fool.pgn"
run eval_bar "$tmp/fool.pgn"
expect 3 ' depth [1-9]'
expect 9 '^ +[-+M][0-9M.]+  [a-hKQRBNO]'
expect 1 '^ +-M1  Qh4#$'
expect 1 '^2\.\.\. Qh4# 0-1$'

# Who wins depends on the machine's load, so only the form of the games is checked.
run engine_match "$tmp/match.pgn" 1+0.01
expect 2 '^Tabiya .* - Tabiya .*: (1-0|0-1|1/2-1/2), '
expect 2 '^\[TimeControl "1\+0\.01"\]$' match.pgn
expect 2 '^\[Termination "(normal|time forfeit)"\]$' match.pgn
expect 2 '^1\. [a-hN][a-h1-8]+ \{ .*\[%clk 0:00:0[01]' match.pgn
grep -v '^\[Opening ' "$tmp/match.pgn" >"$tmp/unnamed.pgn"
run openings "$tmp/unnamed.pgn"
expect 1 '^ +2 .*\?$'
expect 0 . err

# Only Qxf7# wins the first game. In the second, either rook mates, so it is no puzzle.
cat >"$tmp/blunders.pgn" <<'PGN'
1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0

[FEN "2r3k1/2r2ppp/8/8/8/8/5PPP/R3R1K1 b - - 0 1"]

1... Rd8 2. h3 Rdd7 *
PGN
run puzzles "$tmp/blunders.pgn"
expect 1 .
expect 1 '^r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - bm Qxf7#; id "game 1, after 3\.\.\. Nf6";$'

run review_file fixtures/immortal-game.pgn "$tmp/reviewed.pgn" "$tmp/page.html"
expect 1 '^1 reviewed, 0 failed$'
expect 1 '^\[TabiyaReview ' reviewed.pgn
expect 1 '</html>' page.html

echo "All the examples work."
