import type { LogLine } from '../rules/log.ts';
import { SCHEDULE_NOTICES } from '../rules/schedule.ts';

/** The features that run by the clock and keep cards in a channel. Each is also a kind of record. */
export const FEATURE_KINDS = ['tournament', 'channel', 'schedule', 'season', 'daily', 'duel'] as const;
export type FeatureKind = (typeof FEATURE_KINDS)[number];

/** One tournament, game channel, schedule, season, daily post or duel. */
export interface Subject<Kind extends FeatureKind = FeatureKind> {
  kind: Kind;
  id: string;
}

/** Most urgent first: hints and duels; running games; openings; results of long events; boards and upkeep. */
export const PRIORITIES = ['live', 'running', 'opening', 'result', 'background'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const NOTICE_NAMES = [
  'card',
  'round-ended',
  'finished',
  'rerolled',
  'new-day',
  ...SCHEDULE_NOTICES,
] as const;

/** What to say of a subject. The words come from its record as they are sent, so a notice holds nobody's data. */
export interface Notice {
  name: (typeof NOTICE_NAMES)[number];
  /** Tells it from the subject's other notices of that name: a card's serial, a round, a season, a day or a time. */
  number: number;
  /** For a schedule, whose record may be gone by the time that this is said. */
  language?: string;
}

export const REMOVAL_CAUSES = ['block', 'reset', 'forget'] as const;

/** Who is being taken out of a server's games, and why. Only a reset has no `user`, and is then of everyone. */
export interface Removal {
  cause: (typeof REMOVAL_CAUSES)[number];
  user: string | null;
}

export type Task =
  | { kind: 'post'; subject: Subject; channel: string; notice: Notice }
  | { kind: 'refresh'; subject: Subject }
  | { kind: 'move-role'; subject: Subject }
  | { kind: 'advance'; subject: Subject }
  | { kind: 'retire'; subject: Subject }
  | { kind: 'lift-limit'; event: string; user: string }
  | { kind: 'lapse'; user: string }
  | ({ kind: 'remove' } & Removal)
  | { kind: 'log'; id: string; line: LogLine; channel: string; language: string }
  | { kind: 'welcome'; channel: string; language: string }
  | { kind: 'purge' };

/** Work that must happen even across a restart. It is written in the same commit as its cause. */
export type Job = Task & {
  dueAt: number;
  priority: Priority;
  /** Changes whenever the job is asked for, so that finishing it cannot swallow a cause that came while it ran. */
  revision: number;
  /** When Discord was first asked, so that a later try can look whether that one got through. */
  triedAt?: number;
  /** For a post: a hash by which to know that try's message, and the name of its card. */
  tried?: { mark: string; card?: string };
};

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
