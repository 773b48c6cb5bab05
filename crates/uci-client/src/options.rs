//! Checks settings against what the engine declared: it would drop a bad one without a word.

use tabiya_uci_analysis::{
    EngineError,
    protocol::{OptionKind, SetOption, UciOption},
};

pub(crate) const MULTI_PV: &str = "MultiPV";
pub(crate) const CHESS960: &str = "UCI_Chess960";

pub(crate) fn find<'a>(options: &'a [UciOption], name: &str) -> Option<&'a UciOption> {
    let exact = options.iter().find(|option| option.name == name);
    exact.or_else(|| options.iter().find(|option| option.name.eq_ignore_ascii_case(name)))
}

/// The command that sets a caller's option, in the engine's own spelling.
pub(crate) fn check(
    options: &[UciOption],
    name: &str,
    value: &str,
) -> Result<SetOption, EngineError> {
    let refuse = |why| Err(EngineError::InvalidOption(why));
    match find(options, name.trim()) {
        None => refuse(format!("the engine has no option {name:?}{}", suggest(options, name))),
        Some(option) if option.name.eq_ignore_ascii_case(MULTI_PV) => {
            refuse(format!("{MULTI_PV} follows the number of lines asked for, and cannot be set"))
        }
        Some(option) if option.name.eq_ignore_ascii_case(CHESS960) => {
            refuse(format!("{CHESS960} follows the position, and cannot be set"))
        }
        Some(option) => setting(option, value)
            .or_else(|takes| refuse(format!("{:?} takes {takes}, not {value:?}", option.name))),
    }
}

fn suggest(options: &[UciOption], name: &str) -> String {
    let squash = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let wanted = squash(name);
    let alike = options.iter().find(|o| wanted.len() > 2 && squash(&o.name).contains(&wanted));
    alike.map_or_else(String::new, |option| format!(", but it has {:?}", option.name))
}

/// Fails with a description of the values that `option` takes.
pub(crate) fn setting(option: &UciOption, value: &str) -> Result<SetOption, String> {
    let word = value.trim();
    let spelt = match &option.kind {
        OptionKind::Button if word.is_empty() => return Ok(SetOption::button(&option.name)),
        OptionKind::Button => Err("no value".into()),
        OptionKind::Check { .. } => {
            let word = word.to_ascii_lowercase();
            word.parse::<bool>().map(|_| word).map_err(|_| "true or false".into())
        }
        OptionKind::Spin { min, max, .. } => (word.parse::<i64>().ok())
            .filter(|number| (min..=max).contains(&number))
            .map(|number| number.to_string())
            .ok_or_else(|| format!("a whole number from {min} to {max}")),
        OptionKind::Combo { choices, .. } => (choices.iter().find(|choice| *choice == word))
            .or_else(|| choices.iter().find(|choice| choice.eq_ignore_ascii_case(word)))
            .cloned()
            .ok_or_else(|| format!("one of {choices:?}")),
        _ if value.contains(|c: char| c.is_control() && c != '\t') => {
            Err("one line of text".into())
        }
        _ => Ok(value.into()),
    };
    spelt.map(|value| SetOption::new(&option.name, value))
}

/// The value that an option has until it is set.
pub(crate) fn default(option: &UciOption) -> Option<String> {
    match &option.kind {
        OptionKind::Check { default } => Some(default.to_string()),
        OptionKind::Spin { default, .. } => Some(default.to_string()),
        OptionKind::Combo { default, .. } | OptionKind::String { default } => Some(default.clone()),
        _ => None,
    }
}
