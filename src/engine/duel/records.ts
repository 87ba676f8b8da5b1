import { type DuelMatch, endOf, nextDeadline, stepOf, withClockStarted } from '../../rules/duel/match.ts';
import { HOUR } from '../../rules/time.ts';
import { keys } from '../../store/keys.ts';
import { NO_ROLES, type RecordRules, type Showing, saveRecord } from '../features/saving.ts';
import { type Limit, useLimit } from '../limits.ts';
import type { TxContext } from '../services.ts';
import { reportToBracket } from '../tournament/match-results.ts';
import { withRatings } from './scoring.ts';

const NO_MENTION_FOR = HOUR;

export const duelRef = ({ id }: { id: string }) => ({ kind: 'duel', id }) as const;

export const duelRecord: RecordRules<'duel'> = {
  kind: 'duel',
  key: ({ place, id }) => keys.duel(place, id),
  deadline: nextDeadline,
  priority: () => 'live',
  cards: (match) => [
    { name: 'duel', channel: match.channel, isOver: endOf(match) !== null, step: stepOf(match) },
  ],
  refreshGap: 0,
  // The clock stays stopped if Discord refused the card, since nobody has seen that a move is due.
  onShown: (match, _card, at, isRefused) => (isRefused ? match : withClockStarted(match, at)),
  ...NO_ROLES,
};

export const mentionLimit = ({ place, players }: Pick<DuelMatch, 'place' | 'players'>): Limit => ({
  place,
  event: `mention-${players[1].user}`,
  user: players[0].user,
});

async function afterEnding(context: TxContext, match: DuelMatch): Promise<DuelMatch> {
  if (match.stage.phase === 'duel') return withRatings(context, match);
  if (match.mentions) await useLimit(context, mentionLimit(match), context.now + NO_MENTION_FOR);
  return match;
}

/** Also scores a duel that has just ended, and tells its knockout. */
export async function saveDuel(context: TxContext, given: DuelMatch, showing?: Showing): Promise<DuelMatch> {
  const before = await context.tx.get(duelRecord.key(given));
  const wasOn = before && endOf(before) === null;
  const match = wasOn && endOf(given) !== null ? await afterEnding(context, given) : given;
  await saveRecord(context, duelRecord, match, match, showing);
  if (wasOn) await reportToBracket(context, match);
  return match;
}
