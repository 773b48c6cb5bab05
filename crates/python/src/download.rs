//! A player's games from a site.

use std::{ops::ControlFlow, path::PathBuf, time::Duration};

use pyo3::{exceptions::PyConnectionError, prelude::*};
use tabiya::download::{Download, Error, Event, Summary};

use crate::{
    errors::{bad_keyword, value_error, with_keywords},
    source::filter_of,
    watcher::Watcher,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings {
    account: String,
    output: PathBuf,
    server: Option<String>,
    timeout: Option<f64>,
    filters: Vec<(String, String)>,
}

#[derive(IntoPyObject)]
pub(crate) struct Counts {
    received: u64,
    added: u64,
    unreadable: u64,
    total: u64,
}

#[pyfunction]
pub(crate) fn download(py: Python<'_>, settings: Settings, watcher: Py<PyAny>) -> PyResult<Counts> {
    let Settings { account, output, server, timeout, filters } = settings;
    let account = account.parse().map_err(|why| bad_keyword("account", &account, why))?;
    let timeout = timeout.map(Duration::try_from_secs_f64).transpose().map_err(value_error)?;
    let download = Download::new(account).filter(filter_of(&filters)?);
    let download = server.into_iter().fold(download, Download::server);
    let download = timeout.into_iter().fold(download, Download::timeout);
    py.detach(|| {
        let (mut watcher, mut raised) = (Watcher::without_inputs(watcher), Ok(()));
        let summary = download.to_file(output, |event| {
            if raised.is_ok() {
                raised = tell(&mut watcher, event);
            }
            if raised.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        raised?;
        let Summary { received, added, unreadable, total, .. } = summary.map_err(to_python)?;
        watcher.progress(received, None)?;
        Ok(Counts { received, added, unreadable, total })
    })
}

fn tell(watcher: &mut Watcher, event: Event) -> PyResult<()> {
    match event {
        Event::Progress(summary) if watcher.is_due() => watcher.progress(summary.received, None),
        Event::Waiting(pause) => {
            watcher.log(format_args!("the site asks for a pause of {} s", pause.as_secs()))
        }
        Event::Warning(text) => watcher.note(text),
        _ => Ok(()),
    }
}

fn to_python(error: Error) -> PyErr {
    match error {
        Error::Io(error) => error.into(),
        Error::Site(why) => PyConnectionError::new_err(why),
        _ => value_error(with_keywords(error)),
    }
}
