// A worksheet: one HTML page with no script, which prints six diagrams to a sheet of A4 or Letter.
import { Overflow } from "../base/errors.ts";
import { grouped, MAX_SHEET_DIAGRAMS } from "../base/limits.ts";
import { shortened } from "../base/printable.ts";
import { type Scene, turnWords } from "./scene.ts";
import { drawInlineSvg, escaped } from "./svg.ts";
import { allPieceDefinitions } from "./svg_pieces.ts";

const DIAGRAMS_A_PAGE = 6;
const LONGEST_TITLE = 120;

const STYLE = `
@page { margin: 12mm }
body { font: 11pt/1.3 sans-serif; color: #111; max-width: 186mm; margin: 0 auto }
section { break-after: page }
section:last-of-type { break-after: auto }
.page { display: grid; grid-template-columns: 1fr 1fr; column-gap: 8mm }
figure { margin: 0; height: 83mm; break-inside: avoid; min-width: 0 }
figure svg { display: block; width: 69mm; height: 69mm; margin: 0 auto }
figcaption { text-align: center; height: 13mm; overflow: hidden; overflow-wrap: anywhere }
figcaption small { display: block; font-size: 8.5pt; line-height: 1.25 }
ol { columns: 2; column-gap: 4mm; padding: 0 }
li { margin: 0 0 2mm 13mm; break-inside: avoid; padding-left: 2mm; overflow-wrap: anywhere }
li::marker { font-weight: bold }
@media screen { section { margin: 8mm 0 } }
`;

/** The diagrams shrink to leave room for two lines of title. */
const TITLE_STYLE =
  `h1 { grid-column: 1 / -1; margin: 0; height: 11mm; font-size: 13pt; line-height: 1.15;
  text-align: center; overflow: hidden; overflow-wrap: anywhere }
figure { height: 79mm }
figure svg { width: 65mm; height: 65mm }
`;

/** A fixed element stays in view on a screen, and is printed at the foot of every page. */
const cutNotice = (): string =>
  `<p role="alert" style="position:fixed;left:0;right:0;bottom:0;margin:0;` +
  `border:1px solid;background:#fff;color:#b00;font-weight:bold;text-align:center">` +
  `This sheet is incomplete: it was cut at the limit of ` +
  `${grouped(MAX_SHEET_DIAGRAMS)} diagrams.</p>\n`;

/** Gives the page's text piece by piece, so that only the answers are held. */
export class Sheet {
  readonly #answers: string[] = [];
  readonly #title: string;
  readonly #heading: string;
  #count = 0;
  #isCut = false;

  constructor(title: string = "") {
    // Named entities keep the title readable in the page's source.
    this.#title = escaped(shortened(title.trim(), LONGEST_TITLE))
      .replaceAll("&#60;", "&lt;").replaceAll("&#62;", "&gt;").replaceAll("&#38;", "&amp;");
    this.#heading = this.#title && `<h1>${this.#title}</h1>\n`;
  }

  open(): string {
    return `<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n` +
      `<meta name="viewport" content="width=device-width">\n` +
      `<title>${this.#title || "Worksheet"}</title>\n` +
      `<style>${STYLE}${this.#title && TITLE_STYLE}</style>\n</head>\n<body>\n` +
      `<svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>\n` +
      `${allPieceDefinitions().join("\n")}\n</defs></svg>\n`;
  }

  add(scene: Scene, caption: string, answer: string | undefined): string {
    if (this.#count >= MAX_SHEET_DIAGRAMS) {
      this.#isCut = true;
      throw new Overflow(`a sheet may have at most ${grouped(MAX_SHEET_DIAGRAMS)} diagrams`);
    }
    const place = this.#count++ % DIAGRAMS_A_PAGE;
    if (answer !== undefined) {
      this.#answers.push(`<li value="${this.#count}">${escaped(answer)}</li>\n`);
    }
    return `${place === 0 ? `<section class="page">\n${this.#heading}` : ""}<figure>\n` +
      `${drawInlineSvg(scene)}<figcaption><b>${this.#count}.</b> ${turnWords(scene)}` +
      `<small>${escaped(caption)}</small></figcaption>\n</figure>\n` +
      (place === DIAGRAMS_A_PAGE - 1 ? "</section>\n" : "");
  }

  close(): string {
    let end = this.#count % DIAGRAMS_A_PAGE === 0 ? "" : "</section>\n";
    if (this.#answers.length > 0) {
      const list = `<ol>\n${this.#answers.join("")}</ol>\n`;
      end += `<section>\n${this.#heading}<h2>Answers</h2>\n${list}</section>\n`;
    }
    return `${end}${this.#isCut ? cutNotice() : ""}</body>\n</html>\n`;
  }
}
