import * as z from 'zod/mini';
import { UNANSWERED } from '../../rules/duel/match.ts';
import { flag, maybeNumber, number, person, text } from './fields.ts';

const pair = <Each extends z.ZodMiniType>(each: Each) => z.tuple([each, each]);
const seat = z.literal([0, 1]);
const hint = z.enum(['high', 'low']);

const result = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('win'), winner: seat, by: z.enum(['hit', 'honesty', 'resignation', 'time']) }),
  z.object({ kind: z.literal('draw'), by: z.enum(['hits', 'rounds']) }),
  z.object({ kind: z.literal('called-off'), quitter: z.nullable(seat) }),
]);

const duel = z.object({
  secrets: pair(number),
  moveTime: number,
  peeked: flag,
  rounds: z.array(pair(z.object({ guess: number, answer: hint }))),
  stage: z.discriminatedUnion('phase', [
    z.object({ phase: z.literal('guessing'), deadline: number, guesses: pair(maybeNumber) }),
    z.object({
      phase: z.literal('answering'),
      deadline: number,
      guesses: pair(number),
      hints: pair(z.nullable(hint)),
    }),
    z.object({ phase: z.literal('over'), endedAt: number, guesses: pair(maybeNumber), result }),
  ]),
});

const rated = z.object({ before: number, after: number, seasonPoints: maybeNumber });

export const duelSchema = z.object({
  id: text,
  place: text,
  channel: text,
  language: text,
  players: pair(person),
  isAgainstBot: flag,
  knockout: z.nullable(
    z.object({ tournament: text, id: number, replay: flag, roundsLeft: number, seeds: pair(number) }),
  ),
  mentions: flag,
  stage: z.discriminatedUnion('phase', [
    z.object({ phase: z.literal('challenge'), deadline: number }),
    z.object({ phase: z.literal('unanswered'), why: z.enum(UNANSWERED), endedAt: number }),
    z.object({
      phase: z.literal('duel'),
      duel,
      clockStarted: flag,
      isRated: flag,
      ratings: z.nullable(pair(rated)),
    }),
  ]),
});
