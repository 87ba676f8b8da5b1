import { keys } from '../store/keys.ts';
import type { Transaction } from '../store/queue.ts';
import type { Agenda } from '../store/records.ts';

/** How many of each a server may have at once. */
export const AGENDA_LIMITS: Record<keyof Agenda, number> = {
  tournaments: 50,
  schedules: 10,
  gameChannels: 10,
};

const EMPTY: Agenda = { tournaments: [], schedules: [], gameChannels: [] };

export const agendaOf = async (tx: Transaction, place: string): Promise<Agenda> =>
  (await tx.get(keys.agenda(place))) ?? EMPTY;

/** Gives false, and changes nothing, if the list is full. */
export async function addToAgenda(
  tx: Transaction,
  place: string,
  list: keyof Agenda,
  id: string,
): Promise<boolean> {
  const agenda = await agendaOf(tx, place);
  if (agenda[list].length >= AGENDA_LIMITS[list]) return false;
  tx.put(keys.agenda(place), { ...agenda, [list]: [...agenda[list], id] });
  return true;
}

export async function removeFromAgenda(
  tx: Transaction,
  place: string,
  list: keyof Agenda,
  id: string,
): Promise<void> {
  const agenda = await agendaOf(tx, place);
  tx.put(keys.agenda(place), { ...agenda, [list]: agenda[list].filter((other) => other !== id) });
}
