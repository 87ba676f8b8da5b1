import type { DuelMatch } from '../rules/duel/match.ts';
import type { Range } from '../rules/range.ts';
import { isRefusal, type Refusal, type TournamentChoice } from '../rules/refusal.ts';
import { activityOf } from '../rules/server.ts';
import { type GameRef, isSameGame, withFocus } from '../rules/session.ts';
import { keys } from '../store/keys.ts';
import {
  type Context,
  type GameRefusal,
  latestTournamentIds,
  runRequest,
  type SharedGame,
} from './context.ts';
import { type Caller, serverOf, type TxContext } from './services.ts';

// What all play requests share: who may play, in which channels, and the weekly player count.

type GameKind = GameRef['kind'];

/** Whether a moderator has set up a game of this kind in the channel. A knockout's matches are duels. */
async function isSetUpHere(context: Context, kind: GameKind): Promise<boolean> {
  const { tx, place } = context;
  if (kind === 'solo') return false;
  if (kind === 'channel')
    return Boolean((await tx.getIfReadable(keys.channel(place, context.actor.channel)))?.current);
  if (kind === 'daily')
    return (await tx.getIfReadable(keys.dailyPost(place)))?.channel === context.actor.channel;
  const { tournament: id, giveaways } = await latestTournamentIds(context, context.actor.channel);
  if (kind === 'tournament' && giveaways.length > 0) return true;
  const tournament = id ? await tx.getIfReadable(keys.tournament(place, id)) : undefined;
  return tournament?.isMemberHosted === false && (kind === 'tournament' || tournament.knockout !== null);
}

export const isListedChannel = ({
  server: { channels },
  actor,
}: Pick<Context, 'server' | 'actor'>): boolean =>
  channels.length === 0 || channels.some((id) => id === actor.channel || id === actor.parent);

/** Refuses blocked players and unlisted channels. A game that a moderator has set up in an unlisted one is allowed. */
export async function checkMayPlay(
  context: Context,
  kinds: readonly GameKind[],
): Promise<Refusal | undefined> {
  if (context.player.blocked) return { refused: 'blocked' };
  if (isListedChannel(context)) return undefined;
  for (const kind of kinds) if (await isSetUpHere(context, kind)) return undefined;
  const { channels, deletedChannel } = context.server;
  return deletedChannel ? { refused: 'no-channel-left' } : { refused: 'wrong-channel', channels };
}

async function countPlayer(context: Context): Promise<void> {
  const { tx, actor, now } = context;
  const server = await serverOf(context);
  const activity = activityOf(server, now);
  tx.put(keys.server(actor.place), { ...server, activity: { ...activity, players: activity.players + 1 } });
  context.session = { ...context.session, countedUntil: activity.until };
}

/** A request to play in a game of one of these kinds, which the server's blocks and list of channels may forbid. */
export function runPlayRequest<Result>(
  caller: Caller,
  kinds: readonly GameKind[],
  act: (context: Context) => Promise<Result | Refusal>,
): Promise<Result | Refusal> {
  return runRequest(caller, async (context) => {
    const { session, tx, now } = context;
    const result = (await checkMayPlay(context, kinds)) ?? (await act(context));
    const hasPlayed = !isRefusal(result) && (context.session !== session || tx.hasWritten());
    if (hasPlayed && caller.actor.where !== 'dm' && now >= session.countedUntil) await countPlayer(context);
    return result;
  });
}

/** A game as `/guess n`, `/guess exit` and `/guess status` see it. */
export interface Playable<Outcome> {
  ref: GameRef;
  /** False for a game that is open to this person, but that they are not in. */
  isEntered: boolean;
  /** For the channel's shared game: when it began. */
  sharedSince?: number;
  /** Set where the whole channel may guess in it now. */
  shared?: { range: Range; game: SharedGame };
  /** Set for a tournament or a giveaway, of which a channel may have several. */
  choice?: TournamentChoice;
  guess(number: number): Promise<Outcome | GameRefusal>;
  quit(): Promise<Outcome | GameRefusal>;
  show(): Promise<Outcome | GameRefusal>;
}

export function dropFocus(context: Context, game: GameRef): void {
  const focus = context.session.focus.filter((other) => !isSameGame(other, game));
  context.session = { ...context.session, focus };
}

/** Makes this the game that `/guess n` acts on. */
export function focusOn(context: Context, game: GameRef): void {
  context.session = withFocus(context.session, game, context.actor.channel, context.now);
}

/** Like `focusOn`, for a duellist other than the actor, when their duel begins. */
export async function focusFor({ tx, now, place }: TxContext, match: DuelMatch, user: string): Promise<void> {
  const { id, channel } = match;
  const session = await tx.getIfReadable(keys.session(place, user));
  if (session) tx.put(keys.session(place, user), withFocus(session, { kind: 'duel', id }, channel, now));
}
