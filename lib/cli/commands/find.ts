import { isDoubleCheck, sidesInCheck } from "../../chess/check.ts";
import type { ChessState } from "../../chess/state.ts";
import { isCheckmate, isStalemate } from "../../chess/status.ts";
import { mostCaptures } from "../../draughts/longest_capture.ts";
import type { DraughtsState } from "../../draughts/state.ts";
import { CHESS_READERS } from "../../formats/chess_readers.ts";
import { DRAUGHTS_READERS } from "../../formats/draughts_readers.ts";
import type { RecordInfo } from "../../formats/reading.ts";
import { NEGATIVE, SUCCESS, UsageFailure } from "../failure.ts";
import { readPositions } from "../positions.ts";
import { RecordWriter } from "../record_writer.ts";
import type { Run } from "../run.ts";

type Test<State> = (state: State) => boolean;

const CHESS_TESTS: Readonly<Record<string, Test<ChessState>>> = {
  check: (state) => sidesInCheck(state) !== 0,
  "double-check": isDoubleCheck,
  mate: isCheckmate,
  stalemate: isStalemate,
};

function allOf<State>(tests: Test<State>[]): Test<State> {
  return tests.reduce((earlier, test) => (state) => earlier(state) && test(state), () => true);
}

export function run(run: Run): number {
  const { args, output } = run;
  const chessTests = Object.keys(CHESS_TESTS).filter((flag) => args.has(flag)).map((flag) =>
    CHESS_TESTS[flag]
  );
  const minCaptures = args.integer("min-captures", 0, 999);
  if ((chessTests.length === 0) === (minCaptures === undefined)) {
    throw new UsageFailure(
      "give tests for chess (--check, --double-check, --mate, --stalemate) or for draughts (--min-captures N)",
    );
  }
  const inverts = args.has("invert"),
    onlyCounts = args.has("count"),
    takesPositions = args.has("positions");
  const writer = new RecordWriter(output);
  let matches = 0;
  /** The last record in which a position passed the tests. */
  let passedIndex = 0;

  function handler<State>(
    passes: Test<State>,
    writeFen: (state: State) => void,
  ): (state: State, record: RecordInfo) => void {
    return (state, record) => {
      if (!takesPositions) {
        if (passedIndex !== record.index && passes(state)) passedIndex = record.index;
      } else if (passes(state) !== inverts) {
        if (!onlyCounts) writeFen(state);
        matches++;
      }
    };
  }

  try {
    readPositions(run, {
      readers: chessTests.length > 0 ? CHESS_READERS : DRAUGHTS_READERS,
      // No move follows a mate, so only a game's last position can be one.
      plies: args.has("mate") && !(takesPositions && inverts) ? "last" : "all",
      chess: handler(allOf(chessTests), (state) => writer.chessFen(state)),
      draughts: handler(
        (state: DraughtsState) => mostCaptures(state) >= minCaptures!,
        (state) => writer.draughtsFen(state),
      ),
      endRecord(record) {
        if (takesPositions || (passedIndex === record.index) === inverts) return;
        if (!onlyCounts) writer.copy(record);
        matches++;
      },
    });
  } finally {
    writer.close();
  }
  if (onlyCounts) output.text(`${matches}\n`);
  return matches > 0 ? SUCCESS : NEGATIVE;
}
