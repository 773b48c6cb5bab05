//! The declared options, and the checking of their values.

use std::{ops::RangeInclusive, time::Duration};

use crate::{
    Refusal,
    protocol::{OptionKind, SetOption, UciOption},
};

/// What options change.
pub(crate) struct Host<E> {
    pub(crate) engine: E,
    pub(crate) move_overhead: Duration,
}

type Setter<E> = Box<dyn FnMut(&mut Host<E>, &str) -> Result<(), Refusal> + Send>;

pub(crate) struct Options<E>(Vec<(UciOption, Setter<E>)>);

impl<E> Options<E> {
    pub(crate) fn new() -> Self {
        Options(Vec::new())
    }

    /// Replaces any option of the same name.
    pub(crate) fn declare(
        &mut self,
        mut option: UciOption,
        set: impl FnMut(&mut Host<E>, &str) -> Result<(), Refusal> + Send + 'static,
    ) {
        option.name = single_blanks(&option.name);
        self.0.retain(|(other, _)| !same(&other.name, &option.name));
        self.0.push((option, Box::new(set)));
    }

    pub(crate) fn declared(&self) -> impl Iterator<Item = &UciOption> {
        self.0.iter().map(|(option, _)| option)
    }

    pub(crate) fn set(&mut self, host: &mut Host<E>, change: &SetOption) -> Result<(), Refusal> {
        let found = self.0.iter_mut().find(|(option, _)| same(&option.name, &change.name));
        let (option, set) = found.ok_or_else(|| format!("unknown option: {}", change.name))?;
        let result = match &change.value {
            None if option.kind != OptionKind::Button => Err("expected a value".into()),
            value => set(host, value.as_deref().unwrap_or_default()),
        };
        result.map_err(|refusal| format!("option {}: {refusal}", option.name).into())
    }

    /// Hands every default to its setter, so that the author need not state it twice.
    pub(crate) fn set_defaults(&mut self, host: &mut Host<E>) -> Result<(), Refusal> {
        let defaults = self.declared().filter_map(|UciOption { name, kind, .. }| match kind {
            OptionKind::Check { default } => Some(SetOption::new(name, default)),
            OptionKind::Spin { default, .. } => Some(SetOption::new(name, default)),
            OptionKind::Combo { default, .. } | OptionKind::String { default } => {
                Some(SetOption::new(name, default))
            }
            _ => None,
        });
        defaults.collect::<Vec<_>>().iter().try_for_each(|default| self.set(host, default))
    }
}

pub(crate) fn single_blanks(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

fn same(a: &str, b: &str) -> bool {
    single_blanks(a).to_lowercase() == single_blanks(b).to_lowercase()
}

pub(crate) fn parse_spin<T: TryFrom<i64>>(
    text: &str,
    range: &RangeInclusive<i64>,
) -> Result<T, Refusal> {
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.and_then(|number| T::try_from(number).ok()).ok_or_else(|| {
        let (min, max) = (range.start(), range.end());
        format!("expected a whole number from {min} to {max}, found {text:?}").into()
    })
}

pub(crate) fn parse_choice<T: Clone>(
    text: &str,
    choices: &[(impl AsRef<str>, T)],
) -> Result<T, Refusal> {
    let found = choices.iter().find(|(name, _)| same(name.as_ref(), text));
    found.map(|(_, value)| value.clone()).ok_or_else(|| {
        let names: Vec<_> = choices.iter().map(|(name, _)| name.as_ref()).collect();
        format!("expected {}, found {text:?}", names.join(" or ")).into()
    })
}
