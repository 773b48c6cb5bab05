//! What each kind of page is made of.
//!
//! The scripts are ES modules, so that each says what it takes and gives, and `tsc` can check that.
//! A page must be one file, so they are joined into one module, without their `import` lines and
//! the word `export`. That asks three things of them: an import is one line and renames nothing,
//! no two scripts of a page have a top-level name in common, and `main.js` comes last.

/// The texts of files in one folder of `web`.
macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(include_str!(concat!("../web/", $folder, "/", $name))),+]
    };
}

const STYLES: &[&str] = files!("shared": "base.css", "board.css");
const SCRIPTS: &[&str] = files!("shared":
    "dom.js", "store.js", "words.js", "position.js", "naming.js", "board.js", "playing.js"
);

pub(crate) const REVIEW: Frame = Frame {
    title: "Game review",
    body: include_str!("../web/review/body.html"),
    styles: files!("review": "library.css", "game.css", "practice.css", "report.css", "layout.css"),
    scripts: files!("review":
        "data.js", "game.js", "scores.js", "words.js", "address.js", "answer.js",
        "stage.js", "moves.js", "card.js", "trial.js", "graph.js", "viewer.js",
        "search.js", "library.js",
        "exercises.js", "memory.js", "attempt.js", "chooser.js", "practice.js", "worksheet.js",
        "figures.js", "advice.js", "report.js",
        "app.js", "main.js"
    ),
};

pub(crate) const TREE: Frame = Frame {
    title: "Opening tree",
    body: include_str!("../web/tree/body.html"),
    styles: files!("tree": "tree.css"),
    scripts: files!("tree": "data.js", "lists.js", "trail.js", "explorer.js", "main.js"),
};

/// A page without its data, which goes between the [`head`](Frame::head) and the
/// [`tail`](Frame::tail).
#[derive(Debug)]
pub(crate) struct Frame {
    title: &'static str,
    body: &'static str,
    /// These follow the shared ones.
    styles: &'static [&'static str],
    scripts: &'static [&'static str],
}

impl Frame {
    pub(crate) fn head(&self) -> String {
        format!(
            include_str!("../web/shared/head.html"),
            title = self.title,
            styles = STYLES.concat() + &self.styles.concat(),
            pieces = include_str!("../web/shared/pieces.svg"),
            body = self.body,
        )
    }

    pub(crate) fn tail(&self) -> String {
        let lines = SCRIPTS.iter().chain(self.scripts).flat_map(|script| script.lines());
        let joined: Vec<&str> = lines
            .filter(|line| !line.starts_with("import "))
            .map(|line| line.strip_prefix("export ").unwrap_or(line))
            .collect();
        format!("<script type=\"module\">\n{}\n</script>\n</body>\n</html>\n", joined.join("\n"))
    }
}
