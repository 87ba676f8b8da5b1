import * as z from 'zod/mini';
import { DIFFICULTY_NAMES } from '../rules/game/setup.ts';
import { FORMAT_NAMES } from '../rules/tournament/formats/index.ts';
import { NOTICE_NAMES } from './jobs.ts';
import type { Kind, Records } from './records.ts';

/** Whole, because PostgreSQL's indexes refuse a fraction. */
const number = z.int();
const text = z.string();
const flag = z.boolean();
const maybeNumber = z.nullable(number);
const maybeText = z.nullable(text);
/** Text that a person wrote. PostgreSQL refuses NUL, and half an emoji. */
const userText = z.string().check(z.overwrite((given) => given.toWellFormed().replaceAll('\0', '')));

const range = z.object({ min: number, max: number });
const setup = z.extend(range, { lives: number, liar: flag });
const game = z.object({
  setup,
  secret: number,
  lieTurn: maybeNumber,
  guesses: z.array(number),
  count: number,
  before: range,
  state: z.enum(['playing', 'won', 'lost', 'quit']),
});
const soloGame = z.extend(game, {
  id: text,
  private: flag,
  daily: z.nullable(z.object({ day: number, date: text })),
});
const tally = z.object({ id: number, points: number });
const hunt = z.nullable(z.object({ secret: number, salt: text, open: range }));
const ended = z.object({ endedAt: number, endedEarly: flag });
const stage = z.discriminatedUnion('phase', [
  z.object({ phase: z.enum(['lobby', 'break']), round: number, deadline: number, hunt }),
  z.object({
    phase: z.literal('open'),
    round: number,
    openedAt: number,
    clockStarted: flag,
    deadline: number,
    hunt,
    spent: number,
  }),
  z.extend(ended, { phase: z.literal('judging') }),
  z.extend(ended, { phase: z.literal('over'), champion: z.nullable(z.object({ user: text, titled: flag })) }),
]);
const prizeState = z.enum([
  'offered',
  'due',
  'granted',
  'unclaimed',
  'refused',
  'not-grantable',
  'above-host',
  'above-bot',
  'host-gone',
]);
const timing = z.object({ dueAt: number, revision: number });
const subject = z.object({ kind: z.enum(['tournament']), id: text });
const notice = z.object({ name: z.enum(NOTICE_NAMES), number });

/** The stored format. The annotation makes the compiler hold each schema to its record's type. */
export const SCHEMAS: { [K in Kind]: z.ZodMiniType<Records[K]> } = {
  seat: z.object({
    solo: z.nullable(soloGame),
    daily: z.nullable(soloGame),
    focus: z.array(z.object({ kind: z.enum(['solo', 'daily', 'tournament']), id: text })),
    hosting: maybeText,
    seen: z.array(text),
  }),
  past: z.object({ games: z.array(soloGame) }),
  player: z.object({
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
    week: tally,
    month: tally,
    daily: z.object({ day: number, guesses: number, streak: number, best: number }),
    brokeServerStreakOn: maybeNumber,
  }),
  server: z.object({
    calendar: z.object({ zone: text, pinned: z.nullable(z.object({ day: number, lastsUntil: number })) }),
    hostRole: maybeText,
    difficulty: z.enum(DIFFICULTY_NAMES),
    private: flag,
    channels: z.array(text),
    streak: z.object({ current: number, record: number }),
    hasBot: flag,
  }),
  agenda: z.object({ tournaments: z.array(text) }),
  channel: z.object({ tournament: text }),
  tournament: z.object({
    id: text,
    place: text,
    channel: text,
    host: maybeText,
    format: z.enum(FORMAT_NAMES),
    setup,
    rounds: number,
    duration: number,
    stage,
    results: z.array(z.object({ round: number, secret: number, salt: text, winner: maybeText })),
    entrants: number,
    guessers: number,
    turns: number,
    prize: z.nullable(z.object({ role: text, state: prizeState, winner: maybeText })),
    messageId: maybeText,
  }),
  entrant: z.object({
    tournament: text,
    user: text,
    name: userText,
    left: flag,
    guessed: flag,
    turn: number,
    cost: number,
    scored: flag,
    round: number,
    game: z.nullable(game),
    pick: maybeNumber,
  }),
  bar: z.object({ until: maybeNumber }),
  job: z.discriminatedUnion('kind', [
    z.extend(timing, { kind: z.literal('post'), subject, channel: text, notice }),
    z.extend(timing, { kind: z.literal(['refresh', 'move-role', 'advance', 'retire']), subject }),
    z.extend(timing, { kind: z.literal('lift-ban'), event: text, user: text }),
    z.extend(timing, { kind: z.literal('erase'), user: text }),
    z.extend(timing, { kind: z.literal(['reset', 'purge']) }),
  ]),
  meta: z.object({ format: number, commandsIn: maybeText }),
};

export const KINDS = Object.keys(SCHEMAS) as Kind[];
