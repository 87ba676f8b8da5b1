import { chmod, readFile, rename, writeFile } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { codeOf, Fault } from '../fault.ts';

const FILE = '.env';
const OWNER_ONLY = 0o600;

async function readText(file = FILE): Promise<string> {
  try {
    // It decodes by the byte order mark, since Windows PowerShell's `>` writes UTF-16.
    return legacyHookDecode(await readFile(file));
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw new Fault(`Cannot read ${FILE} (${codeOf(error)}): make it a file that this user may read.`);
  }
}

/** `.env`, overridden by the environment. An empty value counts as no value, in either. */
export async function readEnvironment(
  file = FILE,
  environment = process.env,
): Promise<Record<string, string>> {
  const entries = [...Object.entries(parse(await readText(file))), ...Object.entries(environment)];
  return Object.fromEntries(
    entries.flatMap(([name, value]) => (value?.trim() ? [[name, value.trim()]] : [])),
  );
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
