import type { Summary } from '../../engine/tournaments/summary.ts';
import { roleMention, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';

export function prizeLine(t: Translator, { prize }: Summary, winner: string | null = null): string | null {
  if (!prize) return null;
  return t(`prize.${prize.state}`, {
    role: roleMention(prize.role),
    named: Boolean(winner),
    winner: safeName(t, winner ?? ''),
  });
}
