//! Raw lines, with no client.

use std::{
    io::{self, Read},
    iter,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::SeqCst},
    },
    thread,
    time::Duration,
};

use tabiya_uci_client::{Exit, InProcess, Output, RecvError, Transport};

use crate::script::SHORT;

#[test]
fn lines_come_back_in_order() {
    let mut echo =
        InProcess::spawn(|mut input, mut out| io::copy(&mut input, &mut out).map(drop)).unwrap();
    assert_eq!(
        (echo.output().recv(Duration::ZERO), echo.wait(Duration::ZERO)),
        (Err(RecvError::Timeout), None)
    );
    echo.uci().and(echo.is_ready()).and(echo.send("go")).and(echo.quit()).unwrap();
    echo.close_input();
    assert!(echo.send("late").is_err());
    let lines: Vec<_> = iter::from_fn(|| echo.output().recv(Duration::MAX).ok()).collect();
    assert_eq!(lines, ["uci", "isready", "go", "quit"]);
    assert_eq!(echo.output().recv(Duration::ZERO), Err(RecvError::Closed));
    assert_eq!(echo.wait(Duration::MAX), Some(Exit::Finished));
}

#[test]
fn any_line_end_will_do_wherever_a_read_ends() {
    let bytes = b"a\r\nb\rc\n\nd\xc3\xa9\xff\r\r\ne";
    for cut in 0..bytes.len() {
        let output = Output::new(bytes[..cut].chain(&bytes[cut..])).unwrap();
        let lines: Vec<_> = iter::from_fn(|| output.recv(Duration::MAX).ok()).collect();
        assert_eq!(lines, ["a", "b", "c", "", "dé\u{fffd}", "", "e"]);
    }
}

#[test]
fn reading_pauses_when_nobody_receives() {
    struct Endless(Arc<AtomicUsize>);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            buffer.fill(b'\n');
            self.0.fetch_add(buffer.len(), SeqCst);
            Ok(buffer.len())
        }
    }
    let read = Arc::new(AtomicUsize::new(0));
    let output = Output::new(Endless(read.clone())).unwrap();
    thread::sleep(4 * SHORT);
    assert!(read.load(SeqCst) < 100_000);
    assert!((0..200_000).all(|_| output.recv(Duration::MAX).is_ok()));
}

#[test]
fn sending_does_not_block_on_an_engine_that_reads_nothing() {
    let (_hold, held) = std::sync::mpsc::channel::<()>();
    let mut deaf = InProcess::spawn(move |_input, _output| held.recv().or(Ok(()))).unwrap();
    assert!((0..100).all(|_| deaf.send(&"x".repeat(10_000)).is_ok()));
}

#[tokio::test]
async fn lines_can_be_awaited_and_a_cancelled_wait_loses_none() {
    let mut echo =
        InProcess::spawn(|mut input, mut out| io::copy(&mut input, &mut out).map(drop)).unwrap();
    for number in 0..20 {
        let wait = tokio::time::timeout(Duration::from_millis(1), echo.output().next_line());
        assert!(wait.await.is_err());
        echo.send(&number.to_string()).unwrap();
        assert_eq!(echo.output().next_line().await, Some(number.to_string()));
    }
    echo.close_input();
    assert_eq!(echo.output().next_line().await, None);
}

#[cfg(feature = "stream")]
#[tokio::test]
async fn the_output_is_a_stream() {
    use futures_util::StreamExt;

    let output = Output::new(&b"a\nb\nc"[..]).unwrap();
    assert_eq!(StreamExt::next(&mut &output).await.unwrap(), "a");
    assert_eq!(output.collect::<Vec<_>>().await, ["b", "c"]);
}
