import { newDuel, otherSeat, type Pair } from '../../rules/duel/duel.ts';
import {
  abandon,
  BOT_SEAT,
  type DuelMatch,
  MOVE_TIME,
  NOBODY,
  newChallenge,
  newPlay,
  seatOf,
} from '../../rules/duel/match.ts';
import { playOpponent } from '../../rules/duel/opponent.ts';
import type { Person } from '../../rules/hunt.ts';
import type { Refusal } from '../../rules/refusal.ts';
import { keys } from '../../store/keys.ts';
import { type Context, makeKnown } from '../context.ts';
import type { Showing } from '../features/saving.ts';
import { focusFor } from '../focus.ts';
import { timesUsed } from '../limits.ts';
import { runPlayRequest } from '../play-request.ts';
import type { Actor, Services } from '../services.ts';
import { checkMayDuel, engage, engagementOf } from './engagement.ts';
import { onMatch } from './playing.ts';
import { duelRef, mentionLimit, saveDuel } from './records.ts';
import { mayBeRated } from './scoring.ts';
import { type DuelOutcome, duelOutcome } from './summary.ts';

type Result = Promise<DuelOutcome | Refusal>;

export interface Opponent extends Person {
  /** `self` is this bot. */
  bot: 'self' | 'other' | null;
}

async function accept(context: Context, match: DuelMatch, showing?: Showing): Result {
  const { actor, dice, now } = context;
  const refusal = await checkMayDuel(context);
  if (refusal) return refusal;
  const players: Pair<Person> = [match.players[0], { user: actor.user, name: actor.name }];
  const isRated = await mayBeRated(context, { place: actor.place, players });
  const stage = newPlay(newDuel(dice, now, MOVE_TIME), isRated);
  engage(context, duelRef(match));
  await focusFor(context, match, players[0].user);
  return duelOutcome(context, await saveDuel(context, { ...match, players, stage }, showing), 'accepted');
}

async function postMatch(context: Context, opponent: Opponent): Result {
  const { actor, dice, now } = context;
  const { id, place, channel, language, user, name } = actor;
  const players: Pair<Person> = [
    { user, name },
    { user: opponent.user, name: opponent.name },
  ];
  const isAgainstBot = opponent.bot === 'self';
  const isNamed = opponent.user !== NOBODY.user && !isAgainstBot;
  const mentions = isNamed && (await timesUsed(context, mentionLimit({ place, players }))) === 0;
  if (isNamed) await makeKnown(context.tx, place, opponent.user);
  const stage = isAgainstBot
    ? newPlay(playOpponent(newDuel(dice, now, MOVE_TIME), BOT_SEAT, now, dice), false)
    : newChallenge(now);
  const match = {
    id,
    place,
    channel,
    language,
    players,
    isAgainstBot,
    knockout: null,
    mentions,
    stage,
  };
  engage(context, duelRef(match));
  return duelOutcome(context, await saveDuel(context, match, { byReply: true }), 'posted');
}

const isOpenTo = ({ stage, players }: DuelMatch, user: string): boolean =>
  stage.phase === 'challenge' && [NOBODY.user, user].includes(players[1].user);

async function challengeIn(context: Context, opponent: Opponent): Result {
  const { tx, actor } = context;
  if (opponent.user === actor.user) return { refused: 'duel-self' };
  if (opponent.bot === 'other') return { refused: 'duel-other-bot' };
  const refusal = await checkMayDuel(context);
  if (refusal) return refusal;
  if ((await tx.getIfReadable(keys.player(actor.place, opponent.user)))?.blocked)
    return { refused: 'opponent-blocked' };
  const theirs = await engagementOf(context, actor.place, opponent.user);
  if (!theirs) return postMatch(context, opponent);
  // Two who challenge each other, as when both tap Rematch, have agreed.
  const isAgreed = theirs.match && theirs.channel === actor.channel && isOpenTo(theirs.match, actor.user);
  return theirs.match && isAgreed ? accept(context, theirs.match) : { refused: 'opponent-busy' };
}

/** With no opponent, anyone may accept. */
export const challenge = (services: Services, actor: Actor, opponent?: Opponent): Result =>
  runPlayRequest(services, actor, [], (context) =>
    challengeIn(context, opponent ?? { ...NOBODY, bot: null }),
  );

export const rematch = (services: Services, actor: Actor, id: string): Result =>
  onMatch(services, actor, id, async (context, match): Result => {
    const seat = seatOf(match, actor.user);
    if (seat === undefined) return { refused: 'not-your-duel' };
    return challengeIn(context, {
      ...match.players[otherSeat(seat)],
      bot: match.isAgainstBot ? 'self' : null,
    });
  });

export const acceptChallenge = (services: Services, actor: Actor, id: string): Result =>
  onMatch(services, actor, id, async (context, match): Result => {
    if (match.stage.phase !== 'challenge') return { refused: 'challenge-gone' };
    if (seatOf(match, actor.user) === 0) return { refused: 'own-challenge' };
    return isOpenTo(match, actor.user)
      ? accept(context, match, { byReply: true })
      : { refused: 'not-your-duel' };
  });

/** For the challenger, this takes it back. */
export const declineChallenge = (services: Services, actor: Actor, id: string): Result =>
  onMatch(services, actor, id, async (context, match): Result => {
    if (match.stage.phase !== 'challenge') return { refused: 'challenge-gone' };
    const seat = seatOf(match, actor.user);
    if (seat === undefined) return { refused: 'not-your-duel' };
    const ended = await saveDuel(context, abandon(match, seat, context.now), { byReply: true });
    return duelOutcome(context, ended, 'moved');
  });
