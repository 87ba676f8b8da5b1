/** Hangul fillers are among the ignorable ones. The braille blank and the null notehead are only drawn empty. */
const VISIBLE = /[^\s\p{Cc}\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\ufffc\u{1d159}]/u;
const LINE_BREAKS_AND_CONTROLS = /[\p{Cc}\p{Zl}\p{Zp}]+/gu;
/** The blocks that Unicode keeps for scripts written from right to left. */
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** Combining marks that stack on one letter. An invisible character between them does not end the run. */
const RUN_OF_MARKS = /[\p{M}\p{Cf}]+/gu;
/** Burmese, Tibetan and pointed Hebrew put this many on one letter. */
const MOST_MARKS = 5;
/** The marks that any script may borrow, of which Vietnamese and Greek need the most. */
const MOST_ACCENTS = 3;
const ACCENT = /\p{Script=Inherited}/u;

export const isBlank = (name: string): boolean => !VISIBLE.test(name);

function withFewerMarks(run: string): string {
  let marks = 0;
  return run.replace(/\p{M}/gu, (mark) => {
    marks += 1;
    return marks <= (ACCENT.test(mark) ? MOST_ACCENTS : MOST_MARKS) ? mark : '';
  });
}

/** Keeps a name from breaking, reordering or overprinting its line. An ordinary name comes back unchanged. */
export function isolated(name: string): string {
  const tamed = name
    .replace(/\p{Bidi_Control}/gu, '')
    .replace(LINE_BREAKS_AND_CONTROLS, ' ')
    .replace(RUN_OF_MARKS, withFewerMarks);
  return RIGHT_TO_LEFT.test(tamed) ? `\u2068${tamed}\u2069` : tamed;
}
