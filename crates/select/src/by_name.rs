//! Filters given as text, under the names of the program's flags.

use std::str::FromStr;

use crate::{
    Filter, FilterError, Pace,
    parse::{color, date, result},
};

impl Filter {
    /// Adds the filter that the program's flag `--NAME VALUE` does. `-` and `_` in the name are
    /// alike. A flag without a value takes `true` or `false`. `as` is also `playing_as`.
    ///
    /// ```
    /// use tabiya_select::Filter;
    ///
    /// let filter = Filter::new().set("min_rating", "2000")?.set("moves", "e4 c5")?;
    /// let filter = filter.set("player", "Ada")?.set("playing_as", "black")?;
    /// let error = filter.set("shard", "0/4").unwrap_err();
    /// assert_eq!(error.to_string(), "write K/N with K from 1 to N, as in 1/4");
    /// # Ok::<(), tabiya_select::FilterError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such filter, or the value is malformed.
    pub fn set(mut self, name: &str, value: &str) -> Result<Filter, FilterError> {
        Ok(match name.replace('_', "-").trim_matches('-') {
            "player" => self.player(value),
            "as" | "playing-as" => self.playing_as(color(value)?),
            "outcome" => self.outcome(value.parse()?),
            "tag" => self.tag(value.parse()?),
            "min-rating" => self.min_rating(number(value)?),
            "max-rating" => self.max_rating(number(value)?),
            "since" => self.since(date(value)?),
            "until" => self.until(date(value)?),
            "result" => self.result(result(value)?),
            "time-control" => self.time_control(Pace::from_str(value)?),
            "eco" => self.eco(value.parse()?),
            "min-moves" => self.min_moves(number(value)?),
            "max-moves" => self.max_moves(number(value)?),
            "has-evals" => {
                self.moves.has_evals = switch(value)?;
                self
            }
            "position" => self.position(value.parse()?),
            "moves" => self.moves(value)?,
            "material" => self.material(value.parse()?),
            "pawns" => self.pawns(value.parse()?),
            "game" => self.game(value.parse()?),
            "rest" => Filter { takes_rest: switch(value)?, ..self },
            "ends" => self.ends(value.parse()?),
            "invert" => Filter { invert: switch(value)?, ..self },
            "unique" => Filter { unique: switch(value)?, ..self },
            "sample" => self.sample(value.parse()?),
            "seed" => self.seed(number(value)?),
            "shard" => self.shard(value.parse()?),
            "limit" => self.limit(number(value)?),
            _ => return Err(FilterError::new(format!("there is no filter {name:?}"))),
        })
    }
}

fn number<T: FromStr>(text: &str) -> Result<T, FilterError> {
    text.trim().parse().map_err(|_| FilterError::new("write a whole number that is in range"))
}

fn switch(text: &str) -> Result<bool, FilterError> {
    text.to_ascii_lowercase().parse().map_err(|_| FilterError::new("write true or false"))
}
