# The benchmarks and the ignored tests read real games from this folder.
export TABIYA_SHARED := env("TABIYA_SHARED", justfile_directory() / ".." / "shared")

# Run the tests that need nothing but Rust
test *args:
    cargo test --workspace {{ args }}

# Check formatting and lints
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings

# Build the crates' pages
doc *args:
    RUSTDOCFLAGS='-D warnings' cargo doc --workspace --no-deps --all-features {{ args }}

# Measure beside the peers: all, or one of pgn, program, export, commands, tree, tournament, uci, client, retro, tactics and judged
bench name="*":
    cargo build --release
    cargo bench -p tabiya-bench --bench '{{ name }}'

# The same beside the newest pgn-reader, which needs nightly Rust. The program is still stable's build
bench-newest name="*":
    cargo build --release
    mkdir -p target/newest/target/release
    cp target/release/tabiya target/release/tabiya-engine target/newest/target/release
    git ls-files -z | xargs -0 cp --parents --preserve=timestamps --target-directory target/newest
    sed -i 's/^pgn-reader = .*/pgn-reader = "=0.29.1"/' target/newest/crates/bench/Cargo.toml
    cd target/newest && cargo +nightly update shakmaty@0.30.1 --precise 0.30.2
    cd target/newest && cargo +nightly bench -p tabiya-bench --bench '{{ name }}'

# Make the engine's network again; needs Stockfish 15.1, 10 GB of disk and 7 GB of memory
network seed="1" stockfish="/usr/games/stockfish":
    #!/usr/bin/env bash
    set -euo pipefail
    cargo build --release -p tabiya-trainer
    trainer=target/release/tabiya-trainer work=target/network
    mkdir -p $work
    printf 'export_net %s\nquit\n' $work/teacher.nnue | '{{ stockfish }}'
    label() {
        $trainer label "$1" "$2" $work/teacher.nnue "$TABIYA_SHARED/corpus/bare.pgn" \
            "$TABIYA_SHARED/review/lichess-judged.pgn" $work/"$3"
    }
    label {{ seed }} 120000000 samples &
    label $(({{ seed }} + 1)) 120000000 more
    wait $!
    cat $work/more >> $work/samples
    rm $work/more
    $trainer fit {{ seed }} 2000000000 $work/samples crates/engine/src/network.bin

# Rewrite the snapshots, and show what changed
snapshots:
    INSTA_UPDATE=always cargo test --workspace --tests
    git status --short '*.snap'
    git diff '*.snap'

# Play the built-in engine against Stockfish at Elo 2000
match *args:
    cargo build --release
    target/release/tabiya match target/release/tabiya-engine \
        stockfish option.UCI_LimitStrength=true option.UCI_Elo=2000 \
        --tc 2+0.02 --book fixtures/tournament/openings.pgn {{ args }}

# Fuzz the PGN reader and writer; needs a C++ compiler
fuzz seconds="300":
    .ci/fuzz -max_total_time={{ seconds }}

# Type-check for Windows, and build and run for WebAssembly; needs micromamba and Node
platforms:
    .ci/platforms
