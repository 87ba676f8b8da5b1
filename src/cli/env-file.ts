import { chmod, readFile, rename, stat, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { codeOf, OperatorError } from '../errors.ts';

const FILE = '.env';
const OWNER_ONLY = 0o600;

async function readText(file = FILE): Promise<string> {
  try {
    // It decodes by the byte order mark, since Windows PowerShell's `>` writes UTF-16.
    return legacyHookDecode(await readFile(file));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw new OperatorError(
      `Cannot read ${file} (${codeOf(error)}): make it a file that this user may read.`,
    );
  }
}

/** Strips quotes and a trailing comment, as dotenv does. `docker --env-file` and hosts' dashboards leave them in. */
export function unwrap(value: string): string {
  const quoted = /^\s*["'`“‘](.*?)["'`”’]\s*(#.*)?$/s.exec(value)?.[1];
  return (quoted ?? value.replace(/(^|\s)#\s.*/s, '')).trim();
}

/** An empty value counts as no value. */
export const filledIn = (values: Record<string, string | undefined>): Record<string, string> =>
  Object.fromEntries(
    Object.entries(values)
      .map(([name, value = '']) => [name, unwrap(value)])
      .filter(([, value]) => value !== ''),
  );

const SOUND_LINE = /^\s*(#|$|(export\s+)?[\w.-]+\s*[=:])/;

export async function readEnvFile(file = FILE): Promise<Record<string, string>> {
  const text = await readText(file);
  // The line itself is not printed, since it may hold a secret.
  const index = text.split(/\r\n?|\n/).findIndex((line) => !SOUND_LINE.test(line) || line.includes('\0'));
  if (index < 0) return filledIn(parse(text));
  throw new OperatorError(
    `Line ${index + 1} of ${resolve(file)} is not blank, a comment or NAME=value. The likely cause is a line in another encoding, as PowerShell's >> adds: write it again in an editor, and save the file as UTF-8.`,
  );
}

/** The variables that PostgreSQL's driver reads from the environment by itself. */
export const isDriverSetting = (name: string): boolean => /^PG[A-Z_]+$/.test(name);

export async function loadDriverSettings(): Promise<void> {
  for (const [name, value] of Object.entries(await readEnvironment()))
    if (isDriverSetting(name)) process.env[name] = value;
}

/** `.env`, overridden by the environment. */
export async function readEnvironment(
  file = FILE,
  environment = process.env,
): Promise<Record<string, string>> {
  return { ...(await readEnvFile(file)), ...filledIn(environment) };
}

/** Makes `.env` private, since it holds the token. A file that this user may not change is left as it is. */
export async function protectEnvFile(): Promise<void> {
  const found = await stat(FILE).catch(() => null);
  if (found?.isFile() && found.mode & 0o077) await chmod(FILE, found.mode & 0o700).catch(() => {});
}

/** Writes the token to `.env`, and keeps the rest of the file. */
export async function saveToken(token: string): Promise<void> {
  const oldLines = /^[ \t]*(export[ \t]+)?DISCORD_TOKEN[ \t]*[=:].*(\r?\n|$)/gm;
  const others = (await readText()).replace(oldLines, '');
  const draft = `${FILE}.new`;
  try {
    await writeFile(draft, `DISCORD_TOKEN=${token}\n${others}`, { mode: OWNER_ONLY });
    await chmod(draft, OWNER_ONLY);
    await rename(draft, FILE);
  } catch (error) {
    throw new OperatorError(
      `Cannot write ${FILE} here (${codeOf(error)}): start from a folder you can write to, or set DISCORD_TOKEN.`,
    );
  }
}
