import { DamagedRecord } from '../errors.ts';
import { isRunning } from '../rules/tournament/tournament.ts';
import type { FeatureKind } from '../store/jobs.ts';
import { keys, prefixOf } from '../store/keys.ts';
import type { ActiveIds, Kind, Records } from '../store/records.ts';
import type { RecordRules } from './features/feature.ts';
import { type Services, type TxContext, transactNow } from './services.ts';

/** How many of each a server may have at once. */
export const MOST_ACTIVE: Record<keyof ActiveIds, number> = {
  tournaments: 50,
  schedules: 10,
  gameChannels: 10,
};

const EMPTY: ActiveIds = { tournaments: [], schedules: [], gameChannels: [] };

async function rebuild({ services: { store } }: TxContext, place: string): Promise<ActiveIds> {
  const all = <K extends Kind>(kind: K) => store.allUnder(prefixOf(kind, place));
  return {
    tournaments: (await all('tournament')).filter(isRunning).map(({ id }) => id),
    schedules: (await all('schedule')).map(({ id }) => id),
    gameChannels: (await all('channel')).filter(({ current }) => current).map(({ channel }) => channel),
  };
}

/** The ids of a server's active tournaments, schedules and game channels. Rebuilds the list if it is damaged. */
export async function activeIdsOf(context: TxContext, place: string): Promise<ActiveIds> {
  try {
    return (await context.tx.get(keys.activeIds(place))) ?? EMPTY;
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
    const active = await rebuild(context, place);
    context.tx.put(keys.activeIds(place), active);
    return active;
  }
}

/** Adds an id to a list. Returns false, and changes nothing, if the list is full. */
export async function addActiveId(
  context: TxContext,
  place: string,
  list: keyof ActiveIds,
  id: string,
): Promise<boolean> {
  const active = await activeIdsOf(context, place);
  if (active[list].includes(id)) return true;
  if (active[list].length >= MOST_ACTIVE[list]) return false;
  context.tx.put(keys.activeIds(place), { ...active, [list]: [...active[list], id] });
  return true;
}

export async function removeActiveId(
  context: TxContext,
  place: string,
  list: keyof ActiveIds,
  id: string,
): Promise<void> {
  const active = await activeIdsOf(context, place);
  context.tx.put(keys.activeIds(place), { ...active, [list]: active[list].filter((other) => other !== id) });
}

/** Loads the records in one of the active lists, skipping any that cannot be read. */
export async function activeRecords<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  place: string,
  list: keyof ActiveIds,
): Promise<{ id: string; record: Records[K] }[]> {
  const found: { id: string; record: Records[K] }[] = [];
  for (const id of (await activeIdsOf(context, place))[list]) {
    const record = await context.tx.getIfReadable(rules.key({ place, id }));
    if (record) found.push({ id, record });
  }
  return found;
}

export const listActive = <K extends FeatureKind>(
  services: Services,
  rules: RecordRules<K>,
  place: string,
  list: keyof ActiveIds,
) => transactNow(services, [keys.activeIds(place)], (context) => activeRecords(context, rules, place, list));
