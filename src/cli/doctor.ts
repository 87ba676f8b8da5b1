import { existsSync } from 'node:fs';
import type { APIApplication, REST } from 'discord.js';
import { createRest } from '../discord/connection/client.ts';
import { tooFewLogins } from '../discord/connection/errors.ts';
import { checkApplication, fetchApplication, fetchGateway } from '../discord/connection/login.ts';
import {
  isNotInServer,
  listCommands,
  notInServer,
  pathsOf,
  wantedPaths,
} from '../discord/connection/register.ts';
import { spareLogins } from '../discord/connection/reserve.ts';
import { retryingBriefly } from '../discord/connection/retry.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { inviteLinks } from '../discord/permissions.ts';
import { EmptyDatabase, Fault, messageOf } from '../fault.ts';
import { FORMAT_VERSION } from '../store/migrations/index.ts';
import { openAsItIs, sqlitePathOf } from '../store/open.ts';
import { checkWritable } from '../store/sqlite/writable.ts';
import { noToken } from './misplaced-token.ts';
import type { Settings } from './settings.ts';

/** Prints one finding, and gives whether it was well. */
async function report(what: string, check: () => Promise<string>): Promise<boolean> {
  try {
    console.log(`ok    ${what}: ${await check()}`);
    return true;
  } catch (error) {
    console.log(`FAIL  ${what}: ${messageOf(error)}`);
    return false;
  }
}

async function checkDatabase(url: string): Promise<string> {
  const path = sqlitePathOf(url);
  if (path !== null) await checkWritable(path);
  if (path !== null && !existsSync(path)) return `${path} will be made at the first start.`;
  try {
    const { database, format } = await openAsItIs(url, { shards: null });
    await database.checkRoom().finally(database.close);
    const isOld = format !== null && format < FORMAT_VERSION;
    return `${database.name} is sound${isOld ? ', and will be upgraded at the next start' : ''}.`;
  } catch (error) {
    if (error instanceof EmptyDatabase) return 'It answers, and will be set up at the first start.';
    throw error;
  }
}

async function checkIntents(application: APIApplication, { typedGuesses }: Settings): Promise<string> {
  checkApplication(application, typedGuesses);
  return typedGuesses ? 'Message Content is on, for typed guesses.' : 'No privileged intent is needed.';
}

async function checkCommands(rest: REST, application: string, settings: Settings, { commands }: Registry) {
  const { commandScope: scope } = settings;
  async function listed(where: string | null) {
    const list = await retryingBriefly(() =>
      listCommands(rest, application, where).catch((error: unknown) => {
        if (where && isNotInServer(error)) return null;
        throw error;
      }),
    );
    if (!list) throw notInServer(inviteLinks(application).basic);
    return list;
  }
  const found = pathsOf(await listed(scope));
  const wanted = wantedPaths(commands);
  const missing = wanted.filter((command) => !found.includes(command));
  if (missing.length > 0) {
    const which = missing.length === wanted.length ? 'None is' : `${missing.join(', ')}: not`;
    throw new Fault(`${which} registered yet: start guess-bot, which registers them.`);
  }
  if (scope && (await listed(null)).length > 0) {
    throw new Fault('They are listed twice, here and globally: start guess-bot, which clears one list.');
  }
  return `All ${wanted.length} are registered ${scope ? 'in one server' : 'globally'}.`;
}

/** Changes nothing and never logs in to the gateway, so it is safe beside a running bot. */
export async function runDoctor(settings: Settings, registry: Registry): Promise<boolean> {
  const { token, apiUrl } = settings;
  const rest = createRest({ token: token ?? '', apiUrl });
  let application: APIApplication | undefined;
  const results = [
    await report('Token', async () => {
      if (!token) throw await noToken();
      const gateway = await retryingBriefly(() => fetchGateway(rest));
      application = await retryingBriefly(() => fetchApplication(rest));
      const { remaining, total, reset_after: renewal } = gateway.session_start_limit;
      const needed = settings.shards === 'auto' ? gateway.shards : settings.shards.ids.length;
      if (spareLogins(gateway) < needed) throw tooFewLogins(remaining, renewal);
      return `It is ${application.name}'s, with ${remaining} of ${total} logins left today.`;
    }),
  ];
  if (application) {
    const known = application;
    results.push(await report('Intents', () => checkIntents(known, settings)));
    results.push(await report('Commands', () => checkCommands(rest, known.id, settings, registry)));
  } else console.log('skip  Intents and commands: these need Discord to accept the token.');
  results.push(await report('Database', () => checkDatabase(settings.databaseUrl)));
  return results.every(Boolean);
}
