import { keys } from '../store/keys.ts';
import type { Services } from './services.ts';

/** Something that a whole channel reads, with the language of whoever started it. */
export interface Shared {
  language: string;
}

/** The server's choice is looked up each time, so that a change reaches what is already running. */
export async function sharedLanguage({ store }: Services, place: string, shared: Shared): Promise<string> {
  const key = keys.server(place);
  const server = store.peek(key) ?? (await store.readIfReadable(key));
  return server?.language ?? shared.language;
}
