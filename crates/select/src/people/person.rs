//! A player as one game has them, and which of those are the same.

use std::{cmp::Reverse, collections::HashMap, fmt};

use tabiya_pgn::{Tags, shakmaty::Color};

use super::name::{Fit, Name};

/// One side of a game: its name as written, and its FIDE ID if the game gives one.
///
/// Equal values are spelled alike. [`group`](Person::group) says which are the same person.
///
/// ```
/// use tabiya_select::Person;
///
/// let people = ["Smith,A", "Smith, Bo", "Ada Smith", "smith_77"].map(Person::new);
/// assert_eq!(Person::group(&people), [2, 1, 2, 3]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Person {
    name: String,
    pub(super) fide_id: Option<u64>,
}

impl Person {
    /// Someone who is known only by name.
    pub fn new(name: impl Into<String>) -> Person {
        Person { name: name.into(), fide_id: None }
    }

    /// Who had this colour, if the game names them.
    pub fn of(tags: Tags<'_>, side: Color) -> Option<Person> {
        Some(Person { name: tags.player(side)?.trim().to_owned(), fide_id: fide_id(tags, side) })
    }

    /// The name as the game has it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `WhiteFideId` or `BlackFideId`.
    pub fn fide_id(&self) -> Option<u64> {
        self.fide_id
    }

    /// For each of `people`, the place of the fullest spelling of the same person. A spelling that
    /// fits two people, such as `Smith,A` beside Ada and Anna, is added to neither.
    pub fn group(people: &[Person]) -> Vec<usize> {
        let groups = Groups::of(people);
        groups.of_person.iter().map(|&group| groups.fullest(group)).collect()
    }
}

impl fmt::Display for Person {
    /// In quotes and with control characters escaped, as a message needs it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.name)?;
        self.fide_id.map_or(Ok(()), |id| write!(f, " (FIDE ID {id})"))
    }
}

/// Databases write 0 or -1 for none.
pub(super) fn fide_id(tags: Tags<'_>, side: Color) -> Option<u64> {
    let text = tags.get(side.fold_wb("WhiteFideId", "BlackFideId"))?;
    text.trim().parse().ok().filter(|&id| id > 0)
}

/// Some spellings, sorted into people.
///
/// Those with the same FIDE ID are one person, and those with different ones are two. The others
/// follow, the fullest first, and each joins the one person whom it fits. If it fits none or
/// several, it stands alone.
pub(super) struct Groups {
    names: Vec<Name>,
    pub(super) of_person: Vec<usize>,
    pub(super) groups: Vec<Group>,
}

#[derive(Default)]
pub(super) struct Group {
    pub(super) members: Vec<usize>,
    /// The groups that it could belong to, if there are several.
    pub(super) rivals: Vec<usize>,
}

impl Groups {
    pub(super) fn of(people: &[Person]) -> Groups {
        let names: Vec<_> = people.iter().map(|person| Name::new(&person.name)).collect();
        let mut order: Vec<_> = (0..people.len()).collect();
        order.sort_by_cached_key(|&at| {
            (people[at].fide_id.is_none(), Reverse(names[at].fullness()), &people[at])
        });

        let (mut of_person, mut groups) = (vec![0; people.len()], Vec::<Group>::new());
        let mut by_id = HashMap::new();
        let mut by_surname: HashMap<&str, Vec<usize>> = HashMap::new();
        for at in order {
            let name = &names[at];
            let group = if let Some(id) = people[at].fide_id {
                *by_id.entry(id).or_insert(groups.len())
            } else {
                let alike = name.surnames().filter_map(|surname| by_surname.get(surname));
                let mut rivals: Vec<usize> = alike.flatten().copied().collect();
                rivals.sort_unstable();
                rivals.dedup();
                rivals.retain(|&group| groups[group].takes(name, &names));
                // `Smith A` joins `Smith,A`, though both could be either of two others.
                let twin = rivals.iter().find(|&&group| groups[group].is_unclear_as(name, &names));
                match (twin, &rivals[..]) {
                    (Some(&group), _) | (None, &[group]) => group,
                    _ => {
                        groups.push(Group { members: Vec::new(), rivals });
                        groups.len() - 1
                    }
                }
            };
            groups.resize_with(groups.len().max(group + 1), Group::default);
            groups[group].members.push(at);
            of_person[at] = group;
            name.surnames().for_each(|surname| by_surname.entry(surname).or_default().push(group));
        }
        Groups { names, of_person, groups }
    }

    pub(super) fn fullest(&self, group: usize) -> usize {
        let members = self.groups[group].members.iter().copied();
        members.min_by_key(|&at| Reverse(self.names[at].fullness())).unwrap_or_default()
    }
}

impl Group {
    /// A name joins if it is short for one of the members, or if all of them are short for it.
    fn takes(&self, name: &Name, names: &[Name]) -> bool {
        let is_short_for = |short: &Name, long: &Name| short.fit(long) >= Some(Fit::Full);
        let fits = |member: &Name| member.fit(name).max(name.fit(member)) > Some(Fit::Namesake);
        let mut members = self.members.iter().map(|&at| &names[at]);
        members.clone().any(|member| is_short_for(name, member)) || members.all(fits)
    }

    fn is_unclear_as(&self, name: &Name, names: &[Name]) -> bool {
        !self.rivals.is_empty() && name.fit(&names[self.members[0]]) == Some(Fit::Same)
    }
}
