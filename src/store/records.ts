import * as z from 'zod/mini';
import { cardsSchema } from '../rules/cards.ts';
import { gameChannelSchema } from '../rules/channel.ts';
import { dailyPostSchema, tallySchema } from '../rules/daily/post.ts';
import { uptimeSchema } from '../rules/downtime.ts';
import { duelMatchSchema } from '../rules/duel/match.ts';
import { logLineSchema } from '../rules/log.ts';
import { scheduleSchema } from '../rules/schedule.ts';
import { flag, int, maybeText, text } from '../rules/schema.ts';
import { playerSchema } from '../rules/scoring.ts';
import { seasonSchema } from '../rules/season.ts';
import { serverSchema } from '../rules/server.ts';
import { sessionSchema, soloGameSchema } from '../rules/session.ts';
import { entrantSchema } from '../rules/tournament/entrant.ts';
import { tournamentSchema } from '../rules/tournament/tournament.ts';
import { jobSchema } from './jobs.ts';

/** Every kind of record, by the first part of its key. */
export const SCHEMAS = {
  seat: sessionSchema,
  /** The last few finished games, for Review and Play again. */
  past: z.object({ games: z.array(soloGameSchema) }),
  player: playerSchema,
  server: serverSchema,
  /** The ids of what a server has running, of which it may have only so many. */
  agenda: z.object({ tournaments: z.array(text), schedules: z.array(text), gameChannels: z.array(text) }),
  channel: gameChannelSchema,
  /** A channel's latest tournament, its running giveaways, and whatever has lately ended there with something to win. */
  latest: z.object({ tournament: maybeText, giveaways: z.array(text), ended: z.array(text) }),
  cards: cardsSchema,
  season: seasonSchema,
  daily: dailyPostSchema,
  tally: tallySchema,
  schedule: scheduleSchema,
  tournament: tournamentSchema,
  entrant: entrantSchema,
  duel: duelMatchSchema,
  /** A limit: counts what a person may do only so often, until a time. */
  bar: z.object({ until: int, times: int }),
  /** Bans a person from entering a tournament again. The key holds all the data. */
  ban: z.object({}),
  job: jobSchema,
  /** A line that waits to be posted in the log channel, which is the one that the server had at the time. */
  line: z.object({ line: logLineSchema, at: int, channel: text, language: text, triedAt: z.optional(int) }),
  uptime: uptimeSchema,
  /** The one record that is about the database itself. */
  meta: z.object({
    /** The format of the database as a whole, which an older release refuses. A migration raises it last. */
    format: int,
    /** Where commands were last registered: a server's id, or `global`. */
    commandsIn: maybeText,
    /** Tells this database's backups from another's. Null only in data from before format 3. */
    id: maybeText,
    /** The Discord application whose servers these are. Null until a bot has started on it. */
    application: maybeText,
    /** True where the data is older than format 3, so that a backup with no id may be of this database. */
    predatesIds: flag,
    /** Why the latest daily backup was not made, for `doctor` to show. */
    backupProblem: maybeText,
    /** The name of the latest daily backup, by which it is noticed that BACKUP_DIR has lost it. */
    lastBackup: z._default(maybeText, null),
  }),
};

export type Kind = keyof typeof SCHEMAS;
export const KINDS = Object.keys(SCHEMAS) as Kind[];

export type Records = { [K in Kind]: z.infer<(typeof SCHEMAS)[K]> };
export type ActiveIds = Records['agenda'];
export type Latest = Records['latest'];
export type Meta = Records['meta'];
