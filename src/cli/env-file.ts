import { chmod, readFile, rename, writeFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { codeOf, Fault } from '../fault.ts';

const FILE = '.env';
const OWNER_ONLY = 0o600;

export async function readText(file = FILE): Promise<string> {
  try {
    // It decodes by the byte order mark, since Windows PowerShell's `>` writes UTF-16.
    return legacyHookDecode(await readFile(file));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw new Fault(`Cannot read ${file} (${codeOf(error)}): make it a file that this user may read.`);
  }
}

/** `docker --env-file` and hosts' dashboards pass on the quotes and the comment that `.env` would lose. */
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

export const readEnvFile = async (file = FILE): Promise<Record<string, string>> =>
  filledIn(parse(await readText(file)));

/** `.env`, overridden by the environment. */
export async function readEnvironment(
  file = FILE,
  environment = process.env,
): Promise<Record<string, string>> {
  return { ...(await readEnvFile(file)), ...filledIn(environment) };
}

/** Keeps every other line of the file. */
export async function saveSetting(name: 'DISCORD_TOKEN' | 'TYPED_GUESSES', value: string): Promise<void> {
  const oldLines = new RegExp(String.raw`^[ \t]*(export[ \t]+)?${name}[ \t]*[=:].*(\r?\n|$)`, 'gm');
  const others = (await readText()).replace(oldLines, '');
  const draft = `${FILE}.new`;
  try {
    await writeFile(draft, `${name}=${value}\n${others}`, { mode: OWNER_ONLY });
    await chmod(draft, OWNER_ONLY);
    await rename(draft, FILE);
  } catch (error) {
    throw new Fault(
      `Cannot write ${FILE} here (${codeOf(error)}): start from a folder you can write to, or set ${name}.`,
    );
  }
}
