import { DAY } from '../rules/time.ts';
import { keys } from '../store/keys.ts';
import { serverOf } from './context.ts';
import { scheduleJob } from './jobs.ts';
import { type Services, transactNow } from './services.ts';

interface Joining {
  place: string;
  joinedAt: number;
  channel: string;
  language: string;
}

/** Has the home card posted, once for each time that the bot joins, and only on that first day. */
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
