import * as z from 'zod/mini';
import { dailySchema } from './daily/puzzle.ts';
import { gameSchema } from './game/game.ts';
import { flag, int, text } from './schema.ts';

/** A solo game or a daily puzzle. */
export const soloGameSchema = z.extend(gameSchema, {
  id: text,
  private: flag,
  daily: z.nullable(dailySchema),
});
export type SoloGame = z.infer<typeof soloGameSchema>;

export const GAME_KINDS = ['solo', 'daily', 'tournament', 'channel', 'duel'] as const;

/** Names one game of any kind. */
const gameRefSchema = z.object({ kind: z.enum(GAME_KINDS), id: text });
export type GameRef = z.infer<typeof gameRefSchema>;

/** The games that one person is playing in one place. It is apart from `Player` so that a miss touches no board index. */
export const sessionSchema = z.object({
  solo: z.nullable(soloGameSchema),
  /** Their latest daily puzzle. It is kept after it ends, to prevent a second try that day. */
  daily: z.nullable(soloGameSchema),
  /** Where and when they last opened each game, latest first. */
  focus: z.array(z.extend(gameRefSchema, { channel: text, at: int })),
  /** Their latest duel, challenge or knockout, of which they may be in one at a time. */
  duel: z.nullable(gameRefSchema),
  /** The end of the latest week in which they were counted as a player. */
  countedUntil: int,
  /** The latest interactions that changed anything, because Discord may deliver one twice. */
  seen: z.array(text),
});
export type Session = z.infer<typeof sessionSchema>;

export const EMPTY_SESSION: Session = {
  solo: null,
  daily: null,
  focus: [],
  duel: null,
  countedUntil: 0,
  seen: [],
};

const REMEMBERED_GAMES = 12;

export const isSameGame = (one: GameRef, other: GameRef): boolean =>
  one.kind === other.kind && one.id === other.id;

export const withFocus = (session: Session, { kind, id }: GameRef, channel: string, at: number): Session => ({
  ...session,
  focus: [
    { kind, id, channel, at },
    ...session.focus.filter((other) => !isSameGame(other, { kind, id })),
  ].slice(0, REMEMBERED_GAMES),
});
