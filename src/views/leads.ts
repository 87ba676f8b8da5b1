import { leadsOf } from '../rules/game/leads.ts';
import type { Turn } from '../rules/game/turn.ts';
import type { Range } from '../rules/range.ts';
import { lines } from './text.ts';
import type { Translator } from './translator.ts';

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
