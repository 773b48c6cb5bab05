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

# Measure beside the peers: all, or one of pgn, program, uci, client and retro
bench name="*":
    cargo build --release
    cargo bench -p tabiya-bench --bench '{{ name }}'

# Rewrite the snapshots and the API listing, and show what changed
snapshots:
    INSTA_UPDATE=always cargo test --workspace --tests
    .ci/api
    git status --short '*.snap' docs/api
    git diff '*.snap' docs/api

# Play the built-in engine against Stockfish at Elo 2000
match *args:
    cargo build --release
    target/release/tabiya match target/release/tabiya-engine \
        stockfish option.UCI_LimitStrength=true option.UCI_Elo=2000 \
        --tc 2+0.02 --book fixtures/tournament/openings.pgn {{ args }}

# Fuzz the PGN reader and writer; needs nightly Rust and cargo-fuzz
fuzz seconds="300":
    mkdir -p crates/pgn/fuzz/corpus
    cargo +nightly fuzz run --fuzz-dir crates/pgn/fuzz -s none read_and_write crates/pgn/fuzz/corpus \
        fixtures/pgn/valid fixtures/pgn/invalid -- -max_len=700 -max_total_time={{ seconds }}
