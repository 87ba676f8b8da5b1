import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { stillOpen } from '../progress.ts';
import { refusalWords } from '../refusal-words.ts';
import { count, lines, livesLeft } from '../text.ts';
import { headline } from './headline.ts';

const unmarked = (markdown: string): string => markdown.replace(/\*\*|`/g, '');

export const TERMINAL = {
  welcome: lines(
    'Welcome to guess the number!',
    'Type a guess and press Enter, and I will say which way to go. A miss costs a life.',
    'Type exit to give up. Ctrl-D leaves, and keeps the game for next time.',
    '',
  ),
  ask: {
    min: (usual: number): string => `Lowest number [${usual}]: `,
    max: (usual: number): string => `Highest number [${usual}]: `,
    lives: (usual: number): string => `Lives, or 0 for unlimited [${usual}]: `,
  },
  askAgain: 'Play again? [Y/n] ',
  isNo: (answer: string): boolean => /^\s*(n|exit|q)/i.test(answer),
  resumed: 'Carrying on with your saved game.',
  replaced: 'Your saved game had other settings, so it makes way for this one.',
  saved: 'Your game is saved. Bye!',
  prompt: ({ progress }: SoloOutcome): string => `(${livesLeft(progress.livesLeft)}) Your guess: `,
};

export const terminalRefusal = (refusal: Refusal): string =>
  unmarked(refusalWords(refusal, (command) => command));

export function terminalOutcome(outcome: SoloOutcome): string {
  const { progress, score } = outcome;
  const open = progress.state === 'playing' && progress.count > 0 ? progress.open : null;
  return unmarked(
    lines(
      headline(outcome) + (open ? ` ${stillOpen(open)}` : ''),
      score && `High score: ${score.highScore} · ${count(score.totalPoints, 'point')} in all`,
    ),
  );
}
