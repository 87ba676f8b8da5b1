export const SUBJECT_KINDS = ['tournament', 'channel', 'schedule', 'season', 'duel'] as const;

/** Something that the bot keeps up in a channel. */
export interface Subject {
  kind: (typeof SUBJECT_KINDS)[number];
  id: string;
}

export const NOTICE_NAMES = [
  'opened',
  'round-opened',
  'round-ended',
  'finished',
  'recap',
  'skipped-late',
  'skipped-busy',
  'stopped-empty',
  'stopped-host',
] as const;

/** What to say of a subject. The words come from its record as they are sent, so a notice holds nobody's data. */
export interface Notice {
  name: (typeof NOTICE_NAMES)[number];
  /** Puts a subject's notices in order. For a round, it is that round. */
  number: number;
  /** For a recap: the date that the puzzle bore, which a change of time zone can part from its number. */
  date?: string;
  /** For a schedule, whose record may be gone by the time that this is said. */
  language?: string;
}

export type Task =
  | { kind: 'post'; subject: Subject; channel: string; notice: Notice }
  | { kind: 'refresh'; subject: Subject }
  | { kind: 'move-role'; subject: Subject }
  | { kind: 'advance'; subject: Subject }
  | { kind: 'award'; subject: Subject }
  | { kind: 'retire'; subject: Subject }
  | { kind: 'lift-limit'; event: string; user: string }
  | { kind: 'lapse'; user: string }
  | { kind: 'remove'; user: string }
  | { kind: 'erase'; user: string }
  | { kind: 'reset' }
  | { kind: 'purge' };

/** Work that must happen even across a restart. It is written in the same commit as its cause. */
export type Job = Task & {
  dueAt: number;
  /** Counts the causes that came while it waited or ran, so that finishing it cannot swallow one. */
  revision: number;
};

export type JobOf<Kind extends Job['kind']> = Extract<Job, { kind: Kind }>;

/** The last part of a job's key. Asking twice for one task makes one job, and a subject's jobs share a prefix. */
export function nameOf(task: Task): string {
  if (task.kind === 'post') return `${task.subject.id}-post-${task.notice.number}-${task.notice.name}`;
  if (task.kind === 'lift-limit') return `lift-limit-${task.event}@${task.user}`;
  if ('user' in task) return `${task.kind}@${task.user}`;
  return 'subject' in task ? `${task.subject.id}-${task.kind}` : task.kind;
}
