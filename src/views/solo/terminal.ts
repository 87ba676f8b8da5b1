import type { SoloOutcome } from '../../engine/solo/outcome.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { stillOpen } from '../progress.ts';
import { refusalWords } from '../refusal-words.ts';
import { lines, livesLeft } from '../text.ts';
import type { Translator } from '../translator.ts';
import { practiceNote } from './card.ts';
import { headline } from './headline.ts';

const unmarked = (markdown: string): string => markdown.replace(/\*\*|`/g, '');

export const terminalPrompt = (t: Translator, { progress }: SoloOutcome): string =>
  t('terminal.askGuess', livesLeft(progress.livesLeft));

export const terminalRefusal = (t: Translator, refusal: Refusal): string =>
  unmarked(refusalWords(t, refusal));

export function terminalOutcome(t: Translator, outcome: SoloOutcome): string {
  const { event, progress, score } = outcome;
  const open = progress.state === 'playing' && progress.count > 0 ? progress.open : null;
  return unmarked(
    lines(
      headline(t, outcome) + (open ? `. ${stillOpen(t, open)}` : ''),
      event === 'started' && progress.setup.liar && t('solo.mayLie'),
      event === 'started' && practiceNote(t, progress.setup),
      score && t('terminal.score', { highScore: score.highScore, points: score.totalPoints }),
    ),
  );
}
