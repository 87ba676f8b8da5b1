import type { DuelSummary } from '../../engine/duels/summary.ts';
import { dotted } from '../text.ts';
import { stageName } from '../tournaments/knockout.ts';
import type { Translator } from '../translator.ts';
export function duelTitle(t: Translator, { knockout }: DuelSummary): string {
  if (!knockout) return t('duel.title');
  return dotted(`⚔️ ${stageName(t, knockout.roundsLeft)}`, knockout.replay && t('knockout.replay'));
}
