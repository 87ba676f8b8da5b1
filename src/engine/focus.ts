import type { Range } from '../rules/range.ts';
import { keys } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';
import type { GameRef, Session } from '../store/records.ts';
import type { Context, GameRefusal, SharedGame } from './context.ts';

const REMEMBERED_GAMES = 12;

/** A game as `/guess n`, `/guess exit` and `/guess status` see it. */
export interface Playable<Outcome> {
  ref: GameRef;
  /** False for a game that is open to this person, but that they are not in. */
  isEntered: boolean;
  /** Set where the whole channel may guess in it now. */
  shared?: { range: Range; game: SharedGame };
  guess(number: number): Promise<Outcome | GameRefusal>;
  quit(): Promise<Outcome | GameRefusal>;
  show(): Promise<Outcome | GameRefusal>;
}

export const isSameGame = (one: GameRef, other: GameRef): boolean =>
  one.kind === other.kind && one.id === other.id;

export function dropFocus(context: Context, game: GameRef): void {
  const focus = context.session.focus.filter((other) => !isSameGame(other, game));
  context.session = { ...context.session, focus };
}

const withFocus = (session: Session, game: GameRef): Session => ({
  ...session,
  focus: [game, ...session.focus.filter((other) => !isSameGame(other, game))].slice(0, REMEMBERED_GAMES),
});

/** Makes this the game that `/guess n` acts on. */
export function focusOn(context: Context, game: GameRef): void {
  const [latest] = context.session.focus;
  if (!latest || !isSameGame(latest, game)) context.session = withFocus(context.session, game);
}

/** The same for someone other than whoever is acting, when their game begins. */
export async function focusFor(tx: Transaction, place: string, user: string, game: GameRef): Promise<void> {
  const session = await tx.getIfReadable(keys.session(place, user));
  if (session) tx.put(keys.session(place, user), withFocus(session, game));
}
