import { existsSync } from 'node:fs';
import { type APIApplication, type APIApplicationCommand, type REST, Routes } from 'discord.js';
import { createRest } from '../discord/connection/client.ts';
import { explainRequest, intentIsOff, isFinalRefusal, PORTAL } from '../discord/connection/errors.ts';
import { fetchGateway, mayReadChat } from '../discord/connection/login.ts';
import { commandsRoute } from '../discord/connection/register.ts';
import type { Registry } from '../discord/interactions/command.ts';
import { EmptyDatabase, Fault, messageOf } from '../fault.ts';
import { openDatabase, sqlitePathOf } from '../store/open.ts';
import { checkWritable } from '../store/sqlite/writable.ts';
import type { Settings } from './settings.ts';

/** Prints one finding, and gives whether it was well. */
async function report(what: string, check: () => Promise<string>): Promise<boolean> {
  const [isWell, words] = await check().then(
    (found) => [true, found] as const,
    (error: unknown) => [false, messageOf(error)] as const,
  );
  console.log(`${isWell ? 'ok  ' : 'FAIL'}  ${what}: ${words}`);
  return isWell;
}

async function checkDatabase(url: string): Promise<string> {
  const path = sqlitePathOf(url);
  if (path !== null) await checkWritable(path);
  if (path !== null && !existsSync(path)) return `${path} will be made at the first start.`;
  try {
    const { database } = await openDatabase(url, { shards: null });
    await database.close();
    return `${database.name} is sound.`;
  } catch (error) {
    if (error instanceof EmptyDatabase) return 'It answers, and will be set up at the first start.';
    throw error;
  }
}

async function checkIntents(application: APIApplication, { typedGuesses }: Settings): Promise<string> {
  if (application.interactions_endpoint_url) {
    throw new Fault(
      `Discord sends commands elsewhere: clear Interactions Endpoint URL under General Information at ${PORTAL}.`,
    );
  }
  if (typedGuesses && !mayReadChat(application)) throw intentIsOff();
  return typedGuesses ? 'Message Content is on, for typed guesses.' : 'No privileged intent is needed.';
}

async function checkCommands(rest: REST, application: string, scope: string | null, { commands }: Registry) {
  const listed = async (where: string | null) =>
    (await rest.get(commandsRoute(application, where))) as APIApplicationCommand[];
  const registered = await listed(scope).catch((error: unknown) => {
    if (!isFinalRefusal(error)) throw explainRequest(error);
    throw new Fault(
      'The bot is not in the server that DISCORD_GUILD_ID names: invite it, or correct the setting.',
    );
  });
  const found = registered.flatMap(({ name, options = [] }) =>
    options.map((option) => `/${name} ${option.name}`),
  );
  const wanted = commands.flatMap(({ name, subcommands }) =>
    subcommands.map(({ definition }) => `/${name} ${definition.name}`),
  );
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
  const { token, apiUrl, commandScope } = settings;
  const rest = createRest({ token: token ?? '', apiUrl });
  let application: APIApplication | undefined;
  const results = [
    await report('Token', async () => {
      if (!token)
        throw new Fault('There is none: set DISCORD_TOKEN, or run guess-bot on a terminal to be guided.');
      const { remaining, total } = (await fetchGateway(rest)).session_start_limit;
      application = (await rest.get(Routes.currentApplication())) as APIApplication;
      return `It is ${application.name}'s, with ${remaining} of ${total} logins left today.`;
    }),
  ];
  if (application) {
    const known = application;
    results.push(await report('Intents', () => checkIntents(known, settings)));
    results.push(await report('Commands', () => checkCommands(rest, known.id, commandScope, registry)));
  } else console.log('skip  Intents and commands: these need a working token.');
  results.push(await report('Database', () => checkDatabase(settings.databaseUrl)));
  return results.every(Boolean);
}
