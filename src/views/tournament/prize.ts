import type { Rerolled } from '../../engine/tournament/awards.ts';
import type { Summary } from '../../engine/tournament/summary.ts';
import type { Person } from '../../rules/hunt.ts';
import type { PrizeState } from '../../rules/tournament/result.ts';
import type { Message } from '../message.ts';
import { lines, roleMention, safeName, safeReward, userMention } from '../text.ts';
import type { Translator } from '../translator.ts';

function prizeLine(t: Translator, role: string, state: PrizeState, winner: string): string {
  const facts = { role: roleMention(role), named: winner !== '', winner };
  if (state === 'offered' || state === 'due' || state === 'granted' || state === 'unclaimed')
    return t(`prize.${state}`, facts);
  return t('prize.failed', { ...facts, cause: t(`role.cause.${state}`) });
}

function rewardLine(t: Translator, tournament: Summary, winners: string | null): string | null {
  const { reward, isAwarded } = tournament;
  if (reward === null) return null;
  const text = safeReward(reward);
  if (tournament.isRunning)
    return t(tournament.prizeRole ? 'reward.plain' : 'reward.offered', { reward: text });
  if (!isAwarded) return t('reward.unclaimed', { reward: text });
  return winners ? t('reward.won', { reward: text, winners }) : t('reward.plain', { reward: text });
}

/** What there is to win, and who has won it where that is known. */
export function prizeLines(t: Translator, tournament: Summary, winners: Person[] = []): string | null {
  const { prizeRole, prizeState } = tournament;
  const names = t.list(winners.map(({ name }) => safeName(t, name)));
  const prize = prizeRole && prizeLine(t, prizeRole, prizeState, names);
  const places =
    tournament.isRunning &&
    tournament.winners > 1 &&
    t('tournament.winners', { winners: tournament.winners });
  return lines(prize, rewardLine(t, tournament, names || null), places) || null;
}

export function rerollMessage(t: Translator, { tournament, from, to }: Rerolled): Message {
  const { prizeRole, reward } = tournament;
  return {
    content: lines(
      t('reroll.done', { from: safeName(t, from ?? ''), to: safeName(t, to.name) }),
      prizeRole && t('reroll.prize', { role: roleMention(prizeRole) }),
      reward && t('reward.plain', { reward: safeReward(reward) }),
      t('standings.congratulations', { winners: userMention(to.user) }),
    ),
    pings: { users: [to.user] },
  };
}
