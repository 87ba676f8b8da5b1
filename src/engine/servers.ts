import { isDeepStrictEqual } from 'node:util';
import { DAY } from '../rules/time.ts';
import { FEATURE_KINDS, type FeatureKind, type Task } from '../store/jobs.ts';
import { keys, partsOf, prefixOf } from '../store/keys.ts';
import { KINDS } from '../store/records.ts';
import type { Feature } from './features/feature.ts';
import { FEATURES } from './features/index.ts';
import { cancelJob, retireAfter, scheduleJob } from './jobs.ts';
import { writeLog } from './moderation/log.ts';
import { deleteUnder, type Scope, type Services, serverOf, type TxContext, transactNow } from './services.ts';

/** Schedules the welcome card, once for each time that the bot joins, and only within a day of joining. */
export async function welcome(
  scope: Scope,
  joinedAt: number,
  channel: string,
  language: string,
): Promise<void> {
  if (!(scope.services.now() - joinedAt <= DAY)) return;
  await transactNow(scope, [keys.server(scope.place)], async (context) => {
    const server = await serverOf(context);
    if (server.welcomedFor === joinedAt) return;
    context.tx.put(keys.server(scope.place), { ...server, welcomedFor: joinedAt });
    scheduleJob(context, { kind: 'welcome', channel, language }, context.now, 'opening');
  });
}

const KEPT_AFTER_REMOVAL = 30 * DAY;
const PURGE: Task = { kind: 'purge' };

export const noteRemoved = (scope: Scope): Promise<void> =>
  transactNow(scope, [], async (context) => scheduleJob(context, PURGE, context.now + KEPT_AFTER_REMOVAL));

async function markPresent(context: TxContext): Promise<void> {
  const { tx, place } = context;
  const server = await tx.getIfReadable(keys.server(place));
  if (server?.hasBot === false) tx.put(keys.server(place), { ...server, hasBot: true });
  await cancelJob(context, PURGE);
}

export const noteReturned = (scope: Scope): Promise<void> => transactNow(scope, [], markPresent);

async function markAbsent(context: TxContext): Promise<void> {
  const { tx, place, now } = context;
  const hadBot = (await tx.getIfReadable(keys.server(place)))?.hasBot !== false;
  if (hadBot && !(await tx.getIfReadable(keys.job(place, PURGE))))
    scheduleJob(context, PURGE, now + KEPT_AFTER_REMOVAL);
}

/** Compares the stored servers with Discord's list, since a removal or return while the bot was off sends no event. */
export async function reconcileServers(services: Services, isMember: (id: string) => boolean): Promise<void> {
  for await (const chunk of services.store.keysUnder('server:')) {
    const places = chunk.map((key) => partsOf(key).place).filter(services.owns);
    const reconcile = (place: string): Promise<void> =>
      transactNow({ services, place }, [keys.server(place), keys.job(place, PURGE)], (context) =>
        (isMember(place) ? markPresent : markAbsent)(context),
      );
    await Promise.all(places.map(reconcile));
  }
}

/** Deletes all of a server's data. Jobs go last, so an interrupted purge is resumed. */
export async function purge({ services, place }: Scope): Promise<void> {
  const kinds = KINDS.filter((kind) => kind !== 'job' && kind !== 'meta');
  for (const kind of [...kinds, 'job' as const]) await deleteUnder(services, prefixOf(kind, place));
  await services.store.scrub();
}

async function recordsUsingChannels<K extends FeatureKind>(scope: Scope, kind: K) {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return [];
  return (await panel.list(scope)).map(({ id, record }) => ({
    panel,
    id,
    channel: record.channel,
    isInUse: panel.status(record, scope.services.now()) !== null,
    item: panel.describe(record),
  }));
}

const allRecordsUsingChannels = async (scope: Scope) =>
  (await Promise.all(FEATURE_KINDS.map((kind) => recordsUsingChannels(scope, kind)))).flat();

/** The channels that a server's settings or features refer to. */
export async function channelsInUse(scope: Scope): Promise<Set<string>> {
  const { services, place } = scope;
  const [holders, server, games] = await Promise.all([
    allRecordsUsingChannels(scope),
    services.store.readIfReadable(keys.server(place)),
    services.store.allUnder(prefixOf('channel', place)),
  ]);
  return new Set([
    ...(server?.deletedChannel ? [] : (server?.channels ?? [])),
    ...(server?.log ? [server.log.channel] : []),
    ...[...holders.filter(({ isInUse }) => isInUse), ...games].map(({ channel }) => channel),
  ]);
}

/** Stops the features that used a deleted channel, and removes it from the settings. */
export async function noteChannelDeleted(scope: Scope, channel: string): Promise<void> {
  const holders = (await allRecordsUsingChannels(scope)).filter((holder) => holder.channel === channel);
  await transactNow(scope, [], async (context) => {
    const { tx, now } = context;
    const server = await serverOf(context);
    const isLast = server.channels.join() === channel;
    const changed = {
      ...server,
      ...(isLast
        ? { deletedChannel: channel }
        : { channels: server.channels.filter((id) => id !== channel) }),
      log: server.log?.channel === channel ? null : server.log,
    };
    if (!isDeepStrictEqual(changed, server)) tx.put(keys.server(scope.place), changed);
    if (isLast && !server.deletedChannel) await writeLog(context, { event: 'no-channel-left' });
    if (await tx.getIfReadable(keys.channel(scope.place, channel)))
      await retireAfter(context, { kind: 'channel', id: channel }, now);
    for (const { panel, id, item } of holders)
      if (await panel.onChannelDeleted(context, id))
        await writeLog(context, { event: 'stopped-channel', item });
  });
}

/** Makes sure that each ended tournament is due to be deleted. Those that ended under format 3 were not. */
export async function scheduleRetirements(scope: Scope): Promise<void> {
  for await (const tournaments of scope.services.store.recordsUnder(prefixOf('tournament', scope.place))) {
    await transactNow(scope, [], async (context) => {
      for (const { id, stage } of tournaments)
        if (stage.phase === 'over') await retireAfter(context, { kind: 'tournament', id }, stage.endedAt);
    });
  }
}
