import { constants } from 'node:os';
import type { OnProgress } from '../store/backup/file.ts';
import { backUp, restore } from '../store/backup/transfer.ts';

const inWords = (records: number): string => `${records} ${records === 1 ? 'record' : 'records'}`;

/** Runs a transfer with a running count on a terminal, and gives the number of records in words. */
async function withProgress(transfer: (onProgress: OnProgress) => Promise<void>): Promise<string> {
  const showsProgress = process.stderr.isTTY;
  let total = 0;
  try {
    await transfer((records) => {
      total = records;
      if (showsProgress) process.stderr.write(`\r${inWords(records)}…`);
    });
  } finally {
    if (showsProgress) process.stderr.write('\r\x1b[K');
  }
  return inWords(total);
}

export async function runBackup(url: string, file: string): Promise<void> {
  // Left to their default, these signals would skip the handler that removes an unfinished file.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
  }
  console.log(`Backed up ${await withProgress((onProgress) => backUp(url, file, onProgress))} to ${file}.`);
}

export async function runRestore(url: string, file: string, force: boolean): Promise<void> {
  console.log(
    `Restored ${await withProgress((onProgress) => restore(url, file, force, onProgress))} from ${file}.`,
  );
}
