use std::{future::poll_fn, sync::mpsc, task::Poll, thread, time::Duration};

use tabiya_uci_analysis::{
    AnalysisRequest, ChessEngine, Clocks, EngineAnalysis, EngineError, Fault, FaultKind, Limit,
    Pending, ScoredMove, shakmaty::Position,
};

use crate::after;

struct Mock(u32);

impl ChessEngine for Mock {
    fn name(&self) -> &str {
        "mock"
    }
    fn is_ready(&self) -> bool {
        true
    }
    fn analyze(&mut self, request: AnalysisRequest) -> Pending<'_, EngineAnalysis> {
        Pending::new(async move {
            self.0 += 1;
            let position = request.history().position();
            EngineAnalysis::new(position, ScoredMove::new(position, position.legal_moves()))
        })
    }
}

#[test]
fn a_mock_works_by_reference_and_in_a_box() {
    fn ask(mut engine: impl ChessEngine, moves: &str) -> Result<usize, EngineError> {
        assert!(engine.is_ready() && engine.name() == "mock");
        let analysis =
            engine.analyze(AnalysisRequest::new(after(moves), Limit::Depth(1))).wait()?;
        Ok(analysis.top_moves[0].line.len())
    }
    let mut mock = Mock(0);
    assert_eq!((ask(&mut mock, ""), mock.0), (Ok(1), 1));
    let boxed: Box<dyn ChessEngine> = Box::new(mock);
    assert_eq!(ask(boxed, "f2f3 e7e5 g2g4 d8h4"), Err(EngineError::NoLegalMoves));
}

#[test]
fn wait_sleeps_until_it_is_woken() {
    let (sender, receiver) = mpsc::channel();
    let mut sender = Some(sender);
    let answer = poll_fn(move |context| {
        if let Some(sender) = sender.take() {
            let waker = context.waker().clone();
            thread::spawn(move || sender.send(7).map(|()| waker.wake()));
            return Poll::Pending;
        }
        receiver.try_recv().map_or(Poll::Pending, |number| Poll::Ready(Ok(number)))
    });
    assert_eq!(Pending::new(answer).wait(), Ok(7));
}

#[test]
fn a_request_never_holds_a_zero_limit() {
    let go = |limit| AnalysisRequest::new(after(""), limit).limits().to_string();
    let clocks = Clocks::new(Duration::ZERO, Duration::from_secs(2));
    assert_eq!(go(Limit::Depth(0)), "go depth 1");
    assert_eq!(go(Limit::Nodes(0)), "go nodes 1");
    assert_eq!(go(Limit::Time(Duration::ZERO)), "go movetime 1");
    assert_eq!(go(Limit::Clocks(clocks)), "go wtime 1 btime 2000");
    assert_eq!(go(Limit::Infinite), "go infinite");
    assert_eq!(AnalysisRequest::new(after(""), Limit::Infinite).with_lines(0).lines(), 1);
}

#[test]
fn errors_say_whether_to_restart() {
    let mut died = Fault::new(FaultKind::Died, "it died");
    died.last_output = ["a", "b", "c", "\x1b[2J"].map(String::from).into();
    let died = EngineError::AnalysisFailed(died);
    assert_eq!(
        died.to_string(),
        r#"the analysis failed: it died; last output: "b", "c", "\u{1b}[2J""#
    );
    assert!(
        died.needs_restart() && EngineError::EngineUnavailable("no net".into()).needs_restart()
    );
    let others = [
        EngineError::AnalysisFailed("too hard".into()),
        EngineError::InvalidPosition("no king".into()),
        EngineError::NoLegalMoves,
    ];
    assert!(!others.iter().any(EngineError::needs_restart));
}
