// The player's report, as tables that are also bar charts.

/** The other openings come on request. */
const OPENINGS_SHOWN = 10;

/** @param {string} title @param {string} classes @param {Child[]} children */
function reportSection(title, classes, ...children) {
  return html("section", `card ${classes}`, html("h2", "", title), ...children);
}

/** @param {string} value @param {string} label */
function figureTile(value, label) {
  return html("div", "card", html("b", "", value), html("span", "faint", label));
}

/** @param {Figures} figures */
function resultsBar({ wins, draws, losses }) {
  const parts = Object.entries({ won: wins, drawn: draws, lost: losses }).map(([name, count]) => {
    const part = html("span", name);
    part.style.flex = `${count} 0 0`;
    return part;
  });
  return [html("span", "bar", ...parts), `+${wins} =${draws} −${losses}`];
}

/** @param {Figures} figures @param {string} noun What the accuracy is the mean of. */
function accuracyBar({ accuracy, accuracy_count }, noun) {
  const fill = html("span", "fill");
  fill.style.width = `${accuracy ?? 0}%`;
  return [html("span", "bar", fill), html("b", "", rounded(accuracy, "%")), html("span", "faint", ` in ${counted(accuracy_count, noun)}`)];
}

/** @param {[Child[], Figures][]} rows Each with its name. @param {string} noun */
function figuresTable(rows, noun = "game") {
  const headings = ["", "Results", "Accuracy", "Marks"].map((text) => html(text ? "th" : "td", "faint", text));
  const body = rows.map(([name, figures]) =>
    html(
      "tr",
      "",
      html("th", "", ...name),
      html("td", "", ...resultsBar(figures)),
      html("td", "", ...accuracyBar(figures, noun)),
      html("td", "", markCounts(figures), html("div", "faint", `in ${counted(figures.moves, "move")}`)),
    ),
  );
  return html("table", "", html("thead", "", html("tr", "", ...headings)), html("tbody", "", ...body));
}

/** @param {PlayerReport["by_opening"]} openings @param {number} most */
function openingsTable(openings, most) {
  const table = figuresTable(
    openings.slice(0, most).map((row) => {
      const side = html("span", `side ${row.color}`);
      side.title = `With ${capital(row.color)}`;
      return [[side, ` ${row.name ?? "No named opening"}`], row];
    }),
  );
  const holder = html("div", "", table);
  const showAll = () => holder.replaceWith(openingsTable(openings, Infinity));
  if (openings.length > most) holder.append(button("control", showAll, `Show all ${openings.length}`));
  return holder;
}

/** One column for each period, as high as its accuracy. @param {PlayerReport["trend"]} periods */
function trendChart(periods) {
  const columns = periods.map(({ name, accuracy, accuracy_count, wins, draws, losses }) => {
    const fill = html("span", "fill");
    fill.style.height = `${(accuracy ?? 0) * 1.2}px`;
    const labels = [html("span", "", name), html("span", "faint", counted(accuracy_count, "game"))];
    const results = html("span", "faint", `+${wins} =${draws} −${losses}`);
    return html("li", "", html("b", "", rounded(accuracy, "%")), fill, ...labels, results);
  });
  const chart = html("ol", "columns", ...columns);
  chart.tabIndex = 0; // It may scroll.
  return chart;
}

/** @param {ReportedGame} game */
function gameText({ game, color, opponent, date }) {
  return dotted(`#${game} against ${opponent ?? capital(other(color))}`, date);
}

/** A way to a game, if the page has it. @param {ReportedGame} game @param {number} ply @param {Child[]} children */
function gameLink({ index }, ply, ...children) {
  return library[index] ? button("link", () => goToGame(index, ply), ...children) : html("div", "link", ...children);
}

/** @param {ReportedGame} game */
function worstGame(game) {
  const figure = html("span", "", html("b", "", rounded(game.accuracy, "%")), html("span", "faint", ` in ${counted(game.moves, "move")}`));
  const side = html("span", `side ${game.color}`);
  return gameLink(game, 0, side, html("span", "name", gameText(game)), html("span", "", resultOf(game)), figure);
}

/** @param {ReportedMove} move */
function worstMove(move) {
  const board = svg("svg", { class: "board", role: "img", "aria-label": "The board before the move" });
  drawBoard(board, { board: readBoard(move.fen), bottom: move.color, arrows: [{ uci: move.uci, tone: move.mark }] });
  const played = moveNumber({ mover: move.color, number: move.number }) + move.san + MARKS[move.mark].glyph;
  return gameLink(
    move,
    move.ply,
    board,
    html("b", move.mark, played),
    html("div", "", `${scoreText(move.before)} → ${scoreText(move.after)}`),
    html("div", "", move.best ? `${move.best} was best` : ""),
    html("div", "name faint", gameText(move)),
  );
}

/** @param {PlayerReport} report */
function drawReport(report) {
  const { games, wins, draws, losses, by_color, by_phase, by_clock, trend } = report;
  const finished = wins + draws + losses;
  const sidesOnPage = library.reduce((sum, { sides }) => sum + sides.length, 0);
  const leftOut = dotted(
    report.unscored > 0 && `${counted(report.unscored, "game")} without scores left out`,
    games > sidesOnPage && `only the first ${counted(library.length, "game")} can be opened here`,
  );
  const heading = html("header", "", html("h1", "", html("span", "name", report.players.join(", ") || "Report")));
  if (library.some(({ hasTasks }) => hasTasks)) heading.append(button("control main", practiseAll, "Practise my mistakes"));
  const tiles = html(
    "div",
    "tiles",
    figureTile(`${games}`, games === 1 ? "game" : "games"),
    figureTile(rounded(finished ? (100 * (wins + draws / 2)) / finished : null, "%"), `score: +${wins} =${draws} −${losses}`),
    figureTile(rounded(report.accuracy, "%"), `accuracy in ${counted(report.accuracy_count, "game")}`),
    figureTile(`${report.blunders}`, `blunders in ${counted(report.moves, "move")}`),
  );

  const sections = [
    reportSection("By colour", "", figuresTable(SIDES.map((side) => [[capital(side)], by_color[side]]))),
    reportSection("By phase", "", figuresTable(PHASES.map((phase) => [[capital(phase)], by_phase[phase]]))),
    reportSection("By opening", "", openingsTable(report.by_opening, OPENINGS_SHOWN)),
    by_clock.length > 0 && reportSection("By time left", "", figuresTable(by_clock.map((row) => [[row.name], row]), "move")),
    trend.length > 0 && reportSection("Accuracy over time", "", trendChart(trend)),
    report.worst_games.length > 0 && reportSection("Worst games", "games", ...report.worst_games.map(worstGame)),
    report.worst_moves.length > 0 &&
      reportSection("Worst moves", "wide", html("div", "diagrams", ...report.worst_moves.map(worstMove))),
  ].filter((section) => section !== false);
  byId("report").replaceChildren(heading, html("p", "faint", leftOut), tiles, html("div", "sections", ...sections));
}
