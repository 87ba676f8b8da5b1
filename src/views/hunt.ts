import type { Share } from '../rules/hunt.ts';
import type { Range } from '../rules/range.ts';
import { bar, stillOpen } from './progress.ts';
import { dotted, lines, safeName } from './text.ts';
import type { Translator } from './translator.ts';

/** More would not fit a phone's screen. */
const NAMED_SHARES = 4;

/** What a card shows of a number that many are hunting. */
export const huntLines = (t: Translator, whole: Range, open: Range): string =>
  lines(bar(whole, open), stillOpen(t, open));

export function shareLines(t: Translator, shares: (Share & { isSeasonFull?: boolean })[]): string | null {
  if (shares.length === 0) return null;
  const named = shares.slice(0, NAMED_SHARES);
  const rest = shares.slice(NAMED_SHARES);
  const line = ({ name, points, isSeasonFull }: (typeof shares)[number]): string =>
    dotted(t('hunt.share', { name: safeName(t, name), points }), isSeasonFull && t('season.fullMark'));
  const restPoints = rest.reduce((sum, { points }) => sum + points, 0);
  return lines(
    ...named.map(line),
    rest.length > 0 && t('hunt.moreShares', { count: rest.length, points: restPoints }),
  );
}
