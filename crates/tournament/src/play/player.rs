//! An engine as it takes part in a tournament.

use std::{fs, hash::Hasher};

use tabiya_uci_client::{EngineError, Launcher};

use super::{Control, Error};

/// An engine with its settings, its limit and its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Player {
    pub(super) engine: Launcher,
    pub(super) control: Control,
    name: Option<String>,
}

impl Player {
    /// A player that has the name that its engine gives. Players whose engines give the same name
    /// are named after their programs, or else numbered.
    pub fn new(engine: Launcher, control: impl Into<Control>) -> Self {
        Self { engine, control: control.into(), name: None }
    }

    /// Gives it this name in the games and the standings.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// What limits its searches.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Its engine.
    pub fn engine(&self) -> &Launcher {
        &self.engine
    }

    fn program(&self) -> String {
        self.engine.get_program().map_or("builtin".into(), |path| path.display().to_string())
    }

    fn program_name(&self) -> String {
        let name = self.engine.get_program().and_then(|path| path.file_name());
        name.map_or_else(|| self.program(), |name| name.to_string_lossy().into_owned())
    }

    pub(super) fn failed(&self, error: EngineError) -> Error {
        Error::Engine { name: self.name.clone().unwrap_or_else(|| self.program()), error }
    }

    /// Adds all that decides how it plays. Options may be given in any order.
    pub(super) fn identify(&self, hasher: &mut impl Hasher) {
        // An author builds a new engine at the same path, and its games must not join the old one's.
        let program = self.engine.get_program().and_then(|path| fs::read(path).ok());
        hasher.write(&crc32fast::hash(&program.unwrap_or_default()).to_le_bytes());
        let mut options: Vec<_> = self.engine.get_options().iter().collect();
        options.sort_by_key(|(name, _)| name);
        let mut words = vec![self.control.to_string()];
        words.extend(self.engine.get_dir().map(|dir| dir.display().to_string()));
        words.extend(self.engine.get_args().iter().map(|arg| arg.display().to_string()));
        words.extend(options.iter().map(|(name, value)| format!("{name}={value}")));
        hasher.write((words.join("\0") + "\n").as_bytes());
    }
}

/// Starts each engine once, to learn that it runs and what it is called. No two names are the same.
pub(super) fn names(players: &[Player]) -> Result<Vec<String>, Error> {
    let mut names = Vec::new();
    for player in players {
        let client = player.engine.start().wait().map_err(|error| player.failed(error))?;
        let given = player.name.as_deref().map(tidy);
        if let Some(name) = &given
            && players.iter().filter(|other| other.name == player.name).count() > 1
        {
            return Err(Error::Settings(format!("two players are named {name}")));
        }
        names.push(given.unwrap_or_else(|| tidy(client.name())));
    }
    Ok(tell_apart(players, names))
}

/// Replaces shared names by the programs' names or paths if those differ, and else numbers them.
fn tell_apart(players: &[Player], mut names: Vec<String>) -> Vec<String> {
    let is_shared = |names: &[String], index: usize| {
        names.iter().filter(|name| **name == names[index]).count() > 1
    };
    let spellings: [fn(&Player) -> String; 2] = [Player::program_name, Player::program];
    for spelling in spellings {
        let rename = |(index, player): (usize, &Player)| match player.name {
            None if is_shared(&names, index) => tidy(&spelling(player)),
            _ => names[index].clone(),
        };
        let renamed: Vec<_> = players.iter().enumerate().map(rename).collect();
        if !(0..players.len()).any(|index| is_shared(&renamed, index)) {
            return renamed;
        }
    }
    for index in 1..names.len() {
        let (name, mut number) = (names[index].clone(), 1);
        while names[..index].contains(&names[index]) {
            number += 1;
            names[index] = format!("{name} #{number}");
        }
    }
    names
}

/// A name that comes back from a PGN tag as it went in, and that does not mean "unknown" there.
fn tidy(name: &str) -> String {
    let words = name.split(|c: char| c.is_whitespace() || c.is_control());
    let name = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    if matches!(name.as_str(), "" | "?" | "-") { "unnamed engine".into() } else { name }
}
