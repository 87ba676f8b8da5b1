// Loaded before the program. Its clock is CLOCK_SHIFT milliseconds ahead, and then as far as each line of input says.
import { createInterface } from 'node:readline';

const realNow = Date.now;
let shift = Number(process.env.CLOCK_SHIFT);
Date.now = () => realNow() + shift;
createInterface(process.stdin).on('line', (line) => {
  shift = Number(line);
  console.log(`clock at ${line}.`);
});
process.stdin.unref();
