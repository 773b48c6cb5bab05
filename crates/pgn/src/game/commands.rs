//! The `[%name value]` commands in comments. They stay text, so unknown ones survive.

use std::{fmt::Display, str::FromStr, time::Duration};

use crate::{
    Arrow, Eval, Highlight, Node, NodeMut,
    comment::{self, commands},
    values::clock,
};

/// The comment without the commands whose name `cut` picks.
pub(super) fn without(comment: &str, cut: impl Fn(&str) -> bool) -> String {
    rewrite(comment, cut, &mut None)
}

/// Like [`without`], but the first command cut is replaced by `new`, if that is still there to take.
fn rewrite(comment: &str, cut: impl Fn(&str) -> bool, new: &mut Option<String>) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (span, _, _) in commands(comment).filter(|(_, name, _)| cut(name)) {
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

fn round_brackets(text: &str) -> String {
    text.replace('[', "(").replace(']', ")")
}

/// A command that reads back as one, whatever the value.
fn command(name: &str, value: &str) -> String {
    if value.is_empty() {
        return format!("[%{name}]");
    }
    let text = format!("[%{name} {value}]");
    let is_whole = commands(&text).next().is_some_and(|(span, ..)| span == (0..text.len()));
    if is_whole { text } else { format!("[%{name} {}]", round_brackets(value)) }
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

    /// The name and the value of each command in the comments after the move.
    pub fn commands(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.comments().flat_map(commands).map(|(_, name, value)| (name, value))
    }

    /// The comments without their commands: what a person would read.
    pub fn prose(self) -> impl Iterator<Item = String> {
        let strip = |comment| without(comment, |_| true).trim_ascii().to_owned();
        self.comments().map(strip).filter(|text| !text.is_empty())
    }

    /// `[%clk]` as it is written. [`Clocks`](crate::Clocks) knows what it means in its game.
    pub fn clock(self) -> Option<Duration> {
        self.values("clk").find_map(clock::parse)
    }

    /// `[%emt]`: the time that the move took.
    pub fn elapsed(self) -> Option<Duration> {
        self.values("emt").find_map(clock::parse)
    }

    /// `[%eval]`: the score after the move. `#0` has no sign, and is a win for the mover.
    pub fn eval(self) -> Option<Eval> {
        comment::eval(self.comments(), self.mover())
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
        let name = round_brackets(name).replace(char::is_whitespace, "_");
        let mut new = value.map(|value| command(&name, value.to_string().trim()));
        let rewrite = |comment| rewrite(comment, |other| other == name, &mut new);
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

    /// Replaces what a person would read after the move, and keeps every command, such as a clock,
    /// a score or an arrow. The text stays prose: a `[%` in it is stored as `[ %`.
    ///
    /// ```
    /// let mut game: tabiya_pgn::Game = "1. e4 {Good [%clk 0:03:00] move.} *".parse()?;
    /// game.node_mut(game.last_node().id())?.set_prose("Best.");
    /// assert_eq!(game.to_string(), "1. e4 { Best. [%clk 0:03:00] } *\n\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_prose(&mut self, text: &str) -> &mut Self {
        let mut prose = Some(text.trim_ascii().replace("[%", "[ %"));
        let mut comments = Vec::new();
        for comment in self.as_node().comments() {
            if without(comment, |_| true).trim_ascii().is_empty() {
                comments.push(comment.to_owned());
                continue;
            }
            // The new prose takes the place of the first that was there.
            let mut parts: Vec<_> = commands(comment).map(|(span, ..)| &comment[span]).collect();
            let place = if comment.starts_with("[%") { parts.len() } else { 0 };
            let prose = prose.take().unwrap_or_default();
            parts.insert(place, &prose);
            comments.push(parts.join(" "));
        }
        self.set_comments(prose.into_iter().chain(comments))
    }

    /// Sets `[%name value]` in place of all commands of that name. Square brackets become round
    /// ones, unless they are in a quoted operand, and white space in the name becomes `_`.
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
    /// searched, and not to the move that the engine chose. The old score's depth goes with it.
    pub fn set_eval(&mut self, eval: impl Into<Eval>) -> &mut Self {
        self.set_command("eval", eval.into())
    }

    /// Like [`set_eval`](NodeMut::set_eval), with the depth of the search: `[%eval 0.17,20]`. Pass
    /// [`Node::score_depth`] to keep the depth that is there.
    pub fn set_eval_with_depth(
        &mut self,
        eval: impl Into<Eval>,
        depth: impl Into<Option<u32>>,
    ) -> &mut Self {
        match depth.into() {
            Some(depth) => self.set_command("eval", format_args!("{},{depth}", eval.into())),
            None => self.set_eval(eval),
        }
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
