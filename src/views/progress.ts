import type { Progress, Turn } from '../rules/game/game.ts';
import { type Range, sizeOf } from '../rules/range.ts';
import { ARROWS, guesses, lines, livesLeft, span, verdict } from './text.ts';

// These keep each row to one line on a narrow phone.
const MOST_HEARTS = 12;
const BAR_CELLS = 10;
const SHOWN_GUESSES = 12;

// Grey, not black, for what is spent: black vanishes on the dark theme.
function hearts({ setup, livesLeft: left }: Progress): string {
  if (!Number.isFinite(left)) return '❤️ × ∞';
  return setup.lives > MOST_HEARTS ? `❤️ × ${left}` : '❤️'.repeat(left) + '🩶'.repeat(setup.lives - left);
}

function bar(whole: Range, open: Range): string {
  const cells = Math.min(BAR_CELLS, sizeOf(whole));
  const cellOf = (value: number): number => Math.floor(((value - whole.min) * cells) / sizeOf(whole));
  const [first, last] = [cellOf(open.min), cellOf(open.max)];
  return '▫️'.repeat(first) + '🟦'.repeat(last - first + 1) + '▫️'.repeat(cells - 1 - last);
}

function history({ history: turns, count }: Progress): string | null {
  if (count === 0) return null;
  const shown = turns.slice(-SHOWN_GUESSES).map(({ guess, answer }) => `${guess}\u00a0${ARROWS[answer]}`);
  return count > shown.length ? `… ${shown.join(' · ')} (${guesses(count)})` : shown.join(' · ');
}

export const stillOpen = (open: Range): string => `Still open: **${span(open)}**`;

/** The body of a card: hearts, the open range, and the guesses so far. */
export function progressLines(progress: Progress): string {
  const open = progress.state === 'playing' ? progress.open : null;
  return lines(
    hearts(progress),
    open && bar(progress.setup, open),
    open && stillOpen(open),
    history(progress),
  );
}

/** The first line of the reply to any guess that is given a verdict. */
export function verdictLine(
  turn: Turn,
  { state, count, livesLeft: left }: Progress,
  secret?: number,
): string {
  if (state === 'won') return `🎉 **${verdict(turn)}!**\nFound **in ${guesses(count)}**, ${livesLeft(left)}.`;
  const arrow = ARROWS[turn.answer];
  if (state === 'lost') {
    const reveal = secret === undefined ? '' : `: **the number was ${secret}**`;
    return `${arrow} **${verdict(turn)}.** That was your last life${reveal}.`;
  }
  const rest = Number.isFinite(left) ? livesLeft(left) : `${guesses(count)} so far, ${livesLeft(left)}`;
  return `${arrow} **${verdict(turn)}. ${rest}.**`;
}
