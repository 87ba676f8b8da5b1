import { DamagedRecord } from '../errors.ts';
import { isRunning } from '../rules/tournament/tournament.ts';
import type { FeatureKind } from '../store/jobs.ts';
import { keys, prefixOf } from '../store/keys.ts';
import type { Agenda, Kind, Records } from '../store/records.ts';
import type { RecordRules } from './features/saving.ts';
import { type Services, type TxContext, transactNow } from './services.ts';

/** How many of each a server may have at once. */
export const AGENDA_LIMITS: Record<keyof Agenda, number> = {
  tournaments: 50,
  schedules: 10,
  gameChannels: 10,
};

const EMPTY: Agenda = { tournaments: [], schedules: [], gameChannels: [] };

async function rebuild({ services: { store } }: TxContext, place: string): Promise<Agenda> {
  async function all<K extends Kind>(kind: K): Promise<Records[K][]> {
    const records: Records[K][] = [];
    for await (const chunk of store.recordsUnder(prefixOf(kind, place))) records.push(...chunk);
    return records;
  }
  return {
    tournaments: (await all('tournament')).filter(isRunning).map(({ id }) => id),
    schedules: (await all('schedule')).map(({ id }) => id),
    gameChannels: (await all('channel')).filter(({ current }) => current).map(({ channel }) => channel),
  };
}

/** A damaged list is made anew from the records that it named. */
export async function agendaOf(context: TxContext, place: string): Promise<Agenda> {
  try {
    return (await context.tx.get(keys.agenda(place))) ?? EMPTY;
  } catch (error) {
    if (!(error instanceof DamagedRecord)) throw error;
    const agenda = await rebuild(context, place);
    context.tx.put(keys.agenda(place), agenda);
    return agenda;
  }
}

/** Gives false, and changes nothing, if the list is full. */
export async function addToAgenda(
  context: TxContext,
  place: string,
  list: keyof Agenda,
  id: string,
): Promise<boolean> {
  const agenda = await agendaOf(context, place);
  if (agenda[list].length >= AGENDA_LIMITS[list]) return false;
  context.tx.put(keys.agenda(place), { ...agenda, [list]: [...agenda[list], id] });
  return true;
}

export async function removeFromAgenda(
  context: TxContext,
  place: string,
  list: keyof Agenda,
  id: string,
): Promise<void> {
  const agenda = await agendaOf(context, place);
  context.tx.put(keys.agenda(place), { ...agenda, [list]: agenda[list].filter((other) => other !== id) });
}

/** Leaves out those that cannot be read. */
export async function activeRecords<K extends FeatureKind>(
  context: TxContext,
  rules: RecordRules<K>,
  place: string,
  list: keyof Agenda,
): Promise<{ id: string; record: Records[K] }[]> {
  const found: { id: string; record: Records[K] }[] = [];
  for (const id of (await agendaOf(context, place))[list]) {
    const record = await context.tx.getIfReadable(rules.key({ place, id }));
    if (record) found.push({ id, record });
  }
  return found;
}

export const listActive = <K extends FeatureKind>(
  services: Services,
  rules: RecordRules<K>,
  place: string,
  list: keyof Agenda,
) => transactNow(services, [keys.agenda(place)], (context) => activeRecords(context, rules, place, list));
