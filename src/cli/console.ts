import { createInterface } from 'node:readline';
import { SECOND } from '../rules/time.ts';
import { IN_CONTAINER } from '../store/database.ts';
import type { MigrationEvent } from '../store/migrations/migrate.ts';

/** What to type to run this program again. It works however the program was installed. */
export const PROGRAM = IN_CONTAINER ? 'docker compose run --rm bot' : `node "${process.argv[1]}"`;

export const pluralize = (count: number, thing: string): string =>
  `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

export const isInteractive = (): boolean => Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Reads lines the same way from a terminal or a pipe. A piped line is echoed, so the output reads as a transcript. */
export function openConsole() {
  const terminal = isInteractive();
  const reader = createInterface({
    input: process.stdin,
    output: terminal ? process.stdout : undefined,
    terminal,
  });
  // Create the iterator now: lines that arrive before it exists are lost.
  const lines = reader[Symbol.asyncIterator]();
  let isAsking = false;
  let isClosed = false;
  reader.on('close', () => {
    isClosed = true;
  });
  reader.on('SIGINT', () => reader.close());

  return {
    /** Null once the input has ended, by Ctrl-D, Ctrl-C or the end of a pipe. */
    async ask(prompt: string) {
      isAsking = terminal && !isClosed;
      if (isAsking) {
        reader.setPrompt(prompt);
        reader.prompt();
      }
      const { done, value } = await lines.next();
      isAsking = false;
      if (!terminal) process.stdout.write(`${prompt}${value ?? ''}\n`);
      else if (done) process.stdout.write('\n');
      return done ? null : value;
    },

    /** Safe to call while a question is waiting. */
    print(text: string) {
      process.stdout.write(`${isAsking ? '\r\x1b[K' : ''}${text}\n`);
      if (isAsking && !isClosed) reader.prompt(true);
    },
    close: () => reader.close(),
  };
}
export type Console = ReturnType<typeof openConsole>;

/** How often progress is printed when the output is not a terminal. */
const LINE_GAP = 5000;

const STEPS = { 'backing-up': 'Backing up before an upgrade', upgrading: 'Upgrading the stored data' };

/** Tells the operator how an upgrade of the stored format is going. */
export function showMigration(): (event: MigrationEvent) => void {
  const { stderr } = process;
  const eraseLine = stderr.isTTY ? '\r\x1b[K' : '';
  let printedAt = Number.NEGATIVE_INFINITY;
  return (event) => {
    if (event.step === 'backed-up') {
      stderr.write(
        `${eraseLine}The data as it was is saved in ${event.file}, which the earlier release can restore.\n`,
      );
      printedAt = Number.NEGATIVE_INFINITY;
    } else if (event.step === 'indexing') {
      stderr.write(`${eraseLine}Every record is done. Building the indexes is the last step.\n`);
    } else if (event.step === 'finished') {
      const { format, damaged } = event;
      const left =
        damaged.length > 0
          ? ` ${damaged.length} damaged, and left as they were: ${damaged.slice(0, 5).join(', ')}.`
          : '';
      stderr.write(`${eraseLine}The stored data is now in format ${format}.${left}\n`);
    } else if (stderr.isTTY || performance.now() - printedAt >= LINE_GAP) {
      stderr.write(
        `${eraseLine}${STEPS[event.step]}: ${event.done} of ${event.total} records${stderr.isTTY ? '' : '\n'}`,
      );
      printedAt = performance.now();
    }
  };
}

export function onStopRequest(stop: () => void): void {
  for (const signal of ['SIGTERM', 'SIGINT']) process.on(signal, () => stop());
  // npm passes a signal on to its shell, which dies without passing it on to the bot.
  const { npm_lifecycle_event: script, npm_command: command } = process.env;
  if (script !== 'start' && script !== 'demo' && command !== 'exec') return;
  const shell = process.ppid;
  setInterval(() => process.ppid !== shell && stop(), SECOND / 4).unref();
}
