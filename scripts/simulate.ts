// npm run simulate [-- COUNT [FIRST_SEED]]: plays every timed feature through faults drawn at random.

import { setMaxListeners } from 'node:events';
import { simulate } from './lib/simulation/index.ts';

/** Much of a run is waiting for a connection to be made again. */
const AT_ONCE = 6;

const [count = 1000, first = 1] = process.argv.slice(2).map(Number);
let next = first;
let faults = 0;
let failures = 0;

setMaxListeners(0);
await Promise.all(
  Array.from({ length: AT_ONCE }, async () => {
    while (next < first + count) {
      try {
        const drawn = await simulate(next++);
        faults += drawn.length;
      } catch (error) {
        failures += 1;
        console.error(error instanceof Error ? error.message : error);
      }
    }
  }),
);
console.log(`${count} seeds from ${first}, with ${faults} faults: ${failures} failed.`);
process.exitCode = failures > 0 ? 1 : 0;
