import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { codeOf, DamagedRecord, Fault } from '../fault.ts';
import { decode, decodeText, FORMAT_VERSION } from './codec.ts';
import type { Database } from './database.ts';
import { isKind, type Key, keys } from './keys.ts';
import { openDatabase } from './open.ts';
import { CHUNK, queriesOn } from './queries.ts';
import { KINDS } from './schemas.ts';

/*
 * A backup is JSON lines: this header, a `[key, record]` pair for each record, and a last line with their
 * count and SHA-256, by which a file that was cut short or altered is known.
 */
const HEADER = '{"guess-bot-backup":1}';

export type OnProgress = (records: number) => void | Promise<void>;

const footerFor = (records: number, sha256: string): string => JSON.stringify({ records, sha256 });

async function startsAsBackup(file: string): Promise<boolean> {
  const handle = await open(file);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(HEADER.length));
    return bytesRead === 0 || buffer.toString() === HEADER;
  } finally {
    await handle.close();
  }
}

function explainFileError(error: unknown, action: string): unknown {
  const isFileError =
    error instanceof Error && 'syscall' in error && /^(open|read|write|rename)$/.test(`${error.syscall}`);
  if (!isFileError) return error;
  const advice = /^(ENOSPC|EDQUOT)$/.test(codeOf(error))
    ? 'free some space'
    : 'check the path and its permissions';
  return new Fault(`Cannot ${action} (${codeOf(error)}): ${advice}.`);
}

/** From Node 24 on, readline ends a line at these two as well, and JSON leaves them as they are. */
const oneLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`)}\n`;

async function* snapshotLines(
  database: Database,
  damaged: Key[],
  onProgress: OnProgress,
): AsyncGenerator<string> {
  function lineFor({ key, text }: { key: Key; text: unknown }): string[] {
    try {
      return [oneLine([key, { ...decodeText(key, text), v: FORMAT_VERSION }])];
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      damaged.push(key);
      return [];
    }
  }

  const hash = createHash('sha256');
  let count = 0;
  yield `${HEADER}\n`;
  await database.read(database.dialect.beginSnapshot);
  for (const kind of KINDS) {
    for await (const rows of queriesOn(database).rowsUnder(`${kind}:`)) {
      const lines = rows.flatMap(lineFor);
      const text = lines.join('');
      hash.update(text);
      count += lines.length;
      await onProgress(count);
      yield text;
    }
  }
  yield `${footerFor(count, hash.digest('hex'))}\n`;
}

/** Takes no lock, so the bot plays on. An earlier backup is replaced only by a complete one. */
export async function backUp(url: string, file: string, onProgress: OnProgress): Promise<void> {
  const { database } = await openDatabase(url, { shards: null });
  const damaged: Key[] = [];
  const partial = `${file}.${process.pid}.partial`;
  try {
    if (existsSync(file) && !(await startsAsBackup(file))) {
      throw new Fault(`${file} already exists and is not a backup: choose another name.`);
    }
    await pipeline(
      snapshotLines(database, damaged, onProgress),
      createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw explainFileError(error, `write ${file}`);
  } finally {
    await database.close();
  }
  if (damaged.length > 0) {
    const names = damaged.slice(0, 5).join(', ');
    throw new Fault(
      `${file} holds all but ${damaged.length} damaged (${names}): restore it to carry on without them.`,
    );
  }
}

function entryFrom(line: string): { key: Key; value: unknown } | null {
  let pair: unknown;
  try {
    pair = JSON.parse(line);
  } catch {
    return null;
  }
  if (!Array.isArray(pair) || typeof pair[0] !== 'string') return null;
  const key = pair[0] as Key;
  return KINDS.some((kind) => isKind(key, kind)) ? { key, value: decode(key, pair[1]) } : null;
}

/** Throws, after the last chunk, if the file was not whole. */
async function* chunksIn(file: string): AsyncGenerator<{ key: Key; value: unknown }[]> {
  const hash = createHash('sha256');
  const chunk = [];
  let count = 0;
  let rest = '';
  const input = createReadStream(file, { start: HEADER.length });
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    const entry = rest === '' ? entryFrom(line) : null;
    if (!entry) {
      rest = (rest + line).slice(0, 1000);
      continue;
    }
    hash.update(`${line}\n`);
    count += 1;
    if (chunk.push(entry) === CHUNK) yield chunk.splice(0);
  }
  if (chunk.length > 0) yield chunk;
  if (rest !== footerFor(count, hash.digest('hex'))) {
    throw new Fault(`${file} is incomplete or damaged, so nothing was restored: use another backup.`);
  }
}

/** All or nothing. It takes every shard's lock, so it cannot run beside a bot. */
export async function restore(
  url: string,
  file: string,
  overwrite: boolean,
  onProgress: OnProgress,
): Promise<void> {
  const isBackup = await startsAsBackup(file).catch((error: unknown) => {
    throw explainFileError(error, `read ${file}`);
  });
  if (!isBackup)
    throw new Fault(`${file} is not a guess-bot backup: name a file made by \`guess-bot backup\`.`);
  const { database, keyv } = await openDatabase(url, { shards: 'auto' });
  // Closing without a COMMIT rolls everything back.
  try {
    await database.write('BEGIN');
    const held = await database.write('SELECT key FROM keyv WHERE key <> $1 LIMIT 1', [keys.meta]);
    if (held.length > 0 && !overwrite) {
      throw new Fault(
        `The database ${database.name} already holds data: add --force to overwrite all of it.`,
      );
    }
    await database.write(database.dialect.deleteAll);
    let count = 0;
    for await (const chunk of chunksIn(file)) {
      await keyv.setMany(chunk);
      count += chunk.length;
      await onProgress(count);
    }
    await database.write('COMMIT');
  } finally {
    await database.close();
  }
}
