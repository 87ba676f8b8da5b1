import { keys } from '../store/keys.ts';
import type { World } from './services.ts';

/** Where the commands were last registered, so that they can be cleared from there. */
export const lastCommandScope = async ({ store }: World): Promise<string | null> =>
  (await store.read(keys.meta))?.commandsIn ?? null;

export const noteCommandScope = ({ store }: World, commandsIn: string): Promise<void> =>
  store.move([], async (move) => move.put(keys.meta, { commandsIn }));
