// A game as a tree of positions.

/**
 * @typedef {object} Step The start of a game, or one move and the position after it.
 * @property {number} id On the main line, this is the ply.
 * @property {Step | null} parent
 * @property {Step | null} next In the same line.
 * @property {Line[]} branches The other lines that go on from here.
 * @property {Line | null} line None on the main line.
 * @property {PlainMove | null} move
 * @property {ReviewedMove | null} review Only on the main line.
 * @property {Notes} notes
 * @property {Side} mover For the start, the side that is not to move.
 * @property {number} number
 * @property {Board} board
 * @property {string[]} path
 * @property {Eval | null} score
 * @typedef {object} Line
 * @property {StoredLine["kind"]} kind
 * @property {string[]} comments Those before its first move.
 * @property {Step[]} steps
 * @property {number} ply The move of the main line that it, or a line around it, replaces.
 * @property {number} depth How many lines are around it.
 */

/** The start and the main line, followed by the steps of all other lines. @param {Game} game */
function replay(game) {
  const [, turn, ...counters] = game.fen.split(" ");
  const number = counters.map(Number).findLast(Number.isInteger) ?? 1;
  /** @type {Step[]} */
  const steps = [{
    id: 0, parent: null, next: null, branches: [], line: null, move: null, review: null, notes: {},
    mover: turn === "b" ? "white" : "black",
    number: turn === "b" ? number : number - 1,
    board: readBoard(game.fen),
    path: [],
    score: game.start_eval,
  }];

  /** @param {Step} parent @param {PlainMove} move @param {Notes} notes @param {Line | null} line */
  function add(parent, move, notes, line) {
    const board = new Map(parent.board);
    const path = play(board, move);
    const mover = other(parent.mover);
    /** @type {Step} */
    const step = {
      id: steps.length, parent, next: null, branches: [], line, move, review: null, notes, mover, path,
      number: parent.number + (mover === "white" ? 1 : 0),
      board: notes.board ? readBoard(notes.board) : board,
      score: move.san.endsWith("#") ? { mate: 0 } : null,
    };
    if (parent.line === line) parent.next = step;
    line?.steps.push(step);
    steps.push(step);
    return step;
  }

  game.moves.forEach((move, index) => {
    const step = add(steps[index], move, game.notes[index + 1] ?? {}, null);
    step.review = move;
    step.score ??= move.eval;
  });
  for (const { from, kind, comments = [], moves } of game.lines) {
    const outer = steps[from].line;
    /** @type {Line} */
    const line = { kind, comments, steps: [], ply: outer?.ply ?? from + 1, depth: outer ? outer.depth + 1 : 0 };
    steps[from].branches.push(line);
    moves.reduce((parent, move) => add(parent, move, move, line), steps[from]);
  }
  return steps;
}

/** The lines that replace a move. @param {Step} step */
function alternatives(step) {
  return step.parent?.branches ?? [];
}

/** The review's line in place of a move of the main line. @param {Step} step */
function betterLine(step) {
  return step.review ? alternatives(step).find(({ kind }) => kind === "better") : undefined;
}

/** White's winning chances from 0 to 100, along the review's own curve. @param {Step} step */
function chancesOf({ score, mover }) {
  const [SLOPE, CAP] = [0.00368208, 1000];
  if (!score) return null;
  if ("mate" in score && score.mate === 0) return mover === "white" ? 100 : 0;
  const lead = "cp" in score ? score.cp : score.mate * CAP;
  return 100 / (1 + Math.exp(-SLOPE * Math.max(-CAP, Math.min(CAP, lead))));
}
