import type { MigrationEvent } from '../store/migrations/migrate.ts';

/** Away from a terminal, a line this often shows that the work goes on. */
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
