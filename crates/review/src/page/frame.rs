//! What every page has: the document, the board, and a safe way to hold data.

const STYLES: [&str; 2] = [include_str!("shared/base.css"), include_str!("shared/board.css")];
const SCRIPTS: [&str; 2] = [include_str!("shared/dom.js"), include_str!("shared/board.js")];

/// One kind of page. Its [`data_element`]s go between the [`head`](Frame::head) and the
/// [`tail`](Frame::tail).
pub(super) struct Frame {
    pub(super) title: &'static str,
    pub(super) body: &'static str,
    /// These follow the shared ones.
    pub(super) styles: &'static [&'static str],
    pub(super) scripts: &'static [&'static str],
}

impl Frame {
    pub(super) fn head(&self) -> String {
        format!(
            include_str!("shared/head.html"),
            title = self.title,
            styles = STYLES.concat() + &self.styles.concat(),
            pieces = include_str!("shared/pieces.svg"),
            body = self.body,
        )
    }

    pub(super) fn tail(&self) -> String {
        let scripts = SCRIPTS.concat() + &self.scripts.concat();
        format!("<script>\n\"use strict\";\n{scripts}</script>\n</body>\n</html>\n")
    }
}

/// With no `<` left in it, the JSON cannot end its element.
pub(super) fn data_element(class: &str, json: &str) -> String {
    let json = json.replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{json}</script>\n")
}
