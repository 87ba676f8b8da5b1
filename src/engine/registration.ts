import { OperatorError } from '../errors.ts';
import { keys } from '../store/keys.ts';
import type { Meta } from '../store/records.ts';
import type { Services } from './services.ts';

// What the database remembers of the bot's Discord application.

/** Where this database's bot last registered the commands, so that they can be cleared from there. */
export const lastCommandScope = async ({ store }: Services): Promise<string | null> =>
  (await store.read(keys.meta))?.commandsIn ?? null;

export const noteCommandScope = ({ store }: Services, commandsIn: string): Promise<Meta> =>
  store.changeMeta(() => ({ commandsIn }));

/** Throws if another application owns the database. This one would treat its servers as left, and delete their data. */
export function checkOwner({ application: owner }: Meta, application: string, program = 'guess-bot'): void {
  if (owner === null || owner === application) return;
  throw new OperatorError(
    `This database belongs to the Discord application ${owner}, but DISCORD_TOKEN is for ${application}, so nothing was changed. Correct the token, or hand the data over to this application with: ${program} hand-over`,
  );
}

/** Records this application as the database's owner if it has none, and throws if it has another. */
export async function claimDatabase({ store }: Services, application: string): Promise<void> {
  checkOwner(
    await store.changeMeta((meta) => ({ application: meta.application ?? application })),
    application,
  );
}
