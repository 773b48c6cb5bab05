//! What a page holds, read back as its script would.

use std::{collections::HashSet, io::Read};

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::GzDecoder;
use tabiya_pages::Document;

fn text_of(document: Document<Vec<u8>>) -> String {
    String::from_utf8(document.finish().unwrap()).unwrap()
}

fn element<'a>(html: &'a str, start: &str) -> &'a str {
    html.split_once(start).unwrap().1.split_once("</script>").unwrap().0
}

#[test]
fn markup_in_data_stays_data() {
    let json = r#""</script><!-- Böll""#;
    let mut document = Document::review(Vec::new()).unwrap();
    document.data("plain", json).unwrap();
    document.packed_data("packed", json).unwrap();
    let html = text_of(document);
    assert_eq!(element(&html, "class=\"plain\">"), r#""\u003c/script>\u003c!-- Böll""#);

    let gzip = BASE64_STANDARD.decode(element(&html, "class=\"packed\">")).unwrap();
    let mut unpacked = String::new();
    GzDecoder::new(&gzip[..]).read_to_string(&mut unpacked).unwrap();
    assert_eq!(unpacked, json);
}

#[test]
fn the_modules_of_a_page_join_into_one() {
    for document in [Document::review(Vec::new()), Document::tree(Vec::new())] {
        let html = text_of(document.unwrap());
        let script = element(&html, "<script type=\"module\">");
        assert!(script.ends_with("\nstart();\n") && !script.contains("\n} from "));
        let mut names = HashSet::new();
        for line in script.lines() {
            let line = line.strip_prefix("async ").unwrap_or(line);
            let mut words = line.split([' ', '(']);
            match (words.next(), words.next()) {
                (Some("const" | "function" | "class"), Some(name)) => {
                    assert!(names.insert(name), "{name} is declared twice");
                }
                (Some("let" | "var"), _) => panic!("a mutable global: {line}"),
                _ => {}
            }
        }
    }
}
