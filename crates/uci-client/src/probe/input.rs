//! Checks of the handshake, and of how lines are read.

use tabiya_uci_analysis::protocol::OptionKind;

use super::{
    exchange::shorten,
    play,
    session::{Halt, Session, Step, ensure},
};

pub(super) fn id(session: &mut Session<'_>) -> Step {
    for (field, text) in [("name", &session.name), ("author", &session.author)] {
        ensure(
            text.as_ref().is_some_and(|text| !text.is_empty()),
            format!("no id {field} before uciok"),
        )?;
    }
    Ok(())
}

pub(super) fn options(session: &mut Session<'_>) -> Step {
    if let Some(reason) = session.bad_option.take() {
        return Err(Halt::Fail(reason));
    }
    session.options.iter().try_for_each(|option| {
        let fits = match &option.kind {
            OptionKind::Spin { default, min, max } => (min..=max).contains(&default),
            OptionKind::Combo { default, choices } => {
                choices.iter().any(|choice| choice.eq_ignore_ascii_case(default))
            }
            _ => true,
        };
        ensure(fits, format!("the default is not allowed, in: {}", shorten(&option.to_string())))
    })
}

pub(super) fn isready(session: &mut Session<'_>) -> Step {
    // The first one may have to wait for tables to load.
    session.send("isready");
    session.readyok_within(session.timeout.saturating_mul(3))?;
    session.ping("ucinewgame\nisready")?;
    session.ping("position startpos moves e2e4\nisready")?;
    session.ping("position fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\nisready")
}

pub(super) fn unknown_command(session: &mut Session<'_>) -> Step {
    session.ping("joho\n\nsetoption name Joho value 1\nisready")
}

pub(super) fn tabs(session: &mut Session<'_>) -> Step {
    play::all(session, &["position\tstartpos  moves\te2e4\ngo\tmovetime \t 100"])
}
