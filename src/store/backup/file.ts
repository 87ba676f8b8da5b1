import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, rmSync } from 'node:fs';
import { readdir, rename, rm, stat, statfs } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { PassThrough, type Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { codeOf, OperatorError, TemporaryError } from '../../errors.ts';
import { deserialize, type StoredRow, unlessDamaged, upgrade } from '../codec.ts';
import type { Database } from '../database.ts';
import { type Key, keys, partsOf } from '../keys.ts';
import { CHUNK, everyRow } from '../queries.ts';
import type { Meta } from '../records.ts';

/*
 * A backup is JSON lines: this header, a `[key, record]` pair for each record with the database's own first, and
 * a last line with their count and SHA-256, by which a file that was cut short or altered is known.
 */
const HEADER = '{"guess-bot-backup":1}';
const GZIP_MARK = '1f8b';
const MEBIBYTE = 2 ** 20;

/** Whose data a backup holds. Releases before format 3 wrote neither. */
type Identity = Pick<Meta, 'id' | 'application'>;

export interface WriteOptions {
  onProgress?(records: number): void | Promise<void>;
  /** Written into the backup where the database does not know it yet. */
  identity?: Identity;
  signal?: AbortSignal;
}

const footerFor = (records: number, sha256: string): string => JSON.stringify({ records, sha256 });

export function explainFileError(error: unknown, action: string): unknown {
  if (!(error instanceof Error && 'syscall' in error) || 'address' in error) return error;
  const isFull = /^(ENOSPC|EDQUOT)$/.test(codeOf(error));
  const advice = isFull ? 'free some space' : 'check the path and its permissions';
  return new OperatorError(`Cannot ${action} (${codeOf(error)}): ${advice}.`, { retryable: isFull });
}

/** One line of JSON. It escapes U+2028 and U+2029, which readline treats as line ends from Node 24 on. */
const oneLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`)}\n`;

/** Throws unless a tenth of a small disk, or 256 MiB of a large one, is free for the database to go on writing. */
export async function checkRoomForBackup(folder: string, databaseFile: string | null): Promise<void> {
  if (databaseFile && (await stat(databaseFile)).dev !== (await stat(folder)).dev) return;
  const { bavail, blocks, bsize } = await statfs(folder);
  const reserve = Math.min(Math.max((blocks * bsize) / 10, 8 * MEBIBYTE), 256 * MEBIBYTE);
  if (bavail * bsize >= reserve) return;
  throw new TemporaryError(
    `The disk that holds ${folder} is nearly full, and a backup leaves its last ${Math.round(reserve / MEBIBYTE)} MiB alone: free some space.`,
  );
}

/** Yields every row from one consistent snapshot. Small chunks leave the event loop free for players. */
async function* snapshot(database: Database, identity?: Identity): AsyncGenerator<StoredRow[]> {
  await database.read(database.dialect.beginSnapshot);
  try {
    const own = await database.read('SELECT value FROM keyv WHERE key = $1', [keys.meta]);
    yield own.map(({ value }) => ({
      key: keys.meta,
      stored: { ...deserialize<object>(String(value)).value, ...identity },
    }));
    for await (const rows of everyRow(database, 'key', CHUNK))
      yield rows.filter(({ key }) => key !== keys.meta);
  } finally {
    await database.read('ROLLBACK').catch(() => {});
  }
}

/** Deletes the partial files that killed runs left behind, since they hold players' data too. */
async function removeUnfinished(file: string): Promise<void> {
  for (const name of await readdir(dirname(file))) {
    if (name.replace(/\.\d+\.partial$/, '') === basename(file) && name !== basename(file)) {
      await rm(join(dirname(file), name), { force: true });
    }
  }
}

/**
 * Writes a backup, and returns the keys of the damaged records that it left out. A `.gz` name is compressed. Rows keep
 * their format, so that the release which wrote them can restore them.
 */
export async function writeBackup(
  database: Database,
  file: string,
  options: WriteOptions,
): Promise<string[]> {
  const damaged: string[] = [];
  function lineFor(row: StoredRow): string[] {
    upgrade(row);
    return [oneLine([row.key, row.stored])];
  }

  async function* text(): AsyncGenerator<string> {
    const hash = createHash('sha256');
    let count = 0;
    yield `${HEADER}\n`;
    for await (const rows of snapshot(database, options.identity)) {
      await checkRoomForBackup(dirname(file), database.file);
      const lines = rows.flatMap((row) => unlessDamaged(row, damaged, lineFor));
      const chunk = lines.join('');
      hash.update(chunk);
      count += lines.length;
      await options.onProgress?.(count);
      yield chunk;
    }
    yield `${footerFor(count, hash.digest('hex'))}\n`;
  }

  const partial = `${file}.${process.pid}.partial`;
  const removePartial = (): void => rmSync(partial, { force: true });
  process.once('exit', removePartial);
  try {
    await removeUnfinished(file);
    await pipeline(
      text(),
      file.endsWith('.gz') ? createGzip() : new PassThrough(),
      createWriteStream(partial, { mode: 0o600, flush: true }),
      { signal: options.signal },
    );
    await rename(partial, file);
    return damaged;
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    throw explainFileError(error, `write ${file}`);
  } finally {
    process.off('exit', removePartial);
  }
}

function rowFrom(line: string): StoredRow | null {
  try {
    const [key, stored] = JSON.parse(line);
    return typeof key === 'string' ? { key, stored } : null;
  } catch {
    return null;
  }
}

async function openText(file: string): Promise<Readable> {
  const isGzipped = (await buffer(createReadStream(file, { end: 1 }))).toString('hex') === GZIP_MARK;
  const text = isGzipped ? createGunzip() : new PassThrough();
  // A failure reaches whoever reads the text.
  pipeline(createReadStream(file), text).catch(() => {});
  return text;
}

/** Reads whose data a backup holds, from the start of the file. Null if it is not a backup. */
export async function identityOf(file: string): Promise<Identity | null> {
  let start = '';
  try {
    for await (const chunk of await openText(file)) {
      start = String(chunk);
      break;
    }
  } catch (error) {
    if (!codeOf(error).startsWith('Z_')) throw explainFileError(error, `read ${file}`);
  }
  if (!start.startsWith(HEADER)) return null;
  const first = rowFrom(start.split('\n')[1] ?? '');
  const { id = null, application = null } = (
    first?.key === keys.meta ? first.stored : {}
  ) as Partial<Identity>;
  return { id, application };
}

/** Yields a backup's rows in chunks. Throws after the last if the file is incomplete or altered. */
export async function* readBackup(file: string): AsyncGenerator<StoredRow[]> {
  const incomplete = new OperatorError(
    `${file} is incomplete or damaged, so nothing was restored: use another backup.`,
  );
  const hash = createHash('sha256');
  const chunk = [];
  let count = 0;
  let rest = '';
  const input = await openText(file);
  try {
    for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      if (count === 0 && line === HEADER) continue;
      const row = rest === '' ? rowFrom(line) : null;
      if (!row) {
        rest = (rest + line).slice(0, 1000);
        continue;
      }
      hash.update(`${line}\n`);
      count += 1;
      if (chunk.push(row) === CHUNK) yield chunk.splice(0);
    }
  } catch (error) {
    throw codeOf(error).startsWith('Z_') ? incomplete : explainFileError(error, `read ${file}`);
  } finally {
    input.destroy();
  }
  if (chunk.length > 0) yield chunk;
  if (rest !== footerFor(count, hash.digest('hex'))) throw incomplete;
}

export async function countPlayersIn(file: string): Promise<number> {
  const players = new Set<string>();
  for await (const rows of readBackup(file))
    for (const { key } of rows) if (/^(player|seat):/.test(key)) players.add(partsOf(key as Key).user);
  return players.size;
}
