// A slow move generator that shares nothing with the engine: it names each game where a rule
// differs, copies the board at every jump, and lists every route.
const DIAGONAL = [[1, 1], [-1, 1], [1, -1], [-1, -1]];
const STRAIGHT = [[1, 0], [-1, 0], [0, 1], [0, -1]];

const key = ([file, rank]) => "abcdefghijkl"[file] + (rank + 1);
const add = ([file, rank], [right, up]) => [file + right, rank + up];

function compare(one, other) {
  const at = one.findIndex((value, index) => value !== other[index]);
  return at < 0 ? 0 : one[at] - other[at];
}

/** `pieces` maps squares such as "c3" to w, b, W or B. Moves come back as "from to victims". */
export function referenceMoves(game, size, pieces, side) {
  const is = (...games) => games.includes(game);
  const ahead = side === "w" ? 1 : -1;
  const flies = !is("english", "italian", "contest");
  const onBoard = (square) => square.every((value) => value >= 0 && value < size);
  const isKing = (name) => pieces[name] < "a";
  const moveSteps = is("turkish") ? STRAIGHT : DIAGONAL;
  const jumpSteps = is("frisian")
    ? [...DIAGONAL, ...STRAIGHT.map(([x, y]) => [2 * x, 2 * y])]
    : moveSteps;
  const menGoBack = !is("english", "italian", "spanish", "czech", "thai", "turkish");

  function freeRun(board, from, step, far) {
    const next = add(from, step);
    if (!onBoard(next) || board[key(next)]) return [];
    return far ? [next, ...freeRun(board, next, step, far)] : [next];
  }

  function routes(board, at, king, last) {
    return jumpSteps.flatMap((step) => {
      if (!king && !menGoBack && step[1] === -ahead) return [];
      if (is("turkish") && last && step[0] === -last[0] && step[1] === -last[1]) return [];
      const approach = king && flies ? freeRun(board, at, step, true) : [];
      const victim = add(approach.at(-1) ?? at, step), piece = board[key(victim)];
      if (!onBoard(victim) || !/[wb]/i.test(piece ?? "") || piece.toLowerCase() === side) return [];
      if (is("italian") && !king && piece < "a") return [];
      const after = { ...board, [key(victim)]: is("thai", "turkish") ? undefined : "x" };
      const landings = freeRun(board, victim, step, king && flies && !is("thai"));
      const onward = landings.flatMap((landing) =>
        routes(
          after,
          landing,
          king || (is("russian") && landing[1] === (ahead > 0 ? size - 1 : 0)),
          step,
        )
      );
      const endings = onward.length > 0
        ? onward
        : landings.map((to) => ({ to: key(to), victims: [] }));
      return endings.map(({ to, victims }) => ({ to, victims: [key(victim), ...victims] }));
    });
  }

  function merit({ from, victims }) {
    const kings = victims.filter(isKing).length;
    if (is("italian")) {
      return [
        victims.length,
        +isKing(from),
        kings,
        ...victims.map((name) => +isKing(name)),
      ];
    }
    if (is("spanish")) return [victims.length, kings];
    if (is("czech")) return [+isKing(from)];
    if (is("frisian")) return [victims.length + kings, -kings, +isKing(from)];
    return is("brazilian", "international", "canadian", "turkish") ? [victims.length] : [];
  }

  const own = Object.keys(pieces).filter((name) => pieces[name].toLowerCase() === side)
    .map((from) => ({ from, at: [from.charCodeAt(0) - 97, Number(from.slice(1)) - 1] }));
  const captures = own.flatMap(({ from, at }) =>
    routes({ ...pieces, [from]: undefined }, at, isKing(from)).map((route) => ({ from, ...route }))
  );
  const best = captures.map(merit).sort(compare).at(-1);
  const moves = best
    ? captures.filter((move) => compare(merit(move), best) === 0)
    : own.flatMap(({ from, at }) =>
      moveSteps.filter((step) => isKing(from) || step[1] !== -ahead)
        .flatMap((step) => freeRun(pieces, at, step, isKing(from) && flies))
        .map((to) => ({ from, to: key(to), victims: [] }))
    );
  return [...new Set(moves.map(({ from, to, victims }) => `${from} ${to} ${victims.toSorted()}`))]
    .sort();
}
