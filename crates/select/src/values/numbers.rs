use std::{io::Read, ops::RangeInclusive, str::FromStr};

use tabiya_pgn::files::Source;

use crate::FilterError;

/// A longer list is refused. It has room for some ten million numbers.
const MOST_BYTES: u64 = 100 << 20;

/// Some games' numbers in their file, from 1, as a table's column `game` has them.
///
/// It parses from numbers and ranges such as `3,1401-1437`, with commas, spaces or line ends between
/// them. `@FILE` takes them from a file, which may have the heading `game`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameNumbers {
    /// Sorted, and no two overlap.
    ranges: Vec<RangeInclusive<u64>>,
}

impl GameNumbers {
    fn new(mut ranges: Vec<RangeInclusive<u64>>) -> GameNumbers {
        ranges.sort_unstable_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let overlaps = next.start() <= kept.end();
            if overlaps {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            overlaps
        });
        GameNumbers { ranges }
    }

    pub(crate) fn and(self, other: GameNumbers) -> GameNumbers {
        GameNumbers::new([self.ranges, other.ranges].concat())
    }

    pub(crate) fn contains(&self, number: u64) -> bool {
        self.first_from(number) == Some(number)
    }

    /// The lowest that is `number` or more.
    pub(crate) fn first_from(&self, number: u64) -> Option<u64> {
        let range = self.ranges.get(self.ranges.partition_point(|range| *range.end() < number))?;
        Some(number.max(*range.start()))
    }

    pub(crate) fn last(&self) -> u64 {
        self.ranges.last().map_or(0, |range| *range.end())
    }
}

impl FromIterator<u64> for GameNumbers {
    fn from_iter<I: IntoIterator<Item = u64>>(numbers: I) -> GameNumbers {
        GameNumbers::new(numbers.into_iter().map(|number| number..=number).collect())
    }
}

fn parse(text: &str) -> Result<GameNumbers, FilterError> {
    const ADVICE: &str = "write numbers from 1 or ranges, as in 3,1401-1437, or @FILE for a list";
    let words = text.split(|c: char| c.is_whitespace() || ",;\"[]".contains(c));
    let words =
        words.filter(|word| !word.is_empty()).skip_while(|word| word.eq_ignore_ascii_case("game"));
    let range = |word: &str| {
        // A data frame writes whole numbers so if their column once had a gap.
        let word = word.strip_suffix(".0").unwrap_or(word);
        let (first, last) = word.split_once(['-', '–']).unwrap_or((word, word));
        Some(first.parse().ok()?..=last.parse().ok()?)
            .filter(|it| !it.is_empty() && *it.start() > 0)
    };
    let wrong = |word: &str| {
        FilterError::new(format!("{ADVICE}; `{:.20}` is none", word.escape_debug().to_string()))
    };
    let ranges: Vec<_> =
        words.map(|word| range(word).ok_or_else(|| wrong(word))).collect::<Result<_, _>>()?;
    if ranges.is_empty() { Err(FilterError::new(ADVICE)) } else { Ok(GameNumbers::new(ranges)) }
}

impl FromStr for GameNumbers {
    type Err = FilterError;

    fn from_str(text: &str) -> Result<GameNumbers, FilterError> {
        let Some(path) = text.strip_prefix('@') else { return parse(text) };
        let mut list = String::new();
        let read =
            Source::open(path).and_then(|file| file.take(MOST_BYTES).read_to_string(&mut list));
        if read.map_err(FilterError::new)? as u64 == MOST_BYTES {
            return Err(FilterError::new("the list is longer than 100 MiB"));
        }
        parse(list.trim_start_matches('\u{feff}'))
    }
}
