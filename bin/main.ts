import { setTimeout as sleep } from 'node:timers/promises';
import manifest from '../package.json' with { type: 'json' };
import { parseInvocation, USAGE } from '../src/cli/arguments.ts';
import { isInteractive } from '../src/cli/console.ts';
import {
  filledIn,
  loadDriverSettings,
  protectEnvFile,
  readEnvFile,
  readEnvironment,
} from '../src/cli/env-file.ts';
import { noToken, parseSettings } from '../src/cli/settings.ts';
import { fairDice } from '../src/engine/services.ts';
import { EXIT_CONFIG, messageOf, OperatorError } from '../src/errors.ts';

const outside = { now: () => Date.now(), dice: fairDice };

// Each job loads only what it uses, which keeps the bot small and the rest quick to start.
const registry = async () => (await import('../commands/index.ts')).registry;
const settings = () => loadDriverSettings().then(async () => parseSettings(await readEnvironment()));
async function sandbox(web: boolean, port?: number): Promise<void> {
  const [{ runSandbox, runWebSandbox }, commands] = await Promise.all([
    import('../src/cli/sandbox.ts'),
    registry(),
  ]);
  return web ? runWebSandbox(commands, outside, port) : runSandbox(commands, outside);
}

async function serve(): Promise<void> {
  const given = await settings();
  await protectEnvFile();
  if (!given.token && !isInteractive()) throw noToken();
  const token = given.token ?? (await (await import('../src/cli/first-start.ts')).askForToken(given.apiUrl));
  if (token === null) return sandbox(true);
  return (await import('../src/cli/serve.ts')).serve({ ...given, token }, registry, outside);
}

async function main(): Promise<void> {
  const call = parseInvocation(process.argv.slice(2));
  switch (call.job) {
    case 'serve':
      return serve();
    case 'sandbox':
      return sandbox(call.web, call.port);
    case 'play':
      return (await import('../src/cli/play.ts')).runPlay(call.options, outside);
    case 'doctor': {
      const { runDoctor } = await import('../src/cli/doctor.ts');
      const { reportSettings } = await import('../src/cli/settings-report.ts');
      const environment = filledIn(process.env);
      const given = await settings();
      console.log(reportSettings(await readEnvFile(), environment));
      process.exitCode = (await runDoctor(given, await registry(), outside.now)) ? 0 : 1;
      return;
    }
    case 'systemd':
      return (await import('../src/cli/systemd.ts')).printUnit();
    case 'backup': {
      const url = call.from ? `sqlite://${call.from}` : (await settings()).databaseUrl;
      return (await import('../src/cli/transfer.ts')).runBackup(url, call.file);
    }
    case 'restore':
      return (await import('../src/cli/transfer.ts')).runRestore(await settings(), call, outside);
    case 'hand-over':
      return (await import('../src/cli/transfer.ts')).handOver(await settings(), outside.now);
    case 'version':
      return console.log(manifest.version);
    case 'help':
      return console.log(USAGE);
  }
}

const outputs = [process.stdout, process.stderr];
// A reader that has gone, as after `| head`, or a full disk, is no reason to stop.
for (const output of outputs) output.on('error', () => {});

await main().catch((error: unknown) => {
  console.error(
    error instanceof OperatorError ? error.message : `guess-bot had to stop: ${messageOf(error)}`,
  );
  process.exitCode = error instanceof OperatorError && !error.retryable ? EXIT_CONFIG : 1;
});
// discord.js may leave a timer or a socket behind, so the exit is explicit, once the output is out.
const written = Promise.all(outputs.map((output) => new Promise((done) => output.write('', done))));
// A reader that has stalled must not hold it up.
await Promise.race([written, sleep(1000)]);
process.exit();
