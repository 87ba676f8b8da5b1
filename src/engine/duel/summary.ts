import type { Seat } from '../../rules/duel/duel.ts';
import { type DuelMatch, type MatchStage, type Playing, seatOf } from '../../rules/duel/match.ts';
import { type PrivateView, type PublicView, privateView, publicView } from '../../rules/duel/view.ts';
import type { Context } from '../context.ts';
import { type LiveCard, liveCardOf } from '../features/cards.ts';
import { duelRecord } from './records.ts';

/** What anyone may know of a match. Until the end, it holds no secret and cannot tell a lie from the truth. */
export interface DuelSummary
  extends Pick<DuelMatch, 'id' | 'language' | 'players' | 'knockout' | 'mentions'> {
  stage:
    | Exclude<MatchStage, Playing>
    | ({ phase: 'duel'; view: PublicView } & Pick<Playing, 'isRated' | 'ratings'>);
}

export type PlayedDuel = Extract<DuelSummary['stage'], { phase: 'duel' }>;

export function duelSummary({ id, language, players, knockout, mentions, stage }: DuelMatch): DuelSummary {
  const known = { id, language, players, knockout, mentions };
  if (stage.phase !== 'duel') return { ...known, stage };
  const { isRated, ratings } = stage;
  return { ...known, stage: { phase: 'duel', view: publicView(stage.duel), isRated, ratings } };
}

export interface DuelOutcome {
  kind: 'duel';
  /** `posted` is a new match, whose card is the reply. `asked` is whether they really want to resign. */
  event: 'posted' | 'accepted' | 'first-guess' | 'moved' | 'shown' | 'peeked' | 'asked';
  match: DuelSummary;
  /** What the asker alone may know. */
  own: (PrivateView & { seat: Seat }) | null;
  liveCard: LiveCard;
}

export async function duelOutcome(
  context: Context,
  match: DuelMatch,
  event: DuelOutcome['event'],
): Promise<DuelOutcome> {
  const seat = seatOf(match, context.actor.user);
  const { stage } = match;
  const own =
    seat !== undefined && stage.phase === 'duel' ? { ...privateView(stage.duel, seat), seat } : null;
  return {
    kind: 'duel',
    event,
    match: duelSummary(match),
    own,
    liveCard: await liveCardOf(context, duelRecord, match, match),
  };
}
