//! One spelling for the many that a word has.

use unicode_normalization::UnicodeNormalization;

/// In lower case, and without accents.
pub(super) fn fold(text: &str) -> String {
    const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::with_capacity(text.len());
    for c in text.nfkd().filter(|c| !ACCENTS.contains(c)).flat_map(char::to_lowercase) {
        // Unicode does not take these apart.
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'þ' => folded.push_str("th"),
            'đ' | 'ð' => folded.push('d'),
            'ħ' => folded.push('h'),
            'ı' => folded.push('i'),
            'ł' => folded.push('l'),
            'ø' => folded.push('o'),
            'ς' => folded.push('σ'),
            '’' => folded.push('\''),
            _ => folded.push(c),
        }
    }
    folded
}

/// A word of a name, [folded](fold), without apostrophes, and with `ae`, `oe` and `ue` as the one
/// letter that they stand for: `Müller`, `Mueller` and `MULLER` all give `muller`.
///
/// At the end of a word they are no umlaut, since Yue is not Yu and Michael is not Michal.
pub(super) fn key(word: &str) -> String {
    let folded = fold(word);
    let mut key = String::with_capacity(folded.len());
    for (at, letter) in folded.char_indices() {
        let marks_umlaut = letter == 'e'
            && folded[..at].ends_with(['a', 'o', 'u'])
            && !matches!(&folded[at..], "e" | "el");
        if !marks_umlaut && letter != '\'' {
            key.push(letter);
        }
    }
    key
}

/// Which of the letters a to z a name has, one bit each. That rules out nearly every name without
/// taking it apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Letters(u32);

impl Letters {
    pub(super) fn of(name: &str) -> Letters {
        let bits = |text: &str| {
            let letters = text.bytes().filter(u8::is_ascii_alphabetic);
            letters.fold(0, |bits, letter| bits | 1 << (letter.to_ascii_lowercase() - b'a'))
        };
        Letters(if name.is_ascii() { bits(name) } else { bits(&fold(name)) })
    }

    /// Those that start its words, or all of them if that takes more than a glance.
    pub(super) fn initials_of(name: &str) -> Letters {
        if !name.is_ascii() {
            return Letters(u32::MAX);
        }
        let words = name.as_bytes().split(|byte| !byte.is_ascii_alphabetic());
        Letters(
            words
                .filter_map(<[u8]>::first)
                .fold(0, |bits, it| bits | 1 << (it.to_ascii_lowercase() - b'a')),
        )
    }

    pub(super) fn count_missing_from(self, other: Letters) -> usize {
        (self.0 & !other.0).count_ones() as usize
    }
}
