import { isRankedRange } from '../scoring/points.ts';
import type { Entrant } from './entrant.ts';
import type { Judging, Over, Tournament } from './tournament.ts';

const GUESSERS_FOR_A_TITLE = 3;

/** Closes a tournament that is being judged, given its two best entrants. */
export function declareResult(tournament: Tournament<Judging>, leaders: Entrant[]): Tournament<Over> {
  const placed = tournament.stage.endedEarly ? [] : leaders.filter(({ scored }) => scored);
  const titled = isRankedRange(tournament.setup) && tournament.guessers >= GUESSERS_FOR_A_TITLE;
  const champion = placed[0] ? { user: placed[0].user, titled } : null;
  const winner = placed.find(({ user }) => user !== tournament.host)?.user ?? null;
  const prize: Tournament['prize'] =
    tournament.prize?.state === 'offered'
      ? { ...tournament.prize, winner, state: winner ? 'due' : 'unclaimed' }
      : tournament.prize;
  return { ...tournament, stage: { ...tournament.stage, phase: 'over', champion }, prize };
}
