import { DamagedRecord } from '../errors.ts';
import { isRunning } from '../rules/tournament/tournament.ts';
import type { FeatureKind } from '../store/jobs.ts';
import { keys, prefixOf } from '../store/keys.ts';
import type { ActiveIds, Kind, Records } from '../store/records.ts';
import type { RecordRules } from './features/feature.ts';
import { type Scope, type TxContext, transactNow } from './services.ts';

/** How many of each a server may have at once. */
export const MOST_ACTIVE: Record<keyof ActiveIds, number> = {
  tournaments: 50,
  schedules: 10,
  gameChannels: 10,
};

const EMPTY: ActiveIds = { tournaments: [], schedules: [], gameChannels: [] };

async function rebuild(context: TxContext): Promise<ActiveIds> {
  const all = <K extends Kind>(kind: K) => context.services.store.allUnder(prefixOf(kind, context.place));
  return {
    tournaments: (await all('tournament')).filter(isRunning).map(({ id }) => id),
    schedules: (await all('schedule')).map(({ id }) => id),
    gameChannels: (await all('channel')).filter(({ current }) => current).map(({ channel }) => channel),
  };
}

/** The ids of a server's active tournaments, schedules and game channels. Rebuilds the list if it is damaged. */
export async function activeIdsOf(context: TxContext): Promise<ActiveIds> {
  try {
    return (await context.tx.get(keys.activeIds(context.place))) ?? EMPTY;
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
    const active = await rebuild(context);
    context.tx.put(keys.activeIds(context.place), active);
    return active;
  }
}

/** Adds an id to a list. Returns false, and changes nothing, if the list is full. */
export async function addActiveId(context: TxContext, list: keyof ActiveIds, id: string): Promise<boolean> {
  const active = await activeIdsOf(context);
  if (active[list].includes(id)) return true;
  if (active[list].length >= MOST_ACTIVE[list]) return false;
  context.tx.put(keys.activeIds(context.place), { ...active, [list]: [...active[list], id] });
  return true;
}

export async function removeActiveId(context: TxContext, list: keyof ActiveIds, id: string): Promise<void> {
  const active = await activeIdsOf(context);
  context.tx.put(keys.activeIds(context.place), {
    ...active,
    [list]: active[list].filter((other) => other !== id),
  });
}

/** Loads the records in one of the active lists, skipping any that cannot be read. */
export async function activeRecords<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  list: keyof ActiveIds,
): Promise<{ id: string; record: Records[K] }[]> {
  const found: { id: string; record: Records[K] }[] = [];
  for (const id of (await activeIdsOf(context))[list]) {
    const record = await context.tx.getIfReadable(rules.key(context.place, id));
    if (record) found.push({ id, record });
  }
  return found;
}

export const listActive = <K extends FeatureKind>(
  scope: Scope,
  rules: RecordRules<K>,
  list: keyof ActiveIds,
) => transactNow(scope, [keys.activeIds(scope.place)], (context) => activeRecords(context, rules, list));
