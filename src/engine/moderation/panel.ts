import { ignoreDamage } from '../../errors.ts';
import type { FormValues } from '../../rules/form-values.ts';
import { isRefusal, type Refusal } from '../../rules/refusal.ts';
import type { Location } from '../../rules/schema.ts';
import { activityOf, type Server } from '../../rules/server.ts';
import type { FeatureKind, Subject, WaitingCause } from '../../store/jobs.ts';
import type { Records } from '../../store/records.ts';
import { isDamaged, runRequest } from '../context.ts';
import type { Feature } from '../features/feature.ts';
import { FEATURES, featureOf } from '../features/index.ts';
import { findToManage, type SetUpRequest, setUp, versionOf } from '../features/setting-up.ts';
import { checkMayManage, isModeratorIn, mayView } from '../rights.ts';
import { schedulesOf } from '../schedule/records.ts';
import { type Caller, type Member, readServer, transactNow } from '../services.ts';
import { logAction } from './log.ts';

// The panel is a view over the table of features. It changes things only through their own rules.

export const MANAGED_KINDS = [
  'channel',
  'schedule',
  'season',
  'daily',
  'tournament',
] as const satisfies FeatureKind[];
export type ManagedKind = (typeof MANAGED_KINDS)[number];

export const kindsManagedBy = ({ managesServer }: Member): ManagedKind[] =>
  MANAGED_KINDS.filter((kind) => managesServer || FEATURES[kind].panel?.isForModerators);

const isShownTo = (member: Member, location: Location): boolean =>
  mayView(member, location) || (member.managesServer && member.rightsIn(location) === 'unknown');

/** All of one kind, whoever may see them. */
async function allItemsOf<K extends ManagedKind>(caller: Caller<Member>, kind: K) {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return [];
  const schedules = kind === 'tournament' ? await transactNow(caller, [], schedulesOf) : [];
  return (await panel.list(caller)).flatMap(({ id, record }) => {
    const status = panel.status(record, caller.services.now());
    if (!status) return [];
    const { name, values: all } = panel.describe(record);
    const location = { channel: record.channel, thread: record.thread };
    // Its channel is gone, or the bot cannot read its permissions. Only its kind is shown, and it can be moved or stopped.
    const isUnreachable = !mayView(caller.actor, record);
    const values: FormValues = isUnreachable ? { channel: record.channel, format: all.format } : all;
    const isRepeated = 'schedule' in record && schedules.some((one) => one.id === record.schedule);
    const mayRepeat = name === 'giveaway' && !isUnreachable && !isRepeated;
    const versionHash = versionOf(panel, record);
    return [
      {
        name,
        values,
        kind: kind as ManagedKind,
        id,
        location,
        status,
        isUnreachable,
        mayRepeat,
        versionHash,
      },
    ];
  });
}

/** One thing that runs in a server. */
export type Item = Awaited<ReturnType<typeof allItemsOf>>[number];

const itemsOf = async (caller: Caller<Member>, kind: ManagedKind): Promise<Item[]> =>
  (await allItemsOf(caller, kind)).filter(({ location }) => isShownTo(caller.actor, location));

/** Whether they get the panel: with Manage Server, or as a moderator of the channel that they are in. */
export const mayOpenPanel = async (caller: Caller<Member>): Promise<boolean> =>
  caller.actor.where !== 'dm' &&
  isModeratorIn(await readServer(caller), caller.actor, caller.actor.locate(caller.actor.channel));

/** What Discord has refused so far, in channels that this member may be shown. */
async function waitingFor({ services, actor: member }: Caller<Member>, { log }: Server) {
  async function locationOf(subject: Subject): Promise<Location | undefined> {
    const record = await services.store.readIfReadable(featureOf(subject).key(member.place, subject.id));
    return record && { thread: null, ...record };
  }
  const found: { what: 'result' | 'role' | 'log'; channel: string; cause: WaitingCause }[] = [];
  for (const job of await services.store.waitingJobsIn(member.place)) {
    // An edit of a card is tried again too, but nobody is waiting for it.
    if (job.kind === 'refresh') continue;
    const location =
      'subject' in job
        ? await locationOf(job.subject)
        : member.managesServer && log && member.locate(log.channel);
    const what = job.kind === 'post' ? 'result' : job.kind === 'move-role' ? 'role' : 'log';
    if (location && job.waiting && isShownTo(member, location))
      found.push({ what, channel: location.channel, cause: job.waiting.cause });
  }
  return found;
}

export async function panelOf(caller: Caller<Member>) {
  const { services, actor: member } = caller;
  const { place, managesServer } = member;
  const kinds = kindsManagedBy(member);
  const [server, blocked, ...byKind] = await Promise.all([
    readServer(caller),
    services.store.blockedIn(place),
    ...kinds.map((kind) => allItemsOf(caller, kind)),
  ]);
  const all = byKind.flat();
  const items = all.filter(({ location }) => isShownTo(member, location));
  return {
    kinds,
    items,
    /** How many more there are in channels that they cannot view. */
    hidden: all.length - items.length,
    waiting: await waitingFor(caller, server),
    /** Null for a moderator without Manage Server. */
    server: managesServer
      ? {
          activity: activityOf(server, services.now()),
          blocked,
          hasNoChannel: server.deletedChannel !== null,
        }
      : null,
  };
}

export type Panel = Awaited<ReturnType<typeof panelOf>>;

const GONE: Refusal = { refused: 'changed-meanwhile' };

export async function findItem(caller: Caller<Member>, kind: string, id: string): Promise<Item | Refusal> {
  const known = MANAGED_KINDS.find((one) => one === kind);
  if (known && !kindsManagedBy(caller.actor).includes(known)) return { refused: 'admins-only' };
  const item = known && (await allItemsOf(caller, known)).find((one) => one.id === id);
  if (!item) return GONE;
  return isShownTo(caller.actor, item.location) ? item : { refused: 'channel-hidden' };
}

/** Creates or edits a panel item, and returns it as saved. */
export async function setUpItem<K extends ManagedKind>(
  caller: Caller<Member>,
  kind: K,
  request: SetUpRequest,
): Promise<Item | Refusal> {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return GONE;
  const saved = await setUp(caller, panel, request);
  if (isRefusal(saved)) return saved;
  const versionHash = versionOf(panel, saved);
  const alike = (await itemsOf(caller, kind)).filter(
    (item) => item.versionHash === versionHash && item.status.state !== 'ended',
  );
  return alike.find((item) => item.id === request.id) ?? alike.at(-1) ?? GONE;
}

/** Describes what a member could stop, for the question before it. */
export function previewStop<K extends ManagedKind>(caller: Caller<Member>, { kind, id }: Subject<K>) {
  const { panel }: Feature<K> = FEATURES[kind];
  return runRequest(caller, async (context) => {
    const record = panel ? await findToManage(context, panel, id, { isRescue: true }) : GONE;
    if (!panel || isRefusal(record)) return record as Refusal;
    const item = panel.describe(record);
    const hasEntrants = 'entrants' in record && record.entrants > 0;
    return {
      ...item,
      versionHash: versionOf(panel, record),
      mayAward:
        hasEntrants && Boolean(item.values.prize || item.values.reward) && mayView(caller.actor, record),
    };
  });
}

/** The one way in which anything is stopped. Returns its record as it was, or `discarded` for a damaged one. */
export async function stopItem<K extends ManagedKind>(
  caller: Caller<Member>,
  { kind, id }: Subject<K>,
  award = false,
): Promise<Records[K] | 'discarded' | Refusal> {
  const { actor: member } = caller;
  const feature: Feature<K> = FEATURES[kind];
  const { panel } = feature;
  if (!panel) return GONE;
  // What is due comes first, or this ending could take the place of a result.
  await feature.onDeadline?.(caller, id).catch(ignoreDamage);

  return runRequest(caller, async (context) => {
    const { server, tx } = context;
    if (panel.discard && (await isDamaged(tx, feature.key(caller.place, id)))) {
      const refusal = checkMayManage(server, member, member.locate(member.channel), panel);
      return refusal ?? panel.discard(context, id).then(() => 'discarded' as const);
    }
    const record = await findToManage(context, panel, id, { isRescue: !award });
    if (isRefusal(record)) return record;
    const refusal = await panel.stop(context, record, award);
    if (isRefusal(refusal)) return refusal;
    if (member.managesServer || isModeratorIn(server, member, record))
      await logAction(context, { event: award ? 'awarded' : 'stopped', item: panel.describe(record) });
    return record;
  });
}
