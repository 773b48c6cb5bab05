use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

use tabiya_pgn::{Inputs, Output};

use crate::{Scratch, game, whites};

fn write(path: impl AsRef<Path>, text: &str) -> io::Result<()> {
    let mut output = Output::create(path)?;
    output.write_all(text.as_bytes())?;
    output.finish()
}

#[test]
fn a_file_is_replaced_only_by_a_finished_output() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", "old");
    let mut output = Output::create(&path).unwrap();
    output.write_all(&[b'x'; 200_000]).unwrap();
    assert_eq!(dir.read("a.pgn"), "old");
    drop(output);
    assert_eq!((dir.read("a.pgn").as_str(), dir.file_count()), ("old", 1));
    write(&path, "new").unwrap();
    assert_eq!((dir.read("a.pgn").as_str(), dir.file_count()), ("new", 1));
}

#[test]
fn a_killed_run_s_draft_is_cleared_but_a_live_one_is_respected() {
    let dir = Scratch::new();
    dir.write("a.pgn.tabiya-draft", "left behind");
    let first = Output::create(dir.path("a.pgn")).unwrap();
    let error = Output::create(dir.path("a.pgn")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WouldBlock);
    assert!(error.to_string().contains("another run is writing it"), "{error}");
    first.finish().unwrap();
    assert_eq!((dir.read("a.pgn").as_str(), dir.file_count()), ("", 1));
}

#[test]
fn write_protection_holds() {
    let dir = Scratch::new();
    let path = dir.write("a.pgn", "old");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert_eq!(write(&path, "new").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!((dir.read("a.pgn").as_str(), dir.file_count()), ("old", 1));
}

#[test]
fn a_path_that_cannot_be_written_is_named_at_once() {
    let dir = Scratch::new();
    fs::create_dir(dir.path("folder")).unwrap();
    for name in ["missing/a.pgn", "folder", "a.pgn.zip", "a.pgn.xz"] {
        let error = Output::create(dir.path(name)).unwrap_err().to_string();
        assert!(error.starts_with("cannot write") && error.contains(name), "{error}");
    }
    assert_eq!(dir.file_count(), 1);
}

#[test]
fn the_name_chooses_the_compression() {
    for (name, magic, is_built_in) in [
        ("a.pgn.zst", &b"\x28\xb5"[..], cfg!(feature = "zstd")),
        ("a.pgn.GZ", b"\x1f\x8b", cfg!(feature = "gzip")),
        ("a.pgn.bz2", b"BZh", cfg!(feature = "bzip2")),
    ] {
        let dir = Scratch::new();
        let written = write(dir.path(name), &game("a").repeat(2));
        if is_built_in {
            written.unwrap();
            assert!(fs::read(dir.path(name)).unwrap().starts_with(magic), "{name}");
            assert_eq!(whites(&Inputs::find([dir.path("")]).unwrap()), ["a", "a"]);
        } else {
            assert_eq!(written.unwrap_err().kind(), ErrorKind::Unsupported);
        }
    }
}

#[test]
fn a_closed_pipe_is_an_error_unless_it_is_to_be_ignored() {
    let closed = || Output::new(io::pipe().unwrap().1);
    let fill = |mut output: Output| {
        output.write_all(&[b'x'; 200_000])?;
        output.finish()
    };
    assert_eq!(fill(closed()).unwrap_err().kind(), ErrorKind::BrokenPipe);
    fill(closed().ignore_closed_pipe()).unwrap();
}

#[cfg(unix)]
mod unix {
    use std::{
        fs::{self, File, Permissions},
        os::{
            fd::AsRawFd,
            unix::fs::{MetadataExt, PermissionsExt, chown, symlink},
        },
        path::Path,
    };

    use tabiya_pgn::Output;

    use super::write;
    use crate::Scratch;

    fn access(path: &Path) -> (u32, u32, u32) {
        let metadata = path.metadata().unwrap();
        (metadata.uid(), metadata.gid(), metadata.mode() & 0o777)
    }

    #[test]
    fn the_file_and_those_beside_it_keep_the_owner_and_the_mode() {
        let dir = Scratch::new();
        let path = dir.write("a.pgn", "old");
        fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
        // Only root may give a file away. For other users it stays their own.
        _ = chown(&path, Some(1234), Some(5678));
        let before = access(&path);

        let output = Output::create(&path).unwrap();
        let (_, beside) = output.writer().open_beside("resume").unwrap().unwrap();
        assert_eq!([access(&beside), access(&dir.path("a.pgn.tabiya-draft"))], [before; 2]);
        output.finish().unwrap();
        assert_eq!(access(&path), before);
    }

    #[test]
    fn a_link_keeps_leading_to_the_file_even_if_that_is_new() {
        let dir = Scratch::new();
        symlink("real.pgn", dir.path("link.pgn")).unwrap();
        for text in ["first", "second"] {
            write(dir.path("link.pgn"), text).unwrap();
            assert!(dir.path("link.pgn").is_symlink() && dir.read("real.pgn") == text);
        }
        symlink("loop", dir.path("loop")).unwrap();
        assert!(write(dir.path("loop"), "").unwrap_err().to_string().contains("circle"));
    }

    #[test]
    fn a_file_that_the_shell_has_opened_is_appended_to() {
        let dir = Scratch::new();
        let log = File::options().append(true).open(dir.write("log", "old ")).unwrap();
        let path = format!("/dev/fd/{}", log.as_raw_fd());
        assert_eq!(Output::create(&path).unwrap().target(), None);
        write(&path, "new").unwrap();
        assert_eq!(dir.read("log"), "old new");
    }
}
