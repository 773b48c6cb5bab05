//! The settings of a download, and its start.

use std::{env, fs::File, io::Write, ops::ControlFlow, path::Path, time::Duration};

use tabiya_pgn::files::is_stream;
use tabiya_select::{Filter, Scope};

use crate::{
    Account, Error, Event, Site, Summary, chess_com,
    http::{Client, Server, Token},
    lichess,
    run::Run,
    store::about,
};

/// Fetches the finished games of an account, the newest first, with their clocks and scores.
#[derive(Clone, Debug)]
#[must_use]
pub struct Download {
    account: Account,
    server: Option<String>,
    token: Option<Token>,
    filter: Filter,
    timeout: Duration,
}

impl Download {
    /// All the games, from the site itself, with the token in `LICHESS_TOKEN` if that is set.
    pub fn new(account: Account) -> Download {
        let (filter, timeout) = (Filter::new(), Duration::from_secs(60));
        let download = Download { account, server: None, token: None, filter, timeout };
        download.token(&env::var_os("LICHESS_TOKEN").unwrap_or_default().to_string_lossy())
    }

    /// Asks this server in place of the site's, under the same paths.
    pub fn server(self, url: impl Into<String>) -> Download {
        Download { server: Some(url.into()), ..self }
    }

    /// The Lichess token, or none if it is empty. It goes only to the server that is asked for
    /// Lichess games, and not over plain HTTP to another machine.
    pub fn token(self, token: &str) -> Download {
        let is_wanted = self.account.site == Site::Lichess && !token.trim().is_empty();
        Download { token: is_wanted.then(|| Token(token.trim().into())), ..self }
    }

    /// Takes only the games that pass. The filter's limit means the newest so many, and counts
    /// those that the file has already.
    pub fn filter(self, filter: Filter) -> Download {
        Download { filter, ..self }
    }

    /// How long the server may be silent. The default is a minute.
    pub fn timeout(self, timeout: Duration) -> Download {
        Download { timeout, ..self }
    }

    /// Adds to a PGN file the games that it lacks, and changes nothing that it has.
    ///
    /// # Errors
    /// Any [`Error`]. The whole games so far are then in the file, and the next run fills the gap.
    pub fn to_file(
        &self,
        path: impl AsRef<Path>,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Summary, Error> {
        let path = path.as_ref();
        if is_stream(path) {
            let stream =
                File::options().append(true).open(path).map_err(|error| about(path, error))?;
            return self.to_writer(stream, listener);
        }
        let (client, scope) = self.prepare()?;
        let Account { site, name } = &self.account;
        let request = format!(
            "{site} {} {} {}",
            client.server.url(""),
            name.to_lowercase(),
            scope.description()
        );
        self.fetch(&client, Run::to_file(&self.account, &scope, path, &request, &mut listener)?)
    }

    /// Writes all the games as PGN.
    ///
    /// # Errors
    /// Any [`Error`]. Only whole games have been written.
    pub fn to_writer(
        &self,
        mut writer: impl Write,
        mut listener: impl FnMut(Event) -> ControlFlow<()>,
    ) -> Result<Summary, Error> {
        let (client, scope) = self.prepare()?;
        self.fetch(&client, Run::to_stream(&self.account, &scope, &mut writer, &mut listener))
    }

    fn prepare(&self) -> Result<(Client, Scope), Error> {
        let scope = Scope::of(&self.filter).map_err(|error| Error::Invalid(error.to_string()))?;
        let server = Server::parse(self.server.as_deref().unwrap_or(self.account.site.server()))?;
        let token = self.token.clone().filter(|_| server.is_private());
        Ok((Client::new(&self.account, server, token, self.timeout)?, scope))
    }

    fn fetch(&self, client: &Client, mut run: Run) -> Result<Summary, Error> {
        if self.token.is_some() && !client.server.is_private() {
            run.tell(Event::Warning("the Lichess token is not sent over plain HTTP".into()))?;
        }
        match self.account.site {
            Site::Lichess => lichess::fetch(client, &mut run)?,
            Site::ChessCom => chess_com::fetch(client, &mut run)?,
        }
        run.finish()
    }
}
