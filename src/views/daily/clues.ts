import { type Clue, lieAmong } from '../../rules/daily/puzzle.ts';
import { lines } from '../text.ts';
import type { Translator } from '../translator.ts';

/** The lie is marked once the number is known. */
export function clueLines(t: Translator, clues: Clue[], secret: number | undefined): string {
  const lie = secret === undefined ? null : lieAmong(clues, secret);
  return lines(
    lie === null ? t('daily.oneIsALie') : t('daily.lieWas', { number: lie + 1 }),
    ...clues.map(({ kind, value, upTo = value }, index) => {
      const words = t(`clue.${kind}`, { value, upTo });
      return `${index + 1}. ${index === lie ? `~~${words}~~` : words}`;
    }),
  );
}
