//! What each kind of page is made of.

const STYLES: [&str; 2] =
    [include_str!("../web/shared/base.css"), include_str!("../web/shared/board.css")];
const SCRIPTS: [&str; 2] =
    [include_str!("../web/shared/dom.js"), include_str!("../web/shared/board.js")];

pub(crate) const REVIEW: Frame = Frame {
    title: "Game review",
    body: include_str!("../web/review/body.html"),
    styles: &[
        include_str!("../web/review/library.css"),
        include_str!("../web/review/game.css"),
        include_str!("../web/review/report.css"),
        include_str!("../web/review/layout.css"),
    ],
    scripts: &[
        include_str!("../web/review/data.js"),
        include_str!("../web/review/words.js"),
        include_str!("../web/review/steps.js"),
        include_str!("../web/review/stage.js"),
        include_str!("../web/review/verdict.js"),
        include_str!("../web/review/graph.js"),
        include_str!("../web/review/moves.js"),
        include_str!("../web/review/library.js"),
        include_str!("../web/review/report.js"),
        include_str!("../web/review/practice.js"),
        include_str!("../web/review/address.js"),
        include_str!("../web/review/view.js"),
        include_str!("../web/review/main.js"),
    ],
};

pub(crate) const TREE: Frame = Frame {
    title: "Opening tree",
    body: include_str!("../web/tree/body.html"),
    styles: &[include_str!("../web/tree/tree.css")],
    scripts: &[
        include_str!("../web/tree/data.js"),
        include_str!("../web/tree/lists.js"),
        include_str!("../web/tree/main.js"),
    ],
};

/// A page without its data, which goes between the [`head`](Frame::head) and the [`tail`](Frame::tail).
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
        let scripts = SCRIPTS.concat() + &self.scripts.concat();
        format!("<script>\n\"use strict\";\n{scripts}</script>\n</body>\n</html>\n")
    }
}
