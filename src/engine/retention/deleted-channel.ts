import { FEATURE_KINDS, type FeatureKind } from '../../store/jobs.ts';
import { keys } from '../../store/keys.ts';
import { serverOf } from '../context.ts';
import type { Feature } from '../features/contract.ts';
import { FEATURES } from '../features/index.ts';
import { writeLog } from '../moderation/log.ts';
import { type Services, transactNow } from '../services.ts';

async function holdersOf<K extends FeatureKind>(services: Services, place: string, kind: K) {
  const feature: Feature<K> = FEATURES[kind];
  return (await feature.list(services, place)).map(({ id, record }) => ({
    feature,
    id,
    channel: record.channel,
    item: feature.managing?.describe(record),
  }));
}

const holdersIn = async (services: Services, place: string) =>
  (await Promise.all(FEATURE_KINDS.map((kind) => holdersOf(services, place, kind)))).flat();

/** The channels that a server's settings or features refer to. */
export async function channelsInUse(services: Services, place: string): Promise<Set<string>> {
  const [holders, server] = await Promise.all([
    holdersIn(services, place),
    services.store.readIfReadable(keys.server(place)),
  ]);
  return new Set([
    ...(server?.channels ?? []),
    ...(server?.log ? [server.log.channel] : []),
    ...holders.map(({ channel }) => channel),
  ]);
}

/** Frees what a deleted channel held, and takes it out of the settings. */
export async function noteChannelDeleted(services: Services, place: string, channel: string): Promise<void> {
  const holders = (await holdersIn(services, place)).filter((holder) => holder.channel === channel);
  await transactNow(services, [], async (context) => {
    const server = await serverOf(context.tx, place);
    const channels = server.channels.filter((id) => id !== channel);
    const log = server.log?.channel === channel ? null : server.log;
    if (channels.length < server.channels.length || log !== server.log)
      context.tx.put(keys.server(place), { ...server, channels, log });
    for (const { feature, id, item } of holders)
      if (await feature.onChannelDeleted(context, { place, id }))
        await writeLog(context, place, { event: 'stopped-channel', item });
  });
}
