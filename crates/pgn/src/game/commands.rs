//! The `[%name value]` commands in comments. They stay text, so unknown ones survive.

use std::{fmt::Display, str::FromStr, time::Duration};

use crate::{
    Arrow, Eval, Highlight, Node, NodeMut,
    comment::{self, commands},
    values::clock,
};

/// The comment with its commands of this name, or all of them, cut out. The first one cut is
/// replaced by `new`, if that is still there to take.
fn rewrite(comment: &str, name: Option<&str>, new: &mut Option<String>) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (span, _, _) in commands(comment).filter(|found| name.is_none_or(|name| found.1 == name)) {
        out += &comment[done..span.start];
        done = span.end;
        match new.take() {
            Some(new) => out += &new,
            None if out.is_empty() || out.ends_with(|c: char| c.is_ascii_whitespace()) => {
                done = comment.len() - comment[done..].trim_ascii_start().len();
            }
            None => {}
        }
    }
    out + &comment[done..]
}

impl<'a> Node<'a> {
    fn values(self, name: &str) -> impl Iterator<Item = &'a str> {
        comment::values(self.comments(), name)
    }

    fn list<T: FromStr>(self, name: &'static str) -> impl Iterator<Item = T> {
        self.values(name)
            .flat_map(|list| list.split(','))
            .filter_map(|item| item.trim().parse().ok())
    }

    /// The value of the first `[%name value]` in the comments after the move.
    pub fn command(self, name: &str) -> Option<&'a str> {
        self.values(name).next()
    }

    /// The comments without their commands: what a person would read.
    pub fn prose(self) -> impl Iterator<Item = String> {
        let strip = |comment| rewrite(comment, None, &mut None).trim_ascii().to_owned();
        self.comments().map(strip).filter(|text| !text.is_empty())
    }

    /// `[%clk]`: the mover's time left.
    pub fn clock(self) -> Option<Duration> {
        self.values("clk").find_map(clock::parse)
    }

    /// `[%emt]`: the time that the move took.
    pub fn elapsed(self) -> Option<Duration> {
        self.values("emt").find_map(clock::parse)
    }

    /// `[%eval]`: the score after the move. `#0` has no sign, and is a win for the mover.
    pub fn eval(self) -> Option<Eval> {
        self.values("eval").find_map(|text| match text.parse().ok()? {
            Eval::Mate { moves: 0, .. } => Some(Eval::Mate { winner: self.mover(), moves: 0 }),
            eval => Some(eval),
        })
    }

    /// `[%csl]`: the coloured squares.
    pub fn highlights(self) -> impl Iterator<Item = Highlight> {
        self.list("csl")
    }

    /// `[%cal]`: the arrows.
    pub fn arrows(self) -> impl Iterator<Item = Arrow> {
        self.list("cal")
    }
}

impl NodeMut<'_> {
    fn put(&mut self, name: &str, value: Option<impl Display>) -> &mut Self {
        let clean = |text: &str| text.replace('[', "(").replace(']', ")");
        let name = clean(name).replace(char::is_whitespace, "_");
        let mut new = value.map(|value| match clean(value.to_string().trim()).as_str() {
            "" => format!("[%{name}]"),
            value => format!("[%{name} {value}]"),
        });
        let rewrite = |comment| rewrite(comment, Some(&name), &mut new);
        let mut comments: Vec<_> = self.as_node().comments().map(rewrite).collect();
        // Commands stay together in one comment, as most programs write them.
        match (new, comments.iter_mut().find(|comment| comment.starts_with("[%"))) {
            (Some(new), Some(comment)) => *comment = format!("{new} {comment}"),
            (new, _) => comments.extend(new),
        }
        self.set_comments(comments)
    }

    fn put_list(&mut self, name: &str, items: impl IntoIterator<Item: Display>) -> &mut Self {
        let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
        self.put(name, (!items.is_empty()).then(|| items.join(",")))
    }

    /// Sets `[%name value]` in place of all commands of that name. Square brackets in either
    /// become round ones, and white space in the name becomes `_`.
    pub fn set_command(&mut self, name: &str, value: impl Display) -> &mut Self {
        self.put(name, Some(value))
    }

    /// Removes all commands of this name, and any comment that this leaves empty.
    pub fn remove_command(&mut self, name: &str) -> &mut Self {
        self.put(name, None::<&str>)
    }

    /// Sets `[%clk]`, to the nearest millisecond.
    pub fn set_clock(&mut self, time: Duration) -> &mut Self {
        self.set_command("clk", clock::display(time))
    }

    /// Sets `[%emt]`, to the nearest millisecond.
    pub fn set_elapsed(&mut self, time: Duration) -> &mut Self {
        self.set_command("emt", clock::display(time))
    }

    /// Sets `[%eval]`, from an [`Eval`] or an engine's score from White's side.
    ///
    /// It is the value after this node's move, so a search's score belongs to the node that was
    /// searched, and not to the move that the engine chose.
    pub fn set_eval(&mut self, eval: impl Into<Eval>) -> &mut Self {
        self.set_command("eval", eval.into())
    }

    /// Sets `[%csl]`, or removes it if there are none.
    pub fn set_highlights(&mut self, highlights: impl IntoIterator<Item = Highlight>) -> &mut Self {
        self.put_list("csl", highlights)
    }

    /// Sets `[%cal]`, or removes it if there are none.
    pub fn set_arrows(&mut self, arrows: impl IntoIterator<Item = Arrow>) -> &mut Self {
        self.put_list("cal", arrows)
    }
}
