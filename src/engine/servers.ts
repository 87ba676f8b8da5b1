import { isDeepStrictEqual } from 'node:util';
import { DAY } from '../rules/time.ts';
import { FEATURE_KINDS, type FeatureKind, type Task } from '../store/jobs.ts';
import { keys, partsOf, prefixOf } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';
import { KINDS } from '../store/records.ts';
import type { Feature } from './features/feature.ts';
import { FEATURES } from './features/index.ts';
import { cancelJob, retireAfter, scheduleJob } from './jobs.ts';
import { writeLog } from './moderation/log.ts';
import { deleteUnder, type Services, serverOf, transactNow } from './services.ts';

interface Joining {
  place: string;
  joinedAt: number;
  channel: string;
  language: string;
}

/** Schedules the welcome card, once for each time that the bot joins, and only within a day of joining. */
export async function welcome(
  services: Services,
  { place, joinedAt, channel, language }: Joining,
): Promise<void> {
  if (!(services.now() - joinedAt <= DAY)) return;
  await transactNow(services, [keys.server(place)], async ({ tx, now }) => {
    const server = await serverOf(tx, place);
    if (server.welcomedFor === joinedAt) return;
    tx.put(keys.server(place), { ...server, welcomedFor: joinedAt });
    scheduleJob(tx, place, { kind: 'welcome', channel, language }, now, 'opening');
  });
}

const KEPT_AFTER_REMOVAL = 30 * DAY;
const PURGE: Task = { kind: 'purge' };

export const noteRemoved = (services: Services, place: string): Promise<void> =>
  transactNow(services, [], async ({ tx, now }) => scheduleJob(tx, place, PURGE, now + KEPT_AFTER_REMOVAL));

async function markPresent(tx: Transaction, place: string): Promise<void> {
  const server = await tx.getIfReadable(keys.server(place));
  if (server?.hasBot === false) tx.put(keys.server(place), { ...server, hasBot: true });
  await cancelJob(tx, place, PURGE);
}

export const noteReturned = ({ store }: Services, place: string): Promise<void> =>
  store.transact([], (tx) => markPresent(tx, place));

/** Compares the stored servers with Discord's list, since a removal or return while the bot was off sends no event. */
export async function reconcileServers(
  services: Services,
  isMember: (place: string) => boolean,
): Promise<void> {
  for await (const chunk of services.store.keysUnder('server:')) {
    const places = chunk.map((key) => partsOf(key).place).filter(services.owns);
    const needs = places.flatMap((place) => [keys.server(place), keys.job(place, PURGE)]);
    await transactNow(services, needs, async ({ tx, now }) => {
      for (const place of places) {
        if (isMember(place)) await markPresent(tx, place);
        else if ((await tx.getIfReadable(keys.server(place)))?.hasBot !== false) {
          if (!(await tx.getIfReadable(keys.job(place, PURGE))))
            scheduleJob(tx, place, PURGE, now + KEPT_AFTER_REMOVAL);
        }
      }
    });
  }
}

/** Deletes all of a server's data. Jobs go last, so an interrupted purge is resumed. */
export async function purge(services: Services, place: string): Promise<void> {
  const kinds = KINDS.filter((kind) => kind !== 'job' && kind !== 'meta');
  for (const kind of [...kinds, 'job' as const]) await deleteUnder(services, prefixOf(kind, place));
  await services.store.scrub();
}

async function recordsUsingChannels<K extends FeatureKind>(services: Services, place: string, kind: K) {
  const { panel }: Feature<K> = FEATURES[kind];
  if (!panel) return [];
  return (await panel.list(services, place)).map(({ id, record }) => ({
    panel,
    id,
    channel: record.channel,
    isInUse: panel.status(record, services.now()) !== null,
    item: panel.describe(record),
  }));
}

const allRecordsUsingChannels = async (services: Services, place: string) =>
  (await Promise.all(FEATURE_KINDS.map((kind) => recordsUsingChannels(services, place, kind)))).flat();

/** The channels that a server's settings or features refer to. */
export async function channelsInUse(services: Services, place: string): Promise<Set<string>> {
  const [holders, server, games] = await Promise.all([
    allRecordsUsingChannels(services, place),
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
export async function noteChannelDeleted(services: Services, place: string, channel: string): Promise<void> {
  const holders = (await allRecordsUsingChannels(services, place)).filter(
    (holder) => holder.channel === channel,
  );
  await transactNow(services, [], async (context) => {
    const { tx, now } = context;
    const server = await serverOf(tx, place);
    const isLast = server.channels.join() === channel;
    const changed = {
      ...server,
      ...(isLast
        ? { deletedChannel: channel }
        : { channels: server.channels.filter((id) => id !== channel) }),
      log: server.log?.channel === channel ? null : server.log,
    };
    if (!isDeepStrictEqual(changed, server)) tx.put(keys.server(place), changed);
    if (isLast && !server.deletedChannel) await writeLog(context, place, { event: 'no-channel-left' });
    if (await tx.getIfReadable(keys.channel(place, channel)))
      await retireAfter(tx, place, { kind: 'channel', id: channel }, now);
    for (const { panel, id, item } of holders)
      if (await panel.onChannelDeleted(context, { place, id }))
        await writeLog(context, place, { event: 'stopped-channel', item });
  });
}

/** Makes sure that each ended tournament is due to be deleted. Those that ended under format 3 were not. */
export async function scheduleRetirements(services: Services, place: string): Promise<void> {
  for await (const tournaments of services.store.recordsUnder(prefixOf('tournament', place))) {
    await transactNow(services, [], async ({ tx }) => {
      for (const { id, stage } of tournaments)
        if (stage.phase === 'over') await retireAfter(tx, place, { kind: 'tournament', id }, stage.endedAt);
    });
  }
}
