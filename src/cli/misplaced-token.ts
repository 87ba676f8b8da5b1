import { readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse } from 'dotenv';
import { Fault } from '../fault.ts';
import { filledIn, readText } from './env-file.ts';
import { ownCommand } from './own-command.ts';

const TOKEN = /[\w-]{23,28}\.[\w-]{6,7}\.[\w-]{27,}/;
/** TOKEN, BOT_TOKEN, discord_token, DISCORD-BOT-KEY and the like, but not another program's GITHUB_TOKEN. */
const TOKEN_NAME = /^((discord|bot|client)[_.-]?)*token$|^discord[_.-]?(bot[_.-]?)?(api[_.-]?)?key$/i;
/** .env.txt, env, .env.example, bot.env, `.env copy` and the like. */
const ENV_FILE_NAME = /(^|[._])env($|[. ])/i;

function nameOfToken(values: Record<string, string | undefined>): string | undefined {
  const entries = Object.entries(filledIn(values));
  const found =
    entries.find(([, value]) => TOKEN.test(value)) ?? entries.find(([name]) => TOKEN_NAME.test(name));
  return found?.[0];
}

/** A folder or an unreadable file holds no token that could be pointed to. */
async function holdsToken(file: string): Promise<boolean> {
  const text = await readText(file).catch(() => '');
  return TOKEN.test(text) || nameOfToken(parse(text)) !== undefined;
}

/** Where a token seems to be when DISCORD_TOKEN has none, and what to do. It is named, and never used or shown. */
export async function findMisplacedToken(folder = '.', environment = process.env): Promise<string | null> {
  const text = await readText(join(folder, '.env'));
  const inFile = nameOfToken(parse(text));
  if (inFile) return `.env has it under ${inFile}, so change that name to DISCORD_TOKEN.`;
  const line = text.split('\n').findIndex((written) => TOKEN.test(written)) + 1;
  if (line > 0) {
    return `line ${line} of .env has one, so start that line with DISCORD_TOKEN= and remove any other line that does.`;
  }
  const names = await readdir(folder).catch(() => []);
  for (const name of names.filter((found) => ENV_FILE_NAME.test(found))) {
    if (await holdsToken(join(folder, name))) {
      return `it is in "${name}", but only a file named exactly .env is read, so rename that file.`;
    }
  }
  const inEnvironment = nameOfToken(environment);
  return inEnvironment
    ? `the environment has ${inEnvironment}, so if that is the token, name it DISCORD_TOKEN.`
    : null;
}

export async function noToken(): Promise<Fault> {
  const advice = `set DISCORD_TOKEN in the environment or in ${resolve('.env')}, or try \`${ownCommand()} sandbox\`, which needs none.`;
  return new Fault(`No token: ${(await findMisplacedToken()) ?? advice}`);
}
