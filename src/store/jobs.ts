import * as z from 'zod/mini';
import { logLineSchema } from '../rules/log.ts';
import { ROLE_PROBLEMS } from '../rules/role-grants.ts';
import { SCHEDULE_NOTICES } from '../rules/schedule.ts';
import { flag, int, maybeText, text } from '../rules/schema.ts';

/** The features that run by the clock and keep cards in a channel. Each is also a kind of record. */
export const FEATURE_KINDS = ['tournament', 'channel', 'schedule', 'season', 'daily', 'duel'] as const;
export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** One tournament, game channel, schedule, season, daily post or duel. */
const subjectSchema = z.object({ kind: z.enum(FEATURE_KINDS), id: text });
export type Subject<Kind extends FeatureKind = FeatureKind> = z.infer<typeof subjectSchema> & { kind: Kind };

/**
 * The priorities of jobs and outbox requests, most urgent first. `live`: typed guesses' hints, and duels. `running`:
 * game channels, and races and knockouts under way. `opening`: schedules, lobbies, first rounds, and the cards of golf
 * and giveaways. `result`: their results, seasons' results, and removals. `background`: season boards, the daily post,
 * pins and upkeep. The last three run as background transactions.
 */
export const PRIORITIES = ['live', 'running', 'opening', 'result', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

/** Names a message about a subject. Its text is rendered from the record when sent, so it holds nobody's data. */
const noticeSchema = z.object({
  name: z.enum(['card', 'round-ended', 'finished', 'rerolled', 'ping', 'new-day', ...SCHEDULE_NOTICES]),
  /** Distinguishes the subject's notices of one name: a card's serial, a round, a season, a day or a time. */
  number: int,
  /** For a schedule, whose record may be gone by the time that this is said. */
  language: z.optional(text),
  /** For a card that announces how something ended. */
  isResult: z.optional(flag),
});
export type Notice = z.infer<typeof noticeSchema>;

/** Who is being taken out of a server's games, and why. Only a reset has no `user`, and is then of everyone. */
const removalSchema = z.object({ cause: z.enum(['block', 'reset', 'forget']), user: maybeText });
export type Removal = z.infer<typeof removalSchema>;

/** Why Discord has not taken something that is owed. */
const WAITING_CAUSES = ['cannot-post', 'channel-gone', 'timed-out', 'refused', ...ROLE_PROBLEMS] as const;
export type WaitingCause = (typeof WAITING_CAUSES)[number];

const timingSchema = z.object({
  dueAt: int,
  priority: z.enum(PRIORITIES),
  /** Changes whenever the job is asked for, so that finishing it cannot swallow a request that came while it ran. */
  revision: int,
  /** When Discord was first asked, so that a later try can look whether that one got through. */
  triedAt: z.optional(int),
  /** For a post: a hash by which to know that try's message, and the name of its card. */
  tried: z.optional(z.object({ mark: text, card: z.optional(text) })),
  /** Set once Discord has refused something that is owed. */
  waiting: z.optional(z.object({ since: int, cause: z.enum(WAITING_CAUSES) })),
});

const job = <const Kind extends string, Fields extends z.core.$ZodShape>(kind: Kind, fields: Fields) =>
  z.object({ ...timingSchema.shape, ...fields, kind: z.literal(kind) });

/** Work that must happen even across a restart. It is written in the same commit as its cause. */
export const jobSchema = z.discriminatedUnion('kind', [
  // Applies a feature's deadline.
  job('advance', { subject: subjectSchema }),
  // Posts a card, or a notice that is never edited.
  job('post', { subject: subjectSchema, channel: text, notice: noticeSchema }),
  // Makes a feature's cards show what its record holds.
  job('refresh', { subject: subjectSchema }),
  // Returns a feature's roles, or takes them back.
  job('move-role', { subject: subjectSchema }),
  // Deletes a tournament that is no longer needed, with its entrants.
  job('retire', { subject: subjectSchema }),
  // Deletes a limit whose time is up.
  job('lift-limit', { event: text, user: text }),
  // Ends a daily puzzle that was left unfinished.
  job('lapse', { user: text }),
  // Finishes a block, a reset or `/guess forget`.
  job('remove', removalSchema.shape),
  // Gives back what a block took.
  job('unblock', { user: text }),
  // Posts a server's waiting log lines, in order.
  job('post-log', {}),
  // A log line as format 3 stored it.
  job('log', { id: text, line: logLineSchema, channel: text, language: text }),
  job('welcome', { channel: text, language: text }),
  // Deletes the data of a server that removed the bot.
  job('purge', {}),
]);
export type Job = z.infer<typeof jobSchema>;

type WithoutTiming<Each> = Each extends unknown ? Omit<Each, keyof z.infer<typeof timingSchema>> : never;

/** What a job is to do, apart from when. */
export type Task = WithoutTiming<Job>;

export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

/** The last part of a job's key. Asking twice for one task makes one job, and a subject's jobs share a prefix. */
export function nameOf(task: Task): string {
  if (task.kind === 'post') return `${task.subject.id}-post-${task.notice.number}-${task.notice.name}`;
  if (task.kind === 'lift-limit') return `lift-limit-${task.event}@${task.user}`;
  if (task.kind === 'remove') return task.user === null ? task.cause : `${task.cause}@${task.user}`;
  if (task.kind === 'log') return `log-${task.id}`;
  if ('user' in task) return `${task.kind}@${task.user}`;
  return 'subject' in task ? `${task.subject.id}-${task.kind}` : task.kind;
}

export const isRemovedBy =
  ({ user }: Removal) =>
  (other: string): boolean =>
    user === null || other === user;
