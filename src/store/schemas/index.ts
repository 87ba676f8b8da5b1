import * as z from 'zod/mini';
import { NOTICE_NAMES, SUBJECT_KINDS } from '../jobs.ts';
import type { Kind, Records } from '../records.ts';
import { duelSchema } from './duels.ts';
import { flag, maybeNumber, maybeText, number, text } from './fields.ts';
import { pastSchema, playerSchema, sessionSchema } from './people.ts';
import { agendaSchema, channelSchema, seasonSchema, serverSchema } from './servers.ts';
import { entrantSchema, scheduleSchema, tournamentSchema } from './tournaments.ts';

const timing = z.object({ dueAt: number, revision: number });
const subject = z.object({ kind: z.enum(SUBJECT_KINDS), id: text });
const notice = z.object({
  name: z.enum(NOTICE_NAMES),
  number,
  date: z.optional(text),
  language: z.optional(text),
});

/** The stored format. The annotation makes the compiler hold each schema to its record's type. */
export const SCHEMAS: { [K in Kind]: z.ZodMiniType<Records[K]> } = {
  seat: sessionSchema,
  past: pastSchema,
  player: playerSchema,
  server: serverSchema,
  agenda: agendaSchema,
  channel: channelSchema,
  season: seasonSchema,
  schedule: scheduleSchema,
  tournament: tournamentSchema,
  entrant: entrantSchema,
  duel: duelSchema,
  bar: z.object({ until: maybeNumber, times: number }),
  job: z.discriminatedUnion('kind', [
    z.extend(timing, { kind: z.literal('post'), subject, channel: text, notice }),
    z.extend(timing, { kind: z.literal(['refresh', 'move-role', 'advance', 'award', 'retire']), subject }),
    z.extend(timing, { kind: z.literal('lift-limit'), event: text, user: text }),
    z.extend(timing, { kind: z.literal(['lapse', 'remove', 'erase']), user: text }),
    z.extend(timing, { kind: z.literal(['reset', 'purge']) }),
  ]),
  meta: z.object({
    format: number,
    commandsIn: maybeText,
    id: maybeText,
    application: maybeText,
    predatesIds: flag,
    backupProblem: maybeText,
  }),
};

export const KINDS = Object.keys(SCHEMAS) as Kind[];
