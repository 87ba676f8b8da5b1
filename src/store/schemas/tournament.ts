import * as z from 'zod/mini';
import { FORMAT_NAMES } from '../../rules/tournament/formats.ts';
import { SCORINGS } from '../../rules/tournament/settings.ts';
import { AWARD_STATES } from '../../rules/tournament/tournament.ts';
import {
  flag,
  game,
  grants,
  hunt,
  maybeNumber,
  maybeText,
  number,
  person,
  settings,
  share,
  text,
  turn,
  userText,
} from './fields.ts';

export const tournamentSettings = z.object({
  format: z.enum(FORMAT_NAMES),
  gameSettings: settings,
  rounds: number,
  duration: number,
  scoring: z.enum(SCORINGS),
  prize: maybeText,
  reward: z.nullable(userText),
  winners: number,
  required_role: maybeText,
});

const inPlay = z.object({ round: number, deadline: number, clockStarted: flag, hunt: z.nullable(hunt) });
const miss = z.extend(person, { ...turn.shape, livesLeft: maybeNumber, guesses: number });
const ended = z.object({ endedAt: number, endedEarly: flag });
const champion = z.object({ user: text, titled: flag, seasonPoints: maybeNumber });

const bracket = z.object({
  size: number,
  matches: z.array(z.union([number, z.enum(['nobody', 'open', 'replay'])])),
  withdrawn: z.array(number),
  contenders: z.array(number),
});

const knockout = z.object({
  lineup: z.array(z.extend(person, { username: z.string(), rating: number })),
  bracket: z.nullable(bracket),
  duels: z.array(text),
});

export const tournamentSchema = z.extend(tournamentSettings, {
  id: text,
  place: text,
  channel: text,
  host: maybeText,
  editors: z.array(text),
  language: text,
  isMemberHosted: flag,
  isGiveaway: flag,
  schedule: maybeText,
  ping: maybeText,
  stage: z.discriminatedUnion('phase', [
    z.extend(inPlay, { phase: z.enum(['lobby', 'break']) }),
    z.extend(inPlay, {
      phase: z.literal('open'),
      openedAt: number,
      spent: number,
      lastCall: maybeNumber,
      lastMiss: z.nullable(miss),
    }),
    z.object({ phase: z.literal('matches'), beganAt: number }),
    z.extend(ended, { phase: z.literal('judging') }),
    z.extend(ended, { phase: z.literal('over'), champion: z.nullable(champion) }),
  ]),
  knockout: z.nullable(knockout),
  results: z.array(
    z.object({ round: number, secret: number, salt: text, winner: maybeText, shares: z.array(share) }),
  ),
  since: number,
  entrants: number,
  roster: z.array(share),
  guessers: number,
  turns: number,
  awarding: z.enum(AWARD_STATES),
  awards: z.array(z.object({ user: maybeText, rerolled: z.nullable(z.object({ from: maybeText })) })),
  grants,
});

export const entrantSchema = z.object({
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
});
