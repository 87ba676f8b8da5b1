import { keys } from '../store/keys.ts';
import { FORMAT_VERSION } from '../store/migrations/index.ts';
import type { Services } from './services.ts';

/** Where the commands were last registered, so that they can be cleared from there. */
export const lastCommandScope = async ({ store }: Services): Promise<string | null> =>
  (await store.read(keys.meta))?.commandsIn ?? null;

export const noteCommandScope = ({ store }: Services, commandsIn: string): Promise<void> =>
  store.transact([], async (tx) => tx.put(keys.meta, { format: FORMAT_VERSION, commandsIn }));
