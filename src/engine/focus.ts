import type { DuelMatch } from '../rules/duel/match.ts';
import type { Range } from '../rules/range.ts';
import { type GameRef, isSameGame, withFocus } from '../rules/session.ts';
import { keys } from '../store/keys.ts';
import type { Context, GameRefusal, SharedGame } from './context.ts';
import type { TxContext } from './services.ts';

/** A game as `/guess n`, `/guess exit` and `/guess status` see it. */
export interface Playable<Outcome> {
  ref: GameRef;
  /** False for a game that is open to this person, but that they are not in. */
  isEntered: boolean;
  /** For the channel's shared game: when it began. */
  sharedSince?: number;
  /** Set where the whole channel may guess in it now. */
  shared?: { range: Range; game: SharedGame };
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

/** The same for a duellist other than whoever is acting, when their duel begins. */
export async function focusFor(
  { tx, now }: TxContext,
  { id, place, channel }: DuelMatch,
  user: string,
): Promise<void> {
  const session = await tx.getIfReadable(keys.session(place, user));
  if (session) tx.put(keys.session(place, user), withFocus(session, { kind: 'duel', id }, channel, now));
}
