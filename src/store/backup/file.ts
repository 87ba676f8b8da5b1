import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, rmSync } from 'node:fs';
import { open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { pipeline } from 'node:stream/promises';
import { codeOf, Fault } from '../../fault.ts';
import type { StoredRow } from '../codec.ts';
import { unlessDamaged, upgrade } from '../codec.ts';
import type { Database } from '../database.ts';
import { CHUNK, everyRow } from '../queries.ts';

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
    error instanceof Error &&
    'syscall' in error &&
    /^(open|stat|scandir|read|write|rename)$/.test(`${error.syscall}`);
  if (!isFileError) return error;
  const isFull = /^(ENOSPC|EDQUOT)$/.test(codeOf(error));
  const advice = isFull ? 'free some space' : 'check the path and its permissions';
  return new Fault(`Cannot ${action} (${codeOf(error)}): ${advice}.`, { retryable: isFull });
}

/** From Node 24 on, readline ends a line at these two as well, and JSON leaves them as they are. */
const oneLine = (value: unknown): string =>
  `${JSON.stringify(value).replace(/[\u2028\u2029]/g, (separator) => `\\u${separator.charCodeAt(0).toString(16)}`)}\n`;

/** Rows go out in the format that they have, so that the release which wrote them can restore them. */
async function* snapshotLines(
  database: Database,
  damaged: string[],
  onProgress: OnProgress,
): AsyncGenerator<string> {
  function lineFor(row: StoredRow): string[] {
    upgrade(row);
    return [oneLine([row.key, row.stored])];
  }

  const hash = createHash('sha256');
  let count = 0;
  yield `${HEADER}\n`;
  await database.read(database.dialect.beginSnapshot);
  for await (const rows of everyRow(database)) {
    const lines = rows.flatMap((row) => unlessDamaged(row, damaged, lineFor));
    const text = lines.join('');
    hash.update(text);
    count += lines.length;
    await onProgress(count);
    yield text;
  }
  await database.read('COMMIT');
  yield `${footerFor(count, hash.digest('hex'))}\n`;
}

/** An unfinished backup holds players' data too, so what a killed run left behind goes with the next. */
async function removeUnfinished(file: string): Promise<void> {
  for (const name of await readdir(dirname(file))) {
    if (name.replace(/\.\d+\.partial$/, '') === basename(file) && name !== basename(file)) {
      await rm(join(dirname(file), name), { force: true });
    }
  }
}

/** Gives the keys of the damaged records that it left out. An earlier backup is replaced only by a complete one. */
export async function writeBackup(
  database: Database,
  file: string,
  onProgress: OnProgress,
): Promise<string[]> {
  const damaged: string[] = [];
  const partial = `${file}.${process.pid}.partial`;
  const removePartial = (): void => rmSync(partial, { force: true });
  process.once('exit', removePartial);
  try {
    if (existsSync(file) && !(await startsAsBackup(file))) {
      throw new Fault(`${file} already exists and is not a backup: choose another name, or move it aside.`);
    }
    await removeUnfinished(file);
    await pipeline(
      snapshotLines(database, damaged, onProgress),
      createWriteStream(partial, { mode: 0o600, flush: true }),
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

export async function checkIsBackup(file: string): Promise<void> {
  const explain = (error: unknown): never => {
    throw explainFileError(error, `read ${file}`);
  };
  if (!(await stat(file).catch(explain)).isFile())
    throw new Fault(
      `${file} is not an ordinary file. A backup is read twice, so it cannot be a folder or a pipe.`,
    );
  const isBackup = await startsAsBackup(file).catch(explain);
  if (!isBackup)
    throw new Fault(`${file} is not a guess-bot backup: name a file made by \`guess-bot backup\`.`);
}

/** Throws, after the last chunk, if the file was not whole. */
export async function* readBackup(file: string): AsyncGenerator<StoredRow[]> {
  const hash = createHash('sha256');
  const chunk = [];
  let count = 0;
  let rest = '';
  const input = createReadStream(file, { start: HEADER.length });
  for await (const line of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
    const row = rest === '' ? rowFrom(line) : null;
    if (!row) {
      rest = (rest + line).slice(0, 1000);
      continue;
    }
    hash.update(`${line}\n`);
    count += 1;
    if (chunk.push(row) === CHUNK) yield chunk.splice(0);
  }
  if (chunk.length > 0) yield chunk;
  if (rest !== footerFor(count, hash.digest('hex'))) {
    throw new Fault(`${file} is incomplete or damaged, so nothing was restored: use another backup.`);
  }
}
