import * as z from 'zod/mini';
import { GAME_KINDS } from '../records.ts';
import { dailySchema } from './daily.ts';
import { flag, game, number, text, userText } from './fields.ts';

const soloGame = z.extend(game, {
  id: text,
  private: flag,
  daily: z.nullable(dailySchema),
});

const gameRef = z.object({ kind: z.enum(GAME_KINDS), id: text });

export const sessionSchema = z.object({
  solo: z.nullable(soloGame),
  daily: z.nullable(soloGame),
  focus: z.array(z.extend(gameRef, { channel: text, at: number })),
  duel: z.nullable(gameRef),
  countedUntil: number,
  seen: z.array(text),
});

export const pastSchema = z.object({ games: z.array(soloGame) });

const period = z.object({ id: number, points: number });
const seasonScore = z.object({
  season: number,
  points: number,
  reachedAt: number,
  days: z.array(z.object({ day: number, points: number })),
});

export const playerSchema = z.object({
  place: text,
  user: text,
  name: userText,
  blocked: flag,
  played: number,
  wins: number,
  streak: number,
  bestStreak: number,
  points: number,
  highScore: number,
  titles: number,
  distribution: z.array(number),
  week: period,
  month: period,
  daily: z.object({ day: number, guesses: number, time: number, streak: number, best: number }),
  finds: number,
  tournaments: number,
  roundsWon: number,
  rating: z.object({ value: number, deviation: number, volatility: number, duels: number, proven: number }),
  seasons: z.object({ even: seasonScore, odd: seasonScore }),
  seasonDay: z.object({ day: number, taken: z.record(text, number) }),
});
