use crate::tabiya;

#[test]
fn every_help_has_an_example() {
    let help = tabiya(&["help"]).stdout;
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names: Vec<_> = commands
        .take_while(|line| !line.is_empty())
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(names.contains(&"completions"));
    for name in names {
        let run = tabiya(&[name, "--help"]);
        assert!(run.stdout.contains(&format!("  tabiya {name} ")), "{name}: {run:?}");
    }
}

#[test]
fn wrong_usage_exits_2() {
    let run = tabiya(&["castle"]);
    assert_eq!((run.code, run.stdout.as_str()), (2, ""));
    assert!(run.stderr.contains("castle"));
}

#[test]
fn version_and_completions() {
    assert_eq!(tabiya(&["--version"]).stdout, format!("tabiya {}\n", env!("CARGO_PKG_VERSION")));
    assert!(tabiya(&["completions", "bash"]).stdout.contains("complete -F"));
}
