// The JavaScript peers as whole programs: peer.ts fen | chess DEPTH FEN | english DEPTH
import { perft } from "chessops/debug";
import { chessopsPosition, rapidPerft } from "../peers.ts";

const [job, depth, fen] = Deno.args;
if (job === "english") console.log(String(rapidPerft(Number(depth))));
else if (job === "chess") console.log(String(perft(chessopsPosition(fen), Number(depth))));
else {
  let index = 0, unfinished = "";
  for await (const text of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop()!;
    const verdicts = lines.map(chessopsPosition)
      .map((position) =>
        `Game #${++index}: ${position.isCheck() ? position.turn : "no"} king is in check.`
      );
    if (verdicts.length > 0) console.log(verdicts.join("\n"));
  }
}
