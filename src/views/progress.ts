import type { Progress } from '../rules/game/game.ts';
import { leadsOf } from '../rules/game/liar.ts';
import type { Turn } from '../rules/game/turn.ts';
import { type Range, sizeOf } from '../rules/range.ts';
import { ARROWS, lines, livesLeft } from './text.ts';
import type { Translator } from './translator.ts';

// These keep each row to one line on a narrow phone.
const MOST_HEARTS = 12;
const BAR_CELLS = 10;
const SHOWN_GUESSES = 12;

// Grey, not black, for what is spent: black vanishes on the dark theme.
function hearts({ setup, livesLeft: left }: Progress): string {
  if (!Number.isFinite(left)) return '❤️ × ∞';
  return setup.lives > MOST_HEARTS ? `❤️ × ${left}` : '❤️'.repeat(left) + '🩶'.repeat(setup.lives - left);
}

export function bar(whole: Range, open: Range): string {
  const cells = Math.min(BAR_CELLS, sizeOf(whole));
  const cellOf = (value: number): number => Math.floor(((value - whole.min) * cells) / sizeOf(whole));
  const first = cellOf(open.min);
  const last = cellOf(open.max);
  return '▫️'.repeat(first) + '🟦'.repeat(last - first + 1) + '▫️'.repeat(cells - 1 - last);
}

export const hintMark = (t: Translator, { guess, answer }: Turn): string =>
  `${t.number(guess)}\u00a0${ARROWS[answer]}`;

function history(t: Translator, { history: turns, count }: Progress): string | null {
  if (count === 0) return null;
  const shown = turns.slice(-SHOWN_GUESSES).map((turn) => hintMark(t, turn));
  return count > shown.length
    ? `… ${shown.join(' · ')} (${t('common.guesses', { guesses: count })})`
    : shown.join(' · ');
}

export const stillOpen = (t: Translator, open: Range): string =>
  open.min === open.max ? t('guess.oneStillOpen', { number: open.min }) : t('guess.stillOpen', open);

/** The body of a card: hearts, the open range, and the guesses so far. */
export function progressLines(t: Translator, progress: Progress): string {
  const open = progress.state === 'playing' ? progress.open : null;
  return lines(
    hearts(progress),
    open && bar(progress.setup, open),
    open && stillOpen(t, open),
    progress.state === 'playing' && progress.setup.liar && leadLines(t, progress.setup, progress.history),
    history(t, progress),
  );
}

/** The first line of the reply to any guess that is given a verdict. */
export function verdictLine(
  t: Translator,
  { guess, answer }: Turn,
  progress: Pick<Progress, 'state' | 'count' | 'livesLeft'>,
  secret?: number,
): string {
  const { state, count: guesses } = progress;
  const { lives, unlimited } = livesLeft(progress.livesLeft);
  if (state === 'won') return t(unlimited ? 'guess.wonUnlimited' : 'guess.won', { guess, guesses, lives });
  const arrow = ARROWS[answer];
  const miss = { guess, hint: answer, guesses, lives };
  if (state !== 'lost') return `${arrow} ${t(unlimited ? 'guess.missedUnlimited' : 'guess.missed', miss)}`;
  if (secret === undefined) return `${arrow} ${t('guess.lost', miss)}`;
  return `${arrow} ${t('guess.lostAndRevealed', { ...miss, secret })}`;
}

const runOf = (t: Translator, run: Range): string =>
  run.min === run.max ? t('leads.number', { number: run.min }) : t('leads.run', run);

/** What hints leave open when one of them may be false. It is worked out from the hints alone. */
export function leadLines(t: Translator, range: Range, history: Turn[]): string {
  const { ifAllTrue, ifOneLied } = leadsOf(range, history);
  const numbers = t.list(
    ifOneLied.map((run) => runOf(t, run)),
    'commas',
  );
  if (!ifAllTrue) return lines(t('leads.contradiction'), t('leads.left', { numbers }));
  if (history.length === 0) return t('leads.left', { numbers: runOf(t, ifAllTrue) });
  return lines(
    t('leads.ifAllTrue', { numbers: runOf(t, ifAllTrue) }),
    ifOneLied.length > 0 && t('leads.ifOneLied', { numbers }),
  );
}
