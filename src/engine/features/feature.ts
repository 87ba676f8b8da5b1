import { isDeepStrictEqual } from 'node:util';
import {
  type Card,
  type Cards,
  isSameCard,
  type Named,
  NO_CARDS,
  reconcile,
  type WantedCard,
} from '../../rules/cards.ts';
import { type Grant, hasNewWork, type MovingRole } from '../../rules/role-grants.ts';
import { SECOND } from '../../rules/time.ts';
import type { FeatureKind, Notice, Priority, Removal, Subject, Task } from '../../store/jobs.ts';
import { type Key, keys } from '../../store/keys.ts';
import type { Records } from '../../store/records.ts';
import type { Context } from '../context.ts';
import { cancelJob, nextRevision, requestJob, scheduleJob } from '../jobs.ts';
import type { Playable } from '../playing.ts';
import type { Scope, TxContext } from '../services.ts';
import type { SetUpRules } from './setting-up.ts';

/** An item's state in the panel, with the time at which it next runs, begins or ends, if there is one. */
export type Status =
  { state: 'next' | 'begins' | 'ends'; at: number } | { state: 'running' | 'resting' | 'ended' };

/** What the panel needs of a feature that moderators set up. */
interface PanelRules<Stored> extends SetUpRules<Stored> {
  /** Lists a server's records of this feature that use a channel. */
  list(scope: Scope): Promise<{ id: string; record: Stored }[]>;
  /** Returns the status to show, or null once there is nothing left to manage. */
  status(record: Stored, now: number): Status | null;

  /** Handles the deletion of the record's channel. Returns whether that stopped it. */
  onChannelDeleted(context: TxContext, id: string): Promise<boolean>;
}

/** A feature with a `deadline` must say what happens then. `onDeadline` may be called early, and twice. */
type Timer =
  | { deadline: unknown; onDeadline(scope: Scope, id: string): Promise<unknown> }
  | { deadline?: never; onDeadline?: never };

/** Something that runs by itself in a channel, such as a tournament. It declares only the parts that it uses. */
export type Feature<K extends FeatureKind, Outcome = unknown> = RecordRules<K> &
  Timer & {
    /** Removes people from its records, for a block, a reset or `/guess forget`. It may be called twice. */
    remove(scope: Scope, removal: Removal): Promise<void>;
    /** Gives back a role that a block took from this person. It may be called twice. */
    unblock?(context: TxContext, user: string): Promise<void>;
    /** Returns its games that this person can play here with `/guess n`. */
    playable?(context: Context): Promise<Playable<Outcome>[]>;
    panel?: PanelRules<Records[K]>;
  };

/** A record's deadline, cards and roles. `saveRecord` turns them into jobs, so no caller can forget one. */
export interface RecordRules<K extends FeatureKind> {
  kind: K;
  key(place: string, id: string): Key<K>;
  /** The priority of its jobs: `cards` for its cards, and `events` for its deadlines, announcements and roles. */
  priority(record: Records[K], of: 'cards' | 'events'): Priority;
  /** When its next timed step is due, or null if there is none. */
  deadline?(record: Records[K]): number | null;
  /** The messages that it keeps up to date. */
  cards?: {
    wanted(record: Records[K]): WantedCard[];
    /** However often the record changes, its cards are edited at most this often. */
    refreshGap: number;
    /** Starts whatever was waiting for this card. Returns the same object if nothing was. */
    onShown?(record: Records[K], card: string, at: number, isRefused: boolean): Records[K];
  };
  /** The roles that it gives and takes back. */
  roles?: {
    /** The id by which its jobs name the record. */
    idOf(record: Records[K]): string;
    grants(record: Records[K]): Grant[];
    withGrants(record: Records[K], grants: Grant[]): Records[K];
  };
}

/** What a record wants a stored card to show, unless it no longer wants that card. */
export const wantedAs = <K extends FeatureKind>(rules: RecordRules<K>, record: Records[K], card: Named) =>
  rules.cards?.wanted(record).find((one) => isSameCard(one, card));

/** `roles`, for a feature whose one role moves from winner to winner. */
export const MOVING_ROLE = {
  grants: ({ movingRole }: { movingRole: MovingRole }): Grant[] => movingRole.grants,
  withGrants: <Stored extends { movingRole: MovingRole }>(record: Stored, grants: Grant[]): Stored => ({
    ...record,
    movingRole: { ...record.movingRole, grants },
  }),
};

/** How long a job waits for a reply that shows the same change. If no delivery is confirmed by then, the job runs. */
const GRACE = { post: 10 * SECOND, edit: 3 * SECOND };

export interface SaveOptions {
  byReply?: boolean;
}

export const cardsOf = async ({ tx, place }: TxContext, id: string): Promise<Cards> =>
  (await tx.getIfReadable(keys.cards(place, id))) ?? NO_CARDS;

export const postTask = (subject: Subject, channel: string, notice: Notice): Task => ({
  kind: 'post',
  subject,
  channel,
  notice,
});

export const cardPostTask = (subject: Subject, { channel, serial }: Card, isResult?: boolean): Task =>
  postTask(subject, channel, { name: 'card', number: serial, isResult });

export function schedulePost(
  { tx, now, place }: TxContext,
  task: Task,
  priority: Priority,
  { byReply }: SaveOptions = {},
): void {
  const timing = byReply ? { dueAt: now + GRACE.post, triedAt: now } : { dueAt: now };
  tx.put(keys.job(place, task), { ...task, ...timing, priority, revision: nextRevision() });
}

export function requestRefresh<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  id: string,
  record: Records[K] | undefined,
  wait = rules.cards?.refreshGap ?? 0,
): Promise<void> {
  const priority = record ? rules.priority(record, 'cards') : 'background';
  const subject = { kind: rules.kind, id };
  return requestJob(context, { kind: 'refresh', subject }, context.now + wait, priority);
}

async function saveCards<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  id: string,
  record: Records[K],
  showing: SaveOptions,
): Promise<void> {
  if (!rules.cards) return;
  const before = await cardsOf(context, id);
  const wanted = rules.cards.wanted(record);
  const cards = reconcile(before, wanted);
  if (cards !== before) context.tx.put(keys.cards(context.place, id), cards);
  for (const card of cards.live.filter(({ serial }) => serial > before.lastSerial)) {
    const isResult = wanted.find((one) => isSameCard(one, card))?.isOver;
    const post = cardPostTask({ kind: rules.kind, id }, card, isResult);
    schedulePost(context, post, rules.priority(record, 'cards'), showing);
  }
  const wait = Math.max(rules.cards.refreshGap, showing.byReply ? GRACE.edit : 0);
  if (before.live.length > 0) await requestRefresh(context, rules, id, record, wait);
}

/** Saves a feature's record and schedules the jobs that it needs. Every write must go through this. */
export async function saveRecord<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  id: string,
  record: Records[K],
  showing: SaveOptions = {},
): Promise<void> {
  const { tx, now } = context;
  const before = await tx.get(rules.key(context.place, id));
  if (isDeepStrictEqual(before, record)) return;
  tx.put(rules.key(context.place, id), record);

  const subject = { kind: rules.kind, id };
  const priority = rules.priority(record, 'events');
  const deadline = rules.deadline?.(record) ?? null;
  if (deadline !== ((before && rules.deadline?.(before)) ?? null)) {
    if (deadline === null) await cancelJob(context, { kind: 'advance', subject });
    else scheduleJob(context, { kind: 'advance', subject }, deadline, priority);
  }
  if (hasNewWork(rules.roles?.grants(record) ?? [], (before && rules.roles?.grants(before)) ?? []))
    await requestJob(context, { kind: 'move-role', subject }, now, priority);
  await saveCards(context, rules, id, record, showing);
}

/** Deletes a record, even a damaged one. Its cards stay as they are, unless `retiresCards` removes their buttons. */
export async function deleteRecord<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  id: string,
  { retiresCards, movedTo }: { retiresCards?: true; movedTo?: string } = {},
): Promise<void> {
  const { tx, place } = context;
  tx.delete(rules.key(place, id));
  tx.delete(keys.job(place, { kind: 'advance', subject: { kind: rules.kind, id } }));
  if (!retiresCards) return tx.delete(keys.cards(place, id));
  const cards = reconcile(await cardsOf(context, id), []);
  tx.put(keys.cards(place, id), { ...cards, stale: cards.stale.map((card) => ({ ...card, movedTo })) });
  await requestRefresh(context, rules, id, undefined, 0);
}
