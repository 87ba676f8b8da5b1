import type { Progress } from '../rules/game/game.ts';
import { openNumbersOf } from '../rules/game/liar.ts';
import type { Share } from '../rules/hunt.ts';
import { type Answer, type Range, sizeOf, type Turn } from '../rules/range.ts';
import { ARROWS, joinWithDots, lines, livesLeft, safeName } from './text.ts';
import type { Translator } from './translator.ts';

// These keep each row to one line on a narrow phone.
const MOST_HEARTS = 8;
const BAR_CELLS = 10;
const SHOWN_GUESSES = 12;
/** Discord trims a line that is truly empty. */
const EMPTY_LINE = '\u200b';

// Grey, not black, for what is spent: black vanishes on the dark theme.
function hearts(lives: number, left: number): string {
  return !Number.isFinite(left) || lives > MOST_HEARTS ? '❤️' : '❤️'.repeat(left) + '🩶'.repeat(lives - left);
}

export const livesLine = (
  t: Translator,
  { settings, livesLeft: left }: Pick<Progress, 'settings' | 'livesLeft'>,
): string => `${hearts(settings.lives, left)} ${t('guess.livesLeft', livesLeft(left))}`;

function bar(whole: Range, open: Range): string {
  const cells = Math.min(BAR_CELLS, sizeOf(whole));
  const cellOf = (value: number): number => Math.floor(((value - whole.min) * cells) / sizeOf(whole));
  const first = cellOf(open.min);
  const last = cellOf(open.max);
  return '▫️'.repeat(first) + '🟦'.repeat(last - first + 1) + '▫️'.repeat(cells - 1 - last);
}

/** A hint in a list of them. It is in words, since an arrow beside a number can be read both ways. */
export const hintMark = (t: Translator, { guess, answer }: Turn): string =>
  (answer === 'right'
    ? `${ARROWS.right} ${t.number(guess)}`
    : t('guess.mark', { guess, hint: answer })
  ).replaceAll(' ', '\u00a0');

export function historyLine(t: Translator, { history, count }: Progress): string | null {
  const shown = history.slice(-SHOWN_GUESSES).map((turn) => hintMark(t, turn));
  return joinWithDots(count > shown.length && '…', ...shown) || null;
}

export const stillOpen = (t: Translator, open: Range): string =>
  open.min === open.max ? t('guess.oneStillOpen', { number: open.min }) : t('guess.stillOpen', open);

export const tapHint = (t: Translator): string => t('guess.tapNumber', { guess: t.command('guess n') });

/** The remaining range or, before the first guess, how to play. */
const openLine = (t: Translator, { open, settings, count }: Progress): string =>
  count === 0 ? tapHint(t) : stillOpen(t, open ?? settings);

/** The body of a live card. It is always two lines, so that the pad under it holds still. */
export function progressLines(t: Translator, progress: Progress): string {
  const { settings, open, history, count } = progress;
  if (open) return lines(bar(settings, open), openLine(t, progress));
  return count === 0 ? lines(t('solo.mayLie'), tapHint(t)) : openNumberLines(t, settings, history);
}

export const missLine = (t: Translator, guess: number, hint: Answer): string =>
  t('guess.missed', { guess, hint });

export const livesAtWin = (t: Translator, progress: Progress): string =>
  `❤️ ${t('guess.livesLeft', livesLeft(progress.livesLeft))}`;

/** The first line of the reply to any guess that is given a verdict. */
export function verdictLine(
  t: Translator,
  { guess, answer: hint }: Turn,
  progress: Progress,
  secret?: number,
): string {
  if (progress.state === 'won')
    return lines(t('guess.won', { guess, guesses: progress.count }), livesAtWin(t, progress));
  if (progress.state !== 'lost')
    return progress.settings.liar ? t('guess.claimed', { guess, hint }) : missLine(t, guess, hint);
  return secret === undefined
    ? t('guess.lost', { guess, hint })
    : t('guess.lostAndRevealed', { guess, hint, secret });
}

const runOf = (t: Translator, run: Range): string =>
  run.min === run.max ? t('leads.number', { number: run.min }) : t('leads.run', run);

/** What hints leave open when one of them may be false, in two lines. It is worked out from the hints alone. */
export function openNumberLines(t: Translator, range: Range, history: Turn[]): string {
  const { ifAllTrue, ifOneLied } = openNumbersOf(range, history);
  const numbers = t.list(
    ifOneLied.map((run) => runOf(t, run)),
    'commas',
  );
  if (!ifAllTrue) return lines(t('leads.contradiction'), t('leads.left', { numbers }));
  if (history.length === 0) return lines(stillOpen(t, ifAllTrue), EMPTY_LINE);
  return lines(
    t('leads.ifAllTrue', { numbers: runOf(t, ifAllTrue) }),
    ifOneLied.length > 0 ? t('leads.ifOneLied', { numbers }) : EMPTY_LINE,
  );
}

/** How many scorers are named. More would not fit a phone's screen. */
const NAMED_SHARES = 4;

/** What a card shows of a number that many are hunting. */
export const huntLines = (t: Translator, whole: Range, open: Range): string =>
  lines(bar(whole, open), stillOpen(t, open));

export function shareLines(t: Translator, shares: (Share & { isSeasonFull?: boolean })[]): string | null {
  if (shares.length === 0) return null;
  const named = shares.slice(0, NAMED_SHARES);
  const rest = shares.slice(NAMED_SHARES);
  const line = ({ name, points, isSeasonFull }: (typeof shares)[number]): string =>
    joinWithDots(t('hunt.share', { name: safeName(t, name), points }), isSeasonFull && t('season.fullMark'));
  const restPoints = rest.reduce((sum, { points }) => sum + points, 0);
  return lines(
    ...named.map(line),
    rest.length > 0 && t('hunt.moreShares', { count: rest.length, points: restPoints }),
  );
}
