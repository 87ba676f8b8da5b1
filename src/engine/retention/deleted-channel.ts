import { keys } from '../../store/keys.ts';
import { serverOf } from '../context.ts';
import { FEATURES } from '../features/index.ts';
import { type Services, transactNow } from '../services.ts';

async function holdersIn(services: Services, place: string) {
  const listed = Object.values(FEATURES).map(async (feature) =>
    (await feature.list(services, place)).map(({ id, record }) => ({ feature, id, channel: record.channel })),
  );
  return (await Promise.all(listed)).flat();
}

/** Those whose deletion would free something. */
export async function channelsInUse(services: Services, place: string): Promise<Set<string>> {
  const [holders, server] = await Promise.all([
    holdersIn(services, place),
    services.store.readIfReadable(keys.server(place)),
  ]);
  return new Set([...(server?.channels ?? []), ...holders.map(({ channel }) => channel)]);
}

/** Frees what a deleted channel held, and takes it off the list of channels to play in. */
export async function noteChannelDeleted(services: Services, place: string, channel: string): Promise<void> {
  const holders = (await holdersIn(services, place)).filter((holder) => holder.channel === channel);
  await transactNow(services, [], async (context) => {
    for (const { feature, id } of holders) await feature.onChannelDeleted(context, { place, id });
    const server = await serverOf(context.tx, place);
    const channels = server.channels.filter((id) => id !== channel);
    if (channels.length < server.channels.length) context.tx.put(keys.server(place), { ...server, channels });
  });
}
