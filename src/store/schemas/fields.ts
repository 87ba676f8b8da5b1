import * as z from 'zod/mini';
import { GRANT_STATES } from '../../rules/role-grants.ts';

// The parts that several records share.

/** Whole, because PostgreSQL's indexes refuse a fraction. */
export const number = z.int();
export const text = z.string();
export const flag = z.boolean();
export const maybeNumber = z.nullable(number);
export const maybeText = z.nullable(text);
/** Text that a person wrote. PostgreSQL refuses NUL, and half an emoji. */
export const userText = z.string().check(z.overwrite((given) => given.toWellFormed().replaceAll('\0', '')));

export const range = z.object({ min: number, max: number });
export const settings = z.extend(range, { lives: number, liar: flag });
export const game = z.object({
  settings,
  secret: number,
  lieTurn: maybeNumber,
  guesses: z.array(number),
  count: number,
  before: range,
  state: z.enum(['playing', 'won', 'lost', 'quit']),
});

export const person = z.object({ user: text, name: userText });
export const share = z.extend(person, { points: z.number() });
export const turn = z.object({ guess: number, answer: z.enum(['high', 'low', 'right']) });
export const hunt = z.object({
  secret: number,
  salt: text,
  open: range,
  shares: z.array(share),
});

export const grants = z.array(z.object({ user: text, role: text, state: z.enum(GRANT_STATES) }));
export const movingRole = z.object({ role: maybeText, grants });
